"""Finds out whether this machine can sandbox a bot, by trying it."""

import os
import re
import shutil
import subprocess
import tempfile
from functools import cache
from typing import NamedTuple

from arena.base.errors import ArenaError
from arena.base.plain_text import plain
from arena.model.confinement import Confinement
from arena.sandbox.launches import launch_for
from arena.system.exits import KILLED
from arena.system.processes import abilities, start_command
from arena.system.which import is_portable, system_name, where_to_find_linux

_OLDEST = (0, 8)
_PATIENCE = 30
_INSTALL = "Install the package bubblewrap (sudo apt install bubblewrap)"
_UPGRADE = "Put a newer one first on the PATH, such as conda-forge's"
_APPARMOR_CURE = (
    "Give bwrap a profile (install the package apparmor-profiles, copy its bwrap-userns-restrict to /etc/apparmor.d, "
    "and load that with apparmor_parser --replace)"
)
_CONTAINER_CURE = (
    "a container may forbid that (give Docker --security-opt for each of seccomp=unconfined, apparmor=unconfined and "
    "systempaths=unconfined)"
)


class Trial(NamedTuple):
    """How a command of ours ended."""

    status: int
    output: str


def try_inside(argv: list[str], bounds: Confinement) -> Trial:
    """Runs one of our own commands within those bounds, in an empty folder."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        command = start_command(launch_for(argv, folder, bounds), output)
        try:
            status = command.wait(_PATIENCE)
        finally:
            command.close()
        output.seek(0)
        return Trial(KILLED if status is None else status, output.read(4000).decode("utf-8", "replace").strip())


def bubblewrap_version() -> tuple[int, ...]:
    said = subprocess.run(["bwrap", "--version"], capture_output=True, text=True, check=False).stdout
    return tuple(map(int, re.findall(r"\d+", said)))


def why_no_sandbox() -> str | None:
    """Says why the sandbox cannot work, with the cure. None if it works."""
    if is_portable():
        return f"it needs Linux, and this is {system_name()}. For strangers' bots, use {where_to_find_linux()}"
    return _why_no_bubblewrap()


@cache
def _why_no_bubblewrap() -> str | None:
    """Tries bubblewrap, once for each process."""
    if not shutil.which("bwrap"):
        return f"bubblewrap is not installed. {_INSTALL}"
    trial = try_inside(["true"], Confinement(sandbox=True))
    if not trial.status:
        return None
    version = bubblewrap_version()
    if version and version < _OLDEST:
        return f"this bubblewrap is older than 0.8. {_UPGRADE}"
    failure = f'bubblewrap failed with "{plain(trial.output, 200)}"'
    if abilities().restricts_namespaces:
        return f"{failure}, and AppArmor restricts user namespaces here. {_APPARMOR_CURE}"
    return f"{failure}. Let it make user namespaces: {_CONTAINER_CURE}"


def require_sandbox(bounds: Confinement, way_out: str = "--sandbox off") -> None:
    """Raises unless this machine can enforce the bounds. `way_out` is how this user would turn the sandbox off."""
    if bounds.memory and not abilities().measures_memory:
        raise ArenaError("This kernel does not report memory in /proc, so no limit can hold. Choose --memory 0.")
    if not bounds.sandbox:
        return
    reason = why_no_sandbox()
    if reason:
        raise ArenaError(
            f"The sandbox cannot work here: {reason}. "
            f"For bots that you trust, you may choose {way_out}: they then run with your rights."
        )
    for folder in bounds.readable:
        if not os.path.exists(folder):
            raise ArenaError(f"{folder} is listed as readable for bots, and does not exist. Correct or remove it.")
