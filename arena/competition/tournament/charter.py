"""All that is announced before a tournament, and the hash that binds the organizer to it."""

import hashlib
import json
from dataclasses import asdict, dataclass, replace

from pydantic import BaseModel, ConfigDict, ValidationError

from arena.base.errors import ArenaError
from arena.formats.replay import StoredLimits, first_mistake
from arena.model.match import Limits
from engine.dice import Dice, derive
from engine.fields import check_version
from engine.game import Json
from ladder.tournaments import FORMATS, MAX_MATCHES, MOST_SEATS, VERSION, Plan

FORMAT = "honey-arena-tournament"
_MOST_BOTS = 1000
_MOST_ROUNDS = 100


@dataclass(frozen=True)
class Conditions:
    """What every match is played under, apart from the cards."""

    game: str
    mode: str
    limits: Limits


@dataclass(frozen=True)
class Charter:
    plan: Plan
    commitment: str
    # Whether the seeding was drawn from the secret seed.
    shuffled: bool
    rules_sha256: str
    # None in version 1, which does not seal them.
    conditions: Conditions | None

    def document(self) -> Json:
        document = {
            "format": FORMAT,
            "version": self.plan.version,
            "plan": self._plan_document(),
            "commitment": self.commitment,
            "shuffled": self.shuffled,
            "rules_sha256": self.rules_sha256,
        }
        if self.conditions:
            document["conditions"] = asdict(self.conditions)
        return document

    def _plan_document(self) -> Json:
        names = ["title", "format", "bots", "players", "turns", "rounds"]
        if self.plan.version > 1:
            names.append("fewest_seats")
        return {name: getattr(self.plan, name) for name in names}

    def sealed_with(self, secret: str) -> "Charter":
        """The hash covers the plan too, or an organizer who knows the deals could still choose the seeding."""
        if self.plan.version == 1:
            terms = json.dumps([secret, list(self._plan_document().values()), self.shuffled, self.rules_sha256])
        else:
            sealed = {**self.document(), "seed": secret}
            del sealed["commitment"]
            terms = json.dumps(sealed, sort_keys=True, separators=(",", ":"))
        return replace(self, commitment=hashlib.sha256(terms.encode()).hexdigest())

    def for_table_sizes(self, sizes: range) -> "Charter":
        """Version 1 does not state the game's smallest table, so it is looked up."""
        return replace(self, plan=replace(self.plan, fewest_seats=fewest_seats(sizes)))


def fewest_seats(sizes: range) -> int:
    """A game may be playable alone, but a match without a rival gives no points."""
    return max(2, sizes[0])


def seed_of(secret: str, label: str) -> str:
    return derive(secret, f"fixture {label}")[:16].hex()


def drawn(plan: Plan, secret: str) -> Plan:
    """A gauntlet's challenger keeps its place."""
    kept = plan.bots[:1] if plan.format == "gauntlet" else ()
    others = Dice(secret, "seeding").shuffled(sorted(plan.bots[len(kept) :]))
    return replace(plan, bots=(*kept, *others))


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)


class _StoredPlan(_Stored):
    title: str
    format: str
    bots: tuple[str, ...]
    players: int
    turns: int
    rounds: int
    fewest_seats: int = 2


class _StoredConditions(_Stored):
    game: str
    mode: str
    limits: StoredLimits


class _StoredCharter(_Stored):
    version: int = 1
    # In a proof that needs a later version than its tournament was made in.
    plan_version: int | None = None
    plan: _StoredPlan
    commitment: str
    shuffled: bool
    rules_sha256: str
    conditions: _StoredConditions | None = None


def charter_from(document: Json, place: str) -> Charter:
    try:
        check_version(document, VERSION)
        return _checked(_StoredCharter.model_validate(document))
    except ValueError as error:
        problem = first_mistake(error) if isinstance(error, ValidationError) else str(error).rstrip(".")
        raise ArenaError(f"{place}: this is not a sound plan ({problem}). Get a fresh copy.") from None


def _checked(stored: _StoredCharter) -> Charter:
    version = stored.version if stored.plan_version is None else stored.plan_version
    plan = Plan(**stored.plan.model_dump(), version=version)
    if not 1 <= version <= stored.version or not _can_be_played(plan):
        raise ValueError("no such tournament can be played")
    conditions = None
    if version == 1:
        # Its hash does not cover this, so nothing that the file says of it is believed.
        plan = replace(plan, fewest_seats=2)
    elif stored.conditions:
        conditions = Conditions(stored.conditions.game, stored.conditions.mode, stored.conditions.limits)
    else:
        raise ValueError("conditions: missing")
    return Charter(plan, stored.commitment, stored.shuffled, stored.rules_sha256, conditions)


def _can_be_played(plan: Plan) -> bool:
    return (
        plan.format in FORMATS
        and len(set(plan.bots)) == len(plan.bots) <= _MOST_BOTS
        and 2 <= plan.fewest_seats <= plan.players <= min(MOST_SEATS, len(plan.bots))
        and plan.turns > 0
        and 0 < plan.rounds <= _MOST_ROUNDS
        and plan.most_matches() <= MAX_MATCHES
    )
