"""Unfinished games, saved after every step, and the replays of finished ones. `docs/formats.md` has the format."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

import platformdirs
from pydantic import BaseModel, ConfigDict, ValidationError

from arena import replay
from arena.console.messages import Sitting
from arena.drafts import replace_file
from arena.errors import ArenaError
from arena.files import read_json_objects
from arena.matches import MatchRecord, MatchRequest
from arena.playback import Playback
from arena.programs.finding import EXAMPLES
from arena.programs.program import Program
from arena.rulesets import Ruleset
from engine.fields import check_version
from engine.game import Json

FORMAT = "honey-arena-game"
VERSION = 1
# Stands for the folder of the bundled bots, which moves when the arena is reinstalled.
_BUNDLED = "{bundled}"


class _SavedGame(BaseModel):
    model_config = ConfigDict(defer_build=True)

    game: str
    mode: str
    rules: Json
    seed: str
    limits: replay.StoredLimits
    programs: list[Program]
    moves: list[replay.StoredMove]
    ladder: str | None
    human_time: float | None


def _folder(name: str) -> Path:
    return platformdirs.user_state_path("honey-arena") / name


def replay_path(match: str) -> Path:
    return _folder("replays") / f"{match}.jsonl"


def _write(path: Path, line: str) -> None:
    """A game is not stopped for a disk that will not take it."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, [line])


def save(sitting: Sitting) -> None:
    request = sitting.request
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
        "ladder": sitting.ladder,
        "human_time": sitting.human_time,
        "moves": [replay.move_document(move) for move in request.history],
        "rules": request.ruleset.load().rules,
    }
    _write(_folder("unfinished") / f"{request.match}.json", json.dumps(document))


def finish(record: MatchRecord) -> None:
    _write(replay_path(record.match), replay.to_line(record))
    with suppress(OSError):
        (_folder("unfinished") / f"{record.match}.json").unlink()


def unfinished() -> list[Path]:
    """The latest first."""
    return sorted(_folder("unfinished").glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)


def readable_games() -> Iterator[Sitting]:
    for path in unfinished():
        with suppress(ArenaError):
            yield load(path)


def load(path: Path) -> Sitting:
    try:
        [(_, document)] = read_json_objects(path, replay.MAX_CHARS)
        check_version(document, VERSION)
        saved = _SavedGame.model_validate(document)
        ruleset = Ruleset.of(saved.game, saved.mode, saved.rules)
        history = tuple(move.as_move() for move in saved.moves)
        list(Playback(ruleset, len(saved.programs), saved.seed).steps(history))
    except ValueError as error:
        why = replay.first_mistake(error) if isinstance(error, ValidationError) else error
        raise ArenaError(f"{path}: this game cannot go on ({why}). Remove the file, and start a new one.") from None
    programs = tuple(
        replace(each, folder=each.folder and each.folder.replace(_BUNDLED, str(EXAMPLES))) for each in saved.programs
    )
    request = MatchRequest(ruleset, saved.seed, programs, saved.limits, keep_logs=True, history=history)
    return Sitting(request, saved.ladder, saved.human_time)
