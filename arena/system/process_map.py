"""Calls one function on many values in several processes, and gives the results in order.

The standard library's pools are not used, since their processes outlive a parent that is killed.
"""

import socket
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import chain, islice
from typing import Any, Generic, NamedTuple, TypeVar

from arena.base.errors import ArenaError, MachineFailure
from arena.system.children import connected_child
from arena.system.framing import CHUNK_BYTES, Inbox, framed

Value = TypeVar("Value")
Result = TypeVar("Result")

# Each process has a core's worth of work already, so numpy's threads would only get in each other's way.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


class _Task(NamedTuple):
    """What a process is sent. It answers with a list of results, or with the `ArenaError` that the function raised."""

    function: Callable[[Any], Any]
    values: list[Any]


def process_map(
    function: Callable[[Value], Result], values: Iterable[Value], jobs: int, batch_size: int = 1
) -> Iterator[tuple[Value, Result]]:
    """Yields each value with its result. `function` must be defined at the top of a module, so that it can be sent.

    Only one batch for each process is read ahead. With one job or one batch, the work is done in this process.
    """
    unread = iter(values)
    first_values = [] if jobs == 1 else list(islice(unread, batch_size + 1))
    unread = chain(first_values, unread)
    if len(first_values) <= batch_size:
        for value in unread:
            yield value, function(value)
        return
    with ExitStack() as stack:
        busy: deque[_Process[Value, Result]] = deque()
        while batch := list(islice(unread, batch_size)):
            if len(busy) < jobs:
                process: _Process[Value, Result] = _Process(stack)
                finished = []
            else:
                process = busy.popleft()
                finished = process.finish()
            process.begin(function, batch)
            busy.append(process)
            yield from finished
        for process in busy:
            yield from process.finish()


class _Process(Generic[Value, Result]):
    """Our end of one process. It is killed when the `stack` closes, since it has nothing to clean up."""

    def __init__(self, stack: ExitStack) -> None:
        child, self._connection = connected_child(__name__, environment=_ONE_THREAD)
        stack.enter_context(self._connection)
        stack.callback(child.kill)
        self._inbox: Inbox[list[Result] | ArenaError] = Inbox()
        self._batch: list[Value] = []

    def begin(self, function: Callable[[Value], Result], batch: list[Value]) -> None:
        self._batch = batch
        # If the process is gone, `finish` says so.
        with suppress(ConnectionError):
            self._connection.sendall(framed(_Task(function, batch)))

    def finish(self) -> list[tuple[Value, Result]]:
        """Waits for the batch's results."""
        try:
            answer = _receive(self._connection, self._inbox)
        except (EOFError, ConnectionError):
            raise MachineFailure("One of the processes was lost. Try again, or do without them: -j 1") from None
        if isinstance(answer, ArenaError):
            raise answer
        return list(zip(self._batch, answer, strict=True))


def _receive(connection: socket.socket, inbox: Inbox[Value]) -> Value:
    while not inbox.has_value():
        inbox.add(connection.recv(CHUNK_BYTES))
    return inbox.take()


def main(connection: socket.socket) -> None:
    """The program of each process. It answers tasks until its parent is gone."""
    inbox: Inbox[_Task] = Inbox()
    with connection, suppress(EOFError, ConnectionError):
        while True:
            task = _receive(connection, inbox)
            answer: list[Any] | ArenaError
            try:
                answer = [task.function(value) for value in task.values]
            except ArenaError as error:
                answer = error
            connection.sendall(framed(answer))
