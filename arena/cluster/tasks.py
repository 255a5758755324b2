"""What Dask runs on a worker.

Dask names a function by its module, so this module must keep its path, or another release could not even be greeted.
Values cross as pickles of our own, which spares Dask looking into each record.
"""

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
from arena.sandbox.launches import can_find
from arena.sandbox.probe import require_sandbox
from arena.sandbox.runtimes import TOOLS
from arena.system.launch import SHELL
from engine.catalog import find_game


class WorkerBatch(NamedTuple):
    """Matches for a worker to play."""

    requests: list[MatchRequest]
    # The hash of the files of each bot in them.
    hashes: dict[Program, str]


class Lacks(NamedTuple):
    """A worker's answer when it must be sent some bots before it can play."""

    worker: str
    programs: list[Program]


class WorkerPlayed(NamedTuple):
    """A worker's answer when it has played the batch."""

    worker: str
    matches: list[Played]


WorkerAnswer = Lacks | WorkerPlayed


class _BuildKey(NamedTuple):
    """What makes two bots the same to a worker, whatever their names."""

    files_hash: str
    bounds: Confinement


@dataclass
class WorkerState:
    """What `arena worker` attaches to its Dask worker, for these functions to find."""

    play: Callable[[list[MatchRequest]], list[Played]]
    # The further folders that bots may read on this machine.
    readable: tuple[str, ...]
    built: dict[_BuildKey, Program] = field(default_factory=dict)


def _hash_of_code(places: Iterable[Path]) -> str:
    """Hashes these files, and the code in these folders."""
    digest = hashlib.sha256()
    for place in places:
        paths = sorted(place.rglob("*")) if place.is_dir() else [place]
        for path in paths:
            if path.suffix in (".py", ".so") and path.is_file():
                digest.update(path.read_bytes())
    return digest.hexdigest()[:8]


@cache
def fingerprint() -> str:
    """Names this installation. The code is hashed too, since checkouts between two releases share a version number."""
    root = Path(__file__).parents[2]
    code = _hash_of_code(root / package for package in ("arena", "engine", "honey_arena"))
    return f"{version('honey-arena')} ({code})"


@cache
def game_fingerprint(name: str) -> str:
    """Hashes the whole package that the game comes from, which may be a plug-in."""
    package = sys.modules[find_game(name).__module__.partition(".")[0]]
    # A plug-in may be one file, and then it has no `__path__`.
    places = getattr(package, "__path__", None) or [package.__file__ or ""]
    return _hash_of_code(map(Path, places))


def compare_game(name: str, theirs: str) -> str | None:
    """Says why this worker cannot play that game. None if it has the coordinator's code for it."""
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
    """Says why this worker cannot play for that coordinator. Every release must keep this name and its arguments."""
    if not hasattr(dask_worker, "arena_state"):
        return "it is not an `arena worker`"
    if theirs == fingerprint():
        return None
    reason = f"the ladder runs Honey Arena {theirs}, and the worker {fingerprint()}. Install the same on both"
    warn(reason)
    return reason


def _own_address() -> str:
    from distributed import get_worker

    return str(get_worker().address)


def _own_state() -> WorkerState:
    from distributed import get_worker

    state: WorkerState = get_worker().arena_state  # type: ignore[attr-defined]
    return state


def install(pickled_program: bytes, files_hash: str, archive: bytes) -> str | None:
    """Builds the bot, or says why this worker cannot run it."""
    state = _own_state()
    program: Program = pickle.loads(pickled_program)
    key = _BuildKey(files_hash, program.confinement)
    if key in state.built:
        return None
    try:
        state.built[key] = _build(program, archive, _bounds_here(program.confinement, state))
    except (ArenaError, OSError) as error:
        warn(f"No matches of {program.name} here: {error}")
        return str(error)
    return None


def _bounds_here(bounds: Confinement, state: WorkerState) -> Confinement:
    """The ladder's bounds, with this machine's folders in place of those that only the ladder's has."""
    existing = [folder for folder in bounds.readable if Path(folder).exists()]
    return replace(bounds, readable=(*state.readable, *existing), hidden=(str(cache_folder("snapshots")),))


def _build(program: Program, archive: bytes, bounds: Confinement) -> Program:
    """Unpacks and builds a bot, and checks that the programs which it runs are installed."""
    require_sandbox(bounds, "--sandbox off for the ladder")
    folder = cached_snapshot(
        lambda draft: unpack(archive, draft, MAX_BYTES, 2 * MAX_FILES, links=True), program.name, bounds
    )
    command = read_run(folder)
    for tool in _tools_of(command):
        if not can_find(tool, folder, bounds):
            raise ArenaError(f"It needs {tool}, which is not installed here. Install it, and start the worker again.")
    return Program(program.name, command, str(folder), bounds)


def _tools_of(command: tuple[str, ...]) -> list[str]:
    """The command's own program, and the known toolchains that it names if it is a line for the shell."""
    tools = [expand(command)[0]]
    if command[:2] == SHELL:
        tools += [word for word in re.findall(r"[^\s;&|]+", command[2]) if word in TOOLS]
    return tools


def play(pickled_batch: bytes) -> bytes:
    """Takes a pickled `WorkerBatch`, and returns a pickled `WorkerAnswer`."""
    state = _own_state()
    batch: WorkerBatch = pickle.loads(pickled_batch)
    # This worker's own build of each bot, under the name that the batch gives it.
    ours: dict[Program, Program] = {}
    for program, files_hash in batch.hashes.items():
        built = _built_and_still_there(state, _BuildKey(files_hash, program.confinement))
        if built:
            ours[program] = replace(built, name=program.name)
    lacking = [program for program in batch.hashes if program not in ours]
    if lacking:
        return pickle.dumps(Lacks(_own_address(), lacking))
    requests = []
    for request in batch.requests:
        programs = tuple(replace(ours[program], parameters=program.parameters) for program in request.programs)
        requests.append(replace(request, programs=programs))
    return pickle.dumps(WorkerPlayed(_own_address(), state.play(requests)))


def _built_and_still_there(state: WorkerState, key: _BuildKey) -> Program | None:
    built = state.built.get(key)
    if built is None:
        return None
    if not (built.folder and os.path.isdir(built.folder)):
        state.built.pop(key, None)
        return None
    # The cache drops what has not been used for weeks.
    with suppress(OSError):
        os.utime(built.folder)
    return built
