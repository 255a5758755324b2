"""The files of a bot's folder, and a name for them by content."""

import hashlib
import os
import shutil
import subprocess
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from arena.errors import WrongCall
from arena.sandbox.orders import REQUIREMENTS

MAX_FILES = 20_000
MAX_BYTES = 1 << 30
_NOT_THE_BOT = {".git", ".hg", ".svn", "__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache", REQUIREMENTS}
# What file managers, archivers and editors leave in a folder, unasked.
_LITTER = (".DS_Store", "._*", "__MACOSX", "Thumbs.db", "desktop.ini", ".idea", ".vscode", "*~", ".*.swp")


def files_in(folder: Path, leave_out: Collection[Path] = ()) -> list[Path]:
    """Files and links, relative to the folder, in a fixed order."""
    files, size = [], 0
    for path in _walk(folder, leave_out):
        files.append(path.relative_to(folder))
        size += path.lstat().st_size
        if len(files) > MAX_FILES or size > MAX_BYTES:
            raise WrongCall(
                f"{folder} holds over {MAX_FILES:,} files or {MAX_BYTES >> 30} GiB. "
                "Give the bot a folder of its own, with only what it needs."
            )
    return files


def _walk(folder: Path, leave_out: Collection[Path]) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name in _NOT_THE_BOT or path in leave_out:
            continue
        if path.is_symlink() or path.is_file():
            yield path
        elif path.is_dir():
            yield from _walk(path, leave_out)


def content_hash(folder: Path) -> str:
    digest = hashlib.sha256()
    for relative in files_in(folder):
        path = folder / relative
        digest.update(os.fsencode(relative) + b"\0")
        if path.is_file():
            digest.update(bytes([os.access(path, os.X_OK)]))
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        else:
            digest.update(os.fsencode(path.readlink()))
    return digest.hexdigest()


def sources_hash(folder: Path) -> str:
    """Equal for folders whose files have the same names, bytes and executable bits, litter aside.

    Ladders store it, so it must never change. Links are not followed, since a stranger's build may have made them.
    """
    digest = hashlib.sha256()
    for relative in files_in(folder):
        if _is_litter(relative):
            continue
        path = folder / relative
        if path.is_symlink():
            kind = b"link"
            content = hashlib.sha256(os.fsencode(path.readlink()))
        else:
            kind = b"program" if path.stat().st_mode & 0o100 else b"file"
            with path.open("rb") as file:
                content = hashlib.file_digest(file, "sha256")
        digest.update(b"\0".join([os.fsencode(relative), kind, content.digest()]))
    return digest.hexdigest()


def _is_litter(relative: Path) -> bool:
    return any(fnmatchcase(part, pattern) for part in relative.parts for pattern in _LITTER)


def remove_tree(path: Path) -> None:
    """Whatever is there, even folders that a build has locked or nested deep. Links are not followed."""
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    # Python's own tools recurse, and a build can nest folders deeper than that allows.
    for tool, *flags in (("chmod", "-R", "u+rwx"), ("rm", "-rf")):
        subprocess.run(
            [shutil.which(tool, path=os.defpath) or tool, *flags, "--", path], capture_output=True, check=False
        )


def sync_tree(folder: Path) -> None:
    """So that a power cut cannot leave a listed bot without its files."""
    paths = [os.path.join(parent, name) for parent, folders, files in os.walk(folder) for name in folders + files]
    for path in (*paths, str(folder), str(folder.parent)):
        if not os.path.islink(path):
            descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
