"""Whole folders: what in one is never part of a bot, a name for its content, and syncing it."""

import hashlib
import os
import re
from collections.abc import Iterator
from fnmatch import translate
from pathlib import Path

from arena.base.errors import WrongCall
from arena.sandbox.launches import REQUIREMENTS
from arena.system.files import is_executable, sync

MAX_FILES = 20_000
MAX_BYTES = 1 << 30
# In a snapshot, this file names the system that built it. One that Linux built has none.
BUILT_ON = ".built-on"
_TOOLS_OWN = (
    ".git",
    ".hg",
    ".svn",
    "__pycache__",
    ".mypy_cache",
    ".pytest_cache",
    ".ruff_cache",
    REQUIREMENTS,
    BUILT_ON,
)
_FILE_MANAGERS_OWN = (".DS_Store", "._*", "__MACOSX", "Thumbs.db", "desktop.ini", "*:Zone.Identifier")
_EDITORS_OWN = (".idea", ".vscode", ".vs", ".ipynb_checkpoints", "*~", ".*.swp", ".#*")
_LITTER = re.compile("|".join(map(translate, (*_TOOLS_OWN, *_FILE_MANAGERS_OWN, *_EDITORS_OWN))))
# A folder that holds one of these is a Python environment, whatever it is called.
VIRTUALENV_MARKS = ("pyvenv.cfg", "conda-meta")


def is_litter(name: str) -> bool:
    """Whether a file or folder of this name is one that tools leave behind unasked."""
    return bool(_LITTER.match(name))


def is_virtualenv(folder: Path) -> bool:
    return any(os.path.lexists(folder / mark) for mark in VIRTUALENV_MARKS)


def require_within_limits(folder: Path, files: int, size: int) -> None:
    if files > MAX_FILES or size > MAX_BYTES:
        raise WrongCall(
            f"{folder} holds over {MAX_FILES:,} files or {MAX_BYTES >> 30} GiB. "
            "Give the bot a folder of its own, with only what it needs."
        )


def content_hash(folder: Path, *, virtualenvs: bool = True) -> str:
    """A hash that changes with any file of the folder, also one that a build made. It tells when to build again."""
    digest = hashlib.sha256()
    size = 0
    for count, path in enumerate(_files_and_links(folder, virtualenvs), 1):
        size += path.lstat().st_size
        require_within_limits(folder, count, size)
        digest.update(os.fsencode(path.relative_to(folder)) + b"\0")
        if path.is_symlink():
            digest.update(os.fsencode(path.readlink()))
        # A link may lead to a file of any size outside the folder, but an edit to a linked source must be noticed.
        if path.is_symlink() and path.is_file() and not path.resolve().is_relative_to(folder.resolve()):
            digest.update(str(path.stat().st_mtime_ns).encode())
        elif path.is_file():
            digest.update(bytes([is_executable(path)]))
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _files_and_links(folder: Path, virtualenvs: bool) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if is_litter(path.name):
            continue
        if path.is_symlink() or path.is_file():
            yield path
        elif path.is_dir() and (virtualenvs or not is_virtualenv(path)):
            yield from _files_and_links(path, virtualenvs)


def paths_under(folder: Path) -> list[Path]:
    """Every file, folder and link at any depth. Links are not followed."""
    return [Path(parent, name) for parent, folders, files in os.walk(folder) for name in folders + files]


def sync_tree(folder: Path) -> None:
    """Forces the folder to the disk, so that a power cut cannot leave a listed bot without its files."""
    for path in (*paths_under(folder), folder, folder.parent):
        if not os.path.islink(path):
            sync(path)
