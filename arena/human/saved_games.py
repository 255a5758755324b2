"""Unfinished games, saved after every step, and the replays of finished ones. `docs/formats.md` has the format."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from arena.base.drafts import replace_file
from arena.base.errors import ArenaError, WrongCall
from arena.base.files import read_json_objects
from arena.formats import replay
from arena.formats.kept_replays import PLAYED, numbered, state_folder
from arena.human.conduct import conduct_from_moves
from arena.human.locks import GameLock, is_open
from arena.human.messages import GameSetup
from arena.model.match import Conduct, MatchRecord, MatchRequest
from arena.model.playback import Playback
from arena.model.program import Program
from arena.model.ruleset import Ruleset
from arena.programs.finding import EXAMPLES
from engine.fields import FieldError, check_version
from engine.game import Json

FORMAT = "honey-arena-game"
VERSION = 2
# Stands for the folder of the bundled bots, which moves when the arena is reinstalled.
_BUNDLED = "{bundled}"
# A referee whose console has just closed needs a moment to let go of its game.
_SECONDS_TO_LET_GO = 2
OPEN_ELSEWHERE = "is open in another terminal. Go on with it there, or leave it there first."


class _SavedGame(BaseModel):
    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)

    game: str
    mode: str
    rules: Json
    seed: str
    limits: replay.StoredLimits
    programs: list[Program]
    moves: list[replay.StoredMove]
    ladder: str | None
    human_time: float | None
    # Version 1 has none.
    conduct: tuple[Conduct, ...] | None = None


def replay_path(match: str) -> Path:
    """Of the first game that was finished with that deal."""
    return state_folder(PLAYED.name) / f"{match}.jsonl"


@contextmanager
def opened(game_setup: GameSetup) -> Iterator[GameSetup]:
    """The game_setup with a file that no other process can open during the block, or with none if it cannot be saved.

    A saved game is read again, since another terminal may have played on after `game_setup` was loaded.
    """
    lock = None
    try:
        if game_setup.file:
            lock = _lock_saved(game_setup.file)
            if not game_setup.file.exists():
                raise ArenaError("This game has been finished in another terminal, or its file was removed.")
            game_setup = load(game_setup.file)
        elif game_setup.humans:
            # A game is not stopped for a disk that will not take it.
            with suppress(OSError):
                file, lock = _lock_new(game_setup.request.match)
                game_setup = replace(game_setup, file=file)
        yield game_setup
    finally:
        if lock:
            lock.release()


def _lock_saved(file: Path) -> GameLock | None:
    """None in a folder that cannot be written, where nobody can overwrite the game either."""
    deadline = time.monotonic() + _SECONDS_TO_LET_GO
    with suppress(OSError):
        while not (lock := GameLock.take(file)):
            if time.monotonic() > deadline:
                raise ArenaError(f"This game {OPEN_ELSEWHERE}")
            time.sleep(0.05)
        return lock
    return None


def _lock_new(match: str) -> tuple[Path, GameLock]:
    folder = state_folder("unfinished")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    names = numbered(folder, match, ".json")
    while True:
        file = next(names)
        lock = GameLock.take(file)
        if lock and not file.exists():
            return file, lock
        if lock:
            lock.release()


def save(game_setup: GameSetup) -> bool:
    """False if the disk would not take it."""
    if game_setup.file is None:
        return False
    request = game_setup.request
    # A command line runs in the current folder, which may be another when the game goes on.
    folders = [(each.folder or str(Path.cwd())).replace(str(EXAMPLES), _BUNDLED) for each in request.programs]
    document = {
        "format": FORMAT,
        "version": VERSION,
        "game": request.ruleset.game,
        "mode": request.ruleset.mode,
        "seed": request.seed,
        "limits": asdict(request.limits),
        "programs": [
            {**asdict(each), "folder": folder} for each, folder in zip(request.programs, folders, strict=True)
        ],
        "ladder": game_setup.ladder,
        "human_time": game_setup.human_time,
        "moves": [replay.move_document(move) for move in request.history],
        "conduct": [asdict(each) for each in request.conduct or [Conduct()] * len(request.programs)],
        "rules": request.ruleset.load().rules,
    }
    try:
        replace_file(game_setup.file, [json.dumps(document)])
    except OSError:
        return False
    return True


def finish(game_setup: GameSetup, record: MatchRecord) -> None:
    """If the replay cannot be written, the saved game stays, and resuming it tries again."""
    with suppress(OSError):
        PLAYED.keep(record)
        if game_setup.file:
            game_setup.file.unlink()


def unfinished() -> list[Path]:
    """The latest first."""
    saved_at = {}
    for path in state_folder("unfinished").glob("*.json"):
        # Another terminal may finish it just now.
        with suppress(FileNotFoundError):
            saved_at[path] = path.stat().st_mtime_ns
    return sorted(saved_at, key=lambda path: -saved_at[path])


def resumable() -> list[Path]:
    """The unfinished games that are not open elsewhere, the latest first."""
    return [path for path in unfinished() if not is_open(path)]


def latest() -> GameSetup:
    paths = resumable()
    if paths:
        return load(paths[0])
    if unfinished():
        raise WrongCall(f"Your unfinished game {OPEN_ELSEWHERE}")
    raise WrongCall("There is no unfinished game. Start one with: arena play")


def readable_games(paths: list[Path]) -> Iterator[GameSetup]:
    for path in paths:
        with suppress(ArenaError):
            yield load(path)


def load(path: Path) -> GameSetup:
    try:
        [(_, document)] = read_json_objects(path, replay.MAX_CHARS)
        check_version(document, VERSION)
        saved = _SavedGame.model_validate(document)
        ruleset = Ruleset.of(saved.game, saved.mode, saved.rules)
        history = tuple(move.as_move() for move in saved.moves)
        list(Playback(ruleset, len(saved.programs), saved.seed).steps(history))
        conduct = saved.conduct
        if conduct is None:
            conduct = conduct_from_moves(history, saved.programs, saved.limits)
        if len(conduct) != len(saved.programs):
            raise FieldError("conduct", "expected an entry for each seat")
    except ValueError as error:
        why = replay.first_mistake(error) if isinstance(error, ValidationError) else error
        raise ArenaError(f"{path}: this game cannot go on ({why}). Remove the file, and start a new one.") from None
    programs = tuple(
        replace(each, folder=each.folder and each.folder.replace(_BUNDLED, str(EXAMPLES))) for each in saved.programs
    )
    request = MatchRequest(
        ruleset, saved.seed, programs, saved.limits, keep_logs=True, history=history, conduct=conduct
    )
    return GameSetup(request, saved.ladder, saved.human_time, path)
