"""A tournament's charter: all that is announced beforehand, and the hash that binds the organizer to it."""

import hashlib
import json
from dataclasses import dataclass, replace
from typing import Self

from pydantic import ConfigDict, ValidationError

from arena.base.errors import ArenaError
from arena.formats.stored import Stored, StoredLimits, first_mistake
from arena.model.match import Limits
from engine.dice import Dice, derive
from engine.fields import check_version
from engine.game import Json
from ladder.tournaments import FORMATS, MAX_MATCHES, MOST_SEATS, VERSION, Plan
from ladder.tournaments.tournament import Ruling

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
    """What `tournament.json` and the first line of a proof hold."""

    plan: Plan
    # The hash that is announced. It covers all the rest, and the secret seed.
    commitment: str
    # Whether the seeding was drawn from the secret seed.
    shuffled: bool
    rules_sha256: str
    # None in version 1, which does not seal them.
    conditions: Conditions | None

    def document(self) -> Json:
        """The charter as it is stored."""
        document = {
            "format": FORMAT,
            "version": self.plan.version,
            "plan": self._plan_document(),
            "commitment": self.commitment,
            "shuffled": self.shuffled,
            "rules_sha256": self.rules_sha256,
        }
        if self.conditions:
            document["conditions"] = {
                "game": self.conditions.game,
                "mode": self.conditions.mode,
                "limits": StoredLimits.document(self.conditions.limits),
            }
        return document

    def _plan_document(self) -> Json:
        """The hash of version 1 depends on the order of these keys."""
        plan = self.plan
        document: Json = {
            "title": plan.title,
            "format": plan.format,
            "bots": plan.bots,
            "players": plan.players,
            "turns": plan.turns,
            "rounds": plan.rounds,
        }
        if plan.version > 1:
            document["fewest_seats"] = plan.fewest_seats
        return document

    def sealed_with(self, secret: str) -> "Charter":
        """The same charter, with the hash that it has under that secret seed.

        The hash covers the plan too, or an organizer who knows the deals could still choose the seeding.
        """
        if self.plan.version == 1:
            terms = json.dumps([secret, list(self._plan_document().values()), self.shuffled, self.rules_sha256])
        else:
            sealed = {**self.document(), "seed": secret}
            del sealed["commitment"]
            terms = json.dumps(sealed, sort_keys=True, separators=(",", ":"))
        return replace(self, commitment=hashlib.sha256(terms.encode()).hexdigest())

    def for_table_sizes(self, sizes: range) -> "Charter":
        """Fills in the game's smallest table, which a charter of version 1 does not state."""
        return replace(self, plan=replace(self.plan, fewest_seats=fewest_seats(sizes)))


def fewest_seats(sizes: range) -> int:
    """The smallest table of a tournament. A game may be playable alone, but such a match gives no points."""
    return max(2, sizes[0])


def seed_of(secret: str, label: str) -> str:
    """The seed of the match with that label."""
    return derive(secret, f"fixture {label}")[:16].hex()


def drawn(plan: Plan, secret: str) -> Plan:
    """The plan with its bots seeded by lot. A gauntlet's challenger keeps its place."""
    kept = plan.bots[:1] if plan.format == "gauntlet" else ()
    others = Dice(secret, "seeding").shuffled(sorted(plan.bots[len(kept) :]))
    return replace(plan, bots=(*kept, *others))


class _StoredPlan(Stored):
    """The stored form of a `Plan`."""

    title: str
    format: str
    bots: tuple[str, ...]
    players: int
    turns: int
    rounds: int
    fewest_seats: int = 2

    def value(self, version: int) -> Plan:
        return Plan(
            self.title, self.format, self.bots, self.players, self.turns, self.rounds, self.fewest_seats, version
        )


class _StoredConditions(Stored):
    """The stored form of `Conditions`."""

    game: str
    mode: str
    limits: StoredLimits


class _StoredCharter(Stored):
    """The stored form of a `Charter`."""

    version: int = 1
    # In a proof that needs a later version than its tournament was made in.
    plan_version: int | None = None
    plan: _StoredPlan
    commitment: str
    shuffled: bool
    rules_sha256: str
    conditions: _StoredConditions | None = None


class StoredRuling(Stored):
    """A disqualification, as a proof and a tournament's report state it."""

    model_config = ConfigDict(strict=True, extra="forbid")

    bot: str
    reason: str
    after_match: int
    round: int | None
    struck_matches: int

    @classmethod
    def of(cls, ruling: Ruling) -> Self:
        return cls(
            bot=ruling.bot,
            reason=ruling.reason,
            after_match=ruling.after_match,
            round=ruling.round,
            struck_matches=ruling.struck_matches,
        )


def charter_from(document: Json, place: str) -> Charter:
    """Reads a charter. It may come from a stranger, so it is checked to be playable in a bounded time."""
    try:
        check_version(document, VERSION)
        return _checked(_StoredCharter.model_validate(document))
    except ValueError as error:
        problem = first_mistake(error) if isinstance(error, ValidationError) else str(error).rstrip(".")
        raise ArenaError(f"{place}: this is not a sound plan ({problem}). Get a fresh copy.") from None


def _checked(stored: _StoredCharter) -> Charter:
    """Raises ValueError if the parts do not make a tournament."""
    version = stored.version if stored.plan_version is None else stored.plan_version
    plan = stored.plan.value(version)
    if not 1 <= version <= stored.version or not _can_be_played(plan):
        raise ValueError("no such tournament can be played")
    conditions = None
    if version == 1:
        # Its hash does not cover this, so nothing that the file says of it is believed.
        plan = replace(plan, fewest_seats=2)
    elif stored.conditions:
        conditions = Conditions(stored.conditions.game, stored.conditions.mode, stored.conditions.limits.value())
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
