"""The set-up, the six phases and the end, with every example of the rulebook's pages."""

import pytest

from arena.model.ruleset import choose_ruleset
from engine.siege import turn
from engine.siege.box import colour_of
from engine.siege.position import FALLEN_WALL, FORTIFIED, WALL
from engine.siege.views import holds
from tests.engine.siege.scenes import BOX, Scene

pytestmark = pytest.mark.usefixtures("every_edition")

TROLL = {"net-troll": ("archer", 1)}
FIVE = ["boiling-soup", "flask-of-glue", "sleep-potion", "stale-baguette", "stale-baguette"]


@pytest.mark.parametrize(
    ("seats", "castle", "treasure", "limit"), [(1, 6, 1, 4), (2, 6, 1, 4), (3, 5, 1, 3), (5, 5, 1, 3), (6, 5, 0, 3)]
)
def test_set_up(seats, castle, treasure, limit):
    game = choose_ruleset("siege", "standard" if seats > 1 else "solo").load()
    tables = [game.deal(seats, str(seed)).position for seed in range(40)]
    for table in tables:
        assert [holds(table, seat) for seat in range(seats)] == [{"castle": castle, "treasure": treasure}] * seats
        assert [len(cards) for cards in table.decks.values()] == [45 - seats * castle, 28 - seats * treasure]
        assert (table.treasure_limit, len(table.pool), table.walls, table.towers) == (limit, 35, [WALL] * 6, [True] * 6)
        assert [(each.ring, each.health) for each in table.monsters.values()] == [
            ("archer", BOX.monsters[name].health) for name in table.monsters
        ]
        assert not any(player.character for player in table.players)
    assert {table.active for table in tables} == set(range(seats))
    assert {each.arc for table in tables for each in table.monsters.values()} == set(range(1, 7))


def test_more_munchkin_adds_its_cards_and_a_character_each():
    state = choose_ruleset("siege").load().deal(6, "more")
    assert len(state.pieces()) == 46 + 35 + 39
    assert len({player.character for player in state.position.players} & set(BOX.characters)) == 6
    added = [
        BOX.cards[card].type for deck in ("castle", "treasure") for card in BOX.deck(deck, True) if BOX.cards[card].more
    ]
    assert sorted(added) == ["enhancer"] * 5 + ["special"] + ["weapon"] * 2


def test_the_arcs_have_their_colours():
    assert [colour_of(arc) for arc in range(1, 7)] == ["red", "red", "green", "green", "blue", "blue"]


def test_one_discard_and_then_the_hand_is_filled():
    scene = Scene(["red-hero", "red-archer", "boiling-soup"], monsters=TROLL, phase="discard")
    assert scene.legal() == ["done", "discard:red-archer", "discard:red-hero"]
    scene.do("discard:red-hero")
    assert (scene.asked, holds(scene.position, 0)["castle"], scene.position.discards["castle"]) == (
        ("play", 0),
        6,
        ["red-hero"],
    )


def test_a_larger_hand_is_kept():
    assert Scene(["red-hero"] * 7, phase="discard").do("done").hand() == ["red-hero"] * 7


def test_an_empty_deck_is_remade_from_its_discards():
    piles = {"decks": {"castle": ["red-hero"], "treasure": []}, "discards": {"castle": ["mirage"] * 9, "treasure": []}}
    scene = Scene([], phase="discard", **piles).do("done")
    assert (scene.hand(), scene.position.decks["castle"]) == (["mirage"] * 5 + ["red-hero"], ["mirage"] * 4)


def test_the_rulebooks_score_of_eight():
    assert Scene(trophies=[["potted-plant", "net-troll", "bullrog"]]).scores[0] == 8


def test_charity_goes_to_the_lowest_score_split_evenly():
    scene = Scene([*FIVE, "baby"], [], [], [], trophies=[["lawyer"], [], ["bigfoot"], []], phase="charity")
    assert {action[-1] for action in scene.legal()} == {"1", "3"}
    scene.do("give:baby:3")
    assert {action[-1] for action in scene.legal()} == {"1"}
    scene.do("give:sleep-potion:1", "give:boiling-soup:1")
    assert (scene.asked, scene.hand(1), scene.hand(3)) == (("play", 0), ["boiling-soup", "sleep-potion"], ["baby"])
    assert [event.witnesses for event in scene.events] == [(0, 3), (0, 1), (0, 1)]
    assert not any("card" in event for event in scene.told("give"))


def test_the_lowest_score_discards_if_alone_and_gives_if_tied():
    alone = Scene(FIVE, trophies=[[], ["lawyer"]], phase="charity").do("discard:sleep-potion")
    assert (alone.position.discards["treasure"], alone.asked) == (["sleep-potion"], ("play", 0))
    assert all(action.startswith("give:") for action in Scene(FIVE, phase="charity").legal())


def test_the_last_blow_takes_the_trophy_and_its_treasures_wait_for_phase_four():
    scene = Scene(["red-archer", "red-hero", "any-archer"], monsters=TROLL)
    scene.hit("red-archer", "net-troll").hit("red-hero", "net-troll")
    assert (scene.health("net-troll"), scene.scores) == (1, [0, 0])
    scene.hit("any-archer", "net-troll")
    assert (scene.scores, scene.due, scene.hand()) == ([3, 0], [2, 0], [])
    scene.end_turn()
    assert (scene.hand(), len(scene.position.discards["castle"]), scene.asked) == (
        ["stale-baguette"] * 2,
        3,
        ("discard", 1),
    )


@pytest.mark.parametrize(("monster", "floor"), [("bullrog", 2), ("plutonium-dragon", 3)])
def test_a_big_monster_heals_unless_its_last_points_go_in_one_turn(monster, floor):
    def after(hits):
        scene = Scene(["red-archer"] * hits, monsters={monster: ("archer", 1, floor + 1)})
        for _ in range(hits):
            scene.hit("red-archer", monster)
        return scene.end_turn()

    assert [after(hits).health(monster) for hits in range(floor + 1)] == [floor + 1] + [floor] * floor
    assert after(floor + 1).scores[0] == floor + 2


def test_monsters_move_inward_and_round_the_castle():
    places = {"bigfoot": ("forest", 2), "lawyer": ("archer", 3), "harpies": ("knight", 4), "gazebo": ("castle", 6)}
    scene = Scene(monsters=places, towers=[False] + [True] * 4 + [False]).end_turn()
    assert [scene.where(each) for each in places] == [("archer", 2), ("knight", 3), ("swordsman", 4), ("castle", 1)]
    assert (scene.health("gazebo"), scene.position.walls) == (3, [WALL] * 6)


@pytest.mark.parametrize(
    ("wall", "left", "ring", "tower"),
    [
        (FORTIFIED, WALL, "swordsman", True),
        (WALL, FALLEN_WALL, "swordsman", True),
        (FALLEN_WALL, FALLEN_WALL, "castle", False),
    ],
)
def test_a_structure_falls_and_the_active_seat_says_who_it_wounds(wall, left, ring, tower):
    scene = Scene(monsters={"bigfoot": ("swordsman", 1), "potted-plant": ("swordsman", 1)}, walls=[wall] * 6).do("done")
    assert (scene.asked, scene.legal()) == (("rubble", 0), ["monster:bigfoot", "monster:potted-plant"])
    scene.do("monster:potted-plant")
    assert (scene.position.walls[0], scene.where("bigfoot"), scene.position.towers[0]) == (left, (ring, 1), tower)
    assert (scene.health("bigfoot"), scene.scores, scene.position.gone) == (3, [0, 0], ("potted-plant",))


def test_a_big_monster_at_its_lowest_number_ignores_structures():
    scene = Scene(monsters={"bullrog": ("swordsman", 1, 2), "squidzilla": ("swordsman", 2, 3)}).end_turn()
    assert (scene.health("bullrog"), scene.health("squidzilla")) == (2, 2)


def test_new_monsters_follow_the_box_and_a_curse_is_replaced():
    scene = Scene([], mode="solo", pool=["lawyer", "tea-break", "tax-imp", "bigfoot"], turn=1).end_turn()
    assert BOX.new_monsters[0][0] == 2
    assert [(each.id, each.ring) for each in scene.position.monsters.values()] == [
        ("lawyer", "forest"),
        ("tax-imp", "archer"),
    ]


@pytest.mark.parametrize(
    ("mode", "held", "ranks"),
    [
        ("standard", True, [2, 1, 3]),
        ("standard", False, [1, 1, 1]),
        ("more", True, [2, 1, 3]),
        ("more", False, [2, 1, 3]),
    ],
)
def test_the_end(mode, held, ranks):
    won = [["net-troll"], ["lawyer", "potted-plant"], ["harpies"]]
    last = {"moat-rat": ("swordsman", 1)}
    scene = Scene([], [], [], mode=mode, monsters=last, trophies=won, walls=[0] * 6, towers=[True, held] + [False] * 4)
    scene.position.pool = ["tea-break"]
    result = scene.end_turn().state.result()
    assert (result.ranks, result.outcome, scene.state.decisions()) == (ranks, "held" if held else "fallen", {})


def test_a_game_that_never_ends_is_a_fall():
    assert Scene(turn=turn.LAST_TURN).end_turn().state.result().outcome == "fallen"
