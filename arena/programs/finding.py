"""Works out what a BOT argument means."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import bots
from arena.base.errors import WrongCall
from arena.model.confinement import FREE, Confinement
from arena.model.program import ARENA_PYTHON, Program
from arena.programs.archives import SUFFIXES
from arena.programs.building import build_in_place
from arena.programs.command_uses import CommandUses, words_typed
from arena.programs.manifest import (
    FILE_NAME,
    Bot,
    Manifest,
    declares_parameters,
    parse_command,
    read_manifest,
    read_run,
    unwrapped,
)
from arena.programs.naming import as_name, identify_command, origin_of, told_apart, without_file_type
from arena.programs.parameters import EXAMPLE, parse_settings
from arena.programs.revisions import at_revision
from arena.programs.scripts import INTERPRETERS, head_of, interpreter_of, is_compiled_program, with_interpreter
from arena.programs.snapshots import cached_snapshot, copy_sources, unpacked
from arena.programs.variants import Variant, split_variant
from arena.sandbox.probe import require_sandbox
from arena.system.commands import compiled_names, find_program, foreign_system, with_forward_slashes
from engine.fields import FieldError, did_you_mean

EXAMPLES = Path(bots.__file__).with_name("examples")
HUMAN = "human"


def prepare(bot: Bot, bounds: Confinement = FREE) -> Program:
    """Builds the bot if need be. It runs where it lies if it can, and otherwise from a snapshot, as on a ladder."""
    # Without its settings, so that one build serves all values of its parameters.
    program = _built(replace(bot, settings=()), bounds)
    return replace(program, parameters=bot.parameters)


def _built(bot: Bot, bounds: Confinement) -> Program:
    if not bot.manifest.run:
        return Program(bot.name, (), None, bounds)
    require_sandbox(bounds)
    if bounds.sandbox or bot.archive or _fails_in_place(bot):
        folder = cached_snapshot(lambda draft: copy_sources(bot, draft, not bounds.sandbox), bot.label, bounds)
        return Program(bot.name, read_run(folder), str(folder), bounds)
    if bot.folder is None:
        return Program(bot.name, bot.manifest.run, None, bounds)
    if bot.manifest.build or bot.manifest.requirements:
        build_in_place(bot.folder, bot.manifest)
    return Program(bot.name, with_interpreter(bot.manifest.run, bot.folder), str(bot.folder), bounds)


def _fails_in_place(bot: Bot) -> bool:
    """Whether the bot needs mending. The author's own files are never changed, so it must then run from a copy."""
    if bot.folder:
        return CommandUses(bot.folder, bot.manifest).fails_in_place()
    last = bot.manifest.run[-1]
    folder = Path(last).parent if os.path.isabs(last) and os.path.isfile(last) else Path.cwd()
    return CommandUses(folder, bot.manifest).fails_in_place()


def bundled_names() -> list[str]:
    return sorted(manifest.parent.name for manifest in EXAMPLES.glob(f"*/{FILE_NAME}"))


def bundled_for(game: str) -> dict[str, Bot]:
    """The bundled bots that play that game, by name."""
    bundled = {name: _in_folder(EXAMPLES / name) for name in bundled_names()}
    return {name: bot for name, bot in bundled.items() if game in (bot.manifest.games or [game])}


def find_bot(text: str, game: str | None = None, start: Path = Path()) -> Bot:
    """Finds what a BOT argument names. Raises `WrongCall` if there is no such bot, or it does not play `game`.

    A path that is followed by a revision or by parameters is tried from `start` first.
    """
    bot = _find(text, start)
    if game and bot.manifest.games and game not in bot.manifest.games:
        plays = ", ".join(bot.manifest.games)
        raise WrongCall(f"{text} plays {plays}, not {game}. Choose another bot, or edit games in its {FILE_NAME}.")
    return bot


def prepare_bots(texts: Sequence[str], game: str, bounds: Confinement = FREE, *, humans: bool = False) -> list[Program]:
    """Finds and builds the bots of one table. With `humans`, a seat may be a person's.

    Different bots get different names, so that their results are never taken for one bot's.
    """
    human = Bot(HUMAN, Manifest(()))
    found: dict[str, Bot] = {}
    for text in texts:
        found[text] = human if humans and text.lower() == HUMAN else find_bot(text, game)
    # By name, each different bot with the text that first named it.
    namesakes: defaultdict[str, dict[Bot, str]] = defaultdict(dict)
    for text, bot in found.items():
        namesakes[bot.name].setdefault(bot, text)
    programs: dict[Bot, Program] = {}
    for shared, group in namesakes.items():
        names = [shared] if len(group) == 1 else told_apart(list(group), list(group.values()))
        for bot, name in zip(group, names, strict=True):
            names_in_use = {*namesakes, *(each.name for each in programs.values())}
            if name != shared and name in names_in_use:
                name = bot.origin or name
            programs[bot] = prepare(replace(bot, name=name), bounds)
    return [programs[found[text]] for text in texts]


def origins_of(texts: Sequence[str], programs: Sequence[Program]) -> dict[str, str]:
    """Where each of the prepared bots lies, by its name. Bundled bots and people lie nowhere."""
    found = {program.name: _find(text) for text, program in zip(texts, programs, strict=True) if not program.is_human}
    return {name: bot.origin for name, bot in found.items() if bot.origin}


def _find(text: str, start: Path = Path()) -> Bot:
    """Tries a bundled name, a folder, a file, a command line, and a bot with a revision or parameters."""
    path = Path(os.path.expanduser(text))
    if text in bundled_names():
        return _in_folder(EXAMPLES / text)
    if text and os.path.isdir(path):
        return _in_folder(path)
    # On Windows, `./bot` means `bot.exe`.
    path = next((Path(name) for name in compiled_names(str(path)) if os.path.isfile(name)), path)
    if os.path.isfile(path):
        return _at_path(path)
    if text.lower() in bundled_names():
        return _in_folder(EXAMPLES / text.lower())
    if text.lower() == HUMAN:
        raise WrongCall("A human can sit only in `arena play` and `arena match`. Name a bot here, such as greedy.")
    variant = split_variant(text, {name: EXAMPLES / name for name in bundled_names()}, start)
    if variant is None:
        return _from_command_line(text)
    # A folder may have the name of a program, as in "python bot.py". That is a command, unless it sets parameters.
    sets_parameters = all("=" in word for word in variant.settings) and declares_parameters(variant.path)
    if not sets_parameters or variant.revision is not None:
        with suppress(WrongCall):
            return _from_command_line(text)
    return _from_variant(variant)


def _from_variant(variant: Variant) -> Bot:
    bot = _at_path(variant.path) if variant.revision is None else _at_revision(variant.path, variant.revision)
    if not variant.settings:
        return bot
    if not bot.manifest.parameters:
        cure = f"A bot declares them in its {FILE_NAME}, below a line [parameters], as in: {EXAMPLE}"
        raise WrongCall(f"{bot.name} has no parameters to set. {cure}")
    try:
        settings = parse_settings(variant.settings, bot.manifest.parameters)
    except FieldError as error:
        raise WrongCall(f"{bot.name}: {error}") from None
    words = " ".join(map(str, settings))
    origin = bot.origin and f"{bot.origin} {words}"
    return replace(bot, name=as_name(f"{bot.name} {words}"), origin=origin, settings=settings)


def _at_revision(path: Path, revision: str) -> Bot:
    """The bot as git has it at that revision. It is named after the commit, since a word like HEAD moves on."""
    if path.name.lower() == FILE_NAME:
        path = path.parent
    earlier = at_revision(path, revision)
    try:
        bot = _at_path(earlier.path)
    except WrongCall as error:
        raise WrongCall(str(error).replace(str(earlier.path), f"{path}@{revision}")) from None
    is_named_by_folder = path.is_dir() and not bot.manifest.name
    name = path.resolve().name if is_named_by_folder else bot.name
    return replace(bot, name=as_name(f"{name}@{earlier.commit}"), origin=f"{origin_of(path)}@{earlier.commit}")


def _at_path(path: Path) -> Bot:
    if path.is_dir():
        return _in_folder(path)
    if path.name.lower() == FILE_NAME:
        return _in_folder(path.parent)
    return _in_archive(path) if path.name.lower().endswith(SUFFIXES) else _in_file(path)


def _in_folder(named: Path) -> Bot:
    inner = unwrapped(named)
    manifest = read_manifest(inner)
    folder = inner.resolve()
    origin = None if folder.parent == EXAMPLES.resolve() else origin_of(folder)
    return Bot(manifest.name or as_name(named.resolve().name), manifest, folder, origin=origin)


def _in_archive(path: Path) -> Bot:
    folder = unpacked(path, without_file_type(path.name))
    try:
        bot = _in_folder(folder)
    except WrongCall as error:
        raise WrongCall(str(error).replace(str(folder), str(path))) from None
    return replace(bot, archive=path.resolve(), origin=origin_of(path))


def _in_file(path: Path) -> Bot:
    """A bot that is one script or one program."""
    head = head_of(path)
    system = foreign_system(head)
    if system:
        raise WrongCall(f"{path} is a program for {system}. Give a folder with its source, and a build in {FILE_NAME}.")
    interpreter = interpreter_of(path)
    if interpreter is None and not is_compiled_program(head):
        raise WrongCall(
            f"{path} is neither a program nor a known kind of script. "
            f"Make it executable, or quote a command that runs it, or put it in a folder with a {FILE_NAME}."
        )
    manifest = Manifest((*(interpreter or ()), path.absolute().as_posix()))
    return Bot(as_name(without_file_type(path.name)), manifest, origin=origin_of(path))


def _from_command_line(text: str) -> Bot:
    """A bot that is a command. Its program and its script must exist, since the text may be a mistyped name."""
    try:
        words = parse_command(with_forward_slashes(text), "BOT")
    except FieldError as error:
        raise WrongCall(str(error)) from None
    identity = identify_command(words_typed(words))
    if os.path.isfile(words[0]) and ("/" in words[0] or not find_program(words[0])):
        words = (*(interpreter_of(Path(words[0])) or ()), Path(os.path.abspath(words[0])).as_posix(), *words[1:])
    if words[0] != ARENA_PYTHON and not find_program(words[0]):
        raise WrongCall(
            f"There is no bot {text!r}: it is not a bundled bot, a folder, a file or a command. "
            + did_you_mean(text, bundled_names())
        )
    script = words[1] if len(words) > 1 else ""
    is_script = Path(script).suffix in INTERPRETERS and not script.startswith("-") and "=" not in script
    if is_script and not os.path.exists(script):
        raise WrongCall(f"There is no bot {text!r}: the file {script} does not exist. Check the path.")
    return Bot(identity.name, Manifest(words), origin=identity.origin)
