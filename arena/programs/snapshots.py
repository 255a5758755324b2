"""Copies a bot as it is now, so that later edits do not change who earned a rating."""

import hashlib
import os
import shutil
import sys
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from arena.base.errors import WrongCall
from arena.base.files import toml_text
from arena.base.plain_text import plain
from arena.model.confinement import Confinement
from arena.programs.archives import BadArchive, unpack
from arena.programs.building import build, cache_folder
from arena.programs.command_uses import CommandUses
from arena.programs.contents import BUILT_ON, MAX_BYTES, MAX_FILES, content_hash, require_within_limits
from arena.programs.loose import gather_loose
from arena.programs.manifest import Bot, find_manifest, read_manifest, read_run
from arena.programs.parameters import defaults_of, with_defaults
from arena.programs.products import date_for_build
from arena.programs.scripts import INTERPRETERS, file_within, head_of, shebang_program
from arena.programs.sources import Links, SourceFile, Sources, sources_of
from arena.sandbox.launches import can_find
from arena.system.commands import foreign_system
from arena.system.files import remove_tree, rename
from arena.system.locks import locked_in_turn
from arena.system.which import SYSTEM

_CACHE_DAYS = 30
_MOST_NOTES = 5


def take_snapshot(bot: Bot, target: Path, bounds: Confinement, leave_out: Collection[Path] = ()) -> None:
    """Fills the empty folder `target` with a built bot that has a `bot.toml`."""
    tell(copy_sources(bot, target, not bounds.sandbox, leave_out))
    _build_copy(target, bot.label, bounds)
    _note_the_system(target)
    _require_startable(target, bot.label, bounds)


def _note_the_system(snapshot: Path) -> None:
    """Leaves what `moved.py` needs. A build may have put anything under that name."""
    remove_tree(snapshot / BUILT_ON)
    if SYSTEM != "Linux":
        (snapshot / BUILT_ON).write_text(SYSTEM, "utf-8")


def gather(bot: Bot, links: Links, leave_out: Collection[Path] = ()) -> Sources:
    """Chooses a bot's files. This is the one way by which they come in, whatever they came as."""
    if bot.folder is None:
        sources = gather_loose(bot.manifest.run, links is not Links.NEVER_FOLLOWED)
    else:
        sources = sources_of(bot.folder, links, leave_out)
        _write_in_settings(bot, bot.folder, sources)
    if bot.manifest.requirements:
        # It has taken the advice about its virtualenv already.
        sources.notes = [note for note in sources.notes if not note.startswith("The virtualenv")]
    del sources.notes[_MOST_NOTES:]
    return sources


def _write_in_settings(bot: Bot, folder: Path, sources: Sources) -> None:
    """Makes the values of `"mine depth=7"` the defaults in the copy's `bot.toml`.

    The copy then plays so wherever it goes, and a server sees other files, which make a version of their own.
    """
    defaults = defaults_of(bot.manifest.parameters)
    changed = {name: value for name, value in bot.parameters.items() if value != defaults[name]}
    path = find_manifest(folder)
    if changed and path:
        text = with_defaults(toml_text(path), changed)
        sources.links.pop(Path(path.name), None)
        sources.files[Path(path.name)] = SourceFile(path, False, text.encode("utf-8", "surrogateescape"))


def copy_sources(bot: Bot, target: Path, trusted: bool, leave_out: Collection[Path] = ()) -> list[str]:
    """Copies the bot's files to `target`. Returns a note on each thing that did not come along, with its cure."""
    sources = gather(bot, Links.FOLLOWED_OUTWARD if trusted else Links.NEVER_FOLLOWED, leave_out)
    for relative in sources.folders:
        (target / relative).mkdir(parents=True, exist_ok=True)
    for relative, source in sources.files.items():
        copy = target / relative
        copy.parent.mkdir(parents=True, exist_ok=True)
        with source.open() as original, copy.open("wb") as file:
            shutil.copyfileobj(original, file)
        copy.chmod(0o755 if source.is_program else 0o644)
        changed = source.path.stat().st_mtime_ns
        os.utime(copy, ns=(changed, changed))
    for relative, leads_to in sources.links.items():
        (target / relative).symlink_to(leads_to)
    return sources.notes


def tell(notes: Sequence[str]) -> None:
    for note in notes:
        print(plain(note), file=sys.stderr)


def cached_snapshot(fill: Callable[[Path], Sequence[str] | None], label: str, bounds: Confinement) -> Path:
    """The built form of the sources that `fill` puts in a folder.

    The same content is built only once, and only then are the notes that `fill` returns shown.
    """
    with draft_in_cache("snapshots") as draft:
        notes = fill(draft)
        kind = "sandboxed" if bounds.sandbox else "free"
        built = draft.with_name(f"{content_hash(draft)}-{kind}-{sys.implementation.cache_tag}")
        if not built.exists():
            tell(notes or ())
            _build_copy(draft, label, bounds)
            rename(draft, built)
        os.utime(built)
    return built


def unpacked(archive: Path, name: str) -> Path:
    """Unpacks the archive into the cache, once, and returns a folder of that name."""
    require_within_limits(archive, 1, archive.stat().st_size)
    packed = archive.read_bytes()
    with draft_in_cache("archives") as draft:
        kept = draft.with_name(hashlib.sha256(os.fsencode(name) + b"\0" + packed).hexdigest())
        if not kept.exists():
            (draft / name).mkdir()
            try:
                unpack(packed, draft / name, MAX_BYTES, MAX_FILES)
            except BadArchive as error:
                raise WrongCall(f"{archive}: {error}") from None
            rename(draft, kept)
        os.utime(kept)
    return kept / name


@contextmanager
def draft_in_cache(name: str) -> Iterator[Path]:
    """An empty folder, which is removed unless the block renames it. What has not been used for weeks is dropped."""
    cache = cache_folder(name)
    # It holds entrants' code.
    cache.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = cache / "draft"
    with locked_in_turn(cache):
        for old in cache.iterdir():
            if old.lstat().st_mtime < time.time() - _CACHE_DAYS * 86400:
                remove_tree(old)
        remove_tree(draft)
        draft.mkdir()
        try:
            yield draft
        finally:
            remove_tree(draft)


def _build_copy(folder: Path, label: str, bounds: Confinement) -> None:
    manifest = read_manifest(folder)
    if manifest.build:
        date_for_build(CommandUses(folder, manifest))
    build(folder, manifest, label, bounds)


def _require_startable(folder: Path, label: str, bounds: Confinement) -> None:
    """Refuses now a bot that would forfeit every match, because its command cannot start."""
    first, *arguments = read_run(folder)
    script = arguments[0] if arguments else ""
    is_script = Path(script).suffix in INTERPRETERS and not script.startswith("-") and "=" not in script
    program = file_within(folder, first) if "/" in first else None
    if program is None:
        if is_script and not os.path.isabs(script) and not os.path.lexists(folder / script):
            raise WrongCall(f"{label} runs {script}, which is not among its files. Check the name and its letter case.")
        return
    head = head_of(program)
    system = foreign_system(head)
    if system:
        raise WrongCall(f"{label} runs {first}, a program for {system}. Give its source, and a build in bot.toml.")
    interpreter = shebang_program(head)
    if interpreter and not can_find(interpreter, folder, bounds):
        raise WrongCall(
            f"{label} runs {first}, whose #! line asks for {interpreter}, which bots do not have here. "
            "Correct that line, or put an interpreter in the command."
        )
