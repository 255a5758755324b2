"""Whether each kit's tools are installed, run in the sandbox, and are new enough."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from arena.base.plain_text import plain
from arena.model.confinement import Confinement
from arena.sandbox.probe import try_inside


class Tool(NamedTuple):
    # The program, and the flag that makes it print its version.
    command: tuple[str, str]
    # The oldest version that the kit works with.
    oldest: tuple[int, ...] = ()


class Finding(NamedTuple):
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
    """In the sandbox, if there are bounds."""
    findings = [_examine(tool, bounds) for tool in TOOLCHAINS[language]]
    return next((finding for finding in findings if not finding.works), findings[0])


def _examine(tool: Tool, bounds: Confinement | None) -> Finding:
    program = tool.command[0]
    found = shutil.which(program)
    if bounds:
        status, said = try_inside(list(tool.command), bounds)
    elif found:
        done = subprocess.run(tool.command, capture_output=True, text=True, errors="replace", check=False)
        status = done.returncode
        said = done.stdout + done.stderr
    if not found and (not bounds or status):
        return Finding(False, f"{program} is not installed")
    # A JVM first repeats the options that it found in the environment.
    line = next((line for line in said.splitlines() if "Picked up" not in line), "")
    if status and bounds:
        return Finding(False, f"{found} does not run in the sandbox. Add {Path(str(found)).parents[1]} to readable")
    if status:
        return Finding(False, f"{found} does not run: {plain(line, 70)}")
    if () < _version_in(line) < tool.oldest:
        oldest = ".".join(map(str, tool.oldest))
        return Finding(False, f"{plain(line, 70)} is too old for the kit. Install {program} {oldest} or later")
    return Finding(True, plain(line, 70))


def _version_in(line: str) -> tuple[int, ...]:
    """Empty if there is none."""
    number = re.search(r"\d+(\.\d+)*", re.sub(r"\(.*?\)", "", line))
    return tuple(map(int, number[0].split("."))) if number else ()
