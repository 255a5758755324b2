"""A copy of a ladder, running or not, that is itself a ladder."""

import shutil
from pathlib import Path

from arena.errors import WrongCall
from arena.ladders.folder import Ladder
from arena.ladders.layout import CARDS, DATABASE, PLAN, SECRET, SETTINGS, SNAPSHOTS
from arena.programs.contents import remove_tree
from ladder.store import Store


def back_up(ladder: Ladder, target: Path) -> int:
    """Returns the number of matches in the copy."""
    if target.exists() or target.resolve().is_relative_to(ladder.path.resolve()):
        raise WrongCall(f"{target} exists, or is inside the ladder. Name a new folder elsewhere.")
    draft = target.with_name(f"{target.name}.unfinished")
    draft.mkdir(parents=True)
    try:
        # The database goes first: a snapshot is on the disk before its bot is listed, and is never removed.
        ladder.store.copy_to(draft / DATABASE)
        with Store(draft / DATABASE) as copy:
            matches, snapshots = copy.match_count(), {each.snapshot for each in copy.bots().values()}
        for snapshot in filter(None, snapshots):
            shutil.copytree(ladder.path / SNAPSHOTS / snapshot, draft / SNAPSHOTS / snapshot, symlinks=True)
        for name in (SETTINGS, CARDS, PLAN, SECRET):
            if (ladder.path / name).exists():
                shutil.copy(ladder.path / name, draft / name)
        draft.rename(target)
    finally:
        remove_tree(draft)
    return matches
