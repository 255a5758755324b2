"""The table that a file of result lines gives."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from arena.base.plain_text import counted, plain
from arena.formats.result_files import Result, read_results
from engine.catalog import find_game
from engine.fields import FieldError
from engine.outcomes import capitalized
from ladder.contradictions import notes_on
from ladder.fitting import Fitted, frozen_standings
from ladder.notes import Notes
from ladder.ratings import Ratings
from ladder.standing import Standing


class RatedFile(NamedTuple):
    """What `arena rate` prints."""

    standings: list[Standing]
    notes: Notes
    # About the file, and not the table.
    warnings: list[str]
    # The title of the column that shows the success rates.
    success_column: str


@dataclass
class _Collected:
    """A file's results, ready to be fitted."""

    everything: Ratings = field(default_factory=Ratings)
    fresh: Ratings = field(default_factory=Ratings)
    warnings: list[str] = field(default_factory=list)
    success_column: str = ""


class _Distinct(NamedTuple):
    """Each match of a file once, and how many lines repeated an earlier one."""

    results: list[Result]
    repeats: int


def rate_file(path: Path) -> RatedFile:
    """Rates the file. If a frozen ladder marked some matches as fresh, the table rests on those, as its own does."""
    collected = _collect(path)
    results = collected.everything.results()
    standings = Fitted(results).standings()
    fresh = collected.fresh.results()
    if fresh.names:
        standings = frozen_standings(Fitted(fresh), standings, None)
        notes = replace(notes_on(fresh, standings), freeze="done")
    else:
        notes = notes_on(results, standings)
    return RatedFile(standings, notes, collected.warnings, collected.success_column)


def _collect(path: Path) -> _Collected:
    """Reads the results, and notes whatever about the file may surprise its user."""
    collected = _Collected()
    results, repeats = _without_repeats(path)
    games = dict.fromkeys(result.game for result in results if result.game)
    collected.success_column = _success_column(results, games)
    shared_names = _names_of_several_bots(results)
    for result in results:
        if shared_names and result.origins:
            result = _told_apart(result, shared_names)
        if not result.void:
            _add(result, collected.everything)
        if result.fresh and not result.void:
            _add(result, collected.fresh)
    name = "Standard input" if str(path) == "-" else plain(str(path))
    if not results:
        collected.warnings.append(f"{name} is empty. Get results from `arena match --json` or `arena ladder export`.")
    if repeats:
        collected.warnings.append(f"{name} repeats {counted(repeats, 'result')}. Each match is counted once.")
    if shared_names:
        listed = ", ".join(plain(each, 40) for each in sorted(shared_names)[:5])
        collected.warnings.append(f"Bots from different places share a name, and are rated apart: {listed}.")
    if len(games) > 1:
        listed = ", ".join(plain(game, 40) for game in list(games)[:5])
        collected.warnings.append(f"{name} mixes games or modes, and they are rated together: {listed}.")
    return collected


def _success_column(results: list[Result], games: Collection[str]) -> str:
    """Returns the game's own title for the column. If the game is not installed, the file's own word has to do."""
    if not any(result.successes for result in results):
        return ""
    # Each of `games` is a game's name, which may be followed by a mode.
    names = {game.partition(" ")[0] for game in games}
    if len(names) == 1:
        with suppress(FieldError):
            return find_game(names.pop()).outcomes.column
    words = {result.success_word.lower() for result in results if result.success_word}
    if len(words) == 1:
        return capitalized(plain(words.pop(), 20))
    return "Success"


def _without_repeats(path: Path) -> _Distinct:
    """Merges repeats. Two exports of a ladder hold the same matches, and only the later may mark one as void."""
    results: list[Result] = []
    positions: dict[int, int] = {}
    repeats = 0
    for result in read_results(path):
        position = len(results) if result.identity is None else positions.setdefault(result.identity, len(results))
        if position == len(results):
            results.append(result)
            continue
        repeats += 1
        first = results[position]
        results[position] = first._replace(void=first.void or result.void, fresh=first.fresh or result.fresh)
    return _Distinct(results, repeats)


def _names_of_several_bots(results: list[Result]) -> set[str]:
    """Finds the names that stand for several bots. Separate runs call both `v1/bot` and `v2/bot` just `bot`."""
    origins: defaultdict[str, set[str]] = defaultdict(set)
    for result in results:
        for (bot, _), origin in zip(result.finish, result.origins, strict=False):
            if origin:
                origins[bot].add(origin)
    return {bot for bot, places in origins.items() if len(places) > 1}


def _told_apart(result: Result, shared_names: set[str]) -> Result:
    """Calls each of those bots by where it lies."""
    finish = tuple(
        (origin if origin and bot in shared_names else bot, rank)
        for (bot, rank), origin in zip(result.finish, result.origins, strict=True)
    )
    return result._replace(finish=finish)


def _add(result: Result, ratings: Ratings) -> None:
    ratings.add([result.finish])
    for (bot, _), succeeded in zip(result.finish, result.successes, strict=False):
        ratings.add_outcome(bot, succeeded)
