"""What a bot's `run` and `build` use, as far as reading them and the scripts that they call can tell.

Nothing is run, since the bot may be a stranger's. So this is a guess, and decides only what to mend or make again.
"""

import codecs
import os
import re
import shlex
from itertools import pairwise
from pathlib import Path

from arena.programs.manifest import Manifest, shell_line
from arena.programs.scripts import (
    MAKEFILES,
    SHELLS,
    file_within,
    has_windows_marks,
    head_of,
    interpreter_of,
    is_compiled_program,
    is_shell_text,
    shebang,
)
from arena.system.commands import compiled_names, is_for_this_system
from arena.system.files import is_executable

_MOST_SCRIPTS = 20
_MOST_SCRIPT_BYTES = 64 * 1024
_MOST_WORDS = 2000
_MOST_FOLDERS = 10
# Such as "$(dirname "$0")/" or "$HERE/", which scripts put before the files beside them.
_COMPUTED_FOLDER = re.compile(r"(\$\([^()\n]{0,80}\)|\$\{[^{}\n]{0,80}\}|\$\w{1,80})/")
_BEFORE_A_PROGRAM = re.compile(r"exec|env|then|else|do|if|time|!|\w+=.*")
_VARIABLE = re.compile(r"^(\w+)[ \t]*[:?]?=[ \t]*(\S+)[ \t]*$", re.MULTILINE)
_RULE = re.compile(r"^([^\s:#=][^:#=\n]*):(?!=)[ \t]*[^\s#|;]", re.MULTILINE)


class CommandUses:
    """The words and the files that a bot's commands use. Every path is absolute and free of links."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder = Path(os.path.realpath(folder))
        self.builds = manifest.build is not None
        self.words: list[str] = []
        # Files that a shell or make reads.
        self.shell_texts: set[Path] = set()
        # Files that a shell or make starts as programs.
        self.started: set[Path] = set()
        # Files that a Makefile has a rule for, or that follow a compiler's -o.
        self.outputs: set[Path] = set()
        self._folders = [self.folder]
        commands = [command for command in (manifest.run, manifest.build) if command]
        # Files that are the first word of `run` or `build`.
        first_files = [file_within(folder, command[0]) for command in commands]
        self.entry_points = {path for path in first_files if path}
        self._read_command(manifest.run)
        # The first of the bot's files that `run` names.
        self.main_file = next(filter(None, map(self._file, self.words)), None)
        if manifest.build:
            self._read_command(manifest.build)

    def fails_in_place(self) -> bool:
        """Whether it needs a file that only a mended copy has in working order."""
        for path in self.shell_texts:
            text = _start_of(path)
            if b"\r\n" in text or text.startswith(codecs.BOM_UTF8):
                return True
        for path in self.started:
            head = head_of(path)
            if shebang(head) and has_windows_marks(head):
                return True
            if not is_executable(path) and (shebang(head) or is_for_this_system(head) or path in self.shell_texts):
                return True
        return any(interpreter_of(path) is None and is_for_this_system(head_of(path)) for path in self.entry_points)

    def _read_command(self, command: tuple[str, ...]) -> None:
        line = shell_line(command)
        if line is not None:
            self._read_shell_text(line)
        elif command:
            self._read_words(list(command))

    def _read_shell_text(self, text: str) -> None:
        """Splits shell text roughly into commands. It need not be exact, since all of this is a guess."""
        text = _COMPUTED_FOLDER.sub("./", re.sub(r"[\"']", "", text))
        for statement in re.split(r"[\n;&|()`]", text):
            words = statement.strip().lstrip("@-+").split()
            if not words or words[0].startswith("#") or len(self.words) > _MOST_WORDS:
                continue
            program = next((word for word in words if not _BEFORE_A_PROGRAM.fullmatch(word)), "")
            path = self._file(program) if "/" in program else None
            if path:
                self.started.add(path)
            self._read_words(words[:_MOST_WORDS])

    def _read_words(self, words: list[str]) -> None:
        """Notes the files that one command names, and reads on into the scripts and Makefiles among them."""
        self.words += words
        for before, word in pairwise(["", *words]):
            if before in ("cd", "-C"):
                self._also_look_in(self.folder / word)
            path = self._file(word)
            if path is None:
                continue
            head = head_of(path)
            self.words += shebang(head)
            if before == "-o":
                self.outputs.add(path)
            if is_shell_text(path, head) or (
                Path(before).name in (*SHELLS, "source") and not is_compiled_program(head)
            ):
                self._read_script(path)
        if {"make", "gmake"} & set(words):
            for folder in list(self._folders):
                for name in MAKEFILES:
                    makefile = file_within(self.folder, str(folder / name))
                    if makefile:
                        self._read_script(makefile)

    def _read_script(self, path: Path) -> None:
        if path in self.shell_texts or len(self.shell_texts) >= _MOST_SCRIPTS:
            return
        self.shell_texts.add(path)
        self._also_look_in(path.parent)
        text = _start_of(path).decode("utf-8-sig", "replace").replace("\r\n", "\n")
        if path.name in MAKEFILES or path.suffix == ".mk":
            text = _with_variables_filled_in(text)
            targets = [target for rule in _RULE.findall(text) for target in rule.split()]
            self.outputs.update(filter(None, map(self._file, targets[:_MOST_WORDS])))
        self._read_shell_text(text)

    def _also_look_in(self, folder: Path) -> None:
        if folder not in self._folders and len(self._folders) < _MOST_FOLDERS and os.path.isdir(folder):
            self._folders.append(folder)

    def _file(self, word: str) -> Path | None:
        """The bot's file that the word names, from any folder that the commands work in."""
        paths = (os.path.join(folder, name) for folder in self._folders for name in compiled_names(word))
        found = (file_within(self.folder, path) for path in paths)
        return next(filter(None, found), None)


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MOST_SCRIPT_BYTES)


def _with_variables_filled_in(makefile: str) -> str:
    """Fills in those of a Makefile's variables that hold one short word, as the name of a program does."""
    values = {name: value for name, value in _VARIABLE.findall(makefile) if len(value) < 100}
    return re.sub(r"\$[({](\w+)[)}]", lambda use: values.get(use[1], use[0]), makefile)


def words_typed(command: tuple[str, ...]) -> list[str]:
    """The words of a command as its author wrote them, without the shell that we put around it."""
    line = shell_line(command)
    if line is None:
        return list(command)
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        return list(lexer)
    except ValueError:
        return line.split()
