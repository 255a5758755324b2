"""Reads fields that a person typed. It forgives letter case, and says exactly what is wrong."""

import reprlib
from collections.abc import Collection
from typing import Any


class FieldError(ValueError):
    """A mistake in a document. The message gives the place and the cure; the reader adds the file."""

    def __init__(self, place: str, problem: str) -> None:
        super().__init__(f"{place}: {problem}" if place else problem)


def quoted(value: object) -> str:
    """Writes a value for a message, and keeps it short whatever its size."""
    return str(value).lower() if isinstance(value, bool) else reprlib.repr(value)


def did_you_mean(word: str, choices: Collection[str]) -> str:
    """Returns a sentence that offers the nearest choice, or lists them all if none is near."""
    # It is imported here because every bot that uses the kit loads this module, and few make a mistake.
    import difflib

    nearest = difflib.get_close_matches(word.lower()[:100], choices, n=1)
    return f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(choices)}."


def value_under(table: dict[str, Any], key: str, default: object = None) -> object:
    """Looks one key up in any letter case, before the table's other keys have been checked."""
    for typed, value in table.items():
        if typed.strip().lower() == key:
            return value
    return default


def known_keys(table: object, keys: Collection[str], place: str = "") -> dict[str, Any]:
    """Returns the table with its keys spelt as in `keys`. An unknown key is refused, since it is mostly a slip."""
    if not isinstance(table, dict):
        raise FieldError(place, f"expected a table, like {{ {next(iter(keys))} = 1 }}, not {quoted(table)}.")
    fields: dict[str, Any] = {}
    for typed, value in table.items():
        key = typed.strip().lower().replace("-", "_")
        if key not in keys:
            raise FieldError(place, f"unknown key {quoted(typed)}. {did_you_mean(key, keys)}")
        if key in fields:
            raise FieldError(place, f"{key!r} is given twice. Remove one.")
        fields[key] = value
    return fields


def whole_number(value: object, allowed: range, place: str) -> int:
    wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
    if value is None:
        raise FieldError(place, f"missing. Give {wanted}.")
    if type(value) is not int or value not in allowed:
        raise FieldError(place, f"must be {wanted}, not {quoted(value)}.")
    return value


def one_of(value: object, words: Collection[str], place: str) -> str:
    """Returns the one of `words` that was meant. Letter case is ignored, and a space or hyphen counts as `_`."""
    if value is None:
        raise FieldError(place, f"missing. Give one of: {', '.join(words)}.")
    word = ""
    if isinstance(value, str):
        word = value.strip().lower().replace("-", "_").replace(" ", "_")
    if word not in words:
        raise FieldError(place, f"{quoted(value)} will not do. {did_you_mean(word, words)}")
    return word


def true_or_false(value: object, place: str) -> bool:
    if not isinstance(value, bool):
        raise FieldError(place, f"must be true or false, without quotes, not {quoted(value)}.")
    return value


def check_version(document: dict[str, Any], newest: int) -> None:
    """Refuses a format that is newer than `newest`. A file without a version is version 1.

    Call this first, since a newer file has keys that we do not know.
    """
    version = value_under(document, "version", 1)
    if type(version) is int and version > newest:
        raise FieldError("version", f"this is format {version}, and we read up to {newest}. Upgrade Honey Arena.")
    if type(version) is not int or version < 1:
        wanted = "1" if newest == 1 else f"a whole number from 1 to {newest}"
        raise FieldError("version", f"must be {wanted}, not {quoted(version)}.")
