"""What the deciding seats of many games may do."""

from typing import NamedTuple

import numpy as np

from engine.honey.batch.card_table import CARD_IDS, HONEY, NO_CARD, RESEARCH, Array
from engine.honey.batch.games import CONSOLATION, PLAY, Games
from engine.honey.batch.rounds import TAKE_HONEY
from engine.honey.position import HAND_LIMIT

# An action is its index here. Playing a card has the card's own index.
ACTIONS = (*(f"play:{card}" for card in CARD_IDS), "draw:honey", "draw:research", "take:honey")
FIRST_DRAW = len(CARD_IDS)
NO_ACTION = len(ACTIONS)


class Deciders(NamedTuple):
    """Some seats of some games. The two arrays are equally long, and an entry of each makes one *decider*."""

    seat: Array
    game: Array

    @classmethod
    def where(cls, by_seat_and_game: Array) -> "Deciders":
        return cls(*np.nonzero(by_seat_and_game))

    @classmethod
    def one(cls, seat: int) -> "Deciders":
        """Returns this seat of the first game."""
        return cls(np.array([seat]), np.array([0]))


def options_of(games: Games, deciders: Deciders) -> Array:
    """By decider and choice: the action that the choice stands for, or `NO_ACTION` if it is not legal."""
    hands = games.hands[deciders.game, deciders.seat]
    phase = games.phase[deciders.game]
    options = np.where((phase == PLAY)[:, None] & (hands != NO_CARD), hands, np.int16(NO_ACTION))
    may_draw = (phase != PLAY) & (hands[:, HAND_LIMIT - 1] == NO_CARD)
    for deck in (HONEY, RESEARCH):
        options[may_draw & (games.deck_sizes[deck, deciders.game] > 0), deck] = FIRST_DRAW + deck
    options[phase == CONSOLATION, TAKE_HONEY] = FIRST_DRAW + TAKE_HONEY
    return options


def only_choices(games: Games) -> Array:
    """By seat and game: the choice that a deciding seat must make if it has no other, and -1 if it has several."""
    sizes = games.hand_sizes()
    has_honey_deck, has_research_deck = games.deck_sizes > 0
    in_a_play = np.where(sizes == 1, 0, -1)
    in_a_draw = np.where(has_honey_deck & has_research_deck, -1, np.where(has_honey_deck, HONEY, RESEARCH))
    may_draw = (sizes < HAND_LIMIT) & (has_honey_deck | has_research_deck)
    in_a_consolation = np.where(may_draw, -1, TAKE_HONEY)
    outside_a_play = np.where(games.phase == CONSOLATION, in_a_consolation, in_a_draw)
    return np.where(games.phase == PLAY, in_a_play, outside_a_play)
