"""A tournament on disk: a ladder, its public plan, and the secret seed that the plan commits to."""

import json
import os
from pathlib import Path

from arena.base.errors import ArenaError, WrongCall
from arena.base.files import Placed, read_json_objects
from arena.competition.ladders.layout import DATABASE, PLAN, SECRET, SETTINGS
from arena.competition.ladders.settings_file import read_settings
from arena.competition.tournament.charter import Charter, charter_from
from arena.model.ruleset import Ruleset
from arena.system.files import sync
from engine.catalog import find_game
from ladder.store import Store
from ladder.tournaments import NotAllowed, Tournament, stored

# This file is in the folder from the first step of `init` to the last.
UNFINISHED = "init.unfinished"
_MAX_CHARS = 4 << 20


def write_charter(folder: Path, charter: Charter, secret: str, ruleset: Ruleset) -> None:
    """Writes the plan and the secret to the disk, and never over an existing file."""
    # The cards themselves are kept too, so that a run can say what was changed in them.
    document = {**charter.document(), "rules": json.loads(ruleset.rules_json)}
    _write_new(folder / SECRET, secret, mode=0o600)
    _write_new(folder / PLAN, json.dumps(document) + "\n", mode=0o644)


def _write_new(path: Path, text: str, mode: int) -> None:
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    with open(descriptor, "w", encoding="utf-8", newline="\n") as file:
        file.write(text)
    sync(path)


def _read_plan(folder: Path) -> Placed:
    """The document in `tournament.json`. An empty file gives an empty one."""
    if (folder / UNFINISHED).exists():
        raise WrongCall(f"{folder} is only half made. Run the same `arena tournament init` again.")
    if not (folder / PLAN).exists():
        raise WrongCall(f"{folder} is not a tournament. Make one with: arena tournament init DIR FILE")
    return next(read_json_objects(folder / PLAN, _MAX_CHARS), Placed(str(folder / PLAN), {}))


def read_charter(folder: Path) -> Charter:
    place, document = _read_plan(folder)
    charter = charter_from(document, place)
    if charter.plan.version > 1:
        return charter
    settings = read_settings(folder / SETTINGS)
    return charter.for_table_sizes(find_game(settings.game).modes[settings.mode])


def read_sealed_rules(folder: Path) -> object:
    """The cards that were announced. None in version 1, which keeps only their hash."""
    _, document = _read_plan(folder)
    return document.get("rules")


def read_secret(folder: Path, charter: Charter) -> str:
    """Reads the secret seed, and checks it against the announced hash."""
    secret = (folder / SECRET).read_text("utf-8", "replace").strip()
    if charter.sealed_with(secret) != charter:
        raise ArenaError(f"{folder / SECRET} or the plan is not what was announced. Restore them from a backup.")
    return secret


def as_it_stands(charter: Charter, store: Store) -> Tournament:
    """Feeds the stored results and disqualifications to the plan."""
    try:
        return stored.load(charter.plan, store)
    except NotAllowed as error:
        raise ArenaError(f"{DATABASE} holds a false disqualification: {error}. Restore it from a backup.") from None
