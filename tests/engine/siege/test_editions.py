"""Each rule that differs between the editions, in both."""

import pytest

from engine.siege.piles import MOST_SHUFFLES_IN_A_TURN
from tests.engine.siege.scenes import Scene

TROLL = {"net-troll": ("archer", 1)}
ORCS = {"3872-orcs": ("archer", 1)}
DRAGON = "plutonium-dragon"
FOES = [("thief", "lawyer"), ("elf", "face-sucker")]


def test_several_hit_cards_are_one_attack_that_rivals_answer_once():
    scene = Scene(["red-archer", "red-archer", "red-hero"], ["enraged", "red-hero"], monsters=TROLL)
    scene.do("play:red-archer", "monster:net-troll", "add:red-archer", "add:red-hero")
    assert (scene.asked, scene.told("attack")) == (("weapon", 0), [])
    assert (scene.do("strike").asked, scene.health("net-troll")) == (("react", 1), 3)
    # The rival's one card is not enough against full health.
    scene.do("play:enraged", "play:red-hero", "strike", "done")
    assert [(each["seat"], each["damage"]) for each in scene.told("attack")] == [(0, 3), (1, 1)]
    assert scene.scores == [3, 0]


def test_in_the_first_edition_a_rival_can_wait_for_the_third_hit():
    scene = Scene(["red-archer"] * 3, ["enraged", "red-hero"], monsters=TROLL, edition=1)
    for _ in range(2):
        assert scene.do("play:red-archer", "monster:net-troll").legal() == ["strike"]
        scene.do("strike", "pass")
    scene.hit("red-archer", "net-troll").do("play:enraged", "play:red-hero", "strike")
    assert scene.scores == [0, 3]


def test_only_a_hit_card_that_reaches_the_monster_joins_an_attack():
    scene = Scene(["red-archer", "red-knight", "blue-archer", "any-archer", "boiling-soup"], monsters=TROLL)
    assert scene.do("play:red-archer", "monster:net-troll").legal() == ["strike", "add:any-archer"]


@pytest.mark.parametrize(("character", "weapons"), [(None, 2), ("warrior", 4)])
def test_each_hit_card_of_an_attack_carries_its_own_weapons(character, weapons):
    scene = Scene(["red-archer"] * 2 + ["stale-baguette"] * 5, monsters={DRAGON: ("archer", 1)}, characters=[character])
    scene.do("play:red-archer", f"monster:{DRAGON}", "add:red-archer", *["add:stale-baguette"] * weapons)
    assert scene.legal() == ["strike"]
    assert scene.do("strike").told("attack")[0]["damage"] == 2 + weapons


def test_hit_cards_join_a_helpers_attack_and_a_raiders():
    helped = Scene(["red-archer"] * 2, ["red-hero"], monsters=TROLL).bargain("net-troll", "red-hero:none:0")
    assert helped.do("add:red-archer", "add:red-archer", "strike").scores == [3, 0]
    raided = Scene(["red-archer"], ["enraged", *["red-hero"] * 3], monsters=TROLL).hit("red-archer", "net-troll")
    assert raided.do("play:enraged", "play:red-hero", "add:red-hero", "add:red-hero", "strike").scores == [0, 3]


@pytest.mark.parametrize(
    ("edition", "played", "discards"),
    [
        (1, ["red-archer", "stale-baguette"], {"castle": [], "treasure": []}),
        (2, [], {"castle": ["red-archer"], "treasure": ["stale-baguette"]}),
    ],
)
def test_where_a_played_card_lies(edition, played, discards):
    scene = Scene(["red-archer", "stale-baguette"], monsters=TROLL, edition=edition)
    view = scene.hit("red-archer", "net-troll", "stale-baguette").state.view(None)
    assert (view["played"], view["discards"]) == (played, discards)


@pytest.mark.parametrize(("edition", "hand"), [(1, []), (2, ["bottled-thunder"])])
def test_a_played_treasure_and_the_reshuffle_of_its_own_turn(edition, hand):
    empty = {"castle": [], "treasure": []}
    scene = Scene(["bottled-thunder"], monsters={"lawyer": ("archer", 1)}, decks=empty, edition=edition)
    assert scene.do("play:bottled-thunder", "monster:lawyer").end_turn().hand() == hand


@pytest.mark.parametrize(("edition", "plays"), [(1, 1), (2, 1 + MOST_SHUFFLES_IN_A_TURN)])
def test_a_card_that_draws_itself_cannot_make_a_turn_endless(edition, plays):
    scene = Scene(["dinner-bell"], decks={"castle": [], "treasure": []}, edition=edition)
    assert scene.do(*["play:dinner-bell"] * plays).legal() == ["done"]
    assert scene.end_turn().do("done").hand(1) == ["dinner-bell"]


def test_mirage_needs_a_second_monster_that_it_can_move():
    lone = {DRAGON: ("archer", 1)}
    assert not Scene(["mirage"], monsters=lone, edition=1).do("play:mirage", f"monster:{DRAGON}").position.monsters
    assert "play:mirage" not in Scene(["mirage"], monsters=lone).legal()
    with_harpies = {**lone, "harpies": ("forest", 2)}
    assert "play:mirage" in Scene(["mirage"], monsters=with_harpies).legal()
    assert "play:mirage" not in Scene(["mirage"], monsters=with_harpies, characters=["wizard"]).legal()
    glued = Scene(["mirage", "flask-of-glue"], monsters=with_harpies).do("play:flask-of-glue", "monster:harpies")
    assert "play:mirage" not in glued.legal()


def cleric(pile, **more):
    return Scene([], characters=["cleric"], phase="draw", discards={"castle": pile, "treasure": []}, **more)


def test_the_cleric_may_take_three_discards_and_keep_none():
    pile = ["red-hero", "mirage", "any-knight", "dinner-bell"]
    keeping = ["draw", "salvage:red-hero", "salvage:mirage", "salvage:any-knight"]
    assert cleric(pile[:], edition=1).legal() == keeping
    scene = cleric(pile[:])
    assert scene.legal() == [*keeping, "discard:red-hero"]
    assert scene.do("discard:red-hero").hand() == ["blue-swordsman"] * 6
    assert scene.position.discards["castle"] == ["dinner-bell", "mirage", "any-knight", "red-hero"]
    assert cleric([]).legal() == ["draw"]


@pytest.mark.parametrize(("edition", "scores"), [(1, [1, 0]), (2, [0, 0])])
def test_a_helpers_card_is_not_one_of_the_dwarfs_three(edition, scores):
    scene = Scene(["red-archer"] * 2, ["red-hero", "baby"], monsters=ORCS, characters=["dwarf"], edition=edition)
    scene.bargain("3872-orcs", "red-hero:none:0").do("strike", "play:baby")
    assert scene.hit("red-archer", "3872-orcs").hit("red-archer", "3872-orcs").scores == scores


@pytest.mark.parametrize(("edition", "scores"), [(1, [0, 1]), (2, [0, 0])])
def test_a_raiding_dwarf_does_not_count_the_hits_of_others(edition, scores):
    rival = ["baby", "enraged", "red-hero", "red-hero"]
    scene = Scene(["red-archer"] * 2, rival, monsters=ORCS, characters=[None, "dwarf"], edition=edition)
    scene.hit("red-archer", "3872-orcs").do("play:baby", "pass").hit("red-archer", "3872-orcs")
    assert scene.do("play:enraged", *["play:red-hero", "strike"] * 2).scores == scores


def test_the_dwarf_plays_his_three_in_one_attack():
    scene = Scene(["red-archer"] * 3, monsters=ORCS, characters=["dwarf"])
    assert scene.do("play:red-archer", "monster:3872-orcs", *["add:red-archer"] * 2, "strike").scores == [1, 0]


@pytest.mark.parametrize(("character", "foe"), FOES)
@pytest.mark.parametrize(("edition", "scores"), [(1, [2, 0]), (2, [0, 0])])
def test_a_weapon_on_a_helpers_hit_card_against_a_foe(character, foe, edition, scores):
    places = {foe: ("archer", 1)}
    scene = Scene(["stale-baguette"], ["red-hero"], monsters=places, characters=[character], edition=edition)
    assert scene.bargain(foe, "red-hero:none:0").do("add:stale-baguette", "strike").scores == scores


@pytest.mark.parametrize(("character", "foe"), FOES)
@pytest.mark.parametrize(("edition", "scores"), [(1, [0, 2]), (2, [0, 0])])
def test_a_weapon_lent_against_a_foe(character, foe, edition, scores):
    places = {foe: ("archer", 1)}
    scene = Scene(["red-hero"], ["stale-baguette"], monsters=places, characters=[None, character], edition=edition)
    assert scene.bargain(foe, "stale-baguette:trophy:0").do("add:red-hero", "strike").scores == scores


@pytest.mark.parametrize(("character", "foe", "points"), [("thief", "lawyer", 2), ("dwarf", "3872-orcs", 1)])
def test_a_helper_who_slays_a_foe_alone_keeps_the_trophy(character, foe, points):
    def scores(edition):
        scene = Scene([], ["bottled-thunder"], monsters={foe: ("archer", 1)}, characters=[character], edition=edition)
        return scene.bargain(foe, "bottled-thunder:none:0").scores

    assert (scores(1), scores(2)) == ([points, 0], [0, points])


@pytest.mark.parametrize(("edition", "scores"), [(1, [0, 2]), (2, [2, 0])])
def test_the_thief_cannot_have_the_lawyer_as_the_price_of_help(edition, scores):
    places = {"lawyer": ("archer", 1)}
    scene = Scene(["red-hero"], ["boiling-soup"], monsters=places, characters=[None, "thief"], edition=edition)
    assert scene.bargain("lawyer", "boiling-soup:trophy:0").hit("red-hero", "lawyer").scores == scores
