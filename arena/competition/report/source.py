"""Reads the matches of a file or a ladder one by one, and leaves the slow work of checking each for later."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from arena.base.errors import ArenaError, WrongCall
from arena.base.files import read_json_objects
from arena.base.plain_text import counted, listed, plain
from arena.base.terminal import warn
from arena.competition.ladders.folder import Ladder
from arena.formats import replay
from engine.game import Json
from ladder.names import Names
from ladder.store import name_key

# Enough for an error message, and a bound on what a damaged file can make us keep.
_MOST_NAMES_KEPT = 1000


class Entry(NamedTuple):
    """One match as it was read. It has not been checked yet."""

    # Its position in the file or on the ladder, from 1.
    number: int
    # Where it stood, for an error message.
    place: str
    document: Json
    # False if a ladder has dropped the replay. The document is then the match's result line.
    has_replay: bool = True
    # False if an earlier match of the file has the same id, so that `--match` would find that one.
    is_first_with_its_id: bool = True

    @property
    def bots(self) -> list[str]:
        """The name in each seat. A document that is not a sound replay has none."""
        try:
            return [str(seat["bot"]) for seat in self.document["seats"]]
        except (KeyError, TypeError):
            return []


class Source:
    """A file of replays or a ladder, and the bot that is asked about, if only one is."""

    def __init__(self, path: Path, bot: str | None = None) -> None:
        self.path = path
        self._wanted = None if bot is None else name_key(_as_listed(path, bot))
        self._typed_bot = bot
        # What the latest reading left out.
        self.void_matches = 0
        self.repeated_matches = 0

    def is_wanted(self, bot: str) -> bool:
        return self._wanted is None or name_key(bot) == self._wanted

    def entries(self) -> Iterator[Entry]:
        """Yields each match that counts and that the bot played. Raises at the end if there was none."""
        self.void_matches = 0
        self.repeated_matches = 0
        other_bots: set[str] = set()
        found = False
        for entry in self._of_ladder() if self.path.is_dir() else self._of_file():
            bots = entry.bots
            # An entry without bots is damaged, and checking it will say how.
            if not bots or any(map(self.is_wanted, bots)):
                found = True
                yield entry
            elif len(other_bots) < _MOST_NAMES_KEPT:
                other_bots.update(bots)
        if not found:
            raise self._nothing_found(sorted(other_bots))

    def remarks(self) -> list[str]:
        """Says what the latest reading left out."""
        remarks = []
        if self.void_matches:
            remarks.append(f"Left out, since a bot in each is void: {counted(self.void_matches, 'match')}.")
        if self.repeated_matches:
            remarks.append(f"Left out, since each repeats an earlier one: {counted(self.repeated_matches, 'match')}.")
        return remarks

    def _of_file(self) -> Iterator[Entry]:
        ids: set[str] = set()
        games: set[int] = set()
        for number, (place, document) in enumerate(read_json_objects(self.path, replay.MAX_CHARS), 1):
            match = str(document.get("match"))
            entry = Entry(number, place, document, is_first_with_its_id=match not in ids)
            ids.add(match)
            game = _fingerprint(entry)
            if game in games:
                self.repeated_matches += 1
            else:
                games.add(game)
                yield entry

    def _of_ladder(self) -> Iterator[Entry]:
        with Ladder(self.path) as ladder:
            for number, line in enumerate(ladder.export(), 1):
                result = json.loads(line)
                if result.get("void"):
                    self.void_matches += 1
                    continue
                entry = Entry(number, f"{self.path}, match {result['match']}", result, has_replay=False)
                # Unpacking a replay is slow, so it is done only for a match that will be used.
                document = ladder.replay_document(result["match"]) if any(map(self.is_wanted, entry.bots)) else None
                yield entry._replace(document=document, has_replay=True) if document else entry

    def _nothing_found(self, other_bots: list[str]) -> ArenaError:
        if self.void_matches:
            return WrongCall(
                f"Every such match on {self.path} is void, so there is nothing to report. Name another bot."
            )
        if other_bots:
            names = listed([plain(name, 40) for name in other_bots])
            return WrongCall(f"{self.path} has no match of {self._typed_bot}. Give --bot one of: {names}")
        if self.path.is_dir():
            return WrongCall(f"{self.path} has no matches yet. Play some with: arena ladder run DIR")
        return ArenaError(f"{self.path} is empty. Make replays with: arena match -n 200 --replay FILE BOT BOT")


def _as_listed(path: Path, bot: str) -> str:
    """On a ladder, a name stands for one version of a bot. This finds it, and mentions the others."""
    if not path.is_dir():
        return bot
    with Ladder(path) as ladder:
        name = ladder.known(bot)
        others = [version for version in Names(ladder.store).versions_of(name) if version != name]
    if others:
        warn(f"This is about the first version of {name}. For a later one, give --bot {others[-1]}")
    return name


def _fingerprint(entry: Entry) -> int:
    """Two entries have the same one if the same bots made the same moves in the same deal.

    Such a match tells nothing new, and counting it twice would make the intervals too narrow.
    """
    document = entry.document
    try:
        actions = [move["action"] for move in document["moves"]]
        return hash((document["match"], document["mode"], document["rules_sha256"], *entry.bots, *actions))
    except (KeyError, TypeError):
        # It is damaged, and must reach the check that says so.
        return entry.number
