"""Everything on the table, secret or not. It is only data: the other modules change it, and `views` shows it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import NamedTuple

from engine.dice import Dice
from engine.game import Event
from engine.siege.box import Box
from engine.tuples import quick_maker

# The states of a wall. A blow takes it one down.
FALLEN_WALL = 0
WALL = 1
FORTIFIED = 2
FORTIFY_TOKENS = 2


class Monster(NamedTuple):
    """A monster on the board."""

    id: str
    ring: str
    arc: int
    health: int
    stopped: bool = False
    # The hit cards that it has taken this turn. See `weaknesses.hits_that_count`.
    hits: int = 0

    def with_health(self, health: int, hits: int) -> Monster:
        """The same as `_replace`, which is too slow for every blow."""
        return new_monster((self.id, self.ring, self.arc, health, self.stopped, hits))


new_monster = quick_maker(Monster)
_new_event = quick_maker(Event)


class Trophy(NamedTuple):
    """A slain monster, with the points that it is worth to its owner."""

    id: str
    points: int


class Attack(NamedTuple):
    """The cards that are aimed at one monster. `seat` owns the first hit card, or the potion."""

    seat: int
    monster: str
    cards: Sequence[str]
    damage: int
    declared: bool = False


class Pending(NamedTuple):
    """A played card that waits for its target. If `card` is None, it is a character's roll that waits."""

    seat: int
    card: str | None
    # The first target, for an effect that takes two.
    monster: str | None = None


class Offer(NamedTuple):
    """A rival's card against a monster, with its price: the trophy or not, and a number of treasures."""

    seat: int
    monster: str
    card: str
    trophy: bool
    treasures: int


@dataclass(slots=True)
class Player:
    """What one seat has."""

    character: str | None
    # Sorted, of both decks.
    hand: list[str] = field(default_factory=list)
    trophies: tuple[Trophy, ...] = ()
    # Treasures won this turn. They are drawn in phase 4.
    due: int = 0
    # Cursed: no help in its own turn.
    no_help: bool = False

    @property
    def score(self) -> int:
        return sum([trophy.points for trophy in self.trophies])


@dataclass(slots=True)
class Turn:
    """What is forgotten when a turn ends. All of it is public, and no field is changed in place."""

    # discard, draw, charity, play, move or arrive.
    phase: str = "discard"
    # The moment at which cards are being offered out of turn: turn, attack or move.
    moment: str | None = None
    # Played cards that have yet to reach their discard pile.
    played: tuple[str, ...] = ()
    discards_any: bool = False
    # Who has had charity, once for each card.
    given: tuple[int, ...] = ()
    pending: Pending | None = None
    # The active seat's, then a raider's.
    attacks: tuple[Attack, ...] = ()
    raider: int | None = None
    may_ask: bool = True
    may_roll: bool = True
    help_against: str | None = None
    offers: tuple[Offer, ...] = ()
    deal: Offer | None = None
    # For each structure that has just fallen, the monsters of which one takes its damage.
    rubble: tuple[tuple[str, ...], ...] = ()
    to_arrive: int = 0
    # How often a deck has been remade.
    shuffles: int = 0

    def copy(self) -> Turn:
        return Turn(*[getattr(self, name) for name in self.__slots__])


@dataclass(slots=True)
class SiegePosition:
    """The whole game at one moment."""

    box: Box
    mode: str
    dice: Dice
    players: list[Player]
    # The top of a deck, of a discard pile and of the pool is the last.
    decks: dict[str, list[str]]
    discards: dict[str, list[str]]
    pool: list[str]
    monsters: dict[str, Monster] = field(default_factory=dict)
    # Curses that were resolved, and monsters that are nobody's trophy.
    gone: tuple[str, ...] = ()
    # By arc, from arc 1.
    walls: list[int] = field(default_factory=lambda: [WALL] * 6)
    towers: list[bool] = field(default_factory=lambda: [True] * 6)
    turn: int = 0
    active: int = 0
    now: Turn = field(default_factory=Turn)
    outcome: str | None = None
    # The kind of decision and whose it is. Out of turn these depend on hands, so no view has them.
    decision: str | None = None
    decider: int = 0
    # How many seats, from the active one, have had their chance at this moment.
    passed: int = 0
    # Of the step being taken.
    events: list[Event] = field(default_factory=list)

    def copy(self) -> SiegePosition:
        return SiegePosition(
            self.box,
            self.mode,
            self.dice.copy(),
            [Player(each.character, each.hand[:], each.trophies, each.due, each.no_help) for each in self.players],
            {deck: cards[:] for deck, cards in self.decks.items()},
            {deck: cards[:] for deck, cards in self.discards.items()},
            self.pool[:],
            self.monsters.copy(),
            self.gone,
            self.walls[:],
            self.towers[:],
            self.turn,
            self.active,
            self.now.copy(),
            self.outcome,
            self.decision,
            self.decider,
            self.passed,
        )

    def tell(self, **event: object) -> None:
        """Records an event that everyone sees. Its `type` comes first."""
        self.events.append(_new_event((event, (), None)))

    def confide(self, witnesses: tuple[int, ...], secret: dict[str, object], **public: object) -> None:
        """Records an event whose `secret` fields only the witnesses see."""
        self.events.append(_new_event((public, witnesses, {**public, **secret})))

    def held(self, seat: int, deck: str) -> list[str]:
        """Lists the cards of one deck that are in a seat's hand."""
        pick = filter if deck == "castle" else filterfalse
        return list(pick(self.box.castle_cards.__contains__, self.players[seat].hand))

    def rivals(self, seat: int) -> list[int]:
        return [other for other in range(len(self.players)) if other != seat]

    def has_gift(self, seat: int, gift: str) -> bool:
        character = self.players[seat].character
        return character is not None and self.box.characters[character].gift == gift

    def foe_rule(self, seat: int, monster: str) -> str | None:
        """Returns the rule that a seat's character has against this monster, if it has one."""
        name = self.players[seat].character
        if name is None:
            return None
        character = self.box.characters[name]
        return character.foe_rule if character.foe == self.box.monsters[monster].name else None

    def deal_on(self, monster: str) -> Offer | None:
        """Returns the deal that would pay if this monster were slain now. A raider is no party to it."""
        deal = self.now.deal
        if deal and deal.monster == monster and self.now.raider is None:
            return deal
        return None

    def hand_size(self, seat: int) -> int:
        """Returns the number of castle cards that a seat draws up to."""
        usual = 6 if len(self.players) <= 2 else 5
        return usual + 1 if self.has_gift(seat, "extra_card") else usual

    @property
    def treasure_limit(self) -> int:
        """The most treasures that a seat may keep. The rest go to charity."""
        return 4 if len(self.players) <= 2 else 3
