"""Says where a ladder's feed is, and how far a viewer may fall behind. Both ends must agree on these."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

NAME = "feed.sock"
MAX_BACKLOG_BYTES = 4 << 20


@contextmanager
def address(folder: Path) -> Iterator[str]:
    """Gives the socket's address, which is good for the length of the block.

    An address holds about 100 bytes and a folder's path may be longer, so it goes through a descriptor of the folder.
    """
    descriptor = os.open(folder, os.O_PATH)
    try:
        yield f"/proc/self/fd/{descriptor}/{NAME}"
    finally:
        os.close(descriptor)
