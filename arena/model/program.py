"""A bot, ready to run."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field

from arena.model.confinement import FREE, Confinement

# In a command, this stands for the Python that runs the arena, wherever that is installed today.
ARENA_PYTHON = "{python}"
# No parameter is further from zero than this, so a whole one fits an `int` in every language.
LARGEST_VALUE = 1_000_000_000


@dataclass(frozen=True)
class Program:
    """A named command, with the folder and the bounds in which it runs."""

    name: str
    # Empty for a person at the console.
    command: tuple[str, ...]
    # Where it runs. None is the current folder.
    folder: str | None = None
    confinement: Confinement = FREE
    # The value of each parameter, which `start` tells the bot. Programs that differ only in these count as equal, so
    # one process and one build serve all the values that `arena tune` tries.
    parameters: Mapping[str, float] = field(default_factory=dict, compare=False)

    @property
    def is_human(self) -> bool:
        return not self.command

    @property
    def argv(self) -> list[str]:
        return expand(self.command)


def expand(command: tuple[str, ...]) -> list[str]:
    """The command with the real path of our Python in place of its mark."""
    return [sys.executable if word == ARENA_PYTHON else word for word in command]
