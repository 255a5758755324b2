"""Reading fields that a person typed: forgiving about letter case, exact about what is wrong."""

import reprlib
from collections.abc import Collection
from typing import Any


class FieldError(ValueError):
    """A mistake in a document. The message gives the place and the cure; the reader adds the file."""

    def __init__(self, place: str, problem: str) -> None:
        super().__init__(f"{place}: {problem}" if place else problem)


def quoted(value: object) -> str:
    """A value in a message: short, whatever its size."""
    return str(value).lower() if isinstance(value, bool) else reprlib.repr(value)


def did_you_mean(word: str, choices: Collection[str]) -> str:
    import difflib

    nearest = difflib.get_close_matches(word.lower()[:100], choices, n=1)
    return f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(choices)}."


def known_keys(table: object, keys: Collection[str], place: str = "") -> dict[str, Any]:
    """The table with its keys spelt as in `keys`. An unknown key is refused, since it is mostly a slip."""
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
    if value is None:
        raise FieldError(place, f"missing. Give one of: {', '.join(words)}.")
    word = value.strip().lower().replace("-", "_").replace(" ", "_") if isinstance(value, str) else ""
    if word not in words:
        raise FieldError(place, f"{quoted(value)} will not do. {did_you_mean(word, words)}")
    return word


def true_or_false(value: object, place: str) -> bool:
    if not isinstance(value, bool):
        raise FieldError(place, f"must be true or false, without quotes, not {quoted(value)}.")
    return value


def check_version(document: dict[str, Any], newest: int) -> None:
    """A file without a version is version 1. Call this first: a newer file has keys that we do not know."""
    version = next((value for key, value in document.items() if key.strip().lower() == "version"), 1)
    if type(version) is int and version > newest:
        raise FieldError("version", f"this is format {version}, and we read up to {newest}. Upgrade Honey Arena.")
    if type(version) is not int or version < 1:
        raise FieldError("version", f"must be {newest}, not {quoted(version)}.")
