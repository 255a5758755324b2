"""Works out what a BOT argument means."""

import os
import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import bots
from arena.errors import WrongCall
from arena.plain import plain
from arena.programs.building import build_in_place
from arena.programs.manifest import FILE_NAME, MAX_NAME_CHARS, Bot, Manifest, parse_command, read_manifest, read_run
from arena.programs.program import ARENA_PYTHON, Program
from arena.programs.snapshots import cached_snapshot, copy_sources
from arena.sandbox.confinement import FREE, Confinement
from arena.sandbox.probe import require_sandbox
from engine.fields import FieldError, did_you_mean

EXAMPLES = Path(bots.__file__).with_name("examples")
HUMAN = "human"
_INTERPRETERS = {
    ".py": ARENA_PYTHON,
    ".js": "node",
    ".mjs": "node",
    ".cjs": "node",
    ".sh": "sh",
    ".rb": "ruby",
    ".pl": "perl",
    ".lua": "lua",
    ".php": "php",
    ".java": "java",
    ".jar": "java -jar",
}


def prepare(bot: Bot, bounds: Confinement = FREE) -> Program:
    """In the sandbox it runs from a snapshot, just as on a ladder."""
    if bounds.sandbox and bot.manifest.run:
        require_sandbox(bounds)
        folder = cached_snapshot(lambda draft: copy_sources(bot, draft, False), str(bot.folder or bot.name), bounds)
        return Program(bot.name, read_run(folder), str(folder), bounds)
    if bot.folder and (bot.manifest.build or bot.manifest.requirements):
        build_in_place(bot.folder, bot.manifest)
    return Program(bot.name, bot.manifest.run, str(bot.folder) if bot.folder else None, bounds)


def bundled_names() -> list[str]:
    return sorted(manifest.parent.name for manifest in EXAMPLES.glob(f"*/{FILE_NAME}"))


def bundled_for(game: str) -> dict[str, Bot]:
    bundled = {name: _in_folder(EXAMPLES / name) for name in bundled_names()}
    return {name: bot for name, bot in bundled.items() if game in (bot.manifest.games or [game])}


def find_bot(text: str, game: str | None = None) -> Bot:
    """Raises `WrongCall` if there is no such bot, or if it does not play `game`."""
    bot = _find(text)
    if game and bot.manifest.games and game not in bot.manifest.games:
        plays = ", ".join(bot.manifest.games)
        raise WrongCall(f"{text} plays {plays}, not {game}. Choose another bot, or edit games in its {FILE_NAME}.")
    return bot


def prepare_bots(texts: Sequence[str], game: str, bounds: Confinement = FREE, *, humans: bool = False) -> list[Program]:
    """Different bots get different names, so that their results are never taken for one bot's."""
    human = Bot(HUMAN, Manifest(()))
    found = {text: human if humans and text.lower() == HUMAN else find_bot(text, game) for text in texts}
    distinct = list(dict.fromkeys(found.values()))
    uses = Counter(bot.name for bot in distinct)
    programs: dict[Bot, Program] = {}
    for text, bot in found.items():
        if bot not in programs:
            programs[bot] = prepare(replace(bot, name=bot.name if uses[bot.name] == 1 else plain(text)), bounds)
    return [programs[found[text]] for text in texts]


def _find(text: str) -> Bot:
    path = Path(os.path.expanduser(text))
    if text in bundled_names():
        return _in_folder(EXAMPLES / text)
    if text and os.path.isdir(path):
        return _in_folder(path)
    if os.path.isfile(path):
        return _in_folder(path.parent) if path.name.lower() == FILE_NAME else _in_file(path)
    if text.lower() in bundled_names():
        return _in_folder(EXAMPLES / text.lower())
    if text.lower() == HUMAN:
        raise WrongCall("A human can sit only in `arena play` and `arena match`. Name a bot here, such as greedy.")
    return _from_command_line(text)


def _in_folder(folder: Path) -> Bot:
    manifest = read_manifest(folder)
    folder = folder.resolve()
    return Bot(manifest.name or _as_name(folder.name), manifest, folder)


def _in_file(path: Path) -> Bot:
    with path.open("rb") as file:
        first_line = file.readline(256)
    interpreter = _INTERPRETERS.get(path.suffix.lower())
    # The kernel would take a CR for part of the interpreter's name.
    usable_shebang = first_line.startswith(b"#!") and not first_line.endswith(b"\r\n")
    words: list[str]
    if os.access(path, os.X_OK) and (usable_shebang or not (interpreter or first_line.startswith(b"#!"))):
        words = []
    elif first_line.startswith(b"#!") and interpreter != ARENA_PYTHON:
        words = os.fsdecode(first_line[2:]).split()
    elif interpreter:
        words = interpreter.split()
    else:
        raise WrongCall(
            f"{path} is neither a program nor a known kind of script. "
            f"Make it executable, or quote a command that runs it, or put it in a folder with a {FILE_NAME}."
        )
    return Bot(_as_name(path.stem), Manifest((*words, str(path.absolute()))))


def _from_command_line(text: str) -> Bot:
    try:
        words = parse_command(text, "BOT")
    except FieldError as error:
        raise WrongCall(str(error)) from None
    if words[0] != ARENA_PYTHON and not shutil.which(words[0]):
        raise WrongCall(
            f"There is no bot {text!r}: it is not a bundled bot, a folder, a file or a command. "
            + did_you_mean(text, bundled_names())
        )
    script = words[1] if len(words) > 1 else ""
    if Path(script).suffix in _INTERPRETERS and not script.startswith("-") and not os.path.exists(script):
        raise WrongCall(f"There is no bot {text!r}: the file {script} does not exist. Check the path.")
    typed = text.split() if words[:2] == ("/bin/sh", "-c") else words
    named_after = next((word for word in typed[1:] if os.path.isfile(word)), typed[0])
    return Bot(_as_name(Path(named_after).stem), Manifest(words))


def _as_name(text: str) -> str:
    return plain(plain(text).strip(), MAX_NAME_CHARS) or "bot"
