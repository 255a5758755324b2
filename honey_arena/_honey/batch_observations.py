"""The numbers of `observations.py`, for one seat in each of many games."""

import numpy as np

from engine.honey.batch.card_table import DECK_SIZE, HONEY, NO_CARD, RESEARCH, SWARM, Array
from engine.honey.batch.games import CONSOLATION, DRAW, PLAY, Games
from engine.honey.batch.options import NO_ACTION
from engine.honey.position import FULL_BELLY, HAND_LIMIT, SWARMS_TO_END
from honey_arena._honey.observations import MOST_EXPERIENCE, MOST_SEATS

_KINDS = (HONEY, RESEARCH, SWARM)
# Each number of an observation is a count, divided by the largest count that it can show.
_GAME_LIMITS = [1, 1, 1, DECK_SIZE, DECK_SIZE, HAND_LIMIT]
_SEAT_LIMITS = [1, 2 * FULL_BELLY, MOST_EXPERIENCE, SWARMS_TO_END, HAND_LIMIT, HAND_LIMIT, 1, 1, 1, 1, 1, 1]
_LIMITS = np.array(_GAME_LIMITS + _SEAT_LIMITS * MOST_SEATS, np.float32)[:, None]
_FIRST_COUNT = 2 * NO_CARD


def observations(games: Games, seats: Array) -> Array:
    """Returns a row for each game, as the seat that `seats` names for it sees that game."""
    numbers = np.arange(games.count)
    rows = np.zeros((games.count, _FIRST_COUNT + len(_LIMITS)), np.float32)
    # An empty slot marks the column after the hand's, which the next line overwrites.
    rows.ravel()[games.hands[numbers, seats] + rows.shape[1] * numbers[:, None]] = 1
    rows[:, NO_CARD:_FIRST_COUNT] = games.played
    counts = [games.phase == PLAY, games.phase == DRAW, games.phase == CONSOLATION, *games.deck_sizes, games.draws_left]
    for step in range(games.seats):
        counts += _about_seat(games, (seats + step) % games.seats * games.count + numbers)
    shares = np.array(counts, np.float32) / _LIMITS[: len(counts)]
    rows[:, _FIRST_COUNT : _FIRST_COUNT + len(counts)] = np.minimum(shares, 1).T
    return rows


def _about_seat(games: Games, flat_index: Array) -> list[Array]:
    previous = games.previous.take(flat_index)
    revealed = games.revealed_kinds().take(flat_index)
    return [
        np.ones(games.count, bool),
        *(counter.take(flat_index) for counter in (games.honey, games.experience, games.swarms, *games.holds)),
        *(previous == kind for kind in _KINDS),
        *(revealed == kind for kind in _KINDS),
    ]


def action_masks(options: Array) -> Array:
    """Turns each row of options into a row with a 1 for each legal action."""
    masks = np.zeros((len(options), NO_ACTION + 1), np.int8)
    masks.ravel()[options + masks.shape[1] * np.arange(len(options))[:, None]] = 1
    return np.ascontiguousarray(masks[:, :NO_ACTION])
