"""How a value crosses a socket between two of our own processes: four bytes of length, then a pickle.

Pickles are safe here because no bot holds either end. This is apart from `channel.py`, so that a screen need not load
trio.
"""

import pickle
from typing import Generic, TypeVar

Received = TypeVar("Received")

_LENGTH_BYTES = 4
# How much to ask a socket for at once.
CHUNK_BYTES = 1 << 16


def framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(_LENGTH_BYTES, "big") + data


class Inbox(Generic[Received]):
    """Collects bytes as they arrive, and gives back whole values."""

    def __init__(self) -> None:
        self._bytes = bytearray()

    def add(self, chunk: bytes) -> None:
        """Raises EOFError for an empty chunk, which is how a socket says that the other end is gone."""
        if not chunk:
            raise EOFError
        self._bytes += chunk

    def has_value(self) -> bool:
        return len(self._bytes) >= self._end_of_first()

    def take(self) -> Received:
        """Call this only when `has_value` is true."""
        end = self._end_of_first()
        value: Received = pickle.loads(self._bytes[_LENGTH_BYTES:end])
        del self._bytes[:end]
        return value

    def _end_of_first(self) -> int:
        return _LENGTH_BYTES + int.from_bytes(self._bytes[:_LENGTH_BYTES], "big")
