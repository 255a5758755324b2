"""Runs a bot's `build` command, unless its folder is just as the last build left it."""

import fcntl
import hashlib
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.errors import ArenaError
from arena.plain import plain, plain_lines
from arena.programs.contents import content_hash
from arena.programs.program import expand

TIME_LIMIT = 600
_SHOWN_BYTES = 6000


class BuildFailed(ArenaError):
    pass


def build(folder: Path, command: tuple[str, ...]) -> None:
    import platformdirs

    # Kept in the user's cache, so that the bot's folder gets nothing but what its build makes.
    stamp = platformdirs.user_cache_path("honey-arena") / "builds" / hashlib.sha256(bytes(folder)).hexdigest()
    with _locked(folder):
        with suppress(OSError):
            if stamp.read_text() == content_hash(folder):
                return
        run_build(folder, command, str(folder))
        with suppress(OSError):  # Without a cache, it is only built again.
            stamp.parent.mkdir(parents=True, exist_ok=True)
            stamp.write_text(content_hash(folder))


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Two commands that start together must not build into the same files."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def run_build(folder: Path, command: tuple[str, ...], label: str) -> None:
    print(f"Building {plain(label)}", file=sys.stderr)
    failed = f"The build of {label} failed: {command[2] if command[:2] == ('/bin/sh', '-c') else shlex.join(command)}"
    with tempfile.TemporaryFile() as output:
        try:
            builder = subprocess.Popen(
                expand(command),
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        except OSError as error:
            cure = "Install it, or correct build in bot.toml."
            raise BuildFailed(f"{failed}\nCould not run {command[0]}: {error.strerror}. {cure}") from None
        try:
            status = builder.wait(TIME_LIMIT)
        except subprocess.TimeoutExpired:
            raise BuildFailed(f"{failed}\nIt took over {TIME_LIMIT} seconds. Make it do less.") from None
        finally:
            if builder.returncode is None:
                os.killpg(builder.pid, signal.SIGKILL)
                builder.wait()
        if status:
            # A compiler's first error is the one to fix.
            output.seek(0)
            words = plain_lines(output.read(_SHOWN_BYTES).decode("utf-8", "replace")).rstrip()
            more = "\n[…]" if output.read(1) else ""
            raise BuildFailed(f"{failed}\n{words}{more}\nIt exited with status {status}. Fix that, and run again.")
