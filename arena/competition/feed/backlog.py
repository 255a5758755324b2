"""What one viewer of a feed has yet to be sent."""

from collections import deque
from collections.abc import Iterable

_CHUNK_BYTES = 1 << 16


class Backlog:
    """It holds the lines themselves, which all viewers share."""

    def __init__(self, so_far: Iterable[bytes], most_behind: int) -> None:
        """`so_far` is the story of the matches in play. However long, it is not the viewer's fault."""
        self._lines = deque(so_far)
        self.size = sum(map(len, self._lines))
        self._limit = self.size + most_behind

    @property
    def is_too_long(self) -> bool:
        return self.size > self._limit

    def add(self, line: bytes) -> None:
        self._lines.append(line)
        self.size += len(line)

    def peek(self) -> bytes:
        """The next lines, whole, and as many as are worth one write."""
        lines = []
        size = 0
        for line in self._lines:
            lines.append(line)
            size += len(line)
            if size >= _CHUNK_BYTES:
                break
        return b"".join(lines)

    def drop(self, sent: int) -> None:
        self.size -= sent
        while sent:
            line = self._lines.popleft()
            if len(line) > sent:
                self._lines.appendleft(line[sent:])
                return
            sent -= len(line)
