"""Makes a command that is written for Linux, as every `bot.toml` is, mean the same on Windows."""

import errno
import os

from arena.system.launch import Launch

_PROGRAM_ENDINGS = (".exe", ".com", ".bat", ".cmd")


def as_windows_runs_it(launch: Launch) -> Launch:
    """Raises OSError if there is no such program."""
    first, *arguments = launch.argv
    program = find_program(first, launch.folder, launch.environment.get("PATH", ""))
    if program is None:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), first)
    # The protocol is UTF-8, where a Python bot would otherwise read a code page.
    environment = {"PYTHONUTF8": "1", **launch.environment}
    return launch._replace(argv=[program, *arguments], environment=environment)


def find_program(word: str, folder: str, path: str) -> str | None:
    """Looks as Linux does: for a path from the bot's folder, and for a bare name on the PATH. `.exe` may be left off.

    Windows itself would look in the referee's own folder, and not in the bot's.
    """
    is_path = "/" in word or "\\" in word
    folders = [folder] if is_path else [each for each in path.split(";") if each]
    endings = ("",) if word.lower().endswith(_PROGRAM_ENDINGS) else _PROGRAM_ENDINGS
    for each in folders:
        for ending in endings:
            candidate = os.path.normpath(os.path.join(each, word + ending))
            if os.path.isfile(candidate):
                return candidate
    return None
