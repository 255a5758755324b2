"""Renders every page of a ladder, by its path. Links are relative, so the pages also work as a folder of files."""

import math
import re
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import jinja2

from arena.base.plain_text import plain
from arena.base.terminal import milliseconds, ordinal
from arena.competition.analysis.questions import (
    Answerer,
    AskCurves,
    AskHistory,
    AskNotes,
    AskProfile,
    AskTournament,
    MatchFilter,
)
from arena.competition.ladders.folder import Ladder
from arena.formats import replay
from arena.formats.documents import public_result, record_for
from arena.formats.results import lost_by_all
from arena.model.match import SeatRecord
from arena.reports import table_notes
from arena.reports.match import seat_names, story_lines
from arena.reports.tournament import heading_of, round_title
from arena.web.plots import interval_bars, rating_plot
from engine.game import Json
from engine.outcomes import capitalized
from ladder.standing import Entry

BOTS_A_PAGE = 100
_BOTS_PLOTTED = 6
_MATCHES_SHOWN = 20
_STANDINGS_PATH = re.compile(r"page-(?P<page>[1-9][0-9]{0,5})\.html")
_BOT_PATH = re.compile(r"bots/(?P<id>[0-9]{1,9})\.html")
_MATCH_PATH = re.compile(r"matches/(?P<match>[0-9a-f]{16})\.(?P<suffix>html|jsonl)")


class _NamedSeat(NamedTuple):
    """A seat, and a name that tells it from any other seat with the same bot."""

    seat: SeatRecord
    name: str


def _plain_if_text(value: object) -> object:
    """Removes invisible characters, such as those that reverse the text after them. Escaping stops only markup."""
    # What a macro returns is a subclass of `str`, and is our own HTML.
    return plain(value) if type(value) is str else value


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("arena.web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_plain_if_text,
    )
    environment.filters.update(
        ordinal=ordinal, milliseconds=milliseconds, heading=heading_of, round_title=round_title, capitalized=capitalized
    )
    environment.tests.update(anchor=table_notes.is_anchor, lost_by_all=lost_by_all)
    return environment


class Site:
    """The pages of one ladder, as of one fit of its ratings."""

    def __init__(
        self, ladder: Ladder, entries: list[Entry], analyst: Answerer, replays: Collection[str] | None = None
    ) -> None:
        """If `replays` is given, only those matches are linked to. Otherwise every match with a stored replay is."""
        self._ladder = ladder
        self._entries = entries
        self._analyst = analyst
        self._replays = replays
        self._entries_by_id = {entry.listing.id: entry for entry in entries}
        self._ids_by_name = {entry.standing.bot: entry.listing.id for entry in entries}
        self._standings = [entry.standing for entry in entries]
        self._provisional = {standing.bot for standing in self._standings if standing.provisional}
        self._page_count = max(1, math.ceil(len(entries) / BOTS_A_PAGE))

    def paths(self) -> list[str]:
        """Lists the pages of the standings, of the bots, and of the matches in `replays`."""
        paths = ["index.html"]
        paths += [f"page-{number}.html" for number in range(2, self._page_count + 1)]
        paths += [f"bots/{bot_id}.html" for bot_id in self._entries_by_id]
        for match in self._replays or ():
            paths += [f"matches/{match}.html", f"matches/{match}.jsonl"]
        return paths

    def page(self, path: str) -> str | None:
        """Returns the text at that path, or None if there is no such page."""
        if path == "index.html":
            return self._standings_page(1)
        if found := _STANDINGS_PATH.fullmatch(path):
            return self._standings_page(int(found["page"]))
        if found := _BOT_PATH.fullmatch(path):
            return self._bot_page(int(found["id"]))
        if found := _MATCH_PATH.fullmatch(path):
            return self._match_page(found["match"], found["suffix"])
        return None

    def _render(self, template: str, root: str, **facts: object) -> str:
        """Fills a template. `root` is the relative path from the page to the top of the site."""
        return (
            _templates()
            .get_template(template)
            .render(
                root=root,
                game=self._ladder.ruleset.load(),
                ids=self._ids_by_name,
                provisional=self._provisional,
                has_replay=self._has_replay,
                **facts,
            )
        )

    def _has_replay(self, match: str) -> bool:
        if self._replays is None:
            return bool(self._ladder.store.replay(match))
        return match in self._replays

    def _standings_page(self, page: int) -> str | None:
        if page > self._page_count:
            return None
        first = (page - 1) * BOTS_A_PAGE
        entries = self._entries[first : first + BOTS_A_PAGE]
        standings = [entry.standing for entry in entries]
        rated_bots = [standing.bot for standing in standings if standing.matches]
        history = self._analyst.ask(AskHistory(MatchFilter(), _MATCHES_SHOWN))
        notes = self._analyst.ask(AskNotes())
        curves = self._analyst.ask(AskCurves(rated_bots[:_BOTS_PLOTTED]))
        return self._render(
            "standings.html",
            root="",
            rows=list(zip(entries, interval_bars(standings), strict=True)),
            sentences=table_notes.sentences_beside(self._standings, notes),
            unlinked=table_notes.has_unlinked_groups(self._standings),
            page=page,
            pages=self._page_count,
            total=history.total,
            plot=rating_plot(curves),
            recent=_shown(history.results),
            tournament=self._analyst.ask(AskTournament()),
            deadline=self._ladder.settings.deadline,
        )

    def _bot_page(self, bot_id: int) -> str | None:
        entry = self._entries_by_id.get(bot_id)
        if entry is None:
            return None
        name = entry.standing.bot
        profile = self._analyst.ask(AskProfile(name))
        curves = self._analyst.ask(AskCurves([name]))
        notes = self._analyst.ask(AskNotes())
        return self._render(
            "bot.html",
            root="../",
            entry=entry,
            sentences=table_notes.sentences_about(entry.standing, notes),
            profile=profile,
            plot=rating_plot(curves),
            recent=_shown(profile.recent),
            faults=_shown(profile.faults),
        )

    def _match_page(self, match: str, suffix: str) -> str | None:
        if not self._ladder.store.replay(match):
            return None
        record = record_for(self._ladder.replay(match))
        if suffix == "jsonl":
            return replay.to_line(record) + "\n"
        names = seat_names([seat.bot for seat in record.seats])
        seats = [_NamedSeat(seat, name) for seat, name in zip(record.seats, names, strict=True)]
        seats.sort(key=lambda each: each.seat.rank)
        return self._render("match.html", root="../", record=record, seats=seats, story=story_lines(record))


def _shown(results: list[Json]) -> list[Json]:
    """Returns as many results as a page lists, without what only a bot's owner may read."""
    return [public_result(result) for result in results[:_MATCHES_SHOWN]]
