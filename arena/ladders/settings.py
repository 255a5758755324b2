"""`ladder.toml`: what the organizer decides."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from arena.durations import format_duration, parse_duration
from arena.files import read_toml
from arena.matches import MAX_STRIKES, Limits
from engine.catalog import find_game, find_mode
from engine.fields import FieldError, check_version, known_keys, quoted, whole_number

VERSION = 1
NO_SANDBOX = "this release has no sandbox, so only off is accepted. Bots run with your rights."
_KEYS = ("version", "game", "mode", "players", "move_time", "bank", "start_time", "strikes", "sandbox")


@dataclass(frozen=True)
class Settings:
    game: str
    mode: str
    players: tuple[int, ...]
    limits: Limits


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
    with read_toml(path) as document:
        check_version(document, VERSION)
        fields = known_keys(document, _KEYS)
        if "game" not in fields:
            raise FieldError("game", "missing. Put back the line that names the ladder's game.")
        game = find_game(str(fields["game"]).strip())
        mode = find_mode(game, str(fields["mode"]).strip() if "mode" in fields else None)
        if str(fields.get("sandbox", "on")).strip().lower() not in ("off", "false"):
            raise FieldError("sandbox", f'{NO_SANDBOX} Write: sandbox = "off"')
        sizes, usual = game.modes[mode], Limits()
        limits = Limits(
            parse_duration(fields.get("move_time", usual.move_time), "move_time"),
            parse_duration(fields.get("bank", usual.bank), "bank", may_be_zero=True),
            parse_duration(fields.get("start_time", usual.start_time), "start_time"),
            whole_number(fields.get("strikes", usual.strikes), range(MAX_STRIKES + 1), "strikes"),
        )
        return Settings(game.name, mode, parse_players(fields.get("players", list(sizes)), sizes, "players"), limits)


def settings_text(settings: Settings) -> str:
    limits = settings.limits
    return f"""\
# The settings of this ladder. A change takes effect when `arena ladder run` next starts.
# Results from before and after it are rated together.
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

# There is no sandbox yet: bots run with the rights of whoever runs the ladder.
sandbox = "off"
"""
