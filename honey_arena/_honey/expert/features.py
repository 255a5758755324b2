"""Turns what a seat knows into the numbers that the network reads.

A card is described by what it gives, and never by its id, so the network can play cards that it has not met. Nothing
here reads a rival's hand or the order of a deck. Stored weights depend on the order and the meaning of the numbers.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.honey.batch.card_table import HONEY, KIND_OF, NO_CARD, NO_KIND, RESEARCH, SWARM, Array, CardTable
from engine.honey.batch.games import CONSOLATION, DRAW, PLAY, Games
from engine.honey.batch.options import FIRST_DRAW, NO_ACTION, Deciders
from engine.honey.position import FULL_BELLY, HAND_LIMIT
from honey_arena._honey.expert.habits import expected_kinds

_KINDS = (HONEY, RESEARCH, SWARM)
# The seats that are described, counted leftward from the decider. Each neighbour has the same place at any table.
PLACES = np.array([0, 1, -1, 2, -2])[:, None]
_NEAR_PLACES = 3


class CardFacts(NamedTuple):
    """What the network is told about a set of cards at one size of table.

    A *guess* is one of the nine pairs of kinds that the two neighbours can play.
    """

    # By guess, and by 4 * card + the kind played before: the card's amount. A guess that cannot happen gives 0.
    amounts: Array
    # By 4 * action + the kind played before: the numbers that describe the action.
    actions: Array
    # A few averages of each deck.
    averages: Array


@lru_cache(maxsize=32)
def card_facts(table: CardTable, seats: int) -> CardFacts:
    # With two seats, both neighbours are the same player.
    can_happen = np.eye(3, dtype=bool) if seats == 2 else np.ones((3, 3), bool)
    amounts = (table.amount[:, :, :3, :3] * can_happen).reshape(-1, 9)
    averages = []
    for deck in (HONEY, RESEARCH):
        of_deck = table.amount[deck == KIND_OF, :3, :3, :3]
        averages += [of_deck.mean() - 2.5, of_deck.std() - 1, 4 * table.gift[deck == KIND_OF].mean() - 1]
    actions = _describe_actions(table, amounts, 1 / np.sqrt(can_happen.sum()))
    return CardFacts(amounts.T.astype(np.int8, order="C"), actions, np.array(averages, np.float32))


def _describe_actions(table: CardTable, amounts: Array, weight_of_a_guess: float) -> Array:
    """Says of each card which amounts it reaches under each guess, so the network can value each outcome by itself."""
    kinds = np.repeat(KIND_OF, 4)[:, None]
    gifts = np.repeat(table.gift, 4)[:, None]
    follow_bonuses = np.repeat(table.amount[:, :3, NO_KIND, NO_KIND] - table.amount[:, 3:, NO_KIND, NO_KIND], 4, axis=0)
    columns = [kinds == SWARM]
    for deck, most in ((HONEY, FULL_BELLY - 1), (RESEARCH, 4)):
        is_of_deck = kinds == deck
        columns += [is_of_deck, is_of_deck & gifts, is_of_deck * follow_bonuses / 3]
        columns += [is_of_deck * (amounts >= least) * weight_of_a_guess for least in range(1, most + 1)]
    cards = np.hstack(columns)[: 4 * NO_CARD]
    others = NO_ACTION - FIRST_DRAW
    described = np.zeros((4 * (NO_ACTION + 1), cards.shape[1] + others), np.float32)
    described[: len(cards), :-others] = cards
    described[len(cards) : 4 * NO_ACTION, -others:] = np.repeat(np.eye(others), 4, axis=0)
    return described


def action_rows(games: Games, deciders: Deciders, options: Array) -> Array:
    """By decider and choice: the row of `CardFacts.actions` that describes the option."""
    rows: Array = 4 * options + games.previous[deciders.seat, deciders.game][:, None]
    return rows


def position_numbers(games: Games, habits: Array, deciders: Deciders) -> Array:
    """Returns a row of numbers for each decider."""
    facts = card_facts(games.table, games.seats)
    parts = [
        _about_the_seats(games, habits, deciders),
        *_about_the_race(games, deciders),
        *_about_the_hand(games, deciders, facts),
        *_about_the_game(games, deciders, facts),
    ]
    return np.concatenate(parts, dtype=np.float32).T


def _at_least(values: Array, *steps: int) -> Array:
    """Returns a flag for each step. A network learns a threshold from these faster than from the bare number."""
    flags: Array = values >= _one_above_another(steps, values)
    return flags


def _one_of(values: Array, *choices: int) -> Array:
    flags: Array = values == _one_above_another(choices, values)
    return flags


def _one_above_another(numbers: tuple[int, ...], values: Array) -> Array:
    """Shapes the numbers so that comparing them with `values` gives one whole copy of `values` for each."""
    return np.array(numbers, values.dtype).reshape(-1, *[1] * values.ndim)


def _scaled(values: Array, unit: float) -> Array:
    return np.multiply(values, 1 / unit, dtype=np.float32)


def _about_the_seats(games: Games, habits: Array, deciders: Deciders) -> Array:
    """Describes each place at the table. A table of two or three has no far places, and zeros stand for them."""
    places = PLACES if games.seats > _NEAR_PLACES else PLACES[:_NEAR_PLACES]
    flat_index = (deciders.seat + places) % games.seats * games.count + deciders.game
    honey = games.honey.take(flat_index)
    experience = games.experience.take(flat_index)
    swarms = games.swarms.take(flat_index)
    honey_cards = games.holds[HONEY].take(flat_index)
    research_cards = games.holds[RESEARCH].take(flat_index)
    is_waiting = games.queue.take(flat_index) != NO_CARD
    revealed = games.revealed.take(flat_index)
    totals = honey + experience
    parts = [
        _at_least(honey, *range(1, FULL_BELLY + 1)),
        _at_least(swarms, 1, 2, 3, 4),
        _at_least(totals - totals[0], -2, 0, 1, 3),
        _at_least(experience - experience[0], 0, 1),
        _at_least(swarms - swarms[0], 0, 1),
        _at_least(honey_cards, 1, 2),
        _at_least(research_cards, 1, 2),
        _scaled(np.stack((experience, honey_cards, research_cards)), 3),
        _one_of(games.previous.take(flat_index), *_KINDS),
        _one_of(KIND_OF.take(revealed), *_KINDS),
        _scaled(games.amount.take(flat_index) * is_waiting, 3)[None],
        (is_waiting & games.table.gift.take(revealed))[None],
        *_about_habits(habits.reshape(3, 3, -1).take(flat_index, axis=2), expected_kinds(games).take(flat_index)),
    ]
    described = np.zeros((sum(map(len, parts)), len(PLACES), len(deciders.seat)), np.float32)
    np.concatenate(parts, out=described[:, : len(places)])
    return described.reshape(-1, len(deciders.seat))


def _about_habits(habits: Array, expected: Array) -> list[Array]:
    """Says what the rule of thumb expects of a seat, and what it has done. Little evidence gives small numbers."""
    is_expected = _one_of(expected, *_KINDS)
    in_this_case = (habits * is_expected[:, None]).sum(axis=0)
    in_all = habits.sum(axis=0)
    rounds_seen = in_all.sum(axis=0)
    as_expected = habits.trace()
    return [
        is_expected,
        in_this_case / (in_this_case.sum(axis=0) + 1),
        2 * np.stack((*in_all, as_expected, rounds_seen - as_expected)) / (rounds_seen + 4),
    ]


def _about_the_race(games: Games, deciders: Deciders) -> list[Array]:
    """Says how far the decider is ahead of the best rival, for the next swarm and for the game."""
    places = np.arange(games.seats)[:, None]
    flat_index = (deciders.seat + places) % games.seats * games.count + deciders.game

    def lead_in(counter: Array) -> Array:
        from_decider = counter.take(flat_index)
        lead: Array = from_decider[0] - from_decider[1:].max(axis=0)
        return lead

    return [
        _at_least(lead_in(games.honey + games.experience), *range(-4, 6)),
        _at_least(lead_in(games.swarms), -1, 0, 1, 2),
        _at_least(lead_in(games.experience), -1, 0, 1, 2),
    ]


def _about_the_hand(games: Games, deciders: Deciders, facts: CardFacts) -> list[Array]:
    """Says what the hand can do under each guess, when the decider next plays a card."""
    hands = np.ascontiguousarray(games.hands[deciders.game, deciders.seat, 1:].T)
    kinds = KIND_OF.take(hands)
    just_played = KIND_OF.take(games.revealed[deciders.seat, deciders.game])
    previous = np.where(just_played == NO_KIND, games.previous[deciders.seat, deciders.game], just_played)
    amounts = facts.amounts.take(4 * hands + previous, axis=1)
    honey_amounts = amounts * (kinds == HONEY)
    research_amounts = amounts * (kinds == RESEARCH)
    room = (FULL_BELLY - games.honey[deciders.seat, deciders.game]).astype(np.int8)
    gifts = games.table.gift.take(hands)
    return [
        _scaled(honey_amounts.max(axis=1), 4),
        _scaled((honey_amounts * (honey_amounts < room)).max(axis=1), 4),
        _scaled(honey_amounts.sum(axis=1, dtype=np.int16), 10),
        _scaled(research_amounts.max(axis=1), 4),
        _scaled(np.stack([(gifts & (kinds == deck)).sum(axis=0) for deck in (HONEY, RESEARCH)]), 2),
        (hands[HAND_LIMIT - 3 :] != NO_CARD),
    ]


def _about_the_game(games: Games, deciders: Deciders, facts: CardFacts) -> list[Array]:
    count = len(deciders.game)
    deck_sizes = games.deck_sizes[:, deciders.game]
    constants = np.append(facts.averages, np.arange(2, 6) == games.seats)
    return [
        _one_of(games.phase[deciders.game], PLAY, DRAW, CONSOLATION),
        _at_least(games.draws_left[deciders.game], 2, 3, 4),
        _one_of(games.round[deciders.game], 0),
        _scaled(deck_sizes, 25),
        _at_least(-deck_sizes, 0, -1, -2, -3, -4, -6, -9, -13, -18).reshape(-1, count),
        np.broadcast_to(constants[:, None], (len(constants), count)),
    ]
