"""Reads files as people really save them: any BOM, any line ending, blank lines."""

import codecs
import io
import json
import sys
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, repeat
from pathlib import Path
from typing import Any, TextIO

from arena.base.errors import ArenaError, WrongCall
from arena.base.json_arrays import objects_in_array
from engine.fields import FieldError
from engine.game import Json

MAX_TOML_CHARS = 256 * 1024
# The TOML parser takes quadratic time on one long dotted key.
_MAX_DOTS_IN_LINE = 200


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """The path `-` is standard input."""
    try:
        raw = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False) if str(path) == "-" else io.FileIO(path))
    except IsADirectoryError:
        raise WrongCall(f"{path} is a folder. Name a file.") from None
    except OSError as error:
        raise WrongCall(f"{path}: {error.strerror}. Check the path.") from None
    utf16 = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    # A stray byte in a comment does no harm. Elsewhere, `check_decoded` names its line.
    errors = "replace" if utf16 else "surrogateescape"
    with io.TextIOWrapper(raw, "utf-16" if utf16 else "utf-8-sig", errors) as text:
        yield text


def _is_decoded(text: str) -> bool:
    return text.isascii() or not any("\udc80" <= char <= "\udcff" for char in text)


@contextmanager
def read_toml(path: Path) -> Iterator[Json]:
    """The parsed file. A `FieldError` raised in the block is reported with the file's name."""
    with open_text(path) as file:
        text = file.read(MAX_TOML_CHARS + 1)
    if len(text) > MAX_TOML_CHARS:
        raise WrongCall(f"{path} is larger than the limit of {MAX_TOML_CHARS // 1024} KiB. Is it the right file?")
    # Text pasted from a web page brings no-break spaces.
    lines = text.replace("\xa0", " ").rstrip("\x1a").split("\n")
    for number, line in enumerate(lines, 1):
        if not _is_decoded(line.partition("#")[0]):
            raise WrongCall(f"{path}, line {number}: this is not UTF-8. Save the file as UTF-8.")
        if line.partition("#")[0].count(".") > _MAX_DOTS_IN_LINE:
            raise WrongCall(f"{path}, line {number}: keys are nested too deeply. Is it the right file?")
    try:
        document = tomllib.loads("\n".join(lines))
    except RecursionError:
        raise WrongCall(f"{path}: brackets are nested too deeply. Is it the right file?") from None
    except ValueError as error:
        hint = 'Put text in straight "quotes", and check the commas and brackets there.'
        raise WrongCall(f"{path} is not valid TOML: {error}. {hint}") from None
    try:
        yield document
    except FieldError as error:
        raise WrongCall(f"{path}: {error}") from None


def read_json_objects(path: Path, max_chars: int) -> Iterator[tuple[str, Json]]:
    """Each object of a file with its place. An object is a line, or several if an editor has indented it."""
    with open_text(path) as file:
        yield from _objects_in_lines(iter(lambda: file.readline(max_chars + 1), ""), path, max_chars)


def read_json_records(path: Path, max_chars: int) -> Iterator[tuple[str, Json]]:
    """The same, or else the objects of a file that is one array."""
    with open_text(path) as file:
        blank_lines = 0
        while (first := file.read(1)).isspace():
            blank_lines += first == "\n"
        if first == "[":
            yield from objects_in_array(file, str(path), max_chars)
            return
        lines = iter(lambda: file.readline(max_chars + 1), "")
        first_line = first + file.readline(max_chars)
        yield from _objects_in_lines(chain(repeat("\n", blank_lines), [first_line], lines), path, max_chars)


def _objects_in_lines(unnumbered: Iterable[str], path: Path, max_chars: int) -> Iterator[tuple[str, Json]]:
    lines = enumerate(unnumbered, 1)
    for number, line in lines:
        place = f"{path}, line {number}"
        parts, size = [line], len(line)
        # Files joined with `cat` have a BOM in the middle.
        if line.strip().lstrip("\ufeff") == "{":
            for _, line in lines:
                parts.append(line)
                size += len(line)
                if line.rstrip() == "}" or size > max_chars:
                    break
        if size > max_chars:
            raise ArenaError(f"{place}: longer than the limit of {max_chars // 1024:,} KiB. Is it the right file?")
        if text := "".join(parts).strip().strip("\ufeff\x1a").strip():
            yield place, _parse_object(text, place)


def _parse_object(text: str, place: str) -> Json:
    if not _is_decoded(text):
        raise ArenaError(f"{place}: this is not UTF-8. Save the file as UTF-8.")
    try:
        value: Any = json.loads(text)
    except RecursionError:
        raise ArenaError(f"{place}: brackets are nested too deeply. Is it the right file?") from None
    except ValueError as error:
        why = f"{error.msg}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else "a huge number"
        raise ArenaError(f"{place}: not valid JSON ({why}). Repair or remove that line.") from None
    if not isinstance(value, dict):
        raise ArenaError(f"{place}: expected one JSON object a line, starting with {{. Repair or remove it.")
    return value
