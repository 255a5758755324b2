import pytest

from engine.siege.views import holds
from tests.engine.siege.scenes import Scene

pytestmark = pytest.mark.usefixtures("every_edition")

TROLL = {"net-troll": ("archer", 1, 2)}


bargain = Scene.bargain


def test_all_rivals_answer_at_once_and_one_offer_is_taken():
    scene = Scene(["red-archer"], ["red-hero", "blue-hero"], ["boiling-soup"], ["mirage"], monsters=TROLL)
    scene.do("ask:net-troll")
    assert [len(scene.legal(seat)) for seat in scene.state.decisions()] == [7, 7, 1]
    scene.do({1: "offer:red-hero:trophy:0", 2: "offer:boiling-soup:none:1"})
    assert scene.legal() == ["refuse", "accept:1", "accept:2"]
    scene.do("accept:2")
    assert (scene.health("net-troll"), scene.hand(1), scene.hand(2)) == (1, ["blue-hero", "red-hero"], [])
    assert "ask:net-troll" not in scene.legal()
    scene.hit("red-archer", "net-troll")
    assert (scene.scores, scene.due) == ([3, 0, 0, 0], [1, 0, 1, 0])


def test_a_deal_pays_only_if_the_monster_dies_this_turn():
    scene = bargain(Scene([], ["red-hero"], monsters=TROLL), "net-troll", "red-hero:trophy:2").do("strike").end_turn()
    assert (scene.scores, scene.hand(1), scene.position.now.deal) == ([0, 0], [], None)


def test_weapons_and_hit_cards_cross_between_the_two():
    mine = bargain(Scene(["stale-baguette"], ["red-hero"], monsters=TROLL), "net-troll", "red-hero:trophy:0")
    assert mine.do("add:stale-baguette", "strike").scores == [0, 3]
    theirs = bargain(
        Scene(["red-hero", "stale-baguette"], ["stale-baguette"], monsters=TROLL), "net-troll", "stale-baguette:none:2"
    )
    assert theirs.do("add:red-hero").legal() == ["strike"]
    assert (theirs.do("strike").scores, theirs.due) == ([3, 0], [0, 2])
    no_hit = Scene([], ["stale-baguette"], monsters=TROLL).do("ask:net-troll", {1: "offer:stale-baguette:none:0"})
    assert no_hit.legal() == ["refuse"]


def test_no_help_against_the_gazebo_or_alone():
    assert Scene(monsters={"gazebo": ("archer", 1), **TROLL}).legal() == ["done", "ask:net-troll"]
    assert Scene([], mode="solo", monsters=TROLL).legal() == ["done"]


def test_the_warrior_adds_two_weapons_and_needs_help_with_the_geek():
    hand = ["red-archer", "red-archer", *["stale-baguette"] * 3]
    scene = Scene(hand, ["stale-baguette"], monsters={"shrieking-geek": ("archer", 1)}, characters=["warrior"])
    scene.do("play:red-archer", "monster:shrieking-geek", *["add:stale-baguette"] * 2)
    assert [action for action in scene.legal() if action != "add:red-archer"] == ["strike"]
    assert scene.do("strike").health("shrieking-geek") == 1
    assert bargain(scene, "shrieking-geek", "stale-baguette:none:0").do("add:red-archer", "strike").scores == [2, 0]


def test_the_wizard_moves_a_monster_on_four_to_six_once_a_turn():
    rolls = set()
    for throws in range(30):
        scene = Scene(monsters=TROLL, characters=["wizard"])
        [scene.position.dice.below(6) for _ in range(throws)]
        [told] = scene.do("roll").told("roll")
        rolls.add(told["roll"])
        if told["roll"] >= 4:
            assert scene.do("monster:net-troll", "space:forest:5").where("net-troll") == ("forest", 5)
        assert scene.legal() == ["done", "ask:net-troll"]
    assert rolls == set(range(1, 7))


def test_the_wizard_plays_no_special_card_against_the_harpies():
    hand = ["call-of-home", "mirage", "flask-of-glue", "sleep-potion", "red-archer"]
    legal = Scene(hand, monsters={"harpies": ("archer", 1)}, characters=["wizard"]).legal()
    assert [action for action in legal if action.startswith("play")] == ["play:red-archer", "play:sleep-potion"]


def test_the_thief_draws_one_card_from_a_rival():
    scene = Scene([], ["red-hero", "baby"], [], characters=["thief"], phase="draw")
    assert scene.legal() == ["draw", "steal:1"]
    assert (scene.do("steal:1").hand(), scene.hand(1)) == (["blue-swordsman"] * 4 + ["red-hero"], ["baby"])


@pytest.mark.parametrize(("character", "foe"), [("thief", "lawyer"), ("elf", "face-sucker")])
def test_a_character_cannot_slay_its_foe_but_a_helper_can(character, foe):
    scene = Scene(["bottled-thunder"], ["boiling-soup"], monsters={foe: ("archer", 1)}, characters=[character])
    assert scene.do("play:bottled-thunder", f"monster:{foe}").health(foe) == 1
    assert bargain(scene, foe, "boiling-soup:trophy:0").scores == [0, 2]


def test_the_dwarf_holds_one_more_and_needs_three_hits_for_the_orcs():
    assert holds(Scene([], characters=["dwarf"], phase="draw").position, 0)["castle"] == 7
    scene = Scene(["red-archer"] * 3, monsters={"3872-orcs": ("archer", 1)}, characters=["dwarf"])
    assert [scene.hit("red-archer", "3872-orcs").scores[0] for _ in range(3)] == [0, 0, 1]


def test_the_cleric_salvages_and_says_boo():
    pile = {"castle": ["red-hero", "mirage", "any-knight", "dinner-bell"], "treasure": []}
    scene = Scene([], monsters={"wannabe-vampire": ("forest", 1)}, characters=["cleric"], phase="draw", discards=pile)
    assert scene.legal()[:4] == ["draw", "salvage:red-hero", "salvage:mirage", "salvage:any-knight"]
    scene.do("salvage:mirage", "boo:wannabe-vampire")
    assert (scene.hand(), pile["castle"]) == (
        ["blue-swordsman"] * 5 + ["mirage"],
        ["dinner-bell", "red-hero", "any-knight"],
    )
    assert (scene.scores, scene.due, scene.position.monsters) == ([0, 0], [2, 0], {})


def test_the_halfling_scores_its_treasures_and_gets_none_for_bigfoot():
    scene = Scene(["red-archer", "baby", "enraged"], monsters={"bigfoot": ("archer", 1, 1)}, characters=["halfling"])
    scene.hit("red-archer", "bigfoot")
    assert (scene.due, scene.scores[0], scene.state.result().scores[0]["points"]) == ([0, 0], 3, 5)


def test_the_elf_gets_one_more_for_helping():
    scene = Scene([], ["bottled-thunder"], monsters=TROLL, characters=[None, "elf"])
    assert bargain(scene, "net-troll", "bottled-thunder:none:1").due == [1, 2]


def test_the_cleric_cannot_scare_away_what_it_has_promised_a_share_of():
    scene = Scene([], ["boiling-soup"], monsters={"wannabe-vampire": ("archer", 1)}, characters=["cleric"])
    assert bargain(scene, "wannabe-vampire", "boiling-soup:none:2").legal() == ["done"]
