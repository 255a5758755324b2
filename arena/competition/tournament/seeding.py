"""Chooses a tournament's bots from a ladder, and says what the organizer should know about that choice."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arena.base.errors import ArenaError
from arena.base.plain_text import listed
from arena.competition.ladders.fitted import refit
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.layout import PLAN
from arena.system.commands import quote
from ladder.entrants import Entrants
from ladder.standing import Standing


class Seeding(NamedTuple):
    """The chosen bots, best first."""

    bots: tuple[str, ...]
    warnings: list[str]


def seed_from(ladder: Ladder, top: int, *, house: bool) -> Seeding:
    """Takes the top bots by rating, placed ones first. Each entrant is there once, with their best bot in play."""
    _refuse_while_uploads_wait(ladder)
    playing = ladder.playing()
    owners = ladder.owners()
    candidates = []
    represented = set()
    for standing in sorted(refit(ladder.path, ladder.store).standings, key=lambda each: each.provisional):
        owner = owners.get(standing.bot)
        if standing.bot not in playing or owner in represented or not (owner or house):
            continue
        if owner:
            represented.add(owner)
        candidates.append(standing)
    chosen = candidates[:top]
    warnings = [*_about_freeze(ladder), *_about_provisional(chosen, candidates[top:])]
    return Seeding(tuple(each.bot for each in chosen), warnings)


def _freeze_command(ladder: Ladder) -> str:
    return f"arena ladder freeze {quote(str(ladder.path))}"


def _refuse_while_uploads_wait(ladder: Ladder) -> None:
    entrants = Entrants(ladder.store)
    uploads = filter(None, map(entrants.submission, entrants.waiting()))
    names = [f"{each.family} from {each.entrant}" for each in uploads]
    if names:
        raise ArenaError(
            f"The tournament would leave out uploads that are still waiting to be examined: {listed(names)}. "
            f"Examine and rate them first with: {_freeze_command(ladder)}"
        )


def _about_freeze(ladder: Ladder) -> Iterator[str]:
    """Warns if the order may still owe something to luck or to timing."""
    if (ladder.path / PLAN).exists():
        return
    freeze = ladder.store.freeze()
    if freeze is None:
        yield (
            f"{ladder.path} is not frozen, so a late or lucky version may be seeded too high. "
            f"To settle the order before you make a tournament: {_freeze_command(ladder)}"
        )
    elif not freeze.done:
        yield (
            f"The freeze of {ladder.path} is unfinished, so its order is not settled. "
            f"To finish it before you make a tournament: {_freeze_command(ladder)}"
        )


def _about_provisional(chosen: Sequence[Standing], left_out: Sequence[Standing]) -> Iterator[str]:
    names = [each.bot for each in chosen if each.provisional]
    if names:
        yield f"Too few bots have a place, so these are seeded last, on a provisional rating: {listed(names)}."
    names = [each.bot for each in left_out if each.provisional]
    if names:
        yield f"These are left out with only a provisional rating, and may be better than it says: {listed(names)}."
