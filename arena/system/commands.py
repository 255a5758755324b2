"""What differs between the systems' commands: finding a program, telling what it was built for, and quoting."""

import io
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from arena.system.files import is_executable
from arena.system.launch import SHELL
from arena.system.which import SYSTEM
from arena.system.windows import commands as windows

# The first bytes of a compiled program, and the system that runs it.
_PROGRAM_MARKS = {b"\x7fELF": "Linux", b"MZ\x90\x00": "Windows", b"MZx\x00": "Windows", b"\xcf\xfa\xed\xfe": "macOS"}
_PLAIN_WORD_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")


def system_built_for(head: bytes) -> str | None:
    """Names the system of a compiled program, by the file's first bytes. None for any other file."""
    return _PROGRAM_MARKS.get(head[:4])


def is_for_this_system(head: bytes) -> bool:
    """Whether a file that starts so is a compiled program which this system runs."""
    return system_built_for(head) == SYSTEM


def foreign_system(head: bytes) -> str | None:
    """The system that a program was built for, if that is not this one."""
    system = system_built_for(head)
    return None if system == SYSTEM else system


def find_program(word: str, folder: Path | None = None) -> str | None:
    """The file that the first word of a command would run, from that folder or else from the current one."""
    folder = folder or Path()
    if sys.platform == "win32":
        # There is a stand-in for the shell.
        if word == SHELL[0]:
            return word
        return windows.find_program(word, str(folder), os.environ.get("PATH", ""))
    return shutil.which(folder / word if "/" in word and folder.parts else word)


def is_installed(program: Path) -> bool:
    """Whether the program is an interpreter of this machine, as opposed to a bot that was compiled."""
    if not (program.is_file() and is_executable(program)):
        return False
    if sys.platform == "win32":
        return program.parent.name in ("bin", "Scripts") or find_program(program.stem) is not None
    return program.parent.name in ("bin", "sbin")


def compiled_names(word: str) -> list[str]:
    """The names that a compiler may give its output when it is told this one."""
    return [word, f"{word}.exe"] if sys.platform == "win32" else [word]


def with_forward_slashes(typed: str) -> str:
    """A command line as the user typed it, in the grammar of `bot.toml`, where a backslash is no part of a path."""
    return typed.replace("\\", "/") if sys.platform == "win32" else typed


def quote(word: str) -> str:
    """Quotes one word of a command that the user may copy into their own shell."""
    if sys.platform == "win32":
        # Double quotes are the only kind that both cmd and PowerShell know.
        return word if _PLAIN_WORD_ON_WINDOWS.fullmatch(word) else '"' + word.replace('"', '""') + '"'
    return shlex.quote(word)


def command_line(words: Iterable[str]) -> str:
    """A command that the user may copy into their own shell."""
    return " ".join(map(quote, words))


def prepare_streams() -> None:
    """Makes stdout and stderr write the same bytes to a file or a pipe on every system, and never fail on a letter."""
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if sys.platform == "win32" and not stream.isatty():
            stream.reconfigure(encoding="utf-8", newline="\n")
        stream.reconfigure(errors="backslashreplace")
