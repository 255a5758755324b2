"""The files that make up a bot, and what each holds once it is mended.

A copy, an upload and the hash that tells versions apart all take their files from `sources_of`, so they agree.
"""

import codecs
import hashlib
import io
import os
import re
import shlex
import sysconfig
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path, PurePath

from arena.base.errors import WrongCall
from arena.programs.command_uses import CommandUses
from arena.programs.contents import is_litter, is_virtualenv, require_within_limits
from arena.programs.manifest import Manifest, find_manifest, read_commands
from arena.programs.products import is_build_tools_own, made_again
from arena.programs.scripts import (
    has_windows_marks,
    head_of,
    is_plain_python,
    is_shell_text,
    shebang,
)
from arena.system.commands import (
    is_installed,
    system_built_for,
)
from arena.system.which import SYSTEM

VIRTUALENV_CURE = 'List its libraries in bot.toml, as in requirements = ["numpy"], and run the bot with {python}.'
# What `python -m venv .` adds to the bot's own folder.
_VIRTUALENV_PARTS = ("bin", "Scripts", "lib", "Lib", "lib64", "include", "Include", "share", "pyvenv.cfg")
_MAKES_A_VIRTUALENV = re.compile(r"-m venv|\bvirtualenv |\buv (venv|sync)")
_LARGEST_MENDED = 16 << 20
_DEEPEST = 100


class Links(Enum):
    """What is done with a symbolic link among a bot's files."""

    # For a stranger's bot. One of its links could lead to the organizer's files.
    NEVER_FOLLOWED = auto()
    # For a bot of one's own: what a link out of the folder leads to is copied.
    FOLLOWED_OUTWARD = auto()
    # For an upload, which holds no links.
    ALWAYS_FOLLOWED = auto()


@dataclass(frozen=True)
class SourceFile:
    """One of a bot's files, as its copy will be."""

    path: Path
    is_program: bool
    # What it holds in place of its own bytes.
    mended: bytes | None = None

    def open(self) -> io.BufferedReader | io.BytesIO:
        return self.path.open("rb") if self.mended is None else io.BytesIO(self.mended)

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.mended is None else len(self.mended)


@dataclass
class Sources:
    """All that a bot's copy will hold, each under its path within the bot's folder."""

    # Empty ones too, since a build may expect to write into one.
    folders: list[Path] = field(default_factory=list)
    files: dict[Path, SourceFile] = field(default_factory=dict)
    links: dict[Path, str] = field(default_factory=dict)
    # What does not come along, each with its cure.
    notes: list[str] = field(default_factory=list)


def sources_of(folder: Path, links: Links, leave_out: Collection[Path] = ()) -> Sources:
    manifest = read_commands(folder) if find_manifest(folder) else Manifest(())
    return _Gatherer(CommandUses(folder, manifest), links, leave_out).gather()


def sources_hash(folder: Path) -> str:
    """Equal for folders that give the same files, with the same bytes and executable bits, however they travelled.

    Ladders store it, so it must stay the same for the same files.
    """
    sources = sources_of(folder, Links.NEVER_FOLLOWED)
    digest = hashlib.sha256()
    for relative in sorted([*sources.files, *sources.links], key=lambda path: path.parts):
        if relative in sources.links:
            kind = b"link"
            content = hashlib.sha256(os.fsencode(sources.links[relative]))
        else:
            source = sources.files[relative]
            kind = b"program" if source.is_program or shebang(head_of(source.path)) else b"file"
            with source.open() as file:
                content = hashlib.file_digest(file, "sha256")
        digest.update(b"\0".join([os.fsencode(relative.as_posix()), kind, content.digest()]))
    return digest.hexdigest()


def source_file(path: Path, *, is_shell: bool = False) -> SourceFile:
    """The file with the executable bit that a zip loses, and without the BOM and CRs that stop a script on Linux."""
    head = head_of(path)
    is_shell = is_shell or is_shell_text(path, head)
    is_runnable_program = system_built_for(head) in ("Linux", SYSTEM)
    is_program = _has_executable_bit(path) or bool(shebang(head)) or is_runnable_program or path.suffix == ".sh"
    may_need_mending = is_shell or (bool(shebang(head)) and has_windows_marks(head))
    if not may_need_mending or path.stat().st_size > _LARGEST_MENDED:
        return SourceFile(path, is_program)
    content = path.read_bytes()
    # Other languages read CRLF themselves, and a shell script with zero bytes carries a binary payload.
    mended = content.removeprefix(codecs.BOM_UTF8)
    if is_shell and b"\0" not in content:
        mended = mended.replace(b"\r\n", b"\n")
    elif content.partition(b"\n")[0].endswith(b"\r"):
        mended = mended.replace(b"\r\n", b"\n", 1)
    return SourceFile(path, is_program, None if mended == content else mended)


def launcher_in_place_of(link: PurePath, target: str) -> bytes | None:
    """A script in place of one of npm's links. A copy would not find the program's modules."""
    if link.parent.parts[-2:] != ("node_modules", ".bin"):
        return None
    return os.fsencode(f'#!/bin/sh\nexec "$(dirname "$0")"/{shlex.quote(target)} "$@"\n')


def _is_this_systems(virtualenv: Path) -> bool:
    return os.path.isdir(virtualenv / Path(sysconfig.get_path("scripts", "venv")).name)


def _has_executable_bit(path: Path) -> bool:
    return bool(path.stat().st_mode & 0o100)


class _Gatherer:
    """Walks a bot's folder, and decides what comes along."""

    def __init__(self, uses: CommandUses, links: Links, leave_out: Collection[Path]) -> None:
        self._uses = uses
        self._root = uses.folder
        self._links = links
        self._leave_out = leave_out
        self._sources = Sources()
        self._size = 0

    def gather(self) -> Sources:
        paths = sorted(self._root.iterdir())
        if is_virtualenv(self._root) and not self._keeps_virtualenv(self._root, Path()):
            paths = [path for path in paths if path.name not in _VIRTUALENV_PARTS]
        for path in paths:
            self._take(path, Path(path.name))
        if self._uses.builds:
            for product in made_again(self._sources.files.keys(), self._uses):
                del self._sources.files[product]
        return self._sources

    def _take(self, path: Path, relative: Path) -> None:
        """Takes a file, a folder or a link, unless it is something that tools have left there."""
        if is_litter(relative.name) or path in self._leave_out:
            return
        may_look_inside = not path.is_symlink() or self._links is not Links.NEVER_FOLLOWED
        if may_look_inside and is_virtualenv(path):
            if not self._keeps_virtualenv(path, relative):
                return
        elif may_look_inside and self._uses.builds and is_build_tools_own(path):
            return
        if path.is_symlink():
            self._take_link(path, relative)
        elif path.is_dir():
            self._take_folder(path, relative)
        elif path.is_file():
            self._take_file(path, relative)
        count = len(self._sources.files) + len(self._sources.links)
        require_within_limits(self._root, max(count, len(self._sources.folders)), self._size)

    def _take_folder(self, path: Path, relative: Path) -> None:
        if len(relative.parts) > _DEEPEST:
            raise WrongCall(
                f"{self._root / relative.parts[0]} nests folders too deeply. Is a link leading in a circle?"
            )
        self._sources.folders.append(relative)
        for each in sorted(path.iterdir()):
            self._take(each, relative / each.name)

    def _take_file(self, path: Path, relative: Path) -> None:
        self._size += path.stat().st_size
        if path in self._uses.entry_points - self._uses.started and is_plain_python(path, head_of(path)):
            # The arena's own Python starts this one if it cannot start itself, just as when it is named alone.
            self._sources.files[relative] = SourceFile(path, _has_executable_bit(path))
        else:
            self._sources.files[relative] = source_file(path, is_shell=path in self._uses.shell_texts)

    def _take_link(self, path: Path, relative: Path) -> None:
        """Keeps the link, copies what it leads to, or leaves it out with a note."""
        real = Path(os.path.realpath(path))
        is_inside = real.is_relative_to(self._root)
        target = Path(os.path.relpath(real, (self._root / relative).parent) if is_inside else real).as_posix()
        launcher = launcher_in_place_of(relative, target) if is_inside else None
        if self._links is Links.NEVER_FOLLOWED or (is_inside and self._links is Links.FOLLOWED_OUTWARD):
            self._sources.links[relative] = target
            if not is_inside and not is_installed(real):
                self._note(
                    f"{relative} is a link out of the bot's folder, and is not followed. Put a copy in its place."
                )
        elif launcher and os.path.isfile(real):
            self._sources.files[relative] = SourceFile(real, True, launcher)
        elif not is_inside and is_installed(real):
            if self._links is Links.ALWAYS_FOLLOWED:
                raise WrongCall(f"{relative} is a link to a program of this machine. Remove it, and name the program.")
            self._sources.links[relative] = target
        elif os.path.isfile(real):
            self._take_file(real, relative)
        elif os.path.isdir(real) and not path.is_relative_to(real):
            self._take_folder(real, relative)
        else:
            self._note(f"{relative} is a link to nothing, or to a folder around itself. It is left out: remove it.")

    def _keeps_virtualenv(self, path: Path, relative: Path) -> bool:
        """Whether to copy a virtualenv. Only one that the commands use is, and only on the machine that made it."""
        words = self._uses.words
        if self._uses.builds and _MAKES_A_VIRTUALENV.search(" ".join(words)):
            return False
        use = rf"(^|[/=:]){re.escape(relative.name)}/(bin|lib|Scripts)/" if relative.name else r"^(\./)?(bin|lib)/"
        is_used = any(re.search(use, word) for word in words)
        name = relative if relative.name else "pyvenv.cfg"
        if is_used and (self._links is Links.ALWAYS_FOLLOWED or not _is_this_systems(path)):
            raise WrongCall(
                f"The bot runs from the virtualenv {name}, which works only where it was made. {VIRTUALENV_CURE}"
            )
        if not is_used:
            self._note(f"The virtualenv {name} is left out. Does the bot need it? {VIRTUALENV_CURE}")
        return is_used

    def _note(self, note: str) -> None:
        self._sources.notes.append(note)
