"""Splits a BOT argument such as `mine@HEAD~1 depth=7` into a bot, a git revision and values for its parameters."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from arena.programs.archives import SUFFIXES
from arena.programs.manifest import FILE_NAME, MAX_COMMAND_CHARS

# A revision has spaces only within braces, as in main@{2 days ago}.
_REST = re.compile(r"(?:@(?P<revision>(?:\{[^{}]*\}|\S)*))?(?P<settings>.*)", re.DOTALL)


class Variant(NamedTuple):
    """The parts of a BOT argument that names more than a bot."""

    path: Path
    revision: str | None
    # The words that follow, which ought to be like depth=7.
    settings: list[str]


def split_variant(text: str, bundled: Mapping[str, Path], start: Path) -> Variant | None:
    """Returns None unless the text begins with a bot and goes on. A path is tried from `start` first.

    A path may itself hold spaces and @, so the longest beginning that names a bot is taken.
    """
    if len(text) > MAX_COMMAND_CHARS:
        return None
    ends = [found.start() for found in re.finditer(r"@|(?<=\S)\s", text)]
    for end in reversed(ends):
        rest = _REST.fullmatch(text[end:])
        assert rest
        revision = rest["revision"]
        settings = rest["settings"].split()
        beginning = _without_quotes(text[:end])
        if beginning in bundled and revision is None:
            return Variant(bundled[beginning], None, settings)
        path = _existing_path(beginning, start)
        # Words after a script or a program are its arguments.
        if path and (revision is not None or _may_have_a_manifest(path)):
            return Variant(path, revision, settings)
    return None


def _without_quotes(text: str) -> str:
    is_quoted = len(text) > 2 and text[0] == text[-1] and text[0] in "'\""
    return text[1:-1] if is_quoted else text


def _existing_path(text: str, start: Path) -> Path | None:
    if not text:
        return None
    typed = Path(os.path.expanduser(text))
    return next((path for path in (start / typed, typed) if os.path.exists(path)), None)


def _may_have_a_manifest(path: Path) -> bool:
    name = path.name.lower()
    return path.is_dir() or name == FILE_NAME or name.endswith(SUFFIXES)
