"""Answers questions about a ladder by asking the server that runs it."""

from collections.abc import Sequence

from arena.client.client import Client
from arena.client.refusals import NotFound
from arena.competition.analysis.questions import Crosstable, Curve, HeadToHead, History, MatchFilter
from arena.formats.documents import MOST_NAMES, entries_from, notes_from, profile_from
from arena.formats.tournament_report import TournamentReport
from engine.game import Json
from ladder.notes import Contradictions, Notes
from ladder.standing import Entry, Profile

_MATCHES_A_PAGE = 1000


class ServerAnalysis:
    """An `Analysis` whose methods call a server's JSON API. Each blocks until the server answers."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def entries(self) -> list[Entry]:
        return entries_from(self._client.get("standings"))

    def notes(self) -> Notes:
        try:
            return notes_from(self._client.get("notes"))
        except NotFound:
            # A server of an older version has no such route, and so no notes.
            return Notes(Contradictions())

    def profile(self, name: str) -> Profile:
        return profile_from(self._client.get("bot", name=name))

    def curves(self, names: Sequence[str]) -> dict[str, Curve]:
        document = self._client.get("curves", bot=names[:MOST_NAMES])
        curves: dict[str, Curve] = {}
        for name, points in document.items():
            curves[name] = [(match_number, elo) for match_number, elo in points]
        return curves

    def crosstable(self, names: Sequence[str]) -> Crosstable:
        document = self._client.get("crosstable", bot=names[:MOST_NAMES])
        crosstable: Crosstable = {}
        for name, row in document.items():
            crosstable[name] = {rival: HeadToHead(*cell) for rival, cell in row.items()}
        return crosstable

    def history(self, wanted: MatchFilter, most: int, skip: int = 0) -> History:
        if wanted.bots == ():
            # To the server, a request that names no bot would mean every bot.
            return History(0, [])
        results: list[Json] = []
        while True:
            page = self._page_of_matches(wanted, skip + len(results), most - len(results))
            if not page.results:
                return History(len(results), results)
            results += page.results
            if len(results) >= min(page.total - skip, most):
                return History(page.total, results)

    def _page_of_matches(self, wanted: MatchFilter, offset: int, most: int) -> History:
        bots = wanted.bots or ()
        page = self._client.get(
            "matches",
            bot=bots[:MOST_NAMES],
            result=wanted.outcome,
            faults=int(wanted.only_faults),
            offset=offset,
            limit=min(_MATCHES_A_PAGE, most),
        )
        return History(page["total"], page["matches"])

    def tournament(self) -> TournamentReport | None:
        report: TournamentReport = self._client.get("tournament")
        return report
