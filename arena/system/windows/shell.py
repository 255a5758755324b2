"""The program that stands in for `/bin/sh` on Windows. It uses the standard library only, so that it starts at once.

It runs the kinds of line that a `bot.toml` mostly has: commands joined by `&&`, `cd`, `exec`, `NAME=value` before a
command, and patterns such as `*.java`. Any other line goes to a real shell, if Git for Windows has brought one.
"""

import glob
import os
import re
import shlex
import subprocess
import sys
from typing import NamedTuple

from arena.system.windows.commands import find_program, windows_command

# The status with which a shell says that it could not find a program.
_NOT_FOUND = 127
_WORD = re.compile(r"""&&|(?:\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^\s&'"\\])+|\S""")
_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""")
_BEYOND_US = re.compile(r"[|&;<>$`()#]|^~")
_ASSIGNMENT = re.compile(r"\w+=")
_BUILT_IN = ("export", "ulimit", ".", "source", "set", "if", "for", "while", "case")


class Word(NamedTuple):
    """One word of a command, without its quotes."""

    text: str
    is_pattern: bool


def parse(line: str, first_argument: str) -> list[list[Word]] | None:
    """Splits a line into its commands. Returns None if it needs a real shell. `"$1"` stands for `first_argument`."""
    if "\n" in line.strip():
        return None
    commands: list[list[Word]] = [[]]
    for typed in _WORD.findall(line):
        unquoted = _QUOTED.sub("", typed)
        expands_in_quotes = '"' in typed and re.search(r"[$`]", typed)
        if typed == "&&":
            commands.append([])
        elif typed == '"$1"':
            commands[-1].append(Word(first_argument, is_pattern=False))
        elif expands_in_quotes or _BEYOND_US.search(unquoted) or typed in ("'", '"', "\\"):
            return None
        else:
            commands[-1].append(Word(shlex.split(typed)[0], is_pattern=bool(re.search(r"[*?\[]", unquoted))))
    is_simple = all(command and command[0].text not in _BUILT_IN for command in commands)
    return commands if is_simple else None


def _expanded(command: list[Word]) -> list[str]:
    """A pattern becomes the files that it matches, in order. One that matches none stays as it is."""
    words = []
    for word in command:
        matches = sorted(glob.glob(word.text)) if word.is_pattern else []
        words += [match.replace("\\", "/") for match in matches] or [word.text]
    return words


def _run(words: list[str]) -> int:
    """Runs one command, and returns its exit status."""
    if words[0] == "cd" and len(words) == 2:
        os.chdir(words[1])
        return 0
    environment = dict(os.environ)
    while words and (words[0] == "exec" or _ASSIGNMENT.match(words[0])):
        name, is_assignment, value = words.pop(0).partition("=")
        if is_assignment:
            environment[name] = value
    if not words:
        return 0
    return subprocess.call(windows_command(words, os.getcwd(), environment.get("PATH", "")), env=environment)


def _run_line(line: str, arguments: list[str]) -> int:
    commands = parse(line, first_argument=arguments[1] if len(arguments) > 1 else "")
    if commands is None:
        shell = find_program("sh", os.getcwd(), os.environ.get("PATH", ""))
        if shell is None:
            print(
                "This command needs a shell. Install Git for Windows, which has one, or simplify it.", file=sys.stderr
            )
            return _NOT_FOUND
        return subprocess.call([shell, "-c", line, *arguments])
    for command in commands:
        status = _run(_expanded(command))
        if status:
            return status
    return 0


def main() -> None:
    """Takes the arguments that follow `sh -c`."""
    try:
        status = _run_line(sys.argv[1], sys.argv[2:])
    except OSError as error:
        print(f"{error.filename}: {error.strerror}", file=sys.stderr)
        status = _NOT_FOUND
    # Windows' own codes, such as that of a crash, do not fit the signed number that `exit` takes.
    sys.exit(status - (1 << 32) if status >= 1 << 31 else status)
