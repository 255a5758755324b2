"""Copies a bot as it is now, so that later edits do not change who earned a rating."""

import json
import os
import shlex
import shutil
import sys
import time
from collections.abc import Callable, Collection
from pathlib import Path

from arena.programs.building import build, cache_folder, locked
from arena.programs.contents import content_hash, files_in, remove_tree
from arena.programs.manifest import FILE_NAME, VERSION, Bot, read_manifest
from arena.sandbox.confinement import Confinement

_CACHE_DAYS = 30


def take_snapshot(bot: Bot, target: Path, bounds: Confinement, leave_out: Collection[Path] = ()) -> None:
    """Fill the empty folder `target` with a built bot that has a `bot.toml`."""
    copy_sources(bot, target, not bounds.sandbox, leave_out)
    build(target, read_manifest(target), str(bot.folder or bot.name), bounds)


def copy_sources(bot: Bot, target: Path, trusted: bool, leave_out: Collection[Path] = ()) -> None:
    """A stranger's links are never followed: one could lead to the organizer's files."""
    if bot.folder is None:
        run = json.dumps(_copy_named_files(bot.manifest.run, target), ensure_ascii=False)
        (target / FILE_NAME).write_text(f"version = {VERSION}\nrun = {run}\n", "utf-8", "backslashreplace")
        return
    for relative in files_in(bot.folder, leave_out):
        (target / relative).parent.mkdir(parents=True, exist_ok=True)
        _copy(bot.folder / relative, target / relative, bot.folder, trusted)


def cached_snapshot(fill: Callable[[Path], None], label: str, bounds: Confinement) -> Path:
    """The built form of the sources that `fill` puts in a folder. The same content is built only once."""
    cache = cache_folder("snapshots")
    cache.mkdir(parents=True, exist_ok=True)
    with locked(cache):
        for old in cache.iterdir():
            if old.lstat().st_mtime < time.time() - _CACHE_DAYS * 86400:
                remove_tree(old)
        remove_tree(draft := cache / "draft")
        draft.mkdir()
        fill(draft)
        built = (
            cache / f"{content_hash(draft)}-{'sandboxed' if bounds.sandbox else 'free'}-{sys.implementation.cache_tag}"
        )
        if not built.exists():
            build(draft, read_manifest(draft), label, bounds)
            draft.rename(built)
        remove_tree(draft)
        built.touch()
    return built


def _copy(source: Path, target: Path, folder: Path, trusted: bool) -> None:
    """A link to a program or a folder elsewhere, such as a virtualenv's Python, stays a link."""
    if source.is_symlink():
        real = Path(os.path.realpath(source))
        if real.is_relative_to(folder):
            target.symlink_to(os.path.relpath(real, source.parent))
            return
        if not trusted or not real.is_file() or _is_installed(real):
            target.symlink_to(real)
            return
    shutil.copyfile(source, target)
    target.chmod(0o755 if os.access(source, os.X_OK) else 0o644)


def _is_installed(program: Path) -> bool:
    """An interpreter, as opposed to a bot that was compiled."""
    return os.access(program, os.X_OK) and program.parent.name in ("bin", "sbin")


def _copy_named_files(command: tuple[str, ...], target: Path) -> list[str]:
    """The command, with each file that it names replaced by a copy."""
    if command[:2] == ("/bin/sh", "-c"):
        # A shell line cannot be rewritten safely. Its files are copied to where it will look for them.
        for word in shlex.split(command[2]):
            if os.path.isfile(word) and not os.path.isabs(word) and ".." not in Path(word).parts:
                (target / word).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(word, target / word)
        return list(command)
    words = []
    for index, word in enumerate(command):
        path = Path(word)
        if not os.path.isfile(word) or (index == 0 and "/" not in word):
            words.append(word)
        elif index == 0 and len(command) > 1 and _is_installed(path):
            words.append(str(path.absolute()))
        else:
            taken = (target / path.name).exists() or path.name.lower() == FILE_NAME
            name = f"{index}-{path.name}" if taken else path.name
            shutil.copy(path, target / name)
            words.append(f"./{name}")
    return words
