"""Chance, from a keyed hash.

The `random` module may change between Python versions, and its output gives its state away.
A replay must deal the same cards for ever, and the cards that a bot sees must not predict the others.
"""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# It is mixed into every throw, and is empty except inside `different_luck`.
_LUCK = ContextVar("luck", default=b"")


def derive(seed: str, purpose: str) -> bytes:
    """Returns 32 bytes that tell nothing about `seed`, nor about the bytes for any other purpose."""
    return hmac.digest(seed.encode("utf-8", "surrogatepass"), purpose.encode(), "sha256")


@contextmanager
def different_luck(luck: str) -> Iterator[None]:
    """Makes all dice fall differently inside the block, in this thread only.

    A copy of a state carries the match's own dice, so a look-ahead would otherwise foresee the real throws.
    """
    token = _LUCK.set(luck.encode())
    try:
        yield
    finally:
        _LUCK.reset(token)


class Dice:
    """A source of chance. The same seed and purpose always give the same throws."""

    def __init__(self, seed: str, purpose: str) -> None:
        self._key = derive(seed, purpose)
        self._throws = 0

    def copy(self) -> "Dice":
        twin = Dice.__new__(Dice)
        twin._key = self._key
        twin._throws = self._throws
        return twin

    def _throw(self, count: int) -> bytes:
        """Returns `count` random bytes."""
        self._throws += 1
        stream = hashlib.shake_256(self._key + self._throws.to_bytes(8, "big") + _LUCK.get())
        return stream.digest(count)

    def below(self, limit: int) -> int:
        """Returns a whole number from 0 to `limit` - 1."""
        # With 64 bits, the bias of the remainder is too small for any number of games to show.
        return int.from_bytes(self._throw(8), "big") % limit

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Returns a new list, sorted by a random number that is drawn for each item."""
        lots = struct.unpack(f">{len(items)}Q", self._throw(8 * len(items)))
        order = sorted(range(len(items)), key=lots.__getitem__)
        return [items[index] for index in order]
