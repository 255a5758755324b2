"""Uploads that wait in a ladder's folder for their build and their check."""

import tempfile
from pathlib import Path

import trio

from arena.base.errors import ArenaError
from arena.base.plain_text import plain
from arena.base.terminal import warn
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.layout import INCOMING, SETTINGS, SNAPSHOTS, snapshot_of, upload_in
from arena.competition.ladders.tidying import ROOM_FOR_A_BUILD, require_room, tidy_snapshots
from arena.system.children import Child
from arena.system.files import remove_tree
from ladder.entrants import Entrants, State, Submission

LOST = "The server lost this submission before its verdict. That is not your bot's fault: submit it again."


def settle(number: int, state: State, log: str, ladder: Ladder) -> None:
    """Stores a verdict, unless the submission has one. Only an accepted submission keeps its files."""
    entrants = Entrants(ladder.store)
    entrants.settle(number, state, log)
    for name in (str(number), f"{number}.part"):
        remove_tree(ladder.path / INCOMING / name)
    submission = entrants.submission(number)
    if submission and submission.state != "accepted":
        remove_tree(ladder.path / SNAPSHOTS / snapshot_of(number))


def left_waiting(ladder: Ladder) -> list[Submission]:
    """The uploads that an earlier process took in and did not examine, oldest first.

    Call this only as the ladder's sole server.
    """
    entrants = Entrants(ladder.store)
    arrived = []
    for submission in filter(None, map(entrants.submission, entrants.waiting())):
        if upload_in(ladder.path, submission.id).exists():
            arrived.append(submission)
        else:
            settle(submission.id, "lost", LOST, ladder)
    return arrived


async def examine(folder: Path, number: int) -> None:
    """Builds and checks an upload in a process of its own. If we raise or are cancelled, the upload still waits."""
    if upload_in(folder, number).exists():
        require_room(folder, ROOM_FOR_A_BUILD)
        await trio.to_thread.run_sync(_prepare, folder, number)
        await _run_examiner(folder, number)
    await trio.to_thread.run_sync(_clear_up, folder, number)


async def _run_examiner(folder: Path, number: int) -> None:
    with tempfile.TemporaryFile("w+", errors="replace") as complaints:
        status = await Child("arena.competition.ladders.examiner", folder, number, stderr=complaints).ended()
        if status:
            complaints.seek(0)
            last_words = complaints.read().strip().rpartition("\n")[2]
            warn(f"The examiner of submission {number} failed with status {status}: {plain(last_words, 300)}")


def _prepare(folder: Path, number: int) -> None:
    with Ladder(folder) as ladder:
        if not ladder.confinement.sandbox:
            raise ArenaError(
                f'An upload waits, and is built only in the sandbox. Set sandbox = "on" in {folder / SETTINGS}.'
            )
        # An earlier build of it may have been cut short.
        if number in Entrants(ladder.store).waiting():
            remove_tree(folder / SNAPSHOTS / snapshot_of(number))


def _clear_up(folder: Path, number: int) -> None:
    """Counts the submission as lost if the examiner gave no verdict, and removes old versions."""
    with Ladder(folder) as ladder:
        settle(number, "lost", LOST, ladder)
        tidy_snapshots(folder, ladder.store, ladder.settings.versions_kept)
