"""`ladder.toml`: what the organizer decides."""

import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from arena.base.durations import format_duration, parse_duration
from arena.base.files import read_toml
from arena.competition.ladders import contest
from arena.competition.ladders.contest import Contest
from arena.model.confinement import FREE, MEMORY_LIMITS, USUAL_MEMORY, Confinement
from arena.model.match import MAX_STRIKES, Limits
from engine.catalog import DEFAULT_GAME, find_game, find_mode
from engine.fields import FieldError, check_version, known_keys, one_of, quoted, whole_number
from engine.game import Json

VERSION = 1
KEYS = (
    *("version", "game", "mode", "players", "move_time", "bank", "start_time", "strikes"),
    *("sandbox", "memory", "processes", "scratch", "build_time", "readable"),
    *("bench_after", "replays", *contest.KEYS),
)


@dataclass(frozen=True)
class Settings:
    game: str
    mode: str
    players: tuple[int, ...]
    limits: Limits
    confinement: Confinement = FREE
    bench_after: int = 25
    # MB. 0 is no bound.
    replays: int = 2000
    contest: Contest = field(default_factory=Contest)


def parse_players(value: object, allowed: range, place: str) -> tuple[int, ...]:
    """From `3`, `2-5` or `2,4`."""
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    sizes: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*(\d{1,3})\s*(?:(?:-|\u2013|\.\.)\s*(\d{1,3})\s*)?", part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not span or span[0] not in allowed or span[-1] not in allowed:
            example = f"{allowed[0]} or {allowed[0]}-{allowed[-1]}"
            raise FieldError(place, f"the game cannot seat {quoted(value)}. Give a number or a span, like {example}.")
        sizes.update(span)
    return tuple(sorted(sizes))


def format_players(sizes: tuple[int, ...]) -> str:
    if len(sizes) > 1 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"{sizes[0]}-{sizes[-1]}"
    return ",".join(map(str, sizes))


def read_settings(path: Path) -> Settings:
    _, settings = read_settings_file(path)
    return settings


def read_settings_file(path: Path) -> tuple[Json, Settings]:
    """Its keys as they were typed, and what they mean."""
    with read_toml(path) as document:
        check_version(document, VERSION)
        fields = known_keys(document, KEYS)
        if "game" not in fields:
            raise FieldError("game", "missing. Put back the line that names the ladder's game.")
        return fields, settings_from(fields, path.parent.resolve())


def settings_from(fields: Json, folder: Path) -> Settings:
    game = find_game(str(fields.get("game", DEFAULT_GAME)).strip())
    mode = find_mode(game, str(fields["mode"]).strip() if "mode" in fields else None)
    sizes, usual = game.modes[mode], Limits()
    limits = Limits(
        parse_duration(fields.get("move_time", usual.move_time), "move_time"),
        parse_duration(fields.get("bank", usual.bank), "bank", may_be_zero=True),
        parse_duration(fields.get("start_time", usual.start_time), "start_time"),
        whole_number(fields.get("strikes", usual.strikes), range(MAX_STRIKES + 1), "strikes"),
    )
    return Settings(
        game.name,
        mode,
        parse_players(fields.get("players", list(sizes)), sizes, "players"),
        limits,
        _read_confinement(fields, folder),
        whole_number(fields.get("bench_after", Settings.bench_after), range(1_000_001), "bench_after"),
        whole_number(fields.get("replays", Settings.replays), range(10_000_001), "replays"),
        contest.read_contest(fields),
    )


def _read_confinement(fields: Json, folder: Path) -> Confinement:
    switch = one_of(str(fields.get("sandbox", "on")), ("on", "off", "true", "false"), "sandbox")
    readable = fields.get("readable", [])
    readable = [readable] if isinstance(readable, str) else readable
    if not isinstance(readable, list) or not all(isinstance(each, str) and "\0" not in each for each in readable):
        raise FieldError("readable", 'expected a list of folders, like ["/opt/zig"].')
    return Confinement(
        switch in ("on", "true"),
        whole_number(fields.get("memory", USUAL_MEMORY), MEMORY_LIMITS, "memory"),
        whole_number(fields.get("processes", FREE.processes), range(1, 4097), "processes"),
        whole_number(fields.get("scratch", FREE.scratch), range(1, 65537), "scratch"),
        parse_duration(fields.get("build_time", FREE.build_time), "build_time"),
        tuple(os.path.normpath(folder / os.path.expanduser(each)) for each in readable),
        (str(folder),),
    )


def settings_text(settings: Settings) -> str:
    limits, bounds = settings.limits, settings.confinement
    return f"""\
# The settings of this ladder. A change takes effect when `arena ladder run` or `arena serve` next starts.
# Results from before and after it are rated together. For the mode or the cards, that needs --accept-changes.
version = {VERSION}

# The game cannot be changed. Its cards are in cards.toml, beside this file.
game = {json.dumps(settings.game)}
mode = {json.dumps(settings.mode)}

# The table sizes to play, equally often: "3", "2-5" or "2,4".
players = "{format_players(settings.players)}"

# A bot has move_time for each decision. Time beyond that comes out of its bank, which lasts for a match.
move_time = "{format_duration(limits.move_time)}"
bank = "{format_duration(limits.bank)}"
start_time = "{format_duration(limits.start_time)}"

# How many timeouts, bad replies or illegal actions in a match cost only a random move, and not the match.
strikes = {limits.strikes}

# With "off", bots and their builds run with the rights of whoever runs the ladder.
sandbox = "{"on" if bounds.sandbox else "off"}"

# In MB, for a bot and all its children. 0 is no limit.
memory = {bounds.memory}

# In the sandbox: a bot's processes and threads, the MB of its /tmp, and the time for its build.
processes = {bounds.processes}
scratch = {bounds.scratch}
build_time = "{format_duration(bounds.build_time)}"

# Further folders that bots may read, such as a toolchain's. The bin folder of each is on their PATH.
readable = {json.dumps(bounds.readable, ensure_ascii=False)}

# A bot that forfeits this many matches in a row is benched until it is restored. 0 is never.
bench_after = {settings.bench_after}

# The MB that replays and logs may take. Beyond that the oldest are dropped, but never a result. 0 is no bound.
replays = {settings.replays}
{contest.contest_text(settings.contest)}"""
