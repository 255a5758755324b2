"""Sorts a bot's stdout into lines that may be replies, and chatter for its log. Every buffer has a bound."""

import re
from codecs import BOM_UTF8

from arena.model.protocol import MAX_LINE_BYTES
from arena.referee.supervisor import LOG_BYTES

_NEXT_REPLY = re.compile(rb"\n(?:\xef\xbb\xbf)?\{")


class LineTooLong(Exception):
    def __init__(self, beginning: bytes) -> None:
        self.beginning = beginning


class Lines:
    def __init__(self) -> None:
        self.pending = b""
        self.chatter = b""
        self._skipping = False

    def is_one_reply(self, chunk: bytes) -> bool:
        """The usual case, which needs no buffer: the chunk is a whole line that starts with `{`, and no more."""
        return chunk[:1] == b"{" and chunk.find(b"\n") == len(chunk) - 1 and not (self.pending or self._skipping)

    def feed(self, chunk: bytes) -> None:
        """Call only when `next_reply` has returned None, with at most MAX_LINE_BYTES."""
        if self._skipping:
            _, newline, chunk = chunk.partition(b"\n")
            self._skipping = not newline
        self.pending += chunk

    def next_reply(self) -> bytes | None:
        """The next whole line that starts with `{`."""
        while self.pending:
            line, newline, rest = self.pending.partition(b"\n")
            if len(line) > MAX_LINE_BYTES and len(line.removesuffix(b"\r")) > MAX_LINE_BYTES:
                self.pending, self._skipping = rest, not newline
                raise LineTooLong(line[:200])
            if not newline:
                break
            if line.startswith((b"{", BOM_UTF8 + b"{")):
                self.pending = rest
                return line.removeprefix(BOM_UTF8)
            # All chatter up to the next reply goes in one step, so that a flood of short lines is cheap.
            found = _NEXT_REPLY.search(self.pending)
            end = (found.start() if found else self.pending.rindex(b"\n")) + 1
            self.chatter = (self.chatter + self.pending[:end])[-LOG_BYTES:]
            self.pending = self.pending[end:]
        return None

    def take_chatter(self) -> str:
        chatter, self.chatter = self.chatter, b""
        return chatter.decode("utf-8", "replace")
