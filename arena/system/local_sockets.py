"""A socket that is named by a file in a folder, for other processes of this machine that can read that folder.

On Linux it is a Unix socket. Elsewhere it is TCP on the loopback address, with secrets in a file. Python has no Unix
sockets on Windows, and on macOS their paths hold only 104 bytes.
"""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from arena.system.endpoints import Endpoint, Listener
from arena.system.linux import unix_sockets
from arena.system.portable import loopback_sockets
from arena.system.which import is_portable


def listening(folder: Path, name: str) -> AbstractContextManager[Listener]:
    """Listens for the length of a block, or raises OSError.

    Whatever an earlier server left under that name is removed, so the caller must be the only one in the folder.
    """
    if is_portable():
        return loopback_sockets.listening(folder / f"{name}.json")
    return unix_sockets.listening(folder / f"{name}.sock")


def endpoint(folder: Path, name: str) -> AbstractContextManager[Endpoint]:
    """Says where to connect, which holds for the length of a block. If nobody listens, this or connecting fails.

    Either failure is an OSError.
    """
    if is_portable():
        return nullcontext(loopback_sockets.endpoint(folder / f"{name}.json"))
    return unix_sockets.endpoint(folder / f"{name}.sock")
