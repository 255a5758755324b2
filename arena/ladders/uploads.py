"""Uploads that wait in a ladder's folder for their build and their check."""

import subprocess
from pathlib import Path

import trio

from arena.children import ended, start_module
from arena.ladders.folder import Ladder
from arena.ladders.layout import INCOMING, SNAPSHOTS
from arena.programs.contents import remove_tree
from ladder.entrants import Entrants, State, Submission

_LOST = "The server lost this submission before its verdict. That is not your bot's fault: submit it again."


def snapshot_of(number: int) -> str:
    return f"submission-{number}"


def settle(number: int, state: State, log: str, ladder: Ladder) -> None:
    """Nothing changes for one that has its verdict. Only an accepted one keeps its files."""
    entrants = Entrants(ladder.store)
    entrants.settle(number, state, log)
    for name in (str(number), f"{number}.part"):
        remove_tree(ladder.path / INCOMING / name)
    submission = entrants.submission(number)
    if submission and submission.state != "accepted":
        remove_tree(ladder.path / SNAPSHOTS / snapshot_of(number))


def left_waiting(ladder: Ladder) -> list[Submission]:
    """What an earlier process took in and did not examine, oldest first. Call this as the ladder's sole server."""
    entrants = Entrants(ladder.store)
    arrived = []
    for submission in filter(None, map(entrants.submission, entrants.waiting())):
        if (ladder.path / INCOMING / str(submission.id)).exists():
            # Its build may have been cut short.
            remove_tree(ladder.path / SNAPSHOTS / snapshot_of(submission.id))
            arrived.append(submission)
        else:
            settle(submission.id, "lost", _LOST, ladder)
    return arrived


async def examine(folder: Path, number: int) -> None:
    """Builds and checks an upload in a process of its own. If we are cancelled first, the upload still waits."""

    def clear_up() -> None:
        with Ladder(folder) as ladder:
            settle(number, "lost", _LOST, ladder)

    await ended(start_module("arena.server.examiner", folder, number, stderr=subprocess.DEVNULL))
    await trio.to_thread.run_sync(clear_up)
