"""Reads the objects of one long JSON array, a piece at a time."""

import json
from collections.abc import Iterator
from typing import TextIO

from arena.base.errors import ArenaError
from engine.game import Json

_CURE = "Repair it, or save the file with one object on each line."


def objects_in_array(file: TextIO, name: str, max_chars: int) -> Iterator[tuple[str, Json]]:
    """Yields each object with its place in the file called `name`. An object may be `max_chars` long.

    The opening bracket must have been read already.
    """
    text = _Text(file, max_chars)
    count = 0
    while text.next_char() != "]":
        place = f"{name}, item {count + 1}"
        if count and not text.skip(","):
            raise ArenaError(f"{place}: expected a comma or the end of the list. {_CURE}")
        if text.next_char() != "{":
            raise ArenaError(f"{place}: expected an object, starting with {{. {_CURE}")
        yield place, text.take_object(place)
        count += 1
    text.skip("]")
    if text.next_char() not in ("", "\x1a"):
        raise ArenaError(f"{name}: something follows the end of the list. {_CURE}")


class _Text:
    """A window that moves along a long text."""

    def __init__(self, file: TextIO, max_chars: int) -> None:
        self._file = file
        self._max_chars = max_chars
        self._decoder = json.JSONDecoder()
        self._buffer = ""
        self._at = 0

    def next_char(self) -> str:
        """The next character that is not white space, without taking it. Empty at the end."""
        while True:
            self._read_ahead()
            char = self._buffer[self._at : self._at + 1]
            if not char.isspace():
                return char
            self._at += 1

    def _read_ahead(self) -> None:
        """Keeps room for the longest object in the buffer, so that the decoder never meets half of one."""
        if len(self._buffer) - self._at > self._max_chars:
            return
        more = self._file.read(2 * self._max_chars)
        if more:
            self._buffer = self._buffer[self._at :] + more
            self._at = 0

    def skip(self, char: str) -> bool:
        """Steps over that character if it comes next, and says whether it did."""
        found = self.next_char() == char
        if found:
            self._at += 1
        return found

    def take_object(self, place: str) -> Json:
        try:
            value, self._at = self._decoder.raw_decode(self._buffer, self._at)
        except (ValueError, RecursionError) as error:
            why = error.msg if isinstance(error, json.JSONDecodeError) else "too deep, or a huge number"
            limit = f"{self._max_chars // 1024:,} KiB"
            raise ArenaError(f"{place}: not valid JSON ({why}), or longer than {limit}. {_CURE}") from None
        return dict(value)
