"""The ways to get games: a fresh deal, a copy of the referee's positions, and guesses at what a seat cannot see."""

from collections.abc import Sequence

import numpy as np

from engine.honey.batch import rounds
from engine.honey.batch.card_table import CARD_INDEX, DECK_SIZE, FIRST_SWARM_CARD, KIND_OF, NO_CARD, Array, CardTable
from engine.honey.batch.games import CONSOLATION, DRAW, OVER, PLAY, Games
from engine.honey.cards import DECKS, KINDS
from engine.honey.editions import Edition
from engine.honey.position import HoneyPosition

_PHASES = {"play": PLAY, "draw": DRAW, "consolation": CONSOLATION, "over": OVER}


def deal(table: CardTable, edition: Edition, seats: int, count: int, rng: np.random.Generator) -> Games:
    """Returns new games, each at its first decision."""
    games = Games.blank(table, edition, seats, count)
    swarm_cards = _shuffled(np.arange(FIRST_SWARM_CARD, NO_CARD), count, rng)[:, :seats]
    games.hands[:, :, 0] = swarm_cards
    for deck in range(len(DECKS)):
        games.decks[:, deck] = _shuffled(np.flatnonzero(deck == KIND_OF), count, rng)
    games.deck_sizes[:] = DECK_SIZE
    games.honey[:] = table.start_honey[swarm_cards.T]
    games.queue[:] = swarm_cards.T
    games.amount = rounds.amounts(games)
    rounds.next_drawer(games, np.ones(count, bool))
    return games


def from_positions(table: CardTable, positions: Sequence[HoneyPosition]) -> Games:
    """Copies positions that have this table's cards, and all the same edition and number of seats."""
    games = Games.blank(table, positions[0].edition, len(positions[0].players), len(positions))
    for number, position in enumerate(positions):
        _copy_cards(position, games, number)
        _copy_counters(position, games, number)
    games.amount = rounds.amounts(games)
    return games


def guesses(known: Games, seat: int, count: int, rng: np.random.Generator) -> Games:
    """Returns copies of the one game in `known`, in each of which the cards that the seat cannot see are dealt afresh.

    The result does not depend on where those cards lie in `known`.
    """
    games = known.take(np.zeros(count, int))
    seen = np.append(known.played[0], True)
    seen[known.hands[0, seat]] = True
    free_slot = np.ones(known.seats, int)
    for deck in range(len(DECKS)):
        unseen = _shuffled(np.flatnonzero((deck == KIND_OF) & ~seen), count, rng)
        dealt = int(known.deck_sizes[deck, 0])
        games.decks[:, deck] = NO_CARD
        games.decks[:, deck, :dealt] = unseen[:, :dealt]
        for rival in range(known.seats):
            if rival != seat:
                held = int(known.holds[deck, rival, 0])
                games.hands[:, rival, free_slot[rival] : free_slot[rival] + held] = unseen[:, dealt : dealt + held]
                free_slot[rival] += held
                dealt += held
    return games


def _shuffled(cards: Array, count: int, rng: np.random.Generator) -> Array:
    """Returns `count` rows, each with the cards in an order of its own."""
    return rng.permuted(np.tile(cards, (count, 1)), axis=1)


def _indexes(cards: Sequence[str]) -> list[int]:
    return [CARD_INDEX[card] for card in cards]


def _copy_cards(position: HoneyPosition, games: Games, number: int) -> None:
    games.played[number, _indexes(position.played)] = True
    for deck, name in enumerate(DECKS):
        cards = position.decks[name]
        games.decks[number, deck, : len(cards)] = _indexes(cards)
        games.deck_sizes[deck, number] = len(cards)
    for seat, player in enumerate(position.players):
        others = [card for card in player.hand if card != player.swarm_card]
        games.hands[number, seat, : len(player.hand)] = _indexes([player.swarm_card, *others])
        games.holds[:, seat, number] = [player.holds[name] for name in DECKS]
    for seat, card in enumerate(position.revealed):
        games.revealed[seat, number] = CARD_INDEX[card.id]
    for seat in position.queue:
        turn_card = position.revealed[seat].id if position.revealed else position.players[seat].swarm_card
        games.queue[seat, number] = CARD_INDEX[turn_card]


def _copy_counters(position: HoneyPosition, games: Games, number: int) -> None:
    games.phase[number] = _PHASES[position.phase]
    games.round[number] = position.round
    games.draws_left[number] = position.draws_left
    for seat, player in enumerate(position.players):
        games.honey[seat, number] = player.honey
        games.experience[seat, number] = player.experience
        games.swarms[seat, number] = player.swarms
        if player.previous:
            games.previous[seat, number] = KINDS.index(player.previous)
