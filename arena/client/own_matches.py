"""Fetches and shows an entrant's own matches, whose replays hold the logs of the entrant's bots."""

from pathlib import Path
from urllib.parse import quote

from arena.base.terminal import say, show_table
from arena.client.analysis import ServerAnalysis
from arena.client.client import Client
from arena.competition.analysis.questions import MatchFilter
from arena.formats import replay
from arena.formats.documents import MOST_NAMES
from arena.formats.kept_replays import ReplayFile
from arena.formats.results import lost_by_all
from arena.model.match import MatchRecord
from arena.reports.match import place_in_words, show_result
from engine.game import Json

_MATCHES_LISTED = 10
_HEADERS = ("Match", "Bot", "Place", "Fault")
# A challenge waits for its turn behind those of the other entrants.
_CHALLENGE_SECONDS = 3600


def fetch_own_match(client: Client, match: str) -> MatchRecord:
    return _record_in(client.get(f"me/matches/{quote(match, safe='')}"))


def play_challenge(client: Client, bots: tuple[str, ...]) -> MatchRecord:
    """Has the server play an unrated match among these bots, and waits for its record."""
    return _record_in(client.post("challenges", {"bots": bots}, patience=_CHALLENGE_SECONDS))


def _record_in(document: Json) -> MatchRecord:
    return replay.from_document(document, "The server's replay")


def show_own_match(record: MatchRecord, replay_path: Path | None) -> None:
    """Prints the result and the logs, and writes the replay if a path is given."""
    if replay_path:
        with ReplayFile(replay_path) as file:
            file.add(record)
    show_result(record)
    for number, seat in enumerate(record.seats):
        if seat.log:
            say(f"\nThe log of {seat.bot} (seat {number}):", "bold")
            say(seat.log.rstrip())


def show_own_matches(client: Client) -> None:
    """Lists the latest forfeits and the latest matches of the entrant's bots."""
    names = [version["bot"] for version in client.get("me")["bots"]]
    latest_versions = tuple(names[-MOST_NAMES:])
    _show_list("Latest forfeits", client, MatchFilter(latest_versions, only_faults=True))
    _show_list("Latest matches", client, MatchFilter(latest_versions))


def _show_list(title: str, client: Client, wanted: MatchFilter) -> None:
    own_bots = wanted.bots or ()
    rows = []
    for result in ServerAnalysis(client).history(wanted, _MATCHES_LISTED).results:
        for seat in result["seats"]:
            if seat["bot"] in own_bots:
                fault = seat["fault"]["kind"] if seat["fault"] else ""
                place = place_in_words(seat["rank"], lost_by_all(result))
                rows.append([result["match"], seat["bot"], place, fault])
    if not rows:
        say(f"{title}: none", "bold")
        return
    say(title, "bold")
    show_table(_HEADERS, rows, left=_HEADERS)
