"""The one command line with which the arena's own Python programs are started."""

import sys
from pathlib import Path

from arena.system import child_main


def own_python(
    module: str, *arguments: object, bare: bool = False, descriptor: int | None = None, watches_stdin: bool = False
) -> list[str]:
    """The command that calls `main` of one of our modules, with `arguments` in `sys.argv`.

    A `bare` Python loads the standard library only, so it starts sooner and is smaller.
    """
    # -P and -I: a file in the current folder must not stand in for one of our modules.
    flags = ["-I", "-S"] if bare else ["-P"]
    connection = child_main.NO_CONNECTION if descriptor is None else str(descriptor)
    stopping = child_main.WATCH_STDIN if watches_stdin else child_main.IGNORE_STDIN
    return [sys.executable, *flags, str(Path(child_main.__file__)), connection, stopping, module, *map(str, arguments)]
