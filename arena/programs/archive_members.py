"""Lists what a .zip, a .tar.gz or a .tar holds in one form, so that one set of checks serves all three."""

import gzip
import io
import stat
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO, Literal

from arena.base.errors import ArenaError

Kind = Literal["file", "folder", "link", "hard link", "device"]
_ZIP_ENCRYPTED = 0x1
_ZIP_UTF8_NAMES = 0x800
_LONGEST_LINK = 4096


class BadArchive(ArenaError):
    """The archive is damaged, unsafe or too large. The message has the cure."""


@dataclass(frozen=True)
class Member:
    """One entry of an archive. Its name is as the archive gives it, and is not yet checked."""

    name: str
    kind: Kind
    size: int
    is_program: bool
    time: float
    # Where a link leads.
    target: str
    open: Callable[[], IO[bytes] | None]


def too_large(most_bytes: int) -> BadArchive:
    return BadArchive(f"It unpacks to more than the limit of {most_bytes >> 20} MB. Send less.")


@contextmanager
def members_of(packed: bytes, scratch: Path, most_bytes: int, headers_bytes: int) -> Iterator[Iterator[Member]]:
    """Opens the archive. Its kind is told by its first bytes, since an upload has no name."""
    if packed.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(packed)) as zipped:
            yield (_from_zip(zipped, each) for each in zipped.infolist())
        return
    stream = gzip.GzipFile(fileobj=io.BytesIO(packed)) if packed.startswith(b"\x1f\x8b") else io.BytesIO(packed)
    # Uncompressed first, within a bound, since tarfile would read a header of any length into memory.
    with stream, tempfile.TemporaryFile(dir=scratch) as plain:
        while chunk := stream.read(1 << 20):
            if plain.tell() + len(chunk) > most_bytes + headers_bytes:
                raise too_large(most_bytes)
            plain.write(chunk)
        plain.seek(0)
        with tarfile.open(fileobj=plain, mode="r:") as tar:
            yield (_from_tar(tar, each) for each in tar)


def _from_tar(tar: tarfile.TarFile, info: tarfile.TarInfo) -> Member:
    """Anything that is not a plain file, a folder or a link counts as a device."""
    kind: Kind = "device"
    if info.isreg() and not info.issparse() and info.size >= 0:
        kind = "file"
    elif info.isdir():
        kind = "folder"
    elif info.issym():
        kind = "link"
    elif info.islnk():
        kind = "hard link"
    is_program = bool(info.mode & 0o100)
    return Member(info.name, kind, info.size, is_program, info.mtime, info.linkname, partial(tar.extractfile, info))


def _from_zip(zipped: zipfile.ZipFile, info: zipfile.ZipInfo) -> Member:
    """Reads a member as the zip tools of each system really write it."""
    if info.flag_bits & _ZIP_ENCRYPTED:
        raise BadArchive("The zip has a password. Make it again without one.")
    # Python unpacks the other methods without a bound on memory.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadArchive("The zip is compressed in an unusual way. Make it again with Deflate, the usual method.")
    name = info.filename
    if not info.flag_bits & _ZIP_UTF8_NAMES:
        # macOS and Linux write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    # PowerShell writes backslashes.
    name = name.replace("\\", "/")
    mode = info.external_attr >> 16
    kind: Kind = "folder" if name.endswith("/") else "file"
    target = ""
    if stat.S_ISLNK(mode):
        kind = "link"
        with zipped.open(info) as link:
            target = link.read(_LONGEST_LINK).decode("utf-8", "surrogateescape")
    time = 0.0
    with suppress(ValueError):
        time = datetime(*info.date_time).timestamp()
    return Member(name, kind, info.file_size, bool(mode & 0o100), time, target, partial(zipped.open, info))
