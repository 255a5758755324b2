"""Lets a ladder's folder move between systems. A bot that was built on another is built again, in the user's cache.

The snapshot itself is never changed, so the folder can move back.
"""

from pathlib import Path

from arena.model.confinement import Confinement
from arena.programs.contents import BUILT_ON
from arena.programs.manifest import Bot, read_commands, read_manifest
from arena.programs.scripts import file_within, head_of
from arena.programs.snapshots import cached_snapshot, copy_sources
from arena.sandbox.launches import REQUIREMENTS
from arena.system.commands import is_for_this_system
from arena.system.files import is_executable
from arena.system.which import SYSTEM


def runnable_here(snapshot: Path, name: str, bounds: Confinement) -> Path:
    """The snapshot, or else a copy of it that has been built on this system."""
    if not _must_be_built_again(snapshot):
        return snapshot
    bot = Bot(name, read_manifest(snapshot), snapshot)
    return cached_snapshot(lambda draft: copy_sources(bot, draft, trusted=False), name, bounds)


def _must_be_built_again(snapshot: Path) -> bool:
    commands = read_commands(snapshot)
    was_built = commands.build or (snapshot / REQUIREMENTS).exists()
    if was_built and _system_of(snapshot) != SYSTEM:
        return True
    # A visit to Windows, or a zip, takes away the right to run a program.
    program = file_within(snapshot, commands.run[0])
    return program is not None and is_for_this_system(head_of(program)) and not is_executable(program)


def _system_of(snapshot: Path) -> str:
    mark = snapshot / BUILT_ON
    return mark.read_text("utf-8", "replace").strip() if mark.is_file() else "Linux"
