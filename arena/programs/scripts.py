"""How one file is started, whatever Windows or an archiver has done to it."""

import codecs
import os
import re
from pathlib import Path

from arena.model.program import ARENA_PYTHON
from arena.system.commands import find_program, system_built_for
from arena.system.files import is_executable

INTERPRETERS = {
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
SHELLS = ("sh", "bash", "dash", "zsh", "ksh")
MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
# The kernel reads no more of a #! line than this.
_HEAD_BYTES = 256


def head_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)


def file_within(folder: Path, word: str) -> Path | None:
    """The plain file that a word names in the folder. A link out of it could lead to the organizer's files."""
    if "\0" in word or not os.path.isfile(folder / word):
        return None
    real = Path(os.path.realpath(folder / word))
    return real if real.is_relative_to(os.path.realpath(folder)) else None


def shebang(head: bytes) -> list[str]:
    """The words of the #! line, if there is one."""
    line = head.removeprefix(codecs.BOM_UTF8).partition(b"\n")[0]
    if not line.startswith(b"#!") or b"\0" in line:
        return []
    return os.fsdecode(line[2:]).split()


def shebang_program(head: bytes) -> str:
    """The interpreter that the #! line names, looking past `env`. Empty if there is none."""
    words = shebang(head)
    if words and Path(words[0]).name == "env":
        words = [word for word in words[1:] if not word.startswith("-") and "=" not in word]
    return words[0] if words else ""


def has_windows_marks(head: bytes) -> bool:
    """Whether the first line has a BOM or a CR. Linux would miss the #!, or take the CR for part of a name."""
    return head.startswith(codecs.BOM_UTF8) or head.partition(b"\n")[0].endswith(b"\r")


def is_compiled_program(head: bytes) -> bool:
    return system_built_for(head) is not None


def is_shell_text(path: Path, head: bytes) -> bool:
    """Whether a shell or make reads the file. They take a CR at the end of a line for part of the last word."""
    if shebang(head):
        return Path(shebang_program(head)).name in (*SHELLS, "make")
    return path.suffix.lower() in (".sh", ".bash", ".mk") or path.name in MAKEFILES


def is_plain_python(path: Path, head: bytes) -> bool:
    """Whether the arena's own Python, which has the kit, can stand in for the one that the script asks for."""
    asked = Path(shebang_program(head)).name
    return path.suffix.lower() == ".py" and (not asked or bool(re.fullmatch(r"python(3[\d.]*)?(\.exe)?", asked)))


def interpreter_of(path: Path) -> list[str] | None:
    """The words to put before the file to run it: none if it runs by itself. None if nothing is known to run it."""
    head = head_of(path)
    by_suffix = INTERPRETERS.get(path.suffix.lower())
    if is_executable(path):
        if shebang(head) and not has_windows_marks(head):
            return []
        if not shebang(head) and not by_suffix:
            return []
    if is_plain_python(path, head):
        return [ARENA_PYTHON]
    if shebang(head):
        return shebang(head)
    return by_suffix.split() if by_suffix else None


def with_interpreter(command: tuple[str, ...], folder: Path) -> tuple[str, ...]:
    """Puts an interpreter before a command that begins with a script of the folder, if the script needs one."""
    first = command[0]
    path = file_within(folder, first)
    if path is None or ("/" not in first and find_program(first)):
        return command
    script = first if "/" in first else f"./{first}"
    return (*(interpreter_of(path) or ()), script, *command[1:])
