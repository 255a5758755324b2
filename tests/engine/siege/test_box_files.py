import tomllib

import pytest

from arena.base.errors import WrongCall
from arena.model.ruleset import choose_ruleset
from engine.checker import check_random_play
from engine.siege.game import Siege

TEXT = Siege.shipped_cards.read_text()


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "box.toml").write_bytes(text.encode(encoding))
    return choose_ruleset("siege", cards=tmp_path / "box.toml")


def test_every_entry_says_where_it_is_from():
    entries = [line for line in TEXT.splitlines() if line.startswith("  {")]
    assert len(entries) > 70
    assert all("origin = " in line for line in entries)


def test_only_the_weapons_whose_bonus_is_printed_are_marked_as_the_rulebooks():
    weapons = [card for card in tomllib.loads(TEXT)["treasure"] if card["effect"] == "weapon"]
    printed = {card["name"]: card["amount"] for card in weapons if card["origin"] == "rulebook"}
    assert printed == {"Rapier of Unfairness": 1, "Chainsaw of Bloody Dismemberment": 3}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_box_as_people_type_it(tmp_path, encoding):
    typed = TEXT.replace('effect = "swap_trophy"', 'Effect = " Swap Trophy"').replace('["archer"]', '"ARCHER"')
    assert load(tmp_path, typed.replace("\n", "\r\n"), encoding) == choose_ruleset("siege")


def test_names_in_any_script_get_ids_that_any_bot_can_echo(tmp_path):
    game = load(tmp_path, TEXT.replace("Red Hero", "Красный герой").replace("Blue Hero", 'Синий \\"герой\\"')).load()
    assert (game.box.cards["castle"].name, game.box.cards["castle-2"].name) == ("Красный герой", 'Синий "герой"')
    check_random_play(game, 2, "names")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('effect = "fortify"', 'effect = "fortfy"', r"castle entry 16 \(Fortify Wall\), field effect.*mean 'fortify'"),
        ('effect = "fortify"', 'effect = "fortify", amount = 2', "Fortify Wall.*amount: the effect fortify takes no"),
        ("amount = 3, origin", "origin", "Chainsaw.*field amount: missing"),
        ('rings = ["archer"]', 'rings = ["castle"]', "Red Archer.*field rings"),
        ('rings = ["archer"]', "rings = []", "Red Archer.*field rings"),
        ('colour = "red"', 'color = "red"', "Red Archer.*Did you mean 'colour'"),
        ("health = 5", "health = 6", "Plutonium Dragon.*field health: must be a whole number from 1 to 5"),
        ('foe = "Lawyer"', 'foe = "Laywer"', "Thief.*field foe.*Did you mean 'lawyer'"),
        ('name = "Mirage"', 'name = "\\u001b[31m"', "castle entry 19, field name"),
        ("copies = 3", "copies = 2", "45 castle cards without more = true, not 44. Add 1"),
        ("treasures = 0, copies = 3", "treasures = 0, copies = 5", "39 monsters and curses together, not 41. Remove 2"),
        ("new_monsters = [[2, 3], ", "new_monsters = [0, ", "new_monsters, entry 1"),
        ("version = 1", "version = 2", "Upgrade"),
    ],
)
def test_a_mistake_is_named_by_entry_and_field(tmp_path, right, wrong, message):
    assert right in TEXT
    with pytest.raises(WrongCall, match=f"box.toml: .*{message}"):
        load(tmp_path, TEXT.replace(right, wrong, 1))
