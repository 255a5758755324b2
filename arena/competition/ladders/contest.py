"""The settings of `ladder.toml` that bound what entrants and guests of a server may do."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from arena.base.durations import format_duration, parse_duration
from engine.fields import FieldError, quoted, whole_number
from engine.game import Json

_COUNTS = {
    "upload": range(1, 1025),
    "unpacked": range(1, 1025),
    "files": range(1, 20_001),
    "submissions_an_hour": range(1, 10_001),
    "bots_each": range(1, 1001),
    "versions_kept": range(10_001),
    "connections": range(1, 10_001),
    "spectators": range(10_001),
    "tables": range(101),
}
KEYS = (*_COUNTS, "deadline", "grace")
# The web server is set up with these.
READ_AT_START = ("upload", "connections", "spectators")


@dataclass(frozen=True)
class Contest:
    # In MB.
    upload: int = 10
    unpacked: int = 50
    files: int = 2000
    submissions_an_hour: int = 10
    bots_each: int = 3
    # Of each bot, besides the version in play. 0 keeps all.
    versions_kept: int = 20
    connections: int = 200
    spectators: int = 300
    tables: int = 4
    grace: float = 60.0
    deadline: datetime | None = None

    @property
    def closed(self) -> bool:
        return self.deadline is not None and datetime.now(UTC) >= self.deadline


def read_contest(fields: Json) -> Contest:
    # Files are removed only where the settings say so.
    usual = Contest(versions_kept=0)
    counts = {key: whole_number(fields.get(key, getattr(usual, key)), allowed, key) for key, allowed in _COUNTS.items()}
    grace = parse_duration(fields.get("grace", usual.grace), "grace")
    return Contest(**counts, grace=grace, deadline=_read_deadline(fields.get("deadline", "")))


def _read_deadline(typed: object) -> datetime | None:
    """Without a zone it is this machine's time, and a day alone lasts to its end."""
    if typed == "":
        return None
    try:
        text = typed.isoformat() if isinstance(typed, date) else str(typed).strip()
        moment = datetime.fromisoformat(text)
        return (datetime.combine(moment, time.max) if len(text) <= 10 else moment).astimezone(UTC)
    except (ValueError, OverflowError):
        raise FieldError(
            "deadline", f"{quoted(typed)} is not a time. Write it like 2030-06-30T18:00:00+02:00."
        ) from None


def contest_text(contest: Contest) -> str:
    return f"""
# For `arena serve`. These are read afresh for every submission, but for upload, connections and spectators.
# After the deadline, no entrant can submit or change versions.
{f"deadline = {contest.deadline.isoformat()}" if contest.deadline else "# deadline = 2030-06-30T18:00:00+02:00"}

# An upload's MB as sent and unpacked, and its files.
upload = {contest.upload}
unpacked = {contest.unpacked}
files = {contest.files}

# For each entrant.
submissions_an_hour = {contest.submissions_an_hour}
bots_each = {contest.bots_each}

# How many old versions of each bot keep their files. The results of all stay. 0 keeps all files.
versions_kept = {contest.versions_kept}

# At once: requests, live spectators, and tables for `arena join`. A guest who drops out has grace to come back.
connections = {contest.connections}
spectators = {contest.spectators}
tables = {contest.tables}
grace = "{format_duration(contest.grace)}"
"""
