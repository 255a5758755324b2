"""`bot.toml`: how to build and run the bot in a folder."""

import re
import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from arena.base.errors import WrongCall
from arena.base.files import read_toml
from arena.model.program import ARENA_PYTHON
from arena.programs.contents import is_litter, is_virtualenv
from arena.programs.parameters import Parameter, Setting, defaults_of, read_parameters
from arena.programs.requirements import read_requirements
from arena.programs.scripts import with_interpreter
from arena.system.launch import SHELL
from engine.fields import FieldError, check_version, known_keys, quoted, value_under
from engine.game import Json

FILE_NAME = "bot.toml"
VERSION = 1
MAX_NAME_CHARS = 40
MAX_COMMAND_CHARS = 8192
_KEYS = ("version", "name", "run", "build", "games", "requirements", "parameters")
_SHELL_SYNTAX = re.compile(r"^\s*(\w+=|(cd|exec|export|ulimit|\.) )|[|&;<>$`*\n]|(^|\s)~")


@dataclass(frozen=True)
class Manifest:
    """What a `bot.toml` says. Each command is a list of words."""

    run: tuple[str, ...]
    name: str | None = None
    build: tuple[str, ...] | None = None
    # None is any game.
    games: tuple[str, ...] | None = None
    requirements: tuple[str, ...] = ()
    parameters: tuple[Parameter, ...] = ()


@dataclass(frozen=True)
class Bot:
    """A bot that was found, and may still need building."""

    name: str
    manifest: Manifest
    # None for a script or a command line: those run in the current folder.
    folder: Path | None = None
    # The archive that it came in. Its folder is then our own unpacking, in which nothing is built or run.
    archive: Path | None = None
    # Where it lies, with its arguments. This tells apart bots of one name. None for a bundled bot.
    origin: str | None = None
    # The values that its BOT argument gives, in place of the defaults.
    settings: tuple[Setting, ...] = ()

    @property
    def parameters(self) -> dict[str, float]:
        """The value of every parameter."""
        return defaults_of(self.manifest.parameters) | {setting.name: setting.value for setting in self.settings}

    @property
    def label(self) -> str:
        """What messages call it."""
        return str(self.archive or self.folder or self.name)


def find_manifest(folder: Path) -> Path | None:
    """Finds `bot.toml` in any letter case."""
    if (folder / FILE_NAME).is_file():
        return folder / FILE_NAME
    return next((path for path in sorted(folder.iterdir()) if path.name.lower() == FILE_NAME and path.is_file()), None)


def unwrapped(folder: Path) -> Path:
    """The bot's own folder. Archivers put it inside another, alone but for litter."""
    inner = folder
    while not find_manifest(inner):
        entries = [path for path in inner.iterdir() if not is_litter(path.name) and not is_virtualenv(path)]
        if len(entries) != 1 or entries[0].is_symlink() or not entries[0].is_dir():
            return folder
        inner = entries[0]
    return inner


def _cure_for_no_manifest(folder: Path) -> str:
    for pattern in (f"{FILE_NAME}.*", f"*/{FILE_NAME}.*"):
        for misnamed in folder.glob(pattern):
            return f"Rename {misnamed.relative_to(folder)} to {FILE_NAME}."
    for deeper in sorted(folder.glob(f"*/{FILE_NAME}")):
        return f"There is one in {deeper.parent.name}: give that folder alone."
    return 'Add one with a line like: run = "python3 bot.py"'


def read_manifest(folder: Path) -> Manifest:
    """Reads and checks the whole file."""
    path = find_manifest(folder)
    if not path:
        raise WrongCall(f"{folder} has no {FILE_NAME}. {_cure_for_no_manifest(folder)}")
    with read_toml(path) as document:
        check_version(document, VERSION)
        fields = _fields_of(document)
        if "run" not in fields:
            raise FieldError("run", 'missing. Add a line like: run = "python3 bot.py"')
        return Manifest(
            run=parse_command(fields["run"], "run"),
            name=check_name(fields["name"], "name") if "name" in fields else None,
            build=_build_command(fields),
            games=_games(fields["games"]) if "games" in fields else None,
            requirements=read_requirements(fields.get("requirements", []), folder),
            parameters=read_parameters(fields.get("parameters", {})),
        )


def read_commands(folder: Path) -> Manifest:
    """Reads only `run`, `build` and `parameters`. A build may have changed a file that the other keys name."""
    with read_toml(find_manifest(folder) or folder / FILE_NAME) as document:
        fields = _fields_of(document)
        build = _build_command(fields)
        parameters = read_parameters(fields.get("parameters", {}))
        return Manifest(parse_command(fields.get("run"), "run"), build=build, parameters=parameters)


def _fields_of(document: Json) -> Json:
    """The file's keys. To TOML, a line that was added at the end belongs to `[parameters]`, so it is taken back out."""
    fields = known_keys(document, _KEYS)
    table = fields.get("parameters")
    if not isinstance(table, dict):
        return fields
    # A parameter is always a table, so one that is called `name` or `run` is not mistaken for such a line.
    added = {key: value for key, value in table.items() if key.lower() in _KEYS and not isinstance(value, dict)}
    fields["parameters"] = {name: entry for name, entry in table.items() if name not in added}
    for key, value in added.items():
        if key.lower() in fields:
            raise FieldError("", f"{key.lower()!r} is given twice. Remove one.")
        fields[key.lower()] = value
    return fields


def declares_parameters(folder: Path) -> bool:
    """Whether the folder has a `bot.toml` with a table of parameters, be that table sound or not."""
    with suppress(WrongCall, OSError), read_toml(find_manifest(folder) or folder / FILE_NAME) as document:
        return value_under(document, "parameters") is not None
    return False


def _build_command(fields: Json) -> tuple[str, ...] | None:
    typed = fields.get("build", "")
    return None if typed == "" else parse_command(typed, "build")


def read_run(snapshot: Path) -> tuple[str, ...]:
    """The command that starts a bot that is built."""
    return with_interpreter(read_commands(snapshot).run, snapshot)


def shell_line(command: tuple[str, ...]) -> str | None:
    """What was typed, if `parse_command` gave it to a shell."""
    return command[2] if command[:2] == SHELL and len(command) > 2 else None


def parse_command(command: object, place: str) -> tuple[str, ...]:
    """Splits a command into words. A line that needs a shell gets one; any other runs directly, for clearer faults."""
    if len(str(command)) > MAX_COMMAND_CHARS:
        raise FieldError(place, f"longer than {MAX_COMMAND_CHARS} characters. Move it into a script.")
    words = command
    if isinstance(command, str):
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise FieldError(place, f"{str(error).lower()} in {quoted(command)}. Check its quotes.") from None
        if words and _SHELL_SYNTAX.search(_unquoted(command.strip())):
            words = [*SHELL, command.replace(ARENA_PYTHON, '"$1"'), "sh", ARENA_PYTHON]
    if not isinstance(words, list) or not words or not all(isinstance(word, str) for word in words):
        raise FieldError(place, f'expected a command, like "python3 bot.py", not {quoted(command)}.')
    if not words[0] or any("\0" in word for word in words):
        raise FieldError(place, "has an empty first word or a zero byte. Remove it.")
    return tuple(words)


def _unquoted(command: str) -> str:
    """What a shell would interpret: everything outside quotes, and `$` inside double quotes."""
    return re.sub(
        r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""",
        lambda found: "$" if found[0][0] == '"' and "$" in found[0] else "_",
        command,
    )


def check_name(name: object, place: str) -> str:
    if not isinstance(name, str) or not 0 < len(name.strip()) <= MAX_NAME_CHARS or not name.isprintable():
        raise FieldError(place, f"{quoted(name)} will not do. Give 1 to {MAX_NAME_CHARS} printable characters.")
    return name.strip()


def _games(games: object) -> tuple[str, ...]:
    names = games.replace(",", " ").split() if isinstance(games, str) else games
    if not isinstance(names, list) or not names or not all(isinstance(name, str) for name in names):
        raise FieldError("games", "expected a list of games' names. Leave it out to play any game.")
    return tuple(name.strip().lower() for name in names)
