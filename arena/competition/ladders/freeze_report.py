"""How far a freeze has come, and what it has settled."""

import time
from collections import Counter
from collections.abc import Sequence

from arena.base.plain_text import counted, listed, plain
from arena.competition.ladders.folder import Ladder
from ladder.entrants import Entrants, Submission
from ladder.settling import TOP, CloseCall
from ladder.store import Freeze

_READ_EVERY = 0.5


class FreezeProgress:
    """Describes how far the freeze is. It reads the store, so it is right whichever process plays the matches."""

    def __init__(self, ladder: Ladder) -> None:
        self._ladder = ladder
        self._fresh: Counter[str] = Counter()
        self._read_until = 0
        self._read_at = -_READ_EVERY
        self._words = ""

    def words(self) -> str:
        if time.monotonic() > self._read_at + _READ_EVERY:
            self._read_at = time.monotonic()
            self._words = self._describe()
        return self._words

    def _describe(self) -> str:
        """Counts the fresh matches that have been stored since the last call, and sums up."""
        store = self._ladder.store
        freeze = store.freeze()
        if freeze is None or freeze.after_match is None:
            waiting = len(Entrants(store).waiting())
            return "Entries are closed." + (f" Still to examine: {counted(waiting, 'upload')}." if waiting else "")
        if store.paused():
            return "The ladder is paused. Resume it in the dashboard, or run this command again."
        latest = store.match_count()
        for finish in store.finishes(max(self._read_until, freeze.after_match), latest):
            self._fresh.update(bot for bot, _ in finish)
        self._read_until = latest
        played = counted(latest - freeze.after_match, "fresh match")
        counts = [min(self._fresh[bot], freeze.matches_each) for bot in self._ladder.playing()]
        if all(count == freeze.matches_each for count in counts):
            return f"{played}. Every bot has its {freeze.matches_each:,}. Settling the close places."
        share = sum(counts) * 100 // (len(counts) * freeze.matches_each)
        return f"{played}, {share}% of the way to {freeze.matches_each:,} for each bot."


def verdict_lines(freeze: Freeze, calls: Sequence[CloseCall], placed: int) -> list[str]:
    """Says which places are settled, and which are still too close to call."""
    if not placed:
        return ["No bot has a place: those in play cannot fill a table, or none has played enough."]
    if not calls and freeze.cut:
        return [f"The cut under place {freeze.cut} is settled."]
    if not calls:
        return [f"The order of the first {counted(min(TOP, placed), 'place')} is settled."]
    lines = [
        f"Places {call.first_place} to {call.last_place} are too close to call: {plain(listed(call.bots))}."
        for call in calls
    ]
    return [*lines, f"To play on, freeze again with a --budget above {freeze.most_each}. Equal bots never come apart."]


def upload_line(upload: Submission) -> str:
    """Says what became of an upload that was still waiting when entries closed."""
    verdict = f"accepted as {upload.bot}" if upload.state == "accepted" else upload.state
    return plain(f"The upload {upload.id} of {upload.entrant} was {verdict}.")
