"""What both ends of a ladder's feed must agree on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

NAME = "feed.sock"
MAX_BACKLOG_BYTES = 4 << 20


@contextmanager
def address(folder: Path) -> Iterator[str]:
    """An address holds about 100 bytes and a folder's path may be longer, so it goes through a descriptor."""
    descriptor = os.open(folder, os.O_PATH)
    try:
        yield f"/proc/self/fd/{descriptor}/{NAME}"
    finally:
        os.close(descriptor)
