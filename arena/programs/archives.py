"""A bot's folder as a gzipped tar, and the guarded way back."""

import gzip
import io
import shutil
import tarfile
import tempfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

from arena.errors import ArenaError
from arena.programs.contents import files_in

_DEEPEST = 30
# Room for each member's headers and padding.
_OVERHEAD = 4096


class BadArchive(ArenaError):
    pass


def pack(folder: Path, *, links: bool) -> bytes:
    """The same content gives the same bytes. Without `links`, one to a file of the folder becomes a copy."""
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as zipped, tarfile.open(fileobj=zipped, mode="w") as archive:
        for relative in files_in(folder):
            path, member = folder / relative, tarfile.TarInfo(str(relative))
            if path.is_symlink() and links:
                member.type, member.linkname = tarfile.SYMTYPE, str(path.readlink())
                archive.addfile(member)
            elif path.is_file() and path.resolve().is_relative_to(folder.resolve()):
                member.size, member.mode = path.stat().st_size, 0o755 if path.stat().st_mode & 0o100 else 0o644
                with path.open("rb") as file:
                    archive.addfile(member, file)
            else:
                raise BadArchive(f"{relative} is a link to a folder, or out of the bot's. Put a copy in its place.")
    return packed.getvalue()


def unpack(packed: bytes, target: Path, most_bytes: int, most_files: int, *, links: bool = False) -> None:
    """Into the empty folder `target`. Only plain files and folders are made, and `links` last of all."""
    try:
        # Unzipped first, within a bound, since tarfile would read a header of any length into memory.
        with tempfile.TemporaryFile(dir=target.parent) as plain:
            _unzip(packed, plain, most_bytes, most_bytes + (most_files + 10) * _OVERHEAD)
            with tarfile.open(fileobj=plain, mode="r:") as archive:
                members = _checked(archive, most_bytes, most_files, links)
                for member, path in sorted(members, key=lambda each: each[0].issym()):
                    _make(archive, member, target / path, target)
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, RecursionError, ValueError, OverflowError):
        raise BadArchive("This is not a whole .tar.gz of a bot's folder. Send it with: arena submit") from None
    except (FileExistsError, NotADirectoryError, IsADirectoryError):
        raise BadArchive("The archive has two entries at one path. Pack the folder again.") from None


def _unzip(packed: bytes, plain: IO[bytes], most_bytes: int, bound: int) -> None:
    with gzip.GzipFile(fileobj=io.BytesIO(packed)) as zipped:
        while chunk := zipped.read(1 << 20):
            if plain.tell() + len(chunk) > bound:
                raise BadArchive(f"It unpacks to more than the limit of {most_bytes >> 20} MB. Send less.")
            plain.write(chunk)
    plain.seek(0)


def _checked(
    archive: tarfile.TarFile, most_bytes: int, most_files: int, links: bool
) -> list[tuple[tarfile.TarInfo, PurePosixPath]]:
    members, size = [], 0
    made: set[PurePosixPath] = set()
    for count, member in enumerate(archive):
        path, name = PurePosixPath(member.name), ascii(member.name[:80])
        if path.is_absolute() or ".." in path.parts:
            raise BadArchive(f"{name} leads out of the bot's folder. Pack only what is inside it.")
        if member.issparse() or member.size < 0 or not (member.isreg() or member.isdir() or (links and member.issym())):
            raise BadArchive(f"{name} is a link or a device. Send only plain files and folders.")
        if len(path.parts) > _DEEPEST or len(member.name) > 800 or any(len(part.encode()) > 255 for part in path.parts):
            raise BadArchive(f"{name} is too long or too deep a path. Shorten it.")
        # Folders count too, also those that a path only implies.
        made.update((path, *path.parents))
        if max(count, len(made) - 1) > most_files:
            raise BadArchive(f"It has more than the limit of {most_files:,} files. Send fewer.")
        if (size := size + member.size) > most_bytes:
            raise BadArchive(f"It unpacks to more than the limit of {most_bytes >> 20} MB. Send less.")
        members.append((member, path))
    return members


def _make(archive: tarfile.TarFile, member: tarfile.TarInfo, path: Path, target: Path) -> None:
    if not path.parent.resolve().is_relative_to(target.resolve()) and path != target:
        raise BadArchive(f"{member.name!a} leads out of the bot's folder. Pack only what is inside it.")
    (path if member.isdir() else path.parent).mkdir(parents=True, exist_ok=True)
    if member.issym():
        path.symlink_to(member.linkname)
    elif source := archive.extractfile(member):
        with source, path.open("xb") as file:
            shutil.copyfileobj(source, file)
        path.chmod(0o755 if member.mode & 0o100 else 0o644)
