"""Every card, curse and ability of the shipped box. What each should do is written out here, not read from it."""

import pytest

from engine.siege.box import RINGS
from engine.siege.box_file import ABILITIES, CARD_EFFECTS, CURSE_EFFECTS
from engine.siege.position import FALLEN_WALL, FORTIFIED, WALL
from tests.engine.siege.scenes import BOX, Scene

pytestmark = pytest.mark.usefixtures("every_edition")

ARCS = {"red": (1, 2), "green": (3, 4), "blue": (5, 6), "any": range(1, 7)}
FIGHTING = ("archer", "knight", "swordsman")
DRAGON = "plutonium-dragon"
# Rings, arcs and damage.
BLOWS = {
    **{f"{colour}-{ring}": ([ring], arcs, 1) for colour, arcs in ARCS.items() for ring in FIGHTING},
    **{f"{colour}-hero": (FIGHTING, ARCS[colour], 1) for colour in ("red", "green", "blue")},
    "angry-cook": (["swordsman", "castle"], ARCS["any"], 2),
    "lost-woodcutter": (["forest"], ARCS["any"], 1),
    "boiling-soup": (FIGHTING, ARCS["any"], 1),
    "bottled-thunder": (FIGHTING, ARCS["any"], 2),
    "drain-cleaner": (["swordsman", "castle"], ARCS["any"], 3),
}
WEAPONS = {
    "rapier-of-unfairness": 1,
    "chainsaw-of-bloody-dismemberment": 3,
    "boots-of-butt-kicking": 2,
    "pointy-hat-of-power": 2,
    "stale-baguette": 1,
    "borrowed-halberd": 2,
    "sharpened-ladle": 1,
}
TWO = {"net-troll": ("archer", 1, 2), "bigfoot": ("knight", 4)}


def test_the_box_uses_the_whole_vocabulary_and_the_lists_here_are_whole():
    assert {card.effect for card in BOX.cards.values()} == set(CARD_EFFECTS)
    assert {curse.effect for curse in BOX.curses.values()} == set(CURSE_EFFECTS)
    assert {token.ability for token in BOX.monsters.values()} == {None, *ABILITIES}
    assert {card.id for card in BOX.cards.values() if card.effect in ("hit", "damage", "weapon")} == {*BLOWS, *WEAPONS}


@pytest.mark.parametrize("card", BLOWS)
def test_a_blow_reaches_just_its_spaces(card):
    rings, arcs, damage = BLOWS[card]
    for ring in RINGS:
        for arc in range(1, 7):
            scene = Scene([card], monsters={DRAGON: (ring, arc)})
            assert (f"play:{card}" in scene.legal()) == (ring in rings and arc in arcs)
    scene = Scene([card], monsters={DRAGON: (rings[0], arcs[0])}).do(f"play:{card}", f"monster:{DRAGON}")
    if BOX.cards[card].effect == "hit":
        scene.do("strike")
    assert scene.health(DRAGON) == 5 - damage


@pytest.mark.parametrize("weapon", WEAPONS)
def test_one_weapon_goes_on_a_hit_card_and_never_alone(weapon):
    scene = Scene(["red-archer", weapon, weapon], monsters={DRAGON: ("archer", 1)})
    assert f"play:{weapon}" not in scene.legal()
    scene.do("play:red-archer", f"monster:{DRAGON}", f"add:{weapon}")
    assert scene.legal() == ["strike"]
    assert scene.do("strike").health(DRAGON) == 4 - WEAPONS[weapon]


@pytest.mark.parametrize(("card", "ring"), [("call-of-home", "forest"), ("potion-of-confusion", "swordsman")])
def test_a_card_moves_any_monster_within_its_arc(card, ring):
    assert Scene([card], monsters={DRAGON: ("castle", 3)}).do(f"play:{card}", f"monster:{DRAGON}").where(DRAGON) == (
        ring,
        3,
    )


def test_mirage_discards_one_monster_and_moves_another_there():
    scene = Scene(["mirage"], monsters={**TWO, DRAGON: ("castle", 2), "lawyer": ("forest", 2)}).do("play:mirage")
    assert scene.legal() == ["monster:net-troll", "monster:bigfoot"]
    scene.do("monster:bigfoot", f"monster:{DRAGON}")
    assert (scene.where(DRAGON), scene.position.gone, scene.scores) == (("knight", 4), ("bigfoot",), [0, 0])


@pytest.mark.parametrize("card", ["flask-of-glue", "sleep-potion"])
def test_a_stopped_monster_stays_for_a_turn_and_may_be_slain_but_not_discarded(card):
    scene = Scene([card, "mirage", "red-archer"], monsters={**TWO, "lawyer": ("forest", 6)})
    scene.do(f"play:{card}", "monster:net-troll")
    assert "play:red-archer" in scene.legal()
    assert Scene.legal(scene.do("play:mirage")) == ["monster:bigfoot"]
    assert scene.do("monster:bigfoot").legal() == ["monster:lawyer"]
    assert scene.do("monster:lawyer").end_turn().where("net-troll") == ("archer", 1)
    assert scene.do("done").end_turn().where("net-troll") == ("knight", 1)


def test_walls_are_fortified_with_two_tokens_and_rebuilt():
    scene = Scene(["fortify-wall"] * 2 + ["hasty-masonry"], walls=[FORTIFIED, FALLEN_WALL, WALL, WALL, 0, 0])
    assert scene.do("play:fortify-wall").legal() == ["wall:3", "wall:4"]
    assert scene.do("wall:3").legal() == ["done", "play:hasty-masonry"]
    assert scene.do("play:hasty-masonry", "wall:2").position.walls == [FORTIFIED, WALL, FORTIFIED, WALL, 0, 0]


@pytest.mark.parametrize("card", ["dinner-bell", "press-gang"])
def test_a_card_draws_two(card):
    assert Scene([card]).do(f"play:{card}").hand() == ["blue-swordsman"] * 2


def test_the_title_allows_any_number_of_discards_in_phase_one_only():
    hand = ["really-impressive-title", "red-hero", "red-hero", "mirage"]
    assert Scene(hand).legal() == ["done"]
    scene = Scene(hand, phase="discard").do("play:really-impressive-title", *["discard:red-hero"] * 2, "done")
    assert scene.hand() == ["blue-swordsman"] * 5 + ["mirage"]


def test_the_addition_error_adds_a_point_that_counts_for_charity():
    scene = Scene(["convenient-addition-error"], ["stale-baguette"] * 5, trophies=[["lawyer"], ["harpies"]])
    scene.do("play:convenient-addition-error", "trophy:lawyer").end_turn().do("done")
    assert (scene.scores, scene.legal()) == ([3, 2], ["discard:stale-baguette"])


def test_loose_purse_takes_a_treasure():
    scene = Scene(["loose-purse"], ["red-hero"], ["red-hero", "sleep-potion"]).do("play:loose-purse")
    assert scene.legal() == ["seat:2"]
    assert (scene.do("seat:2").hand(), scene.hand(2)) == (["sleep-potion"], ["red-hero"])


def test_lightning_swaps_with_a_higher_score_at_any_time():
    won = [["potted-plant"], ["lawyer", "lame-goblin"], [DRAGON, "harpies"]]
    scene = Scene([], ["lightning-strike"], [], trophies=won).do("done")
    assert scene.asked == ("react", 1)
    assert scene.do("play:lightning-strike").legal() == ["seat:2"]
    assert scene.do("seat:2").scores == [1, 7, 3]


def test_any_time_cards_are_offered_clockwise_at_three_moments():
    scene = Scene(["red-archer"], ["humongous"], [], ["humongous"], monsters=TWO, active=0).hit(
        "red-archer", "net-troll"
    )
    asked = []
    while scene.asked != ("discard", 1):
        asked.append((*scene.asked, scene.position.now.moment))
        scene.do(scene.legal()[0])
    moments = [("react", seat, moment) for moment in ("attack", "move", "turn") for seat in (1, 3)]
    assert asked == [*moments[:2], ("play", 0, None), *moments[2:]]


def test_humongous_heals_all_and_draws_for_each():
    scene = Scene(["humongous"], monsters={**TWO, DRAGON: ("forest", 1, 3)}).do("play:humongous")
    assert ([scene.health(each) for each in (*TWO, DRAGON)], scene.hand()) == ([3, 3, 5], ["stale-baguette"] * 2)


def test_baby_spoils_a_rivals_blow_only():
    scene = Scene(["red-archer", "baby"], ["baby"], monsters={"potted-plant": ("archer", 1)})
    assert scene.hit("red-archer", "potted-plant").asked == ("react", 1)
    scene.do("play:baby")
    assert (scene.health("potted-plant"), scene.hand(1), scene.asked) == (1, ["stale-baguette"], ("play", 0))


@pytest.mark.parametrize(("weapons", "scores", "due"), [(["add:stale-baguette"], [0, 3], [0, 2]), ([], [3, 0], [2, 0])])
def test_enraged_lets_a_rival_try_first(weapons, scores, due):
    scene = Scene(["red-archer"], ["enraged", "red-hero", "green-hero", "stale-baguette"], monsters=TWO)
    assert scene.hit("red-archer", "net-troll").do("play:enraged").legal() == ["done", "play:red-hero"]
    scene.do("play:red-hero", *weapons, "strike", *["done"] * (not weapons))
    assert (scene.scores, scene.due, scene.asked) == (scores, due, ("play", 0))


@pytest.mark.parametrize(
    ("curse", "troll", "bigfoot"),
    [
        ("merry-go-round", ("knight", 2), ("swordsman", 5)),
        ("wrong-turn", ("knight", 6), ("swordsman", 3)),
        ("red-rush", ("swordsman", 1), ("swordsman", 4)),
        ("green-rush", ("knight", 1), ("swordsman", 4)),
    ],
)
def test_a_curse_moves_monsters(curse, troll, bigfoot):
    scene = Scene(monsters=TWO, pool=[curse]).end_turn()
    assert (scene.where("net-troll"), scene.where("bigfoot")) == (troll, bigfoot)
    assert scene.position.walls[3] == (FALLEN_WALL if curse == "green-rush" else WALL)


def test_the_other_curses():
    assert Scene(monsters={DRAGON: ("forest", 5)}, pool=["blue-rush"]).end_turn().where(DRAGON) == ("knight", 5)
    assert Scene(monsters={DRAGON: ("forest", 5, 3)}, pool=["tea-break"]).end_turn().health(DRAGON) == 4
    assert Scene(["red-hero", "boiling-soup"], pool=["deserter"]).end_turn().hand() == ["boiling-soup"]


def test_a_curse_that_turns_the_board_brings_towers_down():
    scene = Scene(monsters={DRAGON: ("castle", 1)}, towers=[False] + [True] * 5, pool=["merry-go-round"]).end_turn()
    assert (scene.position.towers, scene.health(DRAGON)) == ([False] * 3 + [True] * 3, 3)


def test_bad_reputation_bars_help_for_the_next_turn_only():
    scene, may_ask = Scene(monsters={DRAGON: ("forest", 1)}, pool=["bad-reputation"]), []
    scene.position.pool[:0] = ["damp-mummy", "damp-mummy-2", "damp-mummy-3"]
    for _ in range(5):
        may_ask.append(f"ask:{DRAGON}" in scene.legal())
        scene.end_turn().do("done")
    assert may_ask == [True, True, False, True, True]
