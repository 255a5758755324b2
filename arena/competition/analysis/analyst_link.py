"""The dashboard's end of its analyst."""

import os
import pickle
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import cast

from arena.competition.analysis.questions import Answer, AskEntries, Question
from ladder.database import StoreError

_LOST = (EOFError, OSError, ValueError, pickle.UnpicklingError)


class _AnalystProcess:
    def __init__(self, database: Path) -> None:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "arena.competition.analysis.analyst", str(theirs.fileno()), database],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
                # The other cores are the bots'.
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            )
            self._line = ours.makefile("rwb")
        # It answers `entries` before it is asked.
        self._first_answer_waits = True

    def ask(self, question: Question[Answer]) -> Answer | StoreError:
        if self._first_answer_waits:
            self._first_answer_waits = False
            entries = pickle.load(self._line)
            if isinstance(question, AskEntries) or isinstance(entries, StoreError):
                return cast(Answer | StoreError, entries)
        pickle.dump(question, self._line)
        self._line.flush()
        return cast(Answer | StoreError, pickle.load(self._line))

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._line.close()


class AnalystLink:
    """An analyst that has died is replaced at the next question."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._asking = threading.Lock()
        # Held only briefly, so that closing never waits for a question.
        self._replacing = threading.Lock()
        self._closed = False
        self._analyst = _AnalystProcess(database)

    def ask(self, question: Question[Answer]) -> Answer:
        """Blocks until the answer is there, so call it in a thread."""
        with self._asking:
            try:
                answer = self._ask_twice(question)
            except _LOST:
                raise StoreError("The ratings cannot be read. Try: arena ladder standings DIR") from None
        if isinstance(answer, StoreError):
            raise answer
        return answer

    def _ask_twice(self, question: Question[Answer]) -> Answer | StoreError:
        """No more, since it may be the question that kills it."""
        with suppress(*_LOST):
            return self._analyst.ask(question)
        with self._replacing:
            if not self._closed:
                self._analyst.stop()
                self._analyst = _AnalystProcess(self._database)
        return self._analyst.ask(question)

    def close(self) -> None:
        with self._replacing:
            self._closed = True
            self._analyst.stop()


@contextmanager
def start_analyst(database: Path) -> Iterator[AnalystLink]:
    with closing(AnalystLink(database)) as link:
        yield link
