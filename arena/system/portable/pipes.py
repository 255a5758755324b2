"""Buffers between a bot's pipes and the referee.

Windows cannot ask a pipe whether it is ready. So a task moves the bytes of each pipe, and the referee, which must never
wait for a bot, deals only with the buffer.
"""

from contextlib import suppress

import trio

# About what a pipe holds on Linux. A bot that writes more must wait until the referee has read it.
_BUFFER_BYTES = 64 * 1024
_PIPE_IS_GONE = (trio.BrokenResourceError, trio.ClosedResourceError)


class _Signal:
    """Wakes a task that waits for something to change."""

    def __init__(self) -> None:
        self._event = trio.Event()

    def wake(self) -> None:
        self._event.set()

    async def wait(self) -> None:
        """Check what you wait for before each call, since a waking before the call is not remembered."""
        self._event = trio.Event()
        await self._event.wait()


class Input:
    """What the bot has yet to be sent."""

    def __init__(self) -> None:
        # True once the bot has closed its end.
        self.is_broken = False
        self._waiting = bytearray()
        self._is_closed = False
        self._changed = _Signal()

    @property
    def is_backed_up(self) -> bool:
        return len(self._waiting) > _BUFFER_BYTES

    def add(self, data: bytes) -> None:
        if data and not (self.is_broken or self._is_closed):
            self._waiting += data
            self._changed.wake()

    def close(self) -> None:
        """Ends the bot's input, once all that waits has been sent."""
        self._is_closed = True
        self._changed.wake()

    async def pump(self, stdin: trio.abc.SendStream) -> None:
        try:
            while self._waiting or not self._is_closed:
                if not self._waiting:
                    await self._changed.wait()
                    continue
                chunk = bytes(self._waiting)
                await stdin.send_all(chunk)
                del self._waiting[: len(chunk)]
        except _PIPE_IS_GONE:
            self.is_broken = True
            self._waiting.clear()
        await stdin.aclose()


class Output:
    """What the bot has written to stdout, and the referee has yet to read."""

    def __init__(self) -> None:
        self._waiting = bytearray()
        self._has_ended = False
        self._has_a_bound = True
        self._filled = _Signal()
        self._emptied = _Signal()

    def take(self, most: int) -> bytes:
        """Like a read from a pipe that does not block."""
        if not (self._waiting or self._has_ended):
            raise BlockingIOError
        chunk = bytes(self._waiting[:most])
        del self._waiting[:most]
        self._emptied.wake()
        return chunk

    async def wait(self) -> None:
        """Returns once `take` has something to tell."""
        await trio.lowlevel.checkpoint()
        while not (self._waiting or self._has_ended):
            await self._filled.wait()

    def take_in_the_rest(self) -> None:
        """For when the bot is dead, and no more can come than its pipe holds."""
        self._has_a_bound = False
        self._emptied.wake()

    def end(self) -> None:
        self._has_ended = True
        self._filled.wake()

    async def pump(self, stdout: trio.abc.ReceiveStream) -> None:
        with suppress(*_PIPE_IS_GONE):
            while chunk := await stdout.receive_some(_BUFFER_BYTES):
                self._waiting += chunk
                self._filled.wake()
                while self._has_a_bound and len(self._waiting) >= _BUFFER_BYTES:
                    await self._emptied.wait()
        self.end()
