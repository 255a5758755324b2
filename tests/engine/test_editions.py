"""An edition is named in a card file and in `rules`, and once it has been played it never changes."""

import json
import re

import pytest

from arena.base.errors import WrongCall
from arena.competition.ladders.folder import Ladder
from arena.model.ruleset import Ruleset, choose_ruleset
from engine.catalog import OUR_GAMES, find_game
from engine.honey.editions import EDITIONS
from engine.honey.game import FIRST_CARDS
from tests.engine.fingerprint import fingerprint
from tests.support import STORED, arena, json_lines, make_ladder

each_game = pytest.mark.parametrize("game", OUR_GAMES)
LATEST = {"honey": 3, "siege": 2}


def old_cards(game):
    return STORED / f"{game}-cards-v1.toml"


def with_first_line(tmp_path, game, line):
    path = tmp_path / "cards.toml"
    path.write_text(f"{line}\n{old_cards(game).read_text()}")
    return path


# Those of edition 1 were computed by the release that had no other.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "edition", "digest", "play"),
    [
        ("honey", 1, "254c6819a4679a53", "2e6bf15a10f62251"),
        ("siege", 1, "eef04a38fd3bb255", "9797a4c717637825"),
        ("honey", 2, "7cd451e99234e8a9", "467c752f9f0f0a10"),
        ("siege", 2, "9eaba252d3541bea", "9f8fdefaf6ce6b10"),
    ],
)
def test_an_edition_keeps_its_digest_and_all_that_bots_are_sent(game, edition, digest, play):
    rulesets = [choose_ruleset(game, mode, old_cards(game)).in_edition(edition) for mode in find_game(game).modes]
    assert rulesets[0].digest[:16] == digest
    assert fingerprint([ruleset.load() for ruleset in rulesets]) == play


@pytest.mark.parametrize(("name", "matches"), [("replays-edition-2.jsonl", 2), ("siege-replays-edition-2.jsonl", 4)])
def test_stored_games_of_edition_2_verify(name, matches):
    assert [each["rules"]["edition"] for each in json_lines((STORED / name).read_text())] == [2] * matches
    assert f"Verified {matches}" in arena("replay", "--verify", STORED / name).stdout


def test_the_first_cards_of_proper_honey_are_shipped_as_they_were():
    assert choose_ruleset("honey", cards=FIRST_CARDS) == choose_ruleset("honey", cards=old_cards("honey")).in_edition(2)


def test_edition_3_of_proper_honey_has_the_rules_of_edition_2():
    assert EDITIONS[3] == EDITIONS[2]._replace(number=3)


@each_game
def test_new_games_are_of_the_latest_edition_and_a_file_that_names_none_is_edition_1(tmp_path, game):
    assert choose_ruleset(game).load().rules["edition"] == LATEST[game]
    unnamed = choose_ruleset(game, cards=old_cards(game))
    assert (unnamed.edition, "edition" in unnamed.load().rules) == (1, False)
    assert choose_ruleset(game, cards=with_first_line(tmp_path, game, "edition = 1")) == unnamed
    assert choose_ruleset(game, cards=with_first_line(tmp_path, game, "Edition = 2")) == unnamed.in_edition(2)


@each_game
@pytest.mark.parametrize("typed", ["0", "-1", '"2"', "2.0", "true", "[2]"])
def test_what_is_no_edition_is_refused(tmp_path, game, typed):
    with pytest.raises(WrongCall, match=f"cards.toml: edition: must be a whole number from 1 to {LATEST[game]}"):
        choose_ruleset(game, cards=with_first_line(tmp_path, game, f"edition = {typed}"))


@pytest.mark.slow
@each_game
def test_a_later_edition_says_to_upgrade_whatever_else_it_holds(tmp_path, game):
    cards = with_first_line(tmp_path, game, "edition = 9\nomens = 4")
    assert re.search("cards.toml.*edition 9.*Upgrade", arena("cards", "--game", game, cards, status=2).stderr)
    arena("match", "--game", game, "--replay", tmp_path / "replay", "random", "random")
    [replay] = json_lines((tmp_path / "replay").read_text())
    replay["rules"].update(edition=9, cards="of another shape")
    replay["rules_sha256"] = Ruleset.of(game, replay["mode"], replay["rules"]).digest
    (tmp_path / "replay").write_text(json.dumps(replay))
    complaint = arena("replay", "--verify", tmp_path / "replay", status=1).stderr
    assert re.search("edition 9.*Upgrade", complaint)
    assert "damaged" not in complaint


@each_game
def test_checking_a_card_file_says_if_its_edition_is_old(game):
    old = arena("cards", "--game", game, "--check", old_cards(game))
    assert re.search(f"edition 1.*set edition = {LATEST[game]}", old.stderr)
    assert arena("cards", "--game", game, "--check").stderr == ""


@pytest.mark.slow
@each_game
def test_a_ladder_stays_on_its_edition_until_it_is_moved(tmp_path, game):
    club = make_ladder(tmp_path / "club", ["greedy", "random"], "--game", game, "--cards", old_cards(game))
    run = ("ladder", "run", club, "-n", 1, "--json")
    [before] = json_lines(arena(*run).stdout)
    with_first_line(club, game, "edition = 2")
    assert "--accept-changes" in arena(*run, status=2).stderr
    [after] = json_lines(arena(*run, "--accept-changes").stdout)
    with Ladder(club) as ladder:
        assert [ladder.replay(each["match"]).ruleset.edition for each in (before, after)] == [1, 2]
    assert "Verified 2" in arena("replay", club, "--verify").stdout


@pytest.mark.slow
@each_game
def test_the_deal_makes_no_events(tmp_path, game):
    """So the first seat to be asked has none, and protocol.md says so."""
    arena("match", "--game", game, "--seed", "deal", "--replay", tmp_path / "replay", "random", "random")
    firsts = [json_lines(arena("requests", tmp_path / "replay", "--seat", seat).stdout)[1] for seat in (0, 1)]
    assert [] in [request["events"] for request in firsts]
