"""Copies a bot as it is now, so that later edits do not change who earned a rating."""

import json
import os
import shlex
import shutil
from pathlib import Path

from arena.programs.building import run_build
from arena.programs.contents import files_in
from arena.programs.finding import Bot
from arena.programs.manifest import FILE_NAME, VERSION, read_manifest


def take_snapshot(bot: Bot, target: Path, leave_out: Path | None = None) -> None:
    """Fill the empty folder `target` with a built bot that has a `bot.toml`."""
    if bot.folder is None:
        run = json.dumps(_copy_named_files(bot.manifest.run, target), ensure_ascii=False)
        (target / FILE_NAME).write_text(f"version = {VERSION}\nrun = {run}\n", "utf-8", "backslashreplace")
        return
    for relative in files_in(bot.folder, leave_out):
        (target / relative).parent.mkdir(parents=True, exist_ok=True)
        _copy(bot.folder / relative, target / relative, bot.folder)
    if command := read_manifest(target).build:
        run_build(target, command, str(bot.folder))


def _copy(source: Path, target: Path, folder: Path) -> None:
    """A link to a program or a folder elsewhere, such as a virtualenv's Python, stays a link."""
    if source.is_symlink():
        real = Path(os.path.realpath(source))
        if real.is_relative_to(folder):
            target.symlink_to(os.path.relpath(real, source.parent))
            return
        if not real.is_file() or _is_installed(real):
            target.symlink_to(real)
            return
    shutil.copy(source, target)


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
