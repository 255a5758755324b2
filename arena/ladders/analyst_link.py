"""The dashboard's end of its analyst."""

import os
import pickle
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedRWPair
from pathlib import Path
from typing import Any

from ladder.database import StoreError


class AnalystLink:
    def __init__(self, line: BufferedRWPair) -> None:
        self._line = line
        self._lock = threading.Lock()
        self._first_answer_waits = True

    def ask(self, question: str, *arguments: object) -> Any:
        """Calls that method of `Analyst`. It blocks, so call it in a thread."""
        with self._lock:
            try:
                answer = pickle.load(self._line) if self._first_answer_waits else None
                if not (self._first_answer_waits and question == "entries"):
                    pickle.dump((question, arguments), self._line)
                    self._line.flush()
                    answer = pickle.load(self._line)
                self._first_answer_waits = False
            except (EOFError, OSError, ValueError, pickle.UnpicklingError):
                raise StoreError("The ratings cannot be read. Try: arena ladder standings DIR") from None
        if isinstance(answer, StoreError):
            raise answer
        return answer


@contextmanager
def start_analyst(database: Path) -> Iterator[AnalystLink]:
    ours, theirs = socket.socketpair()
    with (
        ours,
        theirs,
        subprocess.Popen(
            [sys.executable, "-P", "-m", "arena.ladders.analyst", str(theirs.fileno()), database],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
            start_new_session=True,
            # The other cores are the bots'.
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        ) as process,
    ):
        theirs.close()
        line = ours.makefile("rwb")
        try:
            yield AnalystLink(line)
        finally:
            process.kill()
            with suppress(OSError):
                line.close()
