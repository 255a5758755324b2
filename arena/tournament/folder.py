"""A tournament on disk: a ladder, its public plan, and the secret seed that the plan commits to."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import asdict, astuple, replace
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from arena.errors import ArenaError, WrongCall
from arena.files import read_json_objects
from arena.ladders.layout import PLAN, SECRET
from arena.replay import first_mistake
from engine.dice import Dice, derive
from engine.fields import check_version
from engine.game import Json
from ladder.store import Store
from ladder.tournaments import FORMATS, MAX_MATCHES, WHOLE, Plan, Tournament

FORMAT = "honey-arena-tournament"
VERSION = 1
_MAX_CHARS = 1 << 20


class Charter(NamedTuple):
    """All that is announced beforehand."""

    plan: Plan
    commitment: str
    # Whether the seeding was drawn from the secret seed.
    shuffled: bool
    rules_sha256: str

    def document(self) -> Json:
        return {"format": FORMAT, "version": VERSION, **self._asdict(), "plan": asdict(self.plan)}

    def sealed_with(self, secret: str) -> "Charter":
        """The hash covers the plan too, or an organizer who knows the deals could still choose the seeding."""
        terms = json.dumps([secret, astuple(self.plan), self.shuffled, self.rules_sha256])
        return self._replace(commitment=hashlib.sha256(terms.encode()).hexdigest())


def seed_of(secret: str, label: str) -> str:
    return derive(secret, f"fixture {label}")[:16].hex()


def drawn(plan: Plan, secret: str) -> Plan:
    """A gauntlet's challenger keeps its place."""
    kept = plan.bots[: plan.format == "gauntlet"]
    return replace(plan, bots=(*kept, *Dice(secret, "seeding").shuffled(sorted(plan.bots[len(kept) :]))))


def write_charter(folder: Path, charter: Charter, secret: str) -> None:
    for name, text, mode in ((SECRET, secret, 0o600), (PLAN, json.dumps(charter.document()) + "\n", 0o644)):
        with open(os.open(folder / name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "w") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())


def charter_from(document: Json, place: str) -> Charter:
    try:
        check_version(document, VERSION)
        charter = TypeAdapter(Charter).validate_python({key: document.get(key) for key in Charter._fields})
        plan = charter.plan
        sized = 2 <= plan.players <= min(6, len(plan.bots)) and len(set(plan.bots)) == len(plan.bots) <= 1000
        if not (
            sized and plan.format in FORMATS and min(plan.turns, plan.rounds) > 0 and plan.most_matches() <= MAX_MATCHES
        ):
            raise ValueError("no such tournament can be played")
    except ValueError as error:
        problem = first_mistake(error) if isinstance(error, ValidationError) else str(error).rstrip(".")
        raise ArenaError(f"{place}: this is not a sound plan ({problem}). Get a fresh copy.") from None
    return charter


def read_charter(folder: Path) -> Charter:
    if not (folder / PLAN).exists():
        raise WrongCall(f"{folder} is not a tournament. Make one with: arena tournament init DIR FILE")
    place, document = next(read_json_objects(folder / PLAN, _MAX_CHARS), (str(folder / PLAN), {}))
    return charter_from(document, place)


def read_secret(folder: Path, charter: Charter) -> str:
    if charter.sealed_with(secret := (folder / SECRET).read_text("utf-8", "replace").strip()) != charter:
        raise ArenaError(f"{folder / SECRET} or the plan is not what was announced. Restore them from a backup.")
    return secret


def as_it_stands(charter: Charter, store: Store) -> Tournament:
    seats = {label: json.loads(line)["seats"] for label, line in store.fixtures().items()}
    return Tournament(
        charter.plan, {label: tuple((each["bot"], each["rank"]) for each in seats[label]) for label in seats}
    )


def report_of(charter: Charter, tournament: Tournament) -> Json:
    """What the terminal, the dashboard and the web all show. Points are in matches won."""

    def points(scores: Mapping[str, int], bot: str) -> float:
        return round(scores[bot] / WHOLE, 2)

    places = [
        {
            "bot": bot,
            "points": points(tournament.points, bot),
            "firsts": tournament.firsts[bot],
            "matches": tournament.matches[bot],
        }
        for bot in tournament.places()
    ]
    rounds = [
        {
            "byes": list(each.byes),
            "tables": [
                {
                    "seats": [
                        {"bot": bot, "points": points(table.points, bot), "through": bot in table.through}
                        for bot in table.bots
                    ],
                    "played": table.played,
                    "matches": len(table.fixtures),
                }
                for table in each.tables
            ],
        }
        for each in tournament.rounds
    ]
    plan = charter.plan
    heading = {"version": 1, "title": plan.title, "format": plan.format, "players": plan.players}
    return {**heading, "commitment": charter.commitment, "over": tournament.over, "places": places, "rounds": rounds}
