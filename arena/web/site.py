"""Every page of a ladder, by its path. Links are relative, so the same pages work from a folder of files."""

import re
from collections.abc import Container, Iterator
from functools import cache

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
from arena.reports import table_notes
from arena.reports.match import seat_names, story_lines
from arena.reports.tournament import heading_of, round_title
from arena.web.plots import interval_bars, rating_plot
from engine.outcomes import capitalized
from ladder.standing import Entry

BOTS_A_PAGE = 100
_PLOTTED, _MATCHES_SHOWN = 6, 20


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("arena.web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Escaping stops markup. This stops invisible characters, such as those that reverse the text after them.
        finalize=lambda value: plain(value) if type(value) is str else value,
    )
    environment.filters.update(
        ordinal=ordinal, milliseconds=milliseconds, heading=heading_of, round_title=round_title, capitalized=capitalized
    )
    environment.tests.update(anchor=table_notes.is_anchor, lost_by_all=lost_by_all)
    return environment


class Site:
    def __init__(
        self, ladder: Ladder, entries: list[Entry], analyst: Answerer, replays: Container[str] | None = None
    ) -> None:
        """`ask` puts a question to the analyst. Only `replays` are linked to, if those are given."""
        self._ladder, self._entries, self._ask, self._replays = ladder, entries, analyst.ask, replays
        self._by_id = {entry.listing.id: entry for entry in entries}
        self._ids = {entry.standing.bot: entry.listing.id for entry in entries}
        self._all_standings = [entry.standing for entry in entries]
        self._provisional = {each.bot for each in self._all_standings if each.provisional}
        self._pages = max(1, -(-len(entries) // BOTS_A_PAGE))

    def paths(self) -> Iterator[str]:
        """All but the matches."""
        yield from ("index.html", *(f"page-{number}.html" for number in range(2, self._pages + 1)))
        yield from (f"bots/{number}.html" for number in self._by_id)

    def page(self, path: str) -> str | None:
        if found := re.fullmatch(r"index\.html|page-([1-9][0-9]{0,5})\.html", path):
            return self._standings(int(found[1] or 1))
        if (found := re.fullmatch(r"bots/([0-9]{1,9})\.html", path)) and int(found[1]) in self._by_id:
            return self._bot(self._by_id[int(found[1])])
        if (found := re.fullmatch(r"matches/([0-9a-f]{16})\.(html|jsonl)", path)) and self._ladder.store.replay(
            found[1]
        ):
            return self._match(found[1], found[2])
        return None

    def _render(self, name: str, root: str, **facts: object) -> str:
        game = self._ladder.ruleset.load()

        def has_replay(match: str) -> bool:
            return bool(self._ladder.store.replay(match)) if self._replays is None else match in self._replays

        shared = {"root": root, "game": game, "ids": self._ids, "provisional": self._provisional}
        return _templates().get_template(name).render(has_replay=has_replay, **shared, **facts)

    def _standings(self, page: int) -> str | None:
        if page > self._pages:
            return None
        entries = self._entries[(page - 1) * BOTS_A_PAGE : page * BOTS_A_PAGE]
        plotted = [each.standing.bot for each in entries if each.standing.matches][:_PLOTTED]
        total, recent = self._ask(AskHistory(MatchFilter(), _MATCHES_SHOWN))
        notes = self._ask(AskNotes())
        return self._render(
            "standings.html",
            "",
            rows=list(zip(entries, interval_bars([each.standing for each in entries]), strict=True)),
            sentences=table_notes.sentences_beside(self._all_standings, notes),
            unlinked=table_notes.has_unlinked_groups(self._all_standings),
            page=page,
            pages=self._pages,
            total=total,
            plot=rating_plot(self._ask(AskCurves(plotted))),
            recent=list(map(public_result, recent)),
            tournament=self._ask(AskTournament()),
            deadline=self._ladder.settings.deadline,
        )

    def _bot(self, entry: Entry) -> str:
        profile, plot = (
            self._ask(AskProfile(entry.standing.bot)),
            rating_plot(self._ask(AskCurves([entry.standing.bot]))),
        )
        recent, faults = (
            list(map(public_result, results[:_MATCHES_SHOWN])) for results in (profile.recent, profile.faults)
        )
        return self._render(
            "bot.html",
            "../",
            entry=entry,
            sentences=table_notes.sentences_about(entry.standing, self._ask(AskNotes())),
            profile=profile,
            plot=plot,
            recent=recent,
            faults=faults,
        )

    def _match(self, match: str, form: str) -> str:
        record = record_for(self._ladder.replay(match))
        if form == "jsonl":
            return replay.to_line(record) + "\n"
        seats = sorted(
            zip(record.seats, seat_names([seat.bot for seat in record.seats]), strict=True),
            key=lambda each: each[0].rank,
        )
        return self._render("match.html", "../", record=record, seats=seats, story=story_lines(record))
