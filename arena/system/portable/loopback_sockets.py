"""The sockets of `local_sockets.py` on macOS and Windows: a free port of the loopback address, named in a file.

Any user of the machine can reach a port, and any program can take one over once it is free. So the file also holds a
secret for each end. The server locks the file while it listens, which tells it apart from a file that a killed server
left, or that came along with the folder from another machine.
"""

import errno
import json
import os
import secrets
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.system.endpoints import Endpoint, Listener, Secrets
from arena.system.files import remove_tree
from arena.system.locks import is_locked, locked

_VERSION = 1
# The file names no host, so that no file can send a client to another machine.
_LOOPBACK = "127.0.0.1"
_SECRET_BYTES = 32
# The system would otherwise hold megabytes for each client that does not read.
_SEND_BUFFER_BYTES = 128 << 10


@contextmanager
def listening(path: Path) -> Iterator[Listener]:
    own_secrets = Secrets(secrets.token_bytes(_SECRET_BYTES), secrets.token_bytes(_SECRET_BYTES))
    remove_tree(path)
    with socket.socket() as listener:
        if sys.platform == "win32":
            # Without this, Windows lets another program bind the same port and take the connections.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        listener.setblocking(False)
        listener.bind((_LOOPBACK, 0))
        listener.listen()
        _, port = listener.getsockname()
        try:
            _write_privately(path, port, own_secrets)
            # The lock comes last, so that no client reads a file that is half written.
            with locked(path, f"Another process is using {path}. Stop it first."):
                yield Listener(listener, own_secrets)
        finally:
            with suppress(OSError):
                remove_tree(path)


def _write_privately(path: Path, port: int, own_secrets: Secrets) -> None:
    """Windows ignores the mode, and gives the file the permissions of its folder."""
    document = {
        "version": _VERSION,
        "port": port,
        "client_secret": own_secrets.client.hex(),
        "server_secret": own_secrets.server.hex(),
    }
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    with open(descriptor, "w", encoding="utf-8") as file:
        json.dump(document, file)


def endpoint(path: Path) -> Endpoint:
    """Raises OSError unless a living server holds the file."""
    if not is_locked(path):
        raise ConnectionRefusedError(errno.ECONNREFUSED, "Nobody listens", str(path))
    with suppress(ValueError, KeyError, TypeError):
        document = json.loads(path.read_bytes())
        port = document["port"]
        found = Secrets(bytes.fromhex(document["client_secret"]), bytes.fromhex(document["server_secret"]))
        has_both_secrets = len(found.client) == len(found.server) == _SECRET_BYTES
        if document["version"] == _VERSION and isinstance(port, int) and 0 < port < 1 << 16 and has_both_secrets:
            return Endpoint(socket.AF_INET, (_LOOPBACK, port), found)
    raise OSError(errno.EINVAL, "It is damaged, or from a newer version", str(path))
