"""The table that a file of result lines gives."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.results import Result, read_results
from ladder.contradictions import notes_on
from ladder.fitting import Fitted, frozen_standings
from ladder.notes import Notes
from ladder.ratings import Ratings
from ladder.standing import Standing


class RatedFile(NamedTuple):
    standings: list[Standing]
    notes: Notes


def rate_file(path: Path) -> RatedFile:
    """If a frozen ladder marked some matches as fresh, the table rests on those, as that ladder's does."""
    everything = Ratings()
    fresh = Ratings()
    for result in read_results(path):
        _add(result, everything)
        if result.fresh:
            _add(result, fresh)
    results = everything.results()
    standings = Fitted(results).standings()
    fresh_results = fresh.results()
    if not fresh_results.names:
        return RatedFile(standings, notes_on(results, standings))
    standings = frozen_standings(Fitted(fresh_results), standings, None)
    return RatedFile(standings, replace(notes_on(fresh_results, standings), freeze="done"))


def _add(result: Result, ratings: Ratings) -> None:
    ratings.add([result.finish])
    for (bot, _), held in zip(result.finish, result.held, strict=False):
        ratings.add_outcome(bot, held)
