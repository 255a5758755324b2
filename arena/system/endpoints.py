"""What the two ends of a local socket need to know. `local_sockets.py` makes these values."""

import socket
from typing import NamedTuple


class Secrets(NamedTuple):
    """The bytes that each end sends first, to show that it could read the folder.

    The client sends its secret, and only a client that did is sent the server's. Both are empty for a Unix socket,
    which the folder's own permissions guard.
    """

    client: bytes = b""
    server: bytes = b""


class Listener(NamedTuple):
    """The server's end: a listening socket that does not block."""

    socket: socket.socket
    secrets: Secrets


class Endpoint(NamedTuple):
    """Where a client connects to, with a stream socket of this family."""

    family: socket.AddressFamily
    address: str | tuple[str, int]
    secrets: Secrets
