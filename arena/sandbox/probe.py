"""Whether this machine can sandbox. It is tried, not inferred."""

import os
import re
import shutil
import subprocess
import tempfile
from functools import cache

from arena.base.errors import ArenaError
from arena.base.plain_text import plain
from arena.base.procfs import read_proc
from arena.model.confinement import Confinement
from arena.sandbox.monitor import kilobytes_held
from arena.sandbox.orders import order_for
from arena.sandbox.starting import Started

_OLDEST = (0, 8)
_INSTALL = "Install the package bubblewrap (sudo apt install bubblewrap)"


def try_inside(argv: list[str], bounds: Confinement) -> tuple[int, str]:
    """The exit status and output of one of our own commands."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        started = Started(order_for(argv, folder, bounds), subprocess.DEVNULL, output.fileno(), output.fileno())
        try:
            status = started.process.wait(30)
        except subprocess.TimeoutExpired:
            started.process.kill()
            status = started.process.wait()
        started.ran()
        output.seek(0)
        return status, output.read(4000).decode("utf-8", "replace").strip()


def bubblewrap_version() -> tuple[int, ...]:
    said = subprocess.run(["bwrap", "--version"], capture_output=True, text=True, check=False).stdout
    return tuple(map(int, re.findall(r"\d+", said)))


@cache
def why_no_sandbox() -> str | None:
    """The reason, with its cure."""
    if not shutil.which("bwrap"):
        return f"bubblewrap is not installed. {_INSTALL}"
    status, said = try_inside(["true"], Confinement(sandbox=True))
    if not status:
        return None
    if () < bubblewrap_version() < _OLDEST:
        return "this bubblewrap is older than 0.8. Put a newer one on the PATH, as docs/sandbox.md shows"
    if read_proc("sys/kernel/apparmor_restrict_unprivileged_userns").strip() == b"1" and os.getuid():
        return (
            f'bubblewrap failed with "{plain(said, 200)}", and AppArmor restricts user namespaces here. '
            "Give bwrap a profile, as docs/sandbox.md shows"
        )
    return (
        f'bubblewrap failed with "{plain(said, 200)}". Let it make user namespaces: a container, or AppArmor on '
        "Ubuntu, may forbid that (docs/sandbox.md)"
    )


def require_sandbox(bounds: Confinement, way_out: str = "--sandbox off") -> None:
    """Raises unless this machine can enforce the bounds."""
    if bounds.memory and kilobytes_held(os.getpid()) is None:
        raise ArenaError("This kernel does not report memory in /proc, so no limit can hold. Choose --memory 0.")
    if bounds.sandbox and (reason := why_no_sandbox()):
        raise ArenaError(f"The sandbox cannot work here: {reason}, or choose {way_out} to run bots with your rights.")
    for folder in bounds.readable if bounds.sandbox else ():
        if not os.path.exists(folder):
            raise ArenaError(f"{folder} is listed as readable for bots, and does not exist. Correct or remove it.")
