"""Keeps what one viewer of a feed has yet to be sent."""

from collections import deque
from collections.abc import Iterable

# How far a viewer may fall behind. Both ends must agree on this.
MAX_BACKLOG_BYTES = 4 << 20
_CHUNK_BYTES = 1 << 16


class Backlog:
    """A queue of lines. It copies none of them, so all viewers share one copy of each."""

    def __init__(self, so_far: Iterable[bytes], most_behind: int) -> None:
        """`so_far` is all that was said about the matches in play. It does not count toward `most_behind` bytes."""
        self._lines = deque(so_far)
        self.size = sum(len(line) for line in self._lines)
        self._limit = self.size + most_behind

    @property
    def is_too_long(self) -> bool:
        return self.size > self._limit

    def add(self, line: bytes) -> None:
        self._lines.append(line)
        self.size += len(line)

    def peek(self) -> bytes:
        """Returns the next lines, whole, and as many as are worth one write. They stay until `drop` is called."""
        lines = []
        size = 0
        for line in self._lines:
            lines.append(line)
            size += len(line)
            if size >= _CHUNK_BYTES:
                break
        return b"".join(lines)

    def drop(self, sent: int) -> None:
        """Removes so many bytes from the front, which may end in the middle of a line."""
        self.size -= sent
        while sent:
            line = self._lines.popleft()
            if len(line) > sent:
                self._lines.appendleft(line[sent:])
                return
            sent -= len(line)
