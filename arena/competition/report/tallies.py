"""Adds up one bot's matches, in all and by what they have in common."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import NamedTuple

from arena.competition.report.facts import MatchFacts
from arena.model.bot_report import Group
from arena.model.mean_share import MeanShare
from arena.model.series import points_of

GROUPINGS = ("rival", "players", "seat", "deal", "ending", "cards")
_DIGEST_CHARS = 12
# What stands for the kind of a strike, when the match's replay is gone.
_UNKNOWN_KIND = "unknown"


class Subject(NamedTuple):
    """What one part of a report is about. Scores from different games or modes are never added up."""

    game: str
    mode: str
    bot: str


class _GroupKey(NamedTuple):
    """One group, such as the grouping "players" and the name "4"."""

    grouping: str
    name: str


class Tally:
    """The sums for one `Subject`."""

    def __init__(self) -> None:
        self.score = MeanShare()
        self.wins = MeanShare()
        self.forfeits: Counter[str] = Counter()
        self.strikes: Counter[str] = Counter()
        self._groups: defaultdict[_GroupKey, MeanShare] = defaultdict(MeanShare)

    def add(self, match: MatchFacts, own_seats: list[int]) -> None:
        """Counts a match once, however many seats the bot had in it, since those seats' results hang together."""
        seats = [match.seats[seat] for seat in own_seats]
        self.score.add(fmean(seat.points for seat in seats))
        self.wins.add(fmean(seat.win for seat in seats))
        for key, shares in _shares_by_group(match, own_seats).items():
            self._groups[key].add(fmean(shares))
        for seat in seats:
            if seat.forfeit:
                self.forfeits[seat.forfeit] += 1
            self.strikes.update(seat.strike_kinds or [_UNKNOWN_KIND] * seat.strikes)

    def groups(self) -> dict[str, list[Group]]:
        """Lists each grouping's groups. Rivals come with the hardest first, and the others in their natural order."""
        groups: dict[str, list[Group]] = {grouping: [] for grouping in GROUPINGS}
        for key, shares in sorted(self._groups.items()):
            groups[key.grouping].append(Group(key.name, shares.count, shares.estimate()))
        groups["rival"].sort(key=lambda group: group.score.mean)
        # A seat's name ends with the size of its table.
        groups["seat"].sort(key=lambda group: group.name.split()[-1])
        return groups


def _shares_by_group(match: MatchFacts, own_seats: list[int]) -> dict[_GroupKey, list[float]]:
    """For each group that the match belongs to, the score of each of the bot's seats."""
    shares: defaultdict[_GroupKey, list[float]] = defaultdict(list)
    players = len(match.seats)
    for number in own_seats:
        seat = match.seats[number]
        names = {
            "players": str(players),
            "seat": f"{number} of {players}",
            "deal": seat.dealt,
            "ending": match.ending,
            "cards": match.rules_sha256 and match.rules_sha256[:_DIGEST_CHARS],
        }
        for grouping, name in names.items():
            if name:
                shares[_GroupKey(grouping, name)].append(seat.points)
        for rival in match.seats:
            if rival.bot != seat.bot:
                # Against one rival, only the order of those two counts.
                shares[_GroupKey("rival", rival.bot)].append(points_of(0, [seat.rank, rival.rank]))
    return shares
