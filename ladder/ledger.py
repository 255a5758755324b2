"""Every seat of every stored match, in arrays: quick answers about a ladder of any size."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ladder.bradley_terry import ELO_PER_UNIT, PRIOR_WEIGHT, Floats, Ints, chance
from ladder.fitting import Fitted, frozen_standings
from ladder.standing import AVERAGE_ELO, Entry, Outcome, Split, Standing
from ladder.store import Anchor, Listing, Store
from ladder.tables import Results, Tables

FORM_LENGTH = 5
_CURVE_POINTS = 40
_FEW = 8


class Ledger:
    def __init__(self) -> None:
        self.matches = 0
        self.listings: dict[str, Listing] = {}
        self._index: dict[str, int] = {}
        self._rows = np.zeros((0, 6), np.int32)
        self._strengths: Floats = np.zeros(0)
        self._elos: Floats = np.zeros(0)
        self._anchor: Anchor | None = None
        # Made when it is first needed after `catch_up`.
        self._by_bot: list[Ints] | None = None
        # Once entries have closed, only matches with a higher number are rated.
        self._frozen_after: int | None = None
        # Set if the rated matches were not all played under the same rules.
        self.rules_changed_after: int | None = None

    def catch_up(self, store: Store) -> None:
        # Counted first, so that every bot in those matches is listed.
        matches = store.match_count()
        self.listings, self._anchor = store.bots(), store.anchor()
        freeze = store.freeze()
        self._frozen_after = freeze.after_match if freeze else None
        changed = store.rules_changed_after() or 0
        self.rules_changed_after = changed if (self._frozen_after or 0) < changed < matches else None
        self._index = {name: index for index, name in enumerate(self.listings)}
        pages = store.seat_rows(self.matches, matches)
        new = np.fromiter(chain.from_iterable(chain.from_iterable(pages)), np.int32).reshape(-1, 6)
        new[:, 2] = np.searchsorted([listing.id for listing in self.listings.values()], new[:, 2])
        self._rows = rows = np.concatenate([self._rows, new]) if len(self._rows) else new
        if voided := [self._index[name] for name, listing in self.listings.items() if listing.voided]:
            rows = rows[~np.isin(rows[:, 0], rows[np.isin(rows[:, 2], voided), 0])]
        self._match, self._seat, self._bot, self._rank, self._forfeit, self._succeeded = rows.T
        self._size = np.bincount(self._match, minlength=1).astype(np.int8)[self._match]
        self._by_bot = None
        self._all_lost = self._lost_together()
        self._won = (self._rank == 1) & (self._forfeit == 0) & ~self._all_lost
        self._strengths, self.matches = np.pad(self._strengths, (0, len(self._index) - len(self._strengths))), matches

    def _lost_together(self) -> NDArray[np.bool_]:
        """The seats of matches in which the table did not succeed, and nobody finished above another who played on.

        They all have rank 1, since nobody is ahead of them.
        """
        has_an_order = np.zeros(int(self._match.max(initial=0)) + 1, bool)
        has_an_order[self._match[(self._rank > 1) & (self._forfeit == 0)]] = True
        return np.asarray((self._succeeded == 0) & ~has_an_order[self._match])

    def entries(self) -> list[Entry]:
        played = np.bincount(self._bot, minlength=len(self._index))
        forfeits = np.bincount(self._bot[self._forfeit > 0], minlength=len(self._index))
        lost = self._all_lost | (self._rank == self._size)
        marks = np.select([self._forfeit > 0, self._won, lost], [b"X", b"W", b"L"], b"-")
        by_bot = np.split(marks[np.argsort(self._bot, kind="stable")], played.cumsum())
        entries = []
        for place, each in enumerate(self._standings(), 1):
            bot = self._index[each.bot]
            form = by_bot[bot][-FORM_LENGTH:].tobytes().decode()
            entries.append(Entry(place, each, self.listings[each.bot], form, int(forfeits[bot])))
        return entries

    def results(self) -> Results:
        """The matches that the standings rest on."""
        return self._results_after(self._frozen_after or 0)

    def _results_after(self, number: int) -> Results:
        later = slice(np.searchsorted(self._match, number, "right"), None)
        bot, rank, sizes, succeeded = self._bot[later], self._rank[later], self._size[later], self._succeeded[later]
        tables = []
        for size in np.flatnonzero(np.bincount(sizes)).tolist():
            bots = bot[sizes == size].reshape(-1, size)
            ranks = rank[sizes == size].reshape(-1, size)
            tables.append(Tables(bots, ranks, np.ones(len(bots))))

        def per_bot(seats: Ints) -> Ints:
            return np.bincount(seats, minlength=len(self._index))

        return Results(
            list(self._index), tables, per_bot(bot), per_bot(bot[succeeded >= 0]), per_bot(bot[succeeded == 1])
        )

    def _standings(self) -> list[Standing]:
        anchor = None if self._anchor and self.listings[self._anchor.bot].voided else self._anchor
        whole = Fitted(self._results_after(0), self._strengths)
        self._strengths = whole.strengths
        standings = whole.standings(anchor)
        if self._frozen_after is not None:
            standings = frozen_standings(Fitted(self.results()), standings, anchor)
        elos = {each.bot: each.elo for each in standings}
        self._elos = np.array([elos[name] for name in self._index])
        return [each for each in standings if not self.listings[each.bot].voided]

    def _rows_of(self, name: str) -> Ints:
        """The bot's seats, in the order of play, without a look at anybody else's."""
        if self._by_bot is None:
            played = np.bincount(self._bot, minlength=len(self._index))
            self._by_bot = np.split(np.argsort(self._bot, kind="stable"), played.cumsum())
        return self._by_bot[self._index[name]]

    def _encounters(self, name: str) -> tuple[Ints, Ints, Floats]:
        """For each rival in each of the bot's matches: its own row, the rival's row, and its points."""
        rows = self._rows_of(name)
        sizes = self._size[rows]
        own = np.repeat(rows, sizes)
        seats = np.arange(len(own)) - np.repeat(sizes.cumsum() - sizes, sizes)
        rival = own - self._seat[own] + seats
        own, rival = own[own != rival], rival[own != rival]
        return own, rival, 0.5 + 0.5 * np.sign(self._rank[rival] - self._rank[own])

    def by_size(self, name: str) -> list[Split]:
        own, _, points = self._encounters(name)
        return [Split(f"{size} seats", count, score) for size, count, score in _grouped(self._size[own], own, points)]

    def by_seat(self, name: str) -> list[Split]:
        own, _, points = self._encounters(name)
        return [Split(f"seat {seat}", count, score) for seat, count, score in _grouped(self._seat[own], own, points)]

    def by_rival(self, name: str) -> list[Split]:
        """The most met first."""
        own, rival, points = self._encounters(name)
        names = list(self._index)
        splits = [Split(names[bot], count, score) for bot, count, score in _grouped(self._bot[rival], own, points)]
        return sorted(splits, key=lambda split: -split.matches)

    def curve(self, name: str) -> list[tuple[int, float]]:
        """Its Elo after so many of the ladder's matches, measured against its rivals as `entries` last rated them."""
        own, rival, points = self._encounters(name)
        if not len(own):
            return []
        # The fit's prior is centred on the average, which an anchor may have moved.
        average = float(self._elos.mean()) if self._anchor else AVERAGE_ELO
        strengths = (self._elos - average) / ELO_PER_UNIT
        when, rivals = self._match[own], strengths[self._bot[rival]]
        # Its very first matches say little, and would set the scale of the plot.
        first = when[min(len(when) - 1, max(_FEW, len(when) // _CURVE_POINTS))]
        earlier = len(when) if self._frozen_after is None else int(np.searchsorted(when, self._frozen_after, "right"))
        strength, curve = strengths[self._index[name]], []
        for moment in np.unique(np.linspace(first, self.matches, _CURVE_POINTS).round())[::-1].tolist():
            count = int(np.searchsorted(when, moment, "right"))
            # After a freeze the curve follows the fresh matches, as the table does.
            counted = slice(earlier if count > earlier + _FEW else 0, count)
            strength = _likeliest_strength(rivals[counted], points[counted], strength)
            curve.append((int(moment), float(average + ELO_PER_UNIT * strength)))
        return curve[::-1]

    def find(self, names: Sequence[str] | None, outcome: Outcome, only_faults: bool) -> list[int]:
        return list(self.search(names, outcome, only_faults).tolist())

    def search(self, names: Sequence[str] | None, outcome: Outcome, only_faults: bool) -> Ints:
        """The numbers of the matches, newest first, in which one of these bots had such a seat."""
        rows: Ints | slice = slice(None)
        if names is not None:
            rows = np.sort(np.concatenate([np.zeros(0, np.int64), *map(self._rows_of, names)]))
        wanted: NDArray[np.bool_] = self._forfeit[rows] >= only_faults
        if outcome != "any":
            wanted &= self._won[rows] == (outcome == "won")
        numbers = self._match[rows][wanted]
        # They are in order already, so a match's seats lie side by side.
        return np.asarray(numbers[np.diff(numbers, prepend=0) > 0][::-1])


def _likeliest_strength(rivals: Floats, points: Floats, start: float) -> float:
    """Of a bot that scored these points against rivals of these strengths, by Newton's method."""
    strength = start
    for _ in range(50):
        expected = chance(strength - rivals)
        slope = (points - expected).sum() - PRIOR_WEIGHT * strength
        step = float(np.clip(slope / ((expected * (1 - expected)).sum() + PRIOR_WEIGHT), -1, 1))
        strength += step
        if abs(step) < 1e-3:
            break
    return strength


def _grouped(keys: Ints, own: Ints, points: Floats) -> list[tuple[int, int, float]]:
    """For each key: the matches, and the mean points."""
    pairs, totals = np.bincount(keys), np.bincount(keys, points)
    matches = np.bincount(np.unique(np.stack([keys, own]), axis=1)[0])
    return [(key, int(matches[key]), float(totals[key] / pairs[key])) for key in np.flatnonzero(pairs).tolist()]
