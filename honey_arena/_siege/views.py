"""The `view` of the protocol, typed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields

from engine.game import Json
from engine.siege.position import Attack, Monster, Offer, Pending, Trophy
from engine.siege.views import record_from


@dataclass(frozen=True)
class PlayerView:
    """What everyone knows about one seat."""

    character: str | None
    score: int
    trophies: Sequence[Trophy]
    holds: Mapping[str, int]
    due: int
    no_help: bool


@dataclass(frozen=True)
class View:
    """What one seat knows. `protocol.md` explains each field."""

    turn: int
    active: int
    phase: str
    hand: Sequence[str]
    # By id.
    monsters: Mapping[str, Monster]
    walls: Sequence[int]
    towers: Sequence[bool]
    players: Sequence[PlayerView]
    decks: Mapping[str, int]
    discards: Mapping[str, Sequence[str]]
    pool: int
    gone: Sequence[str]
    played: Sequence[str]
    moment: str | None
    pending: Pending | None
    attacks: Sequence[Attack]
    raider: int | None
    may_ask: bool
    may_roll: bool
    help_against: str | None
    offers: Sequence[Offer]
    deal: Offer | None
    discards_any: bool
    given: Sequence[int]
    rubble: Sequence[Sequence[str]]
    to_arrive: int
    _wire: Json = field(repr=False, compare=False)


def view_from_wire(view: Json) -> View:
    """Types a view, and ignores any further fields that a later referee may send."""
    typed = {
        **view,
        "monsters": {each["id"]: record_from(Monster, each) for each in view["monsters"]},
        "players": [_player(each) for each in view["players"]],
        "pending": record_from(Pending, view["pending"]) if view["pending"] else None,
        "attacks": [record_from(Attack, each) for each in view["attacks"]],
        "offers": [record_from(Offer, each) for each in view["offers"]],
        "deal": record_from(Offer, view["deal"]) if view["deal"] else None,
        "_wire": view,
    }
    return View(*(typed[each.name] for each in fields(View)))


def _player(wire: Json) -> PlayerView:
    trophies = [record_from(Trophy, each) for each in wire["trophies"]]
    return PlayerView(wire["character"], wire["score"], trophies, wire["holds"], wire["due"], wire["no_help"])
