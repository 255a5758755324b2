"""Which system this is."""

import os
import sys

from arena.base.errors import ArenaError

SYSTEM = {"linux": "Linux", "darwin": "macOS", "win32": "Windows"}.get(sys.platform, sys.platform)
# With this set to 1, Linux runs bots as macOS does. That is how the portable side is tested.
PORTABLE_VARIABLE = "ARENA_PORTABLE"


def is_portable() -> bool:
    """Whether bots are run by the portable side, which has wall clocks and no sandbox."""
    return sys.platform != "linux" or os.environ.get(PORTABLE_VARIABLE) == "1"


def system_name() -> str:
    """What to call this system in a sentence on what it cannot do."""
    return f"Linux with {PORTABLE_VARIABLE}=1" if SYSTEM == "Linux" and is_portable() else SYSTEM


def where_to_find_linux() -> str:
    """The nearest Linux for this user, to follow the word "use"."""
    return "WSL or a Linux machine" if sys.platform == "win32" else "a Linux machine, which may be a virtual one"


def require_linux(command: str, instead: str) -> None:
    """Raises unless this is Linux. `instead` is a sentence on what can be done here."""
    if is_portable():
        raise ArenaError(
            f"`{command}` needs Linux, and this is {system_name()}: use {where_to_find_linux()}. {instead}"
        )
