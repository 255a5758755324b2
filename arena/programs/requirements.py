"""A Python bot's libraries. They are fetched outside the sandbox, so only wheels are taken: nothing of them runs."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from arena.errors import ArenaError
from arena.files import open_text
from arena.plain import plain_lines
from arena.sandbox.orders import REQUIREMENTS
from engine.fields import FieldError, quoted

MOST = 50
_VERSION = r"\s*(==|>=|<=|~=|!=|<|>)\s*[\w.*+!]+\s*"
# A name, extras and versions. Not a URL, a path or an option, which could make pip run code or read files.
_PLAIN = re.compile(rf"[A-Za-z0-9][\w.-]*(\[[\w,. -]*\])?({_VERSION}(,{_VERSION})*)?", re.ASCII)


def read_requirements(listed: object, folder: Path) -> tuple[str, ...]:
    """From a list, or from the name of a file in the bot's folder."""
    if isinstance(listed, str) and listed.lower().endswith(".txt"):
        if not (path := folder / listed).resolve().is_relative_to(folder.resolve()) or not path.is_file():
            raise FieldError(
                "requirements", f"the bot's folder has no file {quoted(listed)}. Add it, or list them here."
            )
        with open_text(path) as file:
            listed = [line for raw in file.read(1 << 16).splitlines() if (line := raw.partition("#")[0].strip())]
    listed = [listed] if isinstance(listed, str) else listed
    if not isinstance(listed, list) or len(listed) > MOST:
        raise FieldError(
            "requirements", f'expected up to {MOST}, like ["numpy>=2"], or a file like "requirements.txt".'
        )
    for each in listed:
        if not isinstance(each, str) or len(each) > 200 or not _PLAIN.fullmatch(each.strip()):
            raise FieldError("requirements", f"{quoted(each)} will not do. Give a name and versions, like numpy>=2.")
    return tuple(each.strip() for each in listed)


def install_requirements(requirements: tuple[str, ...], folder: Path, seconds: float) -> None:
    target = folder / REQUIREMENTS
    if target.is_symlink() or target.is_file():
        target.unlink()
    shutil.rmtree(target, ignore_errors=True)
    pip = [sys.executable, "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-input"]
    command = [*pip, "--only-binary", ":all:", "--target", str(target), "--", *requirements]
    failed = f"Could not install the requirements {', '.join(requirements)}"
    try:
        # In an empty folder, since pip takes a name for a file if there is one.
        with tempfile.TemporaryDirectory() as empty:
            done = subprocess.run(command, cwd=empty, capture_output=True, text=True, timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        raise ArenaError(f"{failed} in {seconds:g} seconds. List fewer.") from None
    if done.returncode:
        # pip's other lines may name the organizer's index, with its password.
        reasons = re.findall(r"No matching distribution.*|No module named pip|Cannot install.*", done.stderr)
        raise ArenaError(f"{failed}. {plain_lines(' '.join(reasons))}\nEach must be a wheel that pip can find.")
