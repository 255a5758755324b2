"""Where the rig's parts are, and how a Windows program is run in it."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[3]
RIG = ROOT / ".venv-wine"
PREFIX = RIG / "prefix"
BASE_PYTHON = RIG / "python"
# The arena is in a virtual environment, as uv and pipx install it. There, python.exe only starts the real Python.
VENV = RIG / "venv"
SCRIPTS = VENV / "Scripts"
COMPILER = RIG / "compiler"

# These would make every Python compile the arena anew, hide a missing flush, or hide that Windows has code pages.
_UNWANTED_VARIABLES = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "PYTHONUTF8", "PYTHONIOENCODING", "PYTHONPATH")


def windows_path(path):
    """Wine shows the whole of Linux's file system as the drive Z."""
    return "Z:" + str(path).replace("/", "\\")


def is_part_of_wine(command_line):
    """Wine starts a desktop and consoles as it needs them. They belong to no test, and end with the server."""
    return command_line.lower().startswith(("c:\\windows\\system32\\explorer", "c:\\windows\\system32\\conhost"))


def inherited_variables():
    return {name: value for name, value in os.environ.items() if name not in _UNWANTED_VARIABLES}


def environment():
    return {
        **inherited_variables(),
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        # No offers to install .NET or a browser, and no menu entries. numpy needs the C runtime that came with Python.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
        "WINEPATH": f"{windows_path(SCRIPTS)};{windows_path(COMPILER)}",
        # Wine reads the names of files in Linux's locale. Its programs still get the code page 1252.
        "LC_ALL": "C.UTF-8",
        "DISPLAY": "",
    }


def run(*words):
    """Runs a Windows program to its end, and exits if it fails. It gets pipes, since Wine cannot pass on every file."""
    done = subprocess.run(["wine", *map(str, words)], env=environment(), input=b"", capture_output=True)
    if done.returncode:
        raise SystemExit(f"{words[0]} failed under Wine:\n{(done.stdout + done.stderr).decode(errors='replace')}")


@contextmanager
def warm_server():
    """Keeps Wine's server and services up for the block, and then ends every process of the rig's own prefix."""
    PREFIX.mkdir(parents=True, exist_ok=True)
    # The services inherit the streams of the first program, and would keep a pipe from ever ending.
    quietly = {"env": environment(), "stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    started = subprocess.run(["wineserver", "--persistent"], stderr=subprocess.DEVNULL, **quietly)
    if started.returncode:
        raise SystemExit(f"The rig is in use. If no test is running, stop it: WINEPREFIX={PREFIX} wineserver --kill")
    try:
        subprocess.run(["wine", "winecfg", "-v", "win10"], stderr=subprocess.DEVNULL, check=True, **quietly)
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], **quietly)
        subprocess.run(["wineserver", "--wait"], **quietly)
