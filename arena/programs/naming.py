"""What a BOT argument is called in results, and where it came from."""

import hashlib
import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from arena.base.plain_text import plain
from arena.programs.archives import SUFFIXES
from arena.programs.manifest import MAX_NAME_CHARS, Bot
from arena.programs.scripts import INTERPRETERS

# Any other ending is part of the name, as in bot-1.2 or bot.old.
_FILE_TYPES = (*INTERPRETERS, *SUFFIXES, ".exe", ".out", ".bash", ".ts", ".r", ".jl", ".pyz")
_REDIRECTION = re.compile(r"[<>&]*[<>]&?")


class Identity(NamedTuple):
    """A command's name in results, and what tells it from another command of that name."""

    name: str
    origin: str


def as_name(text: str) -> str:
    """Makes a name of any text. A long one ends in a hash, so that two that differ only at the end still differ."""
    name = plain(text).strip() or "bot"
    if len(name) <= MAX_NAME_CHARS:
        return name
    mark = hashlib.sha256(name.encode()).hexdigest()[:6]
    return f"{name[: MAX_NAME_CHARS - len(mark) - 1]}…{mark}"


def without_file_type(name: str) -> str:
    for suffix in _FILE_TYPES:
        if name.lower().endswith(suffix) and name[: -len(suffix)].strip("."):
            return name[: -len(suffix)]
    return name


def origin_of(path: Path | str) -> str:
    """Where a bot lies, however its path was typed. Home is `~`, so that a shared result names no account."""
    real = Path(os.path.realpath(path))
    home = Path(os.path.realpath(os.path.expanduser("~")))
    is_at_home = real.is_relative_to(home) and home != home.parent
    return plain(("~" / real.relative_to(home) if is_at_home else real).as_posix())


def identify_command(typed: Sequence[str]) -> Identity:
    """Names a command after its script or its program, followed by whatever sets how that plays."""
    words = _without_redirections(typed)
    main = _main_word(words)
    settings = [word for word in words[:main] if "=" in word]
    arguments = [Path(word).name if os.path.isabs(word) else word for word in words[main + 1 :]]
    name = " ".join([without_file_type(Path(words[main]).name), *arguments, *settings])
    placed = [origin_of(word) if _is_path(word, index) else word for index, word in enumerate(words)]
    rest = [*placed[main + 1 :], *placed[:main]]
    return Identity(as_name(name), plain(" ".join([placed[main], *map(shlex.quote, rest)])))


def told_apart(bots: Sequence[Bot], texts: Sequence[str]) -> list[str]:
    """Names for different bots of one name: with as many of their folders as it takes, or else as they were typed."""
    places = [_place_of(bot) for bot in bots]
    for depth in range(1, max(map(len, places)) + 1):
        names = [_with_folders(bot, place, depth) for bot, place in zip(bots, places, strict=True)]
        if len({name.casefold() for name in names}) == len(names):
            return names
    return [plain(text) for text in texts]


def _place_of(bot: Bot) -> tuple[str, ...]:
    if bot.origin is None:
        return ()
    path = bot.origin if bot.folder else bot.origin.partition(" ")[0]
    return Path(path).parts[1:]


def _with_folders(bot: Bot, place: tuple[str, ...], depth: int) -> str:
    if not place:
        return bot.name
    # Copies of one bot state the same name in bot.toml, so their folders' own names come first.
    last = without_file_type(place[-1]) if bot.manifest.name else bot.name
    return as_name("/".join([*place[-depth:-1], last]))


def _without_redirections(typed: Sequence[str]) -> list[str]:
    words: list[str] = []
    for before, word in zip(["", *typed], typed, strict=False):
        if _REDIRECTION.fullmatch(word):
            # The 2 of 2>log.
            if before in ("1", "2"):
                words.pop()
        elif not _REDIRECTION.fullmatch(before):
            words.append(word)
    return words or list(typed)


def _main_word(words: Sequence[str]) -> int:
    """The position of the word that is the bot, as opposed to its interpreter or its arguments."""
    start = max((index + 1 for index, word in enumerate(words[:-1]) if word in ("&&", ";")), default=0)
    programs = (index for index in range(start, len(words)) if not re.fullmatch(r"\w+=.*|exec|env", words[index]))
    first = next(programs, start)
    is_own_program = "/" in words[first] and Path(words[first]).parent.name not in ("bin", "sbin")
    if is_own_program:
        return first
    for index in range(first + 1, len(words)):
        is_class = Path(words[first]).name == "java" and re.fullmatch(r"([a-z]\w*\.)*[A-Z]\w*", words[index])
        is_file = os.path.isfile(words[index]) or Path(words[index]).suffix in INTERPRETERS
        is_script = is_file and words[index - 1] not in ("-cp", "-classpath")
        if words[index - 1] == "-m" or is_class or is_script:
            return index
    return first


def _is_path(word: str, index: int) -> bool:
    return os.path.exists(word) and (index > 0 or "/" in word)
