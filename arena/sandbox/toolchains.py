"""Finds out whether each kit's tools are installed, run in the sandbox, and are new enough."""

import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from arena.base.plain_text import plain
from arena.model.confinement import Confinement
from arena.sandbox.probe import Trial, try_inside
from arena.system.commands import find_program


class Tool(NamedTuple):
    """A program that a kit needs."""

    # The program, and the flag that makes it print its version.
    command: tuple[str, str]
    # The oldest version that the kit works with.
    oldest: tuple[int, ...] = ()


class Finding(NamedTuple):
    """Whether a toolchain works, and its version or else what is wrong with it."""

    works: bool
    words: str


TOOLCHAINS = {
    "python": [Tool((sys.executable, "--version"))],
    "javascript": [Tool(("node", "--version"), (18,))],
    # GCC and Clang both have the C++17 library from version 8 on.
    "cpp": [Tool(("c++", "--version"), (8,))],
    # Java 8 knows only the flag with one dash. The two programs may come from different installations.
    "java": [Tool(("javac", "-version"), (17,)), Tool(("java", "-version"), (17,))],
    "rust": [Tool(("cargo", "--version"), (1, 63)), Tool(("rustc", "--version"), (1, 63))],
}


def examine_toolchain(language: str, bounds: Confinement | None) -> Finding:
    """Tries the language's tools, in the sandbox if there are bounds. Returns the first failure, if there is one."""
    findings = [_examine(tool, bounds) for tool in TOOLCHAINS[language]]
    return next((finding for finding in findings if not finding.works), findings[0])


def _examine(tool: Tool, bounds: Confinement | None) -> Finding:
    """Asks one tool for its version, and judges the answer."""
    program = tool.command[0]
    found = find_program(program)
    trial = try_inside(list(tool.command), bounds) if bounds else _try_outside(tool)
    # A JVM first repeats the options that it found in the environment.
    line = next((line for line in trial.output.splitlines() if "Picked up" not in line), "")
    if trial.status:
        # Only a failure counts against it, since the sandbox may have a tool that the user's PATH lacks.
        if not found:
            return Finding(False, f"{program} is not installed")
        if bounds:
            return Finding(False, f"{found} does not run in the sandbox. Add {Path(found).parents[1]} to readable")
        return Finding(False, f"{found} does not run: {plain(line, 70)}")
    version = _version_in(line)
    if version and version < tool.oldest:
        oldest = ".".join(map(str, tool.oldest))
        return Finding(False, f"{plain(line, 70)} is too old for the kit. Install {program} {oldest} or later")
    return Finding(True, plain(line, 70))


def _try_outside(tool: Tool) -> Trial:
    program, flag = tool.command
    try:
        done = subprocess.run(
            [find_program(program) or program, flag], capture_output=True, text=True, errors="replace", check=False
        )
    except OSError as error:
        return Trial(1, error.strerror or "")
    return Trial(done.returncode, done.stdout + done.stderr)


def _version_in(line: str) -> tuple[int, ...]:
    """The first dotted number outside brackets. Empty if there is none."""
    without_brackets = re.sub(r"\(.*?\)", "", line)
    number = re.search(r"\d+(\.\d+)*", without_brackets)
    return tuple(map(int, number[0].split("."))) if number else ()
