"""The dashboard on a ladder of 1,000 bots and 100,000 matches that runs flat out, in a real pseudo-terminal."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from arena.competition.ladders.folder import Ladder
from benchmarks.generated import build_ladder
from benchmarks.harness import ARENA

BOTS, MATCHES = 1000, 100_000
ROUNDS = 3
SPELL = 30


@contextmanager
def watching(folder: Path) -> Iterator[int]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
    environment = {**os.environ, "TERM": "xterm-256color", "COLUMNS": "120", "LINES": "40"}
    command = [*ARENA, "watch", str(folder)]
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment, start_new_session=True
    ) as watch:
        os.close(theirs)
        try:
            yield ours
        finally:
            watch.kill()
            os.close(ours)


def seconds_until(terminal: int, words: bytes | None, most: float = 30) -> float:
    """With no words, it only keeps the terminal drained for that long."""
    began, seen = time.perf_counter(), b""
    while (spent := time.perf_counter() - began) < most:
        if words and words in seen:
            return spent
        if select.select([terminal], [], [], 0.1)[0]:
            seen = seen[-100:] + os.read(terminal, 1 << 16)
    if words:
        raise SystemExit(f"The dashboard never showed {words!r}.")
    return spent


def stored(folder: Path) -> int:
    with Ladder(folder) as ladder:
        return ladder.store.match_count()


def one_round(folder: Path) -> tuple[float, float, list[float], float]:
    before = stored(folder)
    time.sleep(SPELL)
    alone = stored(folder) - before
    with watching(folder) as terminal:
        opened = seconds_until(terminal, b"Standings")
        rated = opened + seconds_until(terminal, b"1 of 1,000")
        before = stored(folder)
        seconds_until(terminal, None, SPELL)
        watched = stored(folder) - before
        keys = []
        for _ in range(40):
            os.write(terminal, b"j")
            keys.append(seconds_until(terminal, b" of 1,000"))
            seconds_until(terminal, None, 0.1)
    return opened, rated, keys, watched / alone


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        build_ladder(folder := Path(name), BOTS, MATCHES)
        with watching(folder) as terminal:
            idle = seconds_until(terminal, b"1 of 1,000")
        with subprocess.Popen([*ARENA, "ladder", "run", name, "--json"], stdout=subprocess.DEVNULL) as run:
            try:
                while stored(folder) < MATCHES + 100 and run.poll() is None:
                    time.sleep(1)
                rounds = [one_round(folder) for _ in range(ROUNDS)]
            finally:
                run.terminate()
    keys = sorted(1000 * key for each in rounds for key in each[2])
    paces = [each[3] for each in rounds]
    print(f"The dashboard, with {BOTS:,} bots and {MATCHES:,} matches: the median of {ROUNDS} rounds\n")
    print(f"ratings on screen, ladder idle   {idle:.2f} s")
    print(f"first screen, ladder running     {median(each[0] for each in rounds):.2f} s")
    print(f"ratings on screen                {median(each[1] for each in rounds):.2f} s")
    print(f"a key's answer                   {median(keys):.0f} ms, worst {keys[-1]:.0f} ms")
    print(f"the ladder's pace, watched/alone {median(paces):.2f} ({min(paces):.2f} to {max(paces):.2f})")


if __name__ == "__main__":
    main()
