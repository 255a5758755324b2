"""What Dask runs on a worker. Values cross as pickles of our own, which spares Dask looking into each record."""

import hashlib
import os
import pickle
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from arena.base.errors import ArenaError
from arena.base.terminal import warn
from arena.model.confinement import Confinement
from arena.model.match import MatchRequest
from arena.model.program import Program, expand
from arena.programs.archives import unpack
from arena.programs.building import cache_folder
from arena.programs.contents import MAX_BYTES, MAX_FILES
from arena.programs.manifest import read_run
from arena.programs.snapshots import cached_snapshot
from arena.runner.job_messages import Played
from arena.sandbox.orders import can_find
from arena.sandbox.probe import require_sandbox
from arena.sandbox.runtimes import TOOLS
from engine.catalog import find_game


class Lacks(NamedTuple):
    worker: str
    programs: list[Program]


@dataclass
class Station:
    """What `arena worker` hangs on its Dask worker, for these functions to find."""

    play: Callable[[list[MatchRequest]], list[Played]]
    readable: tuple[str, ...]
    # By content hash and bounds: the built bot.
    programs: dict[tuple[str, Confinement], Program] = field(default_factory=dict)


def _hash_of_code(places: Iterable[Path]) -> str:
    """Of these files, and of the code in these folders."""
    digest = hashlib.sha256()
    for place in places:
        for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
            if path.suffix in (".py", ".so") and path.is_file():
                digest.update(path.read_bytes())
    return digest.hexdigest()[:8]


@cache
def fingerprint() -> str:
    """Every checkout between two releases has the same version number, so the code itself is hashed too."""
    root = Path(__file__).parents[2]
    code = _hash_of_code(root / package for package in ("arena", "engine", "honey_arena"))
    return f"{version('honey-arena')} ({code})"


@cache
def game_fingerprint(name: str) -> str:
    """Of the whole package that the game comes from, which may be a plug-in."""
    package = sys.modules[find_game(name).__module__.partition(".")[0]]
    return _hash_of_code(map(Path, getattr(package, "__path__", None) or [package.__file__ or ""]))


def compare_game(name: str, theirs: str) -> str | None:
    """Why this worker cannot play that game."""
    try:
        ours = game_fingerprint(name)
    except Exception as error:
        # A plug-in's import may raise anything.
        reason = f"it cannot load the game {name} ({str(error).rstrip('. ')}). Install it, and start the worker again"
    else:
        if ours == theirs:
            return None
        reason = f"the ladder's game {name} has the code {theirs}, and the worker's {ours}. Install the same on both"
    warn(reason)
    return reason


def greet(theirs: str, dask_worker: object = None) -> str | None:
    """Why this worker cannot play for that coordinator. Every version must keep this function as it is."""
    if not hasattr(dask_worker, "arena_station"):
        return "it is not an `arena worker`"
    if theirs != fingerprint():
        warn(
            reason := f"the ladder runs Honey Arena {theirs}, and the worker {fingerprint()}. Install the same on both"
        )
        return reason
    return None


def _here() -> tuple[str, Station]:
    from distributed import get_worker

    worker = get_worker()
    return worker.address, worker.arena_station  # type: ignore[attr-defined]


def install(pickled: bytes, content: str, archive: bytes) -> str | None:
    """Builds the bot, or says why this worker cannot run it."""
    (_, station), program = _here(), pickle.loads(pickled)
    if (content, program.confinement) in station.programs:
        return None
    readable = (*station.readable, *(folder for folder in program.confinement.readable if Path(folder).exists()))
    bounds = replace(program.confinement, readable=readable, hidden=(str(cache_folder("snapshots")),))
    try:
        require_sandbox(bounds, "--sandbox off for the ladder")
        folder = cached_snapshot(
            lambda draft: unpack(archive, draft, MAX_BYTES, 2 * MAX_FILES, links=True), program.name, bounds
        )
        command = read_run(folder)
        needed = (
            {expand(command)[0], *(word for word in re.findall(r"[^\s;&|]+", command[2]) if word in TOOLS)}
            if command[:2] == ("/bin/sh", "-c")
            else {expand(command)[0]}
        )
        if missing := [tool for tool in needed if not can_find(tool, folder, bounds)]:
            raise ArenaError(
                f"It needs {missing[0]}, which is not installed here. Install it, and start the worker again."
            )
    except (ArenaError, OSError) as error:
        warn(f"No matches of {program.name} here: {error}")
        return str(error)
    station.programs[content, program.confinement] = Program(program.name, command, str(folder), bounds)
    return None


def play(order: bytes) -> bytes:
    """This worker's address with the records, or `Lacks`."""
    (address, station), (requests, contents) = _here(), pickle.loads(order)
    for key in [(content, program.confinement) for program, content in contents.items()]:
        if (built := station.programs.get(key)) and not os.path.isdir(built.folder or ""):
            station.programs.pop(key, None)
    if lacking := [
        program for program, content in contents.items() if (content, program.confinement) not in station.programs
    ]:
        return pickle.dumps(Lacks(address, lacking))
    ours = {
        program: replace(station.programs[content, program.confinement], name=program.name)
        for program, content in contents.items()
    }
    for program in ours.values():
        # The cache drops what has not been used for weeks.
        with suppress(OSError):
            os.utime(program.folder or "")
    played = station.play([replace(each, programs=tuple(map(ours.get, each.programs))) for each in requests])
    return pickle.dumps((address, played))
