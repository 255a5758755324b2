"""What differs between the systems' files: forcing them to the disk, renaming and removing them, and their names."""

import os
import re
import shutil
import stat
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from arena.system.windows.commands import PROGRAM_ENDINGS

# Windows will not rename or remove a file that is open. A reader, or a virus scanner, lets go within this many seconds.
_PATIENCE = 3.0
_NOT_IN_WINDOWS_NAMES = re.compile(r'[<>:"|?*\\\x00-\x1f]')
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


def _patiently(action: Callable[[], object]) -> None:
    """On Windows, tries again for a while if a file is in use."""
    deadline = time.monotonic() + (_PATIENCE if sys.platform == "win32" else 0)
    while True:
        try:
            action()
            return
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
        time.sleep(0.02)


def rename(source: Path, target: Path) -> None:
    """Gives a file or a folder another name, in one step. A file that had that name is replaced."""
    _patiently(lambda: source.replace(target))


def replace_file(path: Path, lines: Iterable[str]) -> None:
    """Writes the lines so that a reader sees the old file or the new one, and never a part."""
    # Several processes may write the same file at once.
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(line + "\n" for line in lines)
        rename(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def remove_tree(path: Path) -> None:
    """Removes whatever is there, even folders that a build has locked or nested deep. Links are not followed."""
    if path.is_symlink() or not path.is_dir():
        _patiently(lambda: path.unlink(missing_ok=True))
    elif sys.platform == "win32":
        shutil.rmtree(path, onerror=_remove_anyway)
    else:
        # Python's own tools recurse, and a build can nest folders deeper than that allows.
        for tool, *flags in (("chmod", "-R", "--", "u+rwx"), ("rm", "-rf", "--")):
            program = shutil.which(tool, path=os.defpath) or tool
            subprocess.run([program, *flags, path], capture_output=True, check=False)


def _remove_anyway(remove: Callable[[str], object], path: str, _: object) -> None:
    """Windows refuses to remove a file that is marked as read-only."""
    with suppress(OSError):
        os.chmod(path, stat.S_IWRITE)
        _patiently(lambda: remove(path))


def sync(path: Path) -> None:
    """Forces a file, or a folder's list of files, to the disk."""
    if sys.platform == "win32":
        # Windows cannot open a folder, and flushes only a file that is open for writing.
        if path.is_file():
            with suppress(PermissionError), path.open("r+b") as file:
                os.fsync(file.fileno())
    else:
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            os.fsync(descriptor)
            if sys.platform == "darwin":
                import fcntl

                # There, `fsync` leaves the data in the disk's own cache. A network disk may refuse this.
                with suppress(OSError):
                    fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        finally:
            os.close(descriptor)


def size_on_disk(facts: os.stat_result) -> int:
    """The larger of a file's length and the space that it takes."""
    return max(facts.st_size, getattr(facts, "st_blocks", 0) * 512)


def is_executable(path: Path) -> bool:
    """Whether the system would try to run the file by itself. Windows goes by its ending."""
    if sys.platform == "win32":
        return path.suffix.lower() in PROGRAM_ENDINGS
    return os.access(path, os.X_OK)


def is_a_name_on_windows(name: str) -> bool:
    """Whether Windows can give a file this name. It would take `con` for a device, and `a:b` for a part of `a`."""
    return not (_NOT_IN_WINDOWS_NAMES.search(name) or _WINDOWS_DEVICES.fullmatch(name) or name.endswith((" ", ".")))


def is_a_name_here(name: str) -> bool:
    return sys.platform != "win32" or is_a_name_on_windows(name)
