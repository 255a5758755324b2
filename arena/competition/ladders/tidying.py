"""Keeps a ladder's folder from filling its disk."""

import re
import shutil
import time
from collections import defaultdict
from pathlib import Path

from arena.base.errors import ArenaError
from arena.competition.ladders.layout import SNAPSHOTS
from arena.system.files import remove_tree
from ladder.entrants import Entrants
from ladder.store import Store

# In MB. Uploads stop first, then builds, and matches last, so that there is always room for the verdicts and results.
ROOM_FOR_AN_UPLOAD = 1024
ROOM_FOR_A_BUILD = 256
ROOM_FOR_MATCHES = 64
# A snapshot is built before its bot is listed. No build takes this long.
_ABANDONED_AFTER = 2 * 24 * 3600
_SNAPSHOT_NAME = re.compile(r"[a-z0-9-]+-[0-9a-f]{8}")


def shortage(folder: Path, megabytes: int) -> str | None:
    """Returns a complaint if the folder's disk has less than that free."""
    free = shutil.disk_usage(folder).free >> 20
    if free >= megabytes:
        return None
    return f"The disk of {folder} has {free:,} MB free, and this needs {megabytes:,}. Free some space."


def require_room(folder: Path, megabytes: int) -> None:
    complaint = shortage(folder, megabytes)
    if complaint:
        raise ArenaError(complaint)


def tidy_snapshots(folder: Path, store: Store, versions_kept: int) -> None:
    """Removes the files of old versions, and what a killed build left behind. Results and replays stay."""
    if versions_kept:
        _prune_old_versions(store, versions_kept)
    snapshots = list((folder / SNAPSHOTS).glob("*"))
    pruned = {listing.snapshot: listing.pruned for listing in store.bots().values()}
    for path in snapshots:
        if pruned.get(path.name) or (path.name not in pruned and _is_abandoned(path)):
            remove_tree(path)


def _prune_old_versions(store: Store, versions_kept: int) -> None:
    """Marks all but the latest old versions of each bot as having no files."""
    with store.writing():
        entrants = Entrants(store)
        superseded: defaultdict[str, list[str]] = defaultdict(list)
        listings = store.bots()
        for name, listing in listings.items():
            # One that was benched or taken out is evidence.
            if listing.family and listing.retired and not (listing.pruned or listing.note):
                superseded[listing.family].append(name)
        for versions in superseded.values():
            for name in versions[:-versions_kept]:
                if not entrants.is_taken_out(listings[name]):
                    store.set_pruned(name)


def _is_abandoned(path: Path) -> bool:
    """Whether an unlisted folder is an old build's. The organizer may keep other things here, under other names."""
    try:
        return bool(_SNAPSHOT_NAME.fullmatch(path.name)) and path.lstat().st_mtime < time.time() - _ABANDONED_AFTER
    except FileNotFoundError:
        return False
