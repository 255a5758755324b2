"""A bot, ready to run."""

import sys
from dataclasses import dataclass

from arena.model.confinement import FREE, Confinement

# In a command, this stands for the Python that runs the arena, wherever that is installed today.
ARENA_PYTHON = "{python}"


@dataclass(frozen=True)
class Program:
    """A named command, with the folder and the bounds in which it runs."""

    name: str
    # Empty for a person at the console.
    command: tuple[str, ...]
    # Where it runs. None is the current folder.
    folder: str | None = None
    confinement: Confinement = FREE

    @property
    def is_human(self) -> bool:
        return not self.command

    @property
    def argv(self) -> list[str]:
        return expand(self.command)


def expand(command: tuple[str, ...]) -> list[str]:
    """The command with the real path of our Python in place of its mark."""
    return [sys.executable if word == ARENA_PYTHON else word for word in command]
