"""Keeps count of how each seat plays, so that the network can tell a simple rival from a cunning one.

A rule of thumb says which kind of card a simple player would choose, from what everyone can see. A seat's *habits* are
how often it played each kind when the rule expected each kind. They are an array by expected kind, played kind, seat
and game, and they start from zero in every game.
"""

import numpy as np

from engine.honey.batch.card_table import HONEY, KIND_OF, RESEARCH, SWARM, Array
from engine.honey.batch.games import PLAY, Games

# What a simple player thinks that a honey card is worth, by the honey that it has. Near a full belly it is wasted.
_WORTH_OF_HONEY = np.array([3, 3, 3, 3, 3, 2.5, 1, -1], np.float32)
_USUAL_DRAWS = 2.3
_HONEY_CARDS_WANTED = 4


def no_habits(games: Games) -> Array:
    return np.zeros((3, 3, games.seats, games.count), np.float32)


def expected_kinds(games: Games) -> Array:
    """By seat and game: the kind that the rule of thumb expects."""
    totals = games.honey + games.experience
    best = totals.max(axis=0)
    is_best = totals == best
    leads_alone = is_best & (is_best.sum(axis=0, dtype=np.int16) == 1)
    lead = best - (totals * ~is_best).max(axis=0)
    swarm = (lead + 1) * leads_alone
    honey = _WORTH_OF_HONEY.take(games.honey, mode="clip") * (games.holds[HONEY] > 0)
    research = _USUAL_DRAWS * (_HONEY_CARDS_WANTED - games.holds[HONEY]) * (games.holds[RESEARCH] > 0)
    better_card = np.where(research > honey, RESEARCH, HONEY)
    return np.where(swarm >= np.maximum(honey, research), SWARM, better_card)


def note_kinds(habits: Array, games: Games, among: Array | bool, kinds: Array) -> None:
    """Counts the kinds, by seat and game, that are about to be revealed in some of the games."""
    seats, numbers = np.nonzero(among & (games.phase == PLAY) & (games.hand_sizes() > 1))
    habits[expected_kinds(games)[seats, numbers], kinds[seats, numbers], seats, numbers] += 1


def chosen_kinds(games: Games, choices: Array) -> Array:
    """By seat and game: the kind of the card in the chosen slot. It means something only where cards are played."""
    return KIND_OF.take(games.hands[np.arange(games.count), np.arange(games.seats)[:, None], choices])
