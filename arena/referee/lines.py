"""Sorts a bot's stdout into lines that may be replies, and chatter for its log. Every buffer has a bound."""

import re
from codecs import BOM_UTF8

from arena.model.protocol import MAX_LINE_BYTES
from arena.system.launch import LOG_BYTES

_NEXT_REPLY = re.compile(rb"\n(?:\xef\xbb\xbf)?\{")


class LineTooLong(Exception):
    """The bot wrote a line that is longer than the protocol allows."""

    def __init__(self, beginning: bytes) -> None:
        self.beginning = beginning


def is_one_reply(chunk: bytes) -> bool:
    """Whether a chunk that begins a line is just one whole line that starts with `{`, and so needs no buffer."""
    return chunk[:1] == b"{" and chunk.find(b"\n") == len(chunk) - 1


class Lines:
    """Takes a bot's stdout in chunks. A line that starts with `{` may be a reply, and any other is chatter."""

    def __init__(self) -> None:
        # What has been read and not yet sorted.
        self.pending = b""
        self.chatter = b""
        # True within the rest of a line that was too long.
        self.skipping = False

    def feed(self, chunk: bytes) -> None:
        """Adds a chunk of at most MAX_LINE_BYTES. Call this only when `next_reply` has returned None."""
        if self.skipping:
            _, newline, chunk = chunk.partition(b"\n")
            self.skipping = not newline
        self.pending += chunk

    def next_reply(self) -> bytes | None:
        """Returns the next whole line that starts with `{`, or None if there is none yet."""
        while self.pending:
            line, newline, rest = self.pending.partition(b"\n")
            if len(line) > MAX_LINE_BYTES and len(line.removesuffix(b"\r")) > MAX_LINE_BYTES:
                self.pending = rest
                self.skipping = not newline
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
        text = self.chatter.decode("utf-8", "replace")
        self.chatter = b""
        return text
