"""Keeps unfinished games, which are saved after every step, and the replays of finished ones."""

import json
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from arena.base.errors import ArenaError, WrongCall
from arena.base.files import read_json_objects
from arena.formats import replay
from arena.formats.kept_replays import PLAYED, numbered, state_folder
from arena.formats.stored import first_mistake
from arena.human import saved_game_format
from arena.human.messages import GameSetup
from arena.model.match import MatchRecord
from arena.system.files import remove_tree, replace_file
from arena.system.locks import is_locked, take_lock_file

OPEN_ELSEWHERE = "is open in another terminal. Go on with it there, or leave it there first."
_FOLDER_NAME = "unfinished"
# A referee whose console has just closed needs a moment to let go of its game.
_SECONDS_TO_LET_GO = 2
_TRY_LOCK_EVERY = 0.05


def replay_path(match: str) -> Path:
    """Returns the path of the replay of the first game that was finished with that deal."""
    return state_folder(PLAYED.name) / f"{match}.jsonl"


def is_open(game: Path) -> bool:
    """Says whether some referee is playing this saved game."""
    return is_locked(_lock_path(game))


def _lock_path(game: Path) -> Path:
    """The lock is on a file beside the game, since saving replaces the game's own file."""
    return game.with_suffix(".lock")


@contextmanager
def opened(setup: GameSetup) -> Iterator[GameSetup]:
    """Gives the game a file that no other process can open during the block. If it cannot be saved, it gets none.

    A saved game is read again, since another terminal may have played on after `setup` was loaded.
    """
    with ExitStack() as locks:
        if setup.file:
            _lock_saved_game(setup.file, locks)
            if not setup.file.exists():
                raise ArenaError("This game has been finished in another terminal, or its file was removed.")
            setup = load(setup.file)
        elif setup.humans:
            # A game is not stopped for a disk that will not take it.
            with suppress(OSError):
                setup = replace(setup, file=_lock_new_file(setup.request.match, locks))
        yield setup


def _lock_saved_game(file: Path, locks: ExitStack) -> None:
    """Takes no lock in a folder that cannot be written, since nobody can overwrite the game there either."""
    deadline = time.monotonic() + _SECONDS_TO_LET_GO
    with suppress(OSError):
        while not (lock := take_lock_file(_lock_path(file))):
            if time.monotonic() > deadline:
                raise ArenaError(f"This game {OPEN_ELSEWHERE}")
            time.sleep(_TRY_LOCK_EVERY)
        locks.callback(lock.release)


def _lock_new_file(match: str, locks: ExitStack) -> Path:
    """Locks and returns the first name for this match that no other game has."""
    folder = state_folder(_FOLDER_NAME)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    names = numbered(folder, match, ".json")
    while True:
        file = next(names)
        lock = take_lock_file(_lock_path(file))
        if lock is None:
            continue
        if not file.exists():
            locks.callback(lock.release)
            return file
        lock.release()


def save(setup: GameSetup) -> bool:
    """Writes the game to its file. Returns False if it has none, or if the disk would not take it."""
    if setup.file is None:
        return False
    text = json.dumps(saved_game_format.to_document(setup))
    try:
        replace_file(setup.file, [text])
    except OSError:
        return False
    return True


def load(path: Path) -> GameSetup:
    try:
        [(_, document)] = read_json_objects(path, replay.MAX_CHARS)
        return saved_game_format.from_document(document, path)
    except ValueError as error:
        why = first_mistake(error) if isinstance(error, ValidationError) else error
        raise ArenaError(f"{path}: this game cannot go on ({why}). Remove the file, and start a new one.") from None


def finish(setup: GameSetup, record: MatchRecord) -> None:
    """Replaces a saved game with its replay. If that cannot be written, the game stays, and resuming tries again."""
    with suppress(OSError):
        PLAYED.keep(record)
        if setup.file:
            remove_tree(setup.file)


def unfinished() -> list[Path]:
    """Returns the files of all saved games, the latest first."""
    saved_at = {}
    for path in state_folder(_FOLDER_NAME).glob("*.json"):
        # Another terminal may finish it just now.
        with suppress(FileNotFoundError):
            saved_at[path] = path.stat().st_mtime_ns
    return sorted(saved_at, key=lambda path: saved_at[path], reverse=True)


def resumable() -> list[Path]:
    """Returns the files of the saved games that are not open elsewhere, the latest first."""
    return [path for path in unfinished() if not is_open(path)]


def latest() -> GameSetup:
    """Loads the game that `arena play --resume` goes on with."""
    paths = resumable()
    if paths:
        return load(paths[0])
    if unfinished():
        raise WrongCall(f"Your unfinished game {OPEN_ELSEWHERE}")
    raise WrongCall("There is no unfinished game. Start one with: arena play")


def readable_games(paths: list[Path]) -> Iterator[GameSetup]:
    """Loads these games one by one, and passes over any that is damaged."""
    for path in paths:
        with suppress(ArenaError):
            yield load(path)
