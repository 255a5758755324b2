"""Chance, from a keyed hash.

The `random` module may change between Python versions, and its output gives its state away.
A replay must deal the same cards for ever, and the cards that a bot sees must not predict the others.
"""

import hashlib
import hmac
import struct
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def derive(seed: str, purpose: str) -> bytes:
    """32 bytes that tell nothing about `seed`, nor about the bytes for any other purpose."""
    return hmac.digest(seed.encode("utf-8", "surrogatepass"), purpose.encode(), "sha256")


class Dice:
    def __init__(self, seed: str, purpose: str) -> None:
        self._key = derive(seed, purpose)
        self._throws = 0

    def copy(self) -> "Dice":
        twin = Dice.__new__(Dice)
        twin._key, twin._throws = self._key, self._throws
        return twin

    def _throw(self, count: int) -> tuple[int, ...]:
        self._throws += 1
        stream = hashlib.shake_256(self._key + self._throws.to_bytes(8, "big"))
        return struct.unpack(f">{count}Q", stream.digest(8 * count))

    def below(self, limit: int) -> int:
        # With 64 bits, the bias of the remainder is too small for any number of games to show.
        return self._throw(1)[0] % limit

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        lots = self._throw(len(items))
        return [items[index] for index in sorted(range(len(items)), key=lots.__getitem__)]
