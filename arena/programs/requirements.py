"""A Python bot's libraries. They are fetched outside the sandbox, so only wheels are taken: nothing of them runs."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from arena.base.errors import ArenaError, MachineFailure
from arena.base.files import open_text
from arena.base.plain_text import plain_lines
from arena.programs.installers import install_command
from arena.sandbox.launches import REQUIREMENTS
from engine.fields import FieldError, quoted

MOST = 50
_VERSION = r"\s*(==|>=|<=|~=|!=|<|>)\s*[\w.*+!]+\s*"
# As in: ; sys_platform == "win32"
_CONDITION = r"""( *;[\w .'"<>=!~()*-]+)?"""
# A name, extras and versions. Not a URL, a path or an option, which could make pip run code or read files.
_PLAIN = re.compile(rf"[A-Za-z0-9][\w.-]*(\[[\w,. -]*\])?({_VERSION}(,{_VERSION})*)?{_CONDITION}", re.ASCII)
# What pip and uv say when no wheel suits, and when the trouble is the machine's.
_NO_WHEEL = re.compile(r"No matching distribution.*|Cannot install.*|No solution found.*")
_MACHINES_TROUBLE = re.compile(
    r"No space left on device|Disk quota exceeded|File too large|Permission denied|Read-only file system"
    r"|Connection ?[Ee]rror|ConnectTimeout|ReadTimeout|ProxyError|SSLError|Failed to (fetch|download)|Request failed"
)


def read_requirements(listed: object, folder: Path) -> tuple[str, ...]:
    """Reads a list, or the file in the bot's folder that it names. Each must be a plain name with versions."""
    if isinstance(listed, str) and listed.lower().endswith(".txt"):
        path = folder / listed
        if not path.resolve().is_relative_to(folder.resolve()) or not path.is_file():
            raise FieldError(
                "requirements", f"the bot's folder has no file {quoted(listed)}. Add it, or list them here."
            )
        with open_text(path) as file:
            listed = _lines_of(file.read(1 << 20))
    listed = [listed] if isinstance(listed, str) else listed
    if not isinstance(listed, list) or len(listed) > MOST:
        raise FieldError(
            "requirements", f'expected up to {MOST}, like ["numpy>=2"], or a file like "requirements.txt".'
        )
    for each in listed:
        if not isinstance(each, str) or len(each) > 200 or not _PLAIN.fullmatch(each.strip()):
            raise FieldError("requirements", f"{quoted(each)} will not do. Give a name and versions, like numpy>=2.")
    return tuple(each.strip() for each in listed)


def _lines_of(text: str) -> list[str]:
    """The lines of a requirements file, without comments and without a lock file's hashes."""
    text = text.replace("\xa0", " ").rstrip("\x1a").replace("\\\n", " ")
    lines = (line.partition("#")[0].partition("--hash")[0].strip() for line in text.splitlines())
    return [line for line in lines if line]


def install_requirements(requirements: tuple[str, ...], folder: Path, seconds: float) -> None:
    """Installs the wheels into a folder within the bot's, in place of any that were there."""
    target = folder / REQUIREMENTS
    if target.is_symlink() or target.is_file():
        target.unlink()
    shutil.rmtree(target, ignore_errors=True)
    command = [*install_command(), "--only-binary", ":all:", "--target", str(target), "--", *requirements]
    failed = f"Could not install the requirements {', '.join(requirements)}"
    try:
        # In an empty folder, since pip takes a name for a file if there is one.
        with tempfile.TemporaryDirectory() as empty:
            done = subprocess.run(
                command, cwd=empty, capture_output=True, text=True, errors="replace", timeout=seconds, check=False
            )
    except subprocess.TimeoutExpired:
        raise ArenaError(f"{failed} in {seconds:g} seconds. List fewer.") from None
    if not done.returncode:
        return
    # Only these words are shown. The others may name the organizer's index, with its password.
    trouble = _MACHINES_TROUBLE.search(done.stderr)
    if trouble:
        raise MachineFailure(f"{failed}: {trouble[0]}. Check this machine's disk, and that it reaches a package index.")
    reasons = plain_lines(" ".join(_NO_WHEEL.findall(done.stderr)))
    raise ArenaError(f"{failed}. {reasons}\nEach must be a wheel that the package index has.")
