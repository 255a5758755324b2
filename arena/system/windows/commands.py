"""Makes a command that is written for Linux, as every `bot.toml` is, mean the same on Windows."""

import errno
import os
import re
import sys
from itertools import pairwise

from arena.system.launch import SHELL, Launch
from arena.system.own_python import own_python

PROGRAM_ENDINGS = (".exe", ".com", ".bat", ".cmd")
# What to look for when Windows has no program of the name that Linux uses.
_OTHER_NAMES = {"c++": ("g++", "clang++"), "cc": ("gcc", "clang"), "make": ("mingw32-make",)}
_SHELLS = ("sh", "bash")
_IN_A_UNIX_FOLDER = re.compile(r"(/usr(/local)?)?/bin/(?P<name>[^/]+)")
_CLASS_PATH_OPTIONS = ("-cp", "-classpath", "--class-path")
# A colon between two entries, and not the one after a drive's letter.
_BETWEEN_CLASS_PATHS = re.compile(r"(?<!^[A-Za-z])(?<![:;][A-Za-z]):|:(?![/\\])")


def as_windows_runs_it(launch: Launch) -> Launch:
    """Raises OSError if there is no such program."""
    # The protocol is UTF-8, where a Python bot would otherwise read a code page.
    environment = {"PYTHONUTF8": "1", **launch.environment}
    if tuple(launch.argv[:2]) == SHELL:
        argv = own_python("arena.system.windows.shell", *launch.argv[2:], bare=True)
    else:
        argv = windows_command(launch.argv, launch.folder, environment.get("PATH", ""))
    return launch._replace(argv=argv, environment=environment)


def windows_command(argv: list[str], folder: str, path: str) -> list[str]:
    """The command with the full path of its program. Raises OSError if there is no such program."""
    first, *arguments = argv
    if first == "/usr/bin/env" and arguments:
        # This is a script's #! line.
        first, *arguments = arguments
    program = find_program(first, folder, path)
    if program is None:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), first)
    return [program, *_with_windows_class_paths(arguments)]


def find_program(word: str, folder: str, path: str) -> str | None:
    """Looks as Linux does: for a path from the bot's folder, and for a bare name on the PATH. `.exe` may be left off.

    Windows itself would look in the referee's own folder, and not in the bot's.
    """
    in_unix_folder = _IN_A_UNIX_FOLDER.fullmatch(word)
    if in_unix_folder:
        word = in_unix_folder["name"]
    if "/" in word or "\\" in word:
        return _first_program(word, [folder])
    # WindowsApps has a `python` that only opens the Store, and System32 a `bash` that enters WSL.
    folders = [each for each in path.split(";") if each and not _has_false_programs(each, word)]
    if word in _SHELLS:
        folders += _folders_of_gits_shell(folders)
    for name in (word, *_OTHER_NAMES.get(word, ())):
        found = _first_program(name, folders)
        if found:
            return found
    return sys.executable if re.fullmatch(r"python(3[\d.]*)?", word) else None


def _has_false_programs(folder: str, word: str) -> bool:
    name = re.split(r"[/\\]", folder.rstrip("/\\"))[-1].lower()
    if word in _SHELLS:
        return name in ("system32", "windowsapps")
    return word.startswith("python") and name == "windowsapps"


def _folders_of_gits_shell(folders: list[str]) -> list[str]:
    """Git for Windows has a shell, but puts only `git` itself on the PATH."""
    git = _first_program("git", folders)
    return [os.path.join(os.path.dirname(os.path.dirname(git)), "bin")] if git else []


def _first_program(name: str, folders: list[str]) -> str | None:
    endings = ("",) if name.lower().endswith(PROGRAM_ENDINGS) else PROGRAM_ENDINGS
    for folder in folders:
        for ending in endings:
            candidate = os.path.abspath(os.path.join(folder, name + ending))
            if os.path.isfile(candidate):
                return candidate
    return None


def _with_windows_class_paths(arguments: list[str]) -> list[str]:
    """Java separates the entries of a class path with a colon on Linux, and with a semicolon here."""
    return [
        _BETWEEN_CLASS_PATHS.sub(";", word) if before in _CLASS_PATH_OPTIONS else word
        for before, word in pairwise(["", *arguments])
    ]
