"""What will become of a monster that is left standing: who may slay it, and what it may bring down."""

import math
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from engine.siege.box import ARCS, RINGS, Box
from honey_arena._siege.expert.weights import Weights

# The number of turns for which the forecast says who slays the monster.
TURNS_AHEAD = 5
_NEVER_SLAIN = (0.0,) * TURNS_AHEAD
# About what a seat holds in its turn.
_CARDS_IN_HAND = {"castle": 5.5, "treasure": 2.0}


class Fate(NamedTuple):
    """The expected future of one monster."""

    # The chance that it is slain in the next turn, in the one after, and so on.
    slain: tuple[float, ...]
    towers: float
    walls: float


class Walker(NamedTuple):
    """All that a monster's fate depends on."""

    # An index of `RINGS`.
    ring: int
    health: int
    floor: int
    # The blows that the wall in its arc can still take.
    wall: int
    # Which towers stand, starting with the one in its arc and going clockwise.
    towers: tuple[bool, ...]


_SWORDSMAN = RINGS.index("swordsman")
_CASTLE = RINGS.index("castle")


class Decks:
    """What the cards of a box can do on average. This is what lets the same weights serve other card files."""

    def __init__(self, box: Box, mode: str) -> None:
        self.box = box
        self._decks = {deck: Counter(box.deck(deck, mode == "more")) for deck in _CARDS_IN_HAND}

    @cached_property
    def castle_shares(self) -> dict[str, float]:
        """The share of the castle deck that each card makes up."""
        deck = self._decks["castle"]
        return {card: copies / deck.total() for card, copies in deck.items()}

    @cached_property
    def blow_shares(self) -> dict[str, dict[tuple[str, int], float]]:
        """For each deck and each space, the share of the deck's cards that can wound a monster there."""
        shares = {}
        for name, deck in self._decks.items():
            shares[name] = {(ring, arc): 0.0 for ring in RINGS for arc in ARCS}
            for card, copies in deck.items():
                if self.box.cards[card].effect in ("hit", "damage"):
                    for space in self.box.reach[card]:
                        shares[name][space] += copies / deck.total()
        return shares

    @cached_property
    def blows_in_hand(self) -> list[float]:
        """For each ring, the number of cards in a usual hand that can wound a monster there."""
        blows = []
        for ring in RINGS:
            in_all_arcs = 0.0
            for deck, cards in _CARDS_IN_HAND.items():
                in_all_arcs += cards * sum(self.blow_shares[deck][ring, arc] for arc in ARCS)
            blows.append(in_all_arcs / len(ARCS))
        return blows


class Forecast:
    """Follows a monster turn by turn as if it were alone, with a chance in each turn to be slain or wounded."""

    def __init__(self, decks: Decks, weights: Weights) -> None:
        self._weights = weights
        self._struck = [1 - math.exp(-weights.effort * blows) for blows in decks.blows_in_hand]
        self._fates: dict[Walker, Fate] = {}

    def before_its_move(self, walker: Walker) -> Fate:
        """The fate of a monster when the cards have been played, and the monsters are about to move."""
        fate = self._fates.get(walker)
        if fate is None:
            fate = self._move(walker)
            self._fates[walker] = fate
        return fate

    def before_a_turn(self, walker: Walker) -> Fate:
        """The fate of a monster when the next seat is about to play its cards."""
        ring, health, floor, wall, towers = walker
        struck = self._struck[ring]
        slain = struck * min(1.0, self._weights.toughness) ** (health - 1)
        wounded = min(1.0, self._weights.wounding) * (struck - slain) if health > max(1, floor) else 0.0
        unhurt = 1 - slain - wounded
        if_unhurt = self.before_its_move(walker)
        if_wounded = self.before_its_move(Walker(ring, health - 1, floor, wall, towers)) if wounded else if_unhurt
        later = [unhurt * if_unhurt.slain[turn] + wounded * if_wounded.slain[turn] for turn in range(TURNS_AHEAD - 1)]
        return Fate(
            (slain, *later),
            towers=unhurt * if_unhurt.towers + wounded * if_wounded.towers,
            walls=unhurt * if_unhurt.walls + wounded * if_wounded.walls,
        )

    def _move(self, walker: Walker) -> Fate:
        ring, health, floor, wall, towers = walker
        if ring < _SWORDSMAN:
            return self.before_a_turn(Walker(ring + 1, health, floor, wall, towers))
        if not any(towers):
            return Fate(_NEVER_SLAIN, 0.0, 0.0)
        walls_lost = 0
        towers_lost = 0
        if ring == _SWORDSMAN and wall:
            walls_lost = 1
            wall -= 1
        else:
            if ring == _CASTLE:
                towers = (*towers[1:], towers[0])
            ring = _CASTLE
            wall = 0
            towers_lost = towers[0]
            towers = (False, *towers[1:])
        if (walls_lost or towers_lost) and health > floor:
            health -= 1
        if not health:
            return Fate(_NEVER_SLAIN, towers_lost, walls_lost)
        later = self.before_a_turn(Walker(ring, health, floor, wall, towers))
        return Fate(later.slain, later.towers + towers_lost, later.walls + walls_lost)
