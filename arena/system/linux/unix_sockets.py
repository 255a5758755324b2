"""The sockets of `local_sockets.py` on Linux."""

import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.system.endpoints import Endpoint, Listener, Secrets


@contextmanager
def endpoint(path: Path) -> Iterator[Endpoint]:
    """An address holds about 100 bytes and a path may be longer, so it goes through a descriptor of the folder."""
    if sys.platform != "linux":
        raise NotImplementedError
    descriptor = os.open(path.parent, os.O_PATH)
    try:
        yield Endpoint(socket.AF_UNIX, f"/proc/self/fd/{descriptor}/{path.name}", Secrets())
    finally:
        os.close(descriptor)


@contextmanager
def listening(path: Path) -> Iterator[Listener]:
    if sys.platform != "linux":
        raise NotImplementedError
    path.unlink(missing_ok=True)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.setblocking(False)
        with endpoint(path) as place:
            listener.bind(place.address)
        try:
            listener.listen()
            yield Listener(listener, Secrets())
        finally:
            path.unlink(missing_ok=True)
