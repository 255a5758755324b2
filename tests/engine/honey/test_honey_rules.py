"""The rulebook's examples and our rulings, on tables laid out by hand."""

import pytest

from engine.game import IllegalAction, seen_by
from engine.honey.cards import Card
from engine.honey.editions import EDITIONS, LATEST_EDITION
from engine.honey.position import HoneyPosition, Player
from engine.honey.state import HoneyState
from tests.support import HONEY

GAME = HONEY.load()
# The rulebook's own cards, as the shipped deck numbers them.
SWARM_LEFT_RESEARCH_RIGHT, AFTER_RESEARCH, HONEY_GIFT = "H01", "H03", "H04"
RESEARCH_RIGHT, RESEARCH_GIFT = "R01", "R03"
PLAIN = [Card("H0", "honey", 90), Card("H3", "honey", 91, 3), Card("R0", "research", 90), Card("R1", "research", 91, 1)]
CARDS = {**GAME.cards, **{card.id: card for card in PLAIN}}


def lay(*seats, honey_deck=20, research_deck=20, edition=LATEST_EDITION):
    """Each seat is its card to play, or that and a dict of its other facts. `S` is its swarm card."""
    players, plays = [], {}
    for number, seat in enumerate(seats):
        card, facts = (seat, {}) if isinstance(seat, str) else (seat[0], dict(seat[1]))
        swarm = facts.pop("swarm_card", f"S{number + 1}")
        card = swarm if card == "S" else card
        hand = sorted({swarm, card, *(f"H{10 + extra}" for extra in range(facts.pop("extra_cards", 0)))})
        holds = {deck: sum(CARDS[each].kind == deck for each in hand) for deck in ("honey", "research")}
        players.append(Player(swarm, hand, holds, **facts))
        plays[number] = f"play:{card}"
    decks = {
        "honey": [f"H{49 - n}" for n in range(honey_deck)],
        "research": [f"R{49 - n}" for n in range(research_deck)],
    }
    state = HoneyState(HoneyPosition(CARDS, players, decks, round=1, edition=EDITIONS[edition]))
    return state, state.apply(plays)


def finish_round(state):
    """Draw honey and take honey. Returns the seats that were asked, in order."""
    asked = []
    while state.position.phase in ("draw", "consolation"):
        [(seat, decision)] = state.decisions().items()
        asked.append(seat)
        state.apply({seat: decision.legal[0]})
    return asked


def column(state, fact):
    return [player[fact] for player in state.view(None)["players"]]


def after(*seats, **decks):
    state, _ = lay(*seats, **decks)
    finish_round(state)
    return state


def test_the_worked_round():
    state, _ = lay(
        ("R20", {"honey": 1, "experience": 1}), ("S", {"honey": 7}), HONEY_GIFT, ("R06", {"honey": 6, "experience": 2})
    )
    assert column(state, "honey") == [1, 0, 3, 7]
    for seat, deck in [(3, "research"), (3, "honey"), (3, "honey"), (3, "research"), (0, "research"), (0, "honey")]:
        state.apply({seat: f"draw:{deck}"})
    assert state.decisions()[1].kind == "consolation"
    state.apply({1: "take:honey"})
    assert column(state, "honey") == [1, 2, 0, 0]
    assert column(state, "experience") == [1, 1, 0, 3]
    assert column(state, "swarms") == [0, 0, 1, 1]
    assert [sum(holds.values()) for holds in column(state, "holds")] == [2, 0, 0, 4]
    assert column(state, "previous") == ["research", "swarm", "honey", "research"]


def test_the_shipped_deck_has_the_rulebooks_cards():
    shapes = [(card.kind, card.base, card.left, card.right, card.previous, card.gift) for card in GAME.cards.values()]
    for shape in [
        ("honey", 1, {"swarm": 3}, {"research": 3}, {}, False),
        ("honey", 2, {}, {}, {"research": 2}, False),
        ("honey", 3, {}, {}, {}, True),
        ("research", 2, {}, {"honey": 1, "swarm": 1}, {}, False),
        ("research", 3, {}, {}, {}, True),
    ]:
        assert shape in shapes
    assert GAME.cards["R06"] == Card("R06", "research", 6, 2, {"research": 2})
    twenty = GAME.cards["R20"]
    assert (twenty.base, twenty.gift, twenty.amount("swarm", "research", None)) == (2, True, 2)
    assert (GAME.cards["S1"].start_honey, GAME.cards["S1"].start_cards) == (5, 2)


def test_set_up_goes_by_swarm_card_number():
    state = GAME.deal(5, "any")
    swarm_cards = [GAME.cards[card] for card in column(state, "swarm_card")]
    assert column(state, "honey") == [card.start_honey for card in swarm_cards]
    assert state.view(0)["round"] == 0
    asked = finish_round(state)
    by_number = sorted(range(5), key=lambda seat: swarm_cards[seat].number)
    assert asked == [seat for seat in by_number for _ in range(swarm_cards[seat].start_cards)]
    assert len(state.view(by_number[0])["hand"]) == 3
    assert (state.view(0)["round"], column(state, "previous")) == (1, [None] * 5)


@pytest.mark.parametrize(
    ("seats", "honey"),
    [
        (["H3", "H0", "H0"], [3, 0, 0]),
        ([SWARM_LEFT_RESEARCH_RIGHT, "H0", "H0"], [1, 0, 0]),
        ([SWARM_LEFT_RESEARCH_RIGHT, "H0", "R0"], [4, 0, 0]),
        ([SWARM_LEFT_RESEARCH_RIGHT, "R0", "H0"], [1, 0, 0]),
        ([(AFTER_RESEARCH, {"previous": "research"}), "H0"], [4, 0]),
        ([(AFTER_RESEARCH, {"previous": "swarm"}), "H0"], [2, 0]),
        ([AFTER_RESEARCH, "H0"], [2, 0]),
        ([HONEY_GIFT, "H0", "H0", "H0"], [3, 1, 0, 1]),
        ([HONEY_GIFT, "H0"], [3, 2]),
    ],
)
def test_honey_amounts(seats, honey):
    assert column(after(*seats), "honey") == honey


def test_both_bonuses_add_up():
    _, events = lay(SWARM_LEFT_RESEARCH_RIGHT, "S", "R0")
    assert {"type": "gain", "seat": 0, "honey": 7, "cause": "card"} in seen_by(None, events)


@pytest.mark.parametrize(("right", "draws"), [("H0", 3), ("S", 3), ("R0", 2)])
def test_one_bonus_may_accept_two_kinds(right, draws):
    state, _ = lay(RESEARCH_RIGHT, "H0", right)
    assert state.view(0)["draws_left"] == draws


@pytest.mark.parametrize(("edition", "counts"), [(1, [3, 2]), (2, [2, 1])])
def test_draws_left_with_two_cards_in_the_decks(edition, counts):
    state, _ = lay(RESEARCH_GIFT, "H0", honey_deck=1, research_deck=1, edition=edition)
    shown = []
    while decisions := state.decisions():
        shown.append(state.view(0)["draws_left"])
        state.apply({0: decisions[0].legal[0]})
    assert (shown, column(state, "honey")) == (counts, [0, 2])


@pytest.mark.parametrize(("before", "honey", "experience"), [(4, 7, 0), (5, 0, 1), (6, 0, 1)])
def test_eating_takes_all_honey_for_one_experience(before, honey, experience):
    state = after(("H3", {"honey": before}), "H0")
    assert (column(state, "honey")[0], column(state, "experience")[0]) == (honey, experience)


def test_honey_cards_count_all_at_once():
    state = after(("H3", {"honey": 7}), HONEY_GIFT)
    assert (column(state, "honey")[0], column(state, "experience")[0]) == (0, 1)


def test_a_research_gift_comes_after_the_draws_and_may_feed():
    state, _ = lay(RESEARCH_GIFT, "H0", ("H0", {"honey": 7}))
    assert column(state, "honey") == [0, 0, 7]
    assert finish_round(state) == [0, 0, 0]
    assert (column(state, "honey"), column(state, "experience")) == ([0, 1, 0], [0, 0, 1])


def test_one_check_follows_the_last_research_card():
    state = after(RESEARCH_GIFT, ("H0", {"honey": 7}), "R20")
    assert (column(state, "honey")[1], column(state, "experience")[1]) == (0, 1)


def test_a_tied_swarm_rewards_both_and_takes_only_their_honey():
    state = after(("S", {"honey": 5, "experience": 1}), ("H0", {"honey": 6}), ("H0", {"honey": 2, "experience": 2}))
    assert column(state, "swarms") == [1, 1, 0]
    assert (column(state, "honey"), column(state, "experience")) == ([0, 0, 2], [1, 0, 2])


def test_a_total_of_nothing_wins_nothing_but_experience_alone_does():
    assert column(after("S", "H0"), "swarms") == [0, 0]
    assert column(after("S", ("H0", {"experience": 1})), "swarms") == [0, 1]


def test_a_token_from_any_swarm_card_rules_out_consolation():
    state, _ = lay(("S", {"honey": 2}), ("S", {"honey": 5}))
    assert (column(state, "swarms"), finish_round(state)) == ([1, 1], [])


def test_a_seat_may_win_several_tokens_and_pass_five():
    state = after("S", "S", ("H0", {"experience": 3, "swarms": 4}))
    assert (column(state, "swarms"), state.decisions()) == ([0, 0, 6], {})


def test_consolation_goes_by_swarm_card_number():
    state, _ = lay(("S", {"swarm_card": "S5"}), "S", ("H0", {"experience": 3}))
    assert state.decisions()[1].legal == ["take:honey", "draw:honey", "draw:research"]
    state.apply({1: "draw:research"})
    state.apply({0: "take:honey"})
    assert (column(state, "honey"), column(state, "holds")[1]["research"]) == ([1, 0, 0], 1)


def test_consolation_honey_may_feed():
    state = after(("S", {"honey": 7}), ("H0", {"experience": 8}))
    assert (column(state, "honey")[0], column(state, "experience")[0]) == (0, 1)


def test_the_swarm_card_counts_toward_the_hand_limit_while_played():
    state, _ = lay(("S", {"extra_cards": 8}), ("H0", {"honey": 1}))
    assert state.decisions()[0].legal == ["take:honey"]


def test_draws_that_do_not_fit_are_lost_and_the_gift_is_still_given():
    state, _ = lay((RESEARCH_GIFT, {"extra_cards": 7}), "H0")
    assert finish_round(state) == [0]
    assert (len(state.view(0)["hand"]), column(state, "honey")) == (9, [0, 2])


def test_an_empty_deck_cannot_be_chosen_and_ends_the_game_after_the_round():
    state, _ = lay(RESEARCH_GIFT, "R1", honey_deck=1)
    state.apply({0: "draw:honey"})
    assert state.decisions()[0].legal == ["draw:research"]
    with pytest.raises(IllegalAction):
        state.apply({0: "draw:honey"})
    assert (finish_round(state), state.decisions()) == ([0, 0, 1], {})


def test_with_both_decks_empty_the_round_still_ends():
    state, _ = lay(RESEARCH_GIFT, "R1", honey_deck=1, research_deck=1)
    assert (finish_round(state), state.decisions(), column(state, "honey")) == ([0, 0], {}, [0, 2])


@pytest.mark.parametrize(
    ("first", "second", "ranks"),
    [
        ({"swarms": 2}, {"swarms": 1, "experience": 5}, [1, 2, 3]),
        ({"experience": 1, "honey": 7}, {"experience": 2}, [2, 1, 3]),
        ({"honey": 2}, {"honey": 1, "extra_cards": 5}, [1, 2, 3]),
        ({"extra_cards": 1}, {"extra_cards": 2}, [2, 1, 3]),
        ({"honey": 1}, {"honey": 1}, [1, 1, 3]),
    ],
)
def test_tie_breaks(first, second, ranks):
    assert after(("H0", first), ("H0", second), "H0", honey_deck=0).result().ranks == ranks


def test_only_the_drawing_seat_sees_the_card():
    state, _ = lay("R1", "H0")
    events = state.apply({0: "draw:honey"})
    public = {"type": "draw", "seat": 0, "deck": "honey"}
    assert seen_by(0, events) == [{**public, "card": "H30"}]
    assert seen_by(1, events) == seen_by(None, events) == [public]


def test_the_wire_form_of_cards():
    cards = {card["id"]: card for card in GAME.rules["cards"]}
    assert len(cards) == 103
    assert cards["S1"] == {"id": "S1", "kind": "swarm", "number": 1, "start_honey": 5, "start_cards": 2}
    assert cards["R01"] == {
        **{"id": "R01", "kind": "research", "number": 1, "base": 2, "gift": False},
        **{"left": {}, "right": {"honey": 1, "swarm": 1}, "previous": {}},
    }
