"""The rules for many games at once must be the referee's rules."""

from collections import Counter

import numpy as np
import pytest

from engine.dice import Dice
from engine.honey.batch import dealing, rounds
from engine.honey.batch.card_table import CARD_IDS, NO_CARD, CardTable
from engine.honey.batch.games import OVER, PLAY
from engine.honey.batch.options import ACTIONS, NO_ACTION, Deciders, only_choices, options_of
from engine.honey.game import Honey
from engine.judging import share_of_win
from honey_arena._honey.training.card_sets import made_up
from tests.support import HONEY

OURS = list(HONEY.load().cards.values())
BY_SEAT = ("honey", "experience", "swarms", "previous", "revealed", "queue", "holds")
COUNTERS = (*BY_SEAT, "played", "deck_sizes", "phase", "round", "draws_left")
CARD_SETS = {
    "ours": OURS,
    "made up": made_up(OURS, np.random.default_rng(3)),
    "the most of everything": [card._replace(base=9, gift=card.kind != "swarm", start_cards=8) for card in OURS],
    "no draws": [card._replace(base=0, left={}, right={}, start_cards=card.number % 2) for card in OURS],
    "empty hands": [card._replace(start_cards=0, start_honey=0) for card in OURS],
}


def assert_same(games, states):
    expected = dealing.from_positions(games.table, [state.position for state in states])
    for name in COUNTERS:
        assert np.array_equal(getattr(games, name), getattr(expected, name)), name
    assert np.array_equal(np.sort(games.hands), np.sort(expected.hands))


def step_both(games, states, rng):
    """Takes the same random step in the arrays and in the referee's states."""
    deciders = Deciders.where(games.deciding())
    options = options_of(games, deciders)
    choices = np.zeros(games.honey.shape, int)
    choices[deciders] = ((options != NO_ACTION) + rng.random(options.shape)).argmax(axis=1)
    forced = only_choices(games)
    actions = {}
    for seat, number, row in zip(deciders.seat.tolist(), deciders.game.tolist(), options, strict=True):
        legal = [ACTIONS[action] for action in row if action != NO_ACTION]
        assert sorted(legal) == sorted(states[number].decisions()[seat].legal)
        assert forced[seat, number] == (choices[seat, number] if len(legal) == 1 else -1)
        actions.setdefault(number, {})[seat] = ACTIONS[row[choices[seat, number]]]
    for number, chosen in actions.items():
        states[number].apply(chosen)
    rounds.advance(games, games.phase != OVER, choices)


@pytest.mark.parametrize("cards", CARD_SETS)
@pytest.mark.parametrize(("seats", "edition"), [(2, 1), (3, 2), (4, 1), (5, 2)])
def test_random_games_go_as_the_referees_do(cards, seats, edition):
    game = Honey(CARD_SETS[cards], edition=edition)
    states = [game.deal(seats, f"batch {number}") for number in range(6)]
    games = dealing.from_positions(CardTable(game.cards.values()), [state.position for state in states])
    rng = np.random.default_rng(seats)
    while (games.phase != OVER).any():
        step_both(games, states, rng)
        assert_same(games, states)
    results = [state.result() for state in states]
    assert games.ranks().T.tolist() == [result.ranks for result in results]
    assert games.wins().T.tolist() == [[share_of_win(game, each, seat) for seat in range(seats)] for each in results]


@pytest.mark.parametrize("cards", ["ours", "no draws", "empty hands"])
def test_a_deal_is_one_that_the_referee_could_have_made(cards):
    game = Honey(CARD_SETS[cards], edition=2)
    games = dealing.deal(CardTable(game.cards.values()), game.edition, 2, 400, np.random.default_rng(0))
    by_swarm_cards = {}
    for number in range(200):
        state = game.deal(2, str(number))
        by_swarm_cards[tuple(player.swarm_card for player in state.position.players)] = state
    dealt = [tuple(CARD_IDS[card] for card in row) for row in games.hands[:, :, 0]]
    assert set(dealt) == set(by_swarm_cards)
    assert_same(games, [by_swarm_cards[swarm_cards] for swarm_cards in dealt])
    assert (np.sort(games.decks.reshape(400, -1)) == np.arange(98)).all()
    assert len(Counter(games.decks[:, 0, -1].tolist())) == 49


def test_guesses_fit_what_the_seat_knows_and_do_not_depend_on_the_rest():
    game = HONEY.load()
    table = CardTable(game.cards.values())
    state = game.deal(4, "guess")
    dice = Dice("guess", "moves")
    while state.position.round < 4:
        state.apply({seat: dice.choice(decision.legal) for seat, decision in state.decisions().items()})

    def guessed(from_state):
        known = dealing.from_positions(table, [from_state.position])
        return dealing.guesses(known, 1, 50, np.random.default_rng(1))

    guesses = guessed(state)
    with_other_secrets = guessed(state.redealt(1, dice))
    assert np.array_equal(guesses.hands, with_other_secrets.hands)
    assert np.array_equal(guesses.decks, with_other_secrets.decks)
    assert (guesses.phase == PLAY).all()
    assert len({hands.tobytes() for hands in guesses.hands}) == 50
    for hands, decks in zip(guesses.hands, guesses.decks, strict=True):
        names = [[CARD_IDS[card] for card in cards if card != NO_CARD] for cards in [*hands, *decks]]
        assert sorted(names[1]) == state.position.players[1].hand
        for hand, player in zip(names, state.position.players, strict=False):
            assert sorted(card[0] for card in hand) == [card[0] for card in player.hand]
        assert sorted(sum(names, state.position.played)) == sorted(state.pieces())
