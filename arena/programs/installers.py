"""Finds a tool that can install wheels for the arena's Python. An arena that uv installed has no pip of its own."""

import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from arena.base.errors import MachineFailure

_PIP_INSTALL = ["install", "--quiet", "--disable-pip-version-check", "--no-input"]


def install_command() -> list[str]:
    """The start of a command that takes pip's `--only-binary` and `--target`, and then the requirements."""
    if find_spec("pip"):
        return [sys.executable, "-I", "-m", "pip", *_PIP_INSTALL]
    uv = shutil.which("uv")
    if uv:
        # Copies, since the files of one bot must not be hard links to those of another.
        return [uv, "pip", "install", "--quiet", "--link-mode", "copy", "--python", sys.executable]
    wheel = _pip_that_came_with_python()
    if wheel:
        return [sys.executable, "-I", str(wheel / "pip"), *_PIP_INSTALL]
    raise MachineFailure("A bot has requirements, and the arena's Python has no pip. Put uv on the PATH, or add pip.")


def _pip_that_came_with_python() -> Path | None:
    """pip can run from the wheel that Python keeps for making virtualenvs."""
    folders = [Path("/usr/share/python-wheels")]
    ensurepip = find_spec("ensurepip")
    if ensurepip and ensurepip.origin:
        folders.insert(0, Path(ensurepip.origin).with_name("_bundled"))
    return next((wheel for folder in folders for wheel in folder.glob("pip-*.whl")), None)
