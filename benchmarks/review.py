"""Measures the reviews: whether their chances come true, and whether they find a blunder that was planted."""

import argparse
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, stdev
from typing import NamedTuple

import trio

from arena.model.match import Limits, MatchRecord, MatchRequest, win_of
from arena.model.mean_share import MeanShare
from arena.model.playback import Playback
from arena.model.reviewer import review_seat
from arena.model.ruleset import choose_ruleset
from arena.model.series import seatings, seeds
from arena.programs.finding import prepare_bots
from arena.referee.play import play_match
from arena.referee.process_pool import open_process_pool
from arena.system.cores import load_numerics_with_one_thread
from benchmarks.blunders import plant_blunder
from engine.catalog import find_game
from engine.dice import Dice
from engine.general_judge import judge_of
from engine.weighing import Weighing

MOVE_TIME = 0.02
# The chances are compared with the wins in each fifth of the range, since ten bands would need twice the matches.
BANDS = 5
# The choices of one match hang together, so more of them would add time and little else.
CHOICES_A_SEAT = 4
TOP = 3
# The two aims.
MOST_GAP = 0.05
LEAST_FOUND = 0.8


class Table(NamedTuple):
    """Who plays. Only the seats of the first bot are judged, as its author would have it."""

    game: str
    bots: Sequence[str]
    # By default: the matches for the chances, and how many of them get a blunder.
    matches: int
    blunders: int
    # Whether it is played without being asked for. These few take some minutes together.
    is_usual: bool = False

    @property
    def name(self) -> str:
        is_equal = len(set(self.bots)) == 1
        return f"{self.game}: " + (f"{len(self.bots)} {self.bots[0]}" if is_equal else " against ".join(self.bots))


TABLES = (
    Table("honey", ["expert"] * 2, matches=40, blunders=8, is_usual=True),
    Table("honey", ["expert"] * 4, matches=20, blunders=8),
    Table("honey", ["greedy"] * 2, matches=100, blunders=8),
    Table("honey", ["greedy"] * 4, matches=50, blunders=8, is_usual=True),
    Table("honey", ["greedy", "expert"], matches=30, blunders=8, is_usual=True),
    Table("siege", ["expert"] * 2, matches=15, blunders=4),
    Table("siege", ["greedy"] * 2, matches=60, blunders=8, is_usual=True),
    Table("siege", ["greedy"] * 4, matches=30, blunders=8),
    Table("siege", ["greedy", "expert"], matches=15, blunders=4),
)


class Played(NamedTuple):
    """A match, and the seats in it that are judged."""

    request: MatchRequest
    record: MatchRecord
    seats: list[int]


def play_all(requests: Sequence[MatchRequest]) -> list[MatchRecord]:
    async def play() -> list[MatchRecord]:
        async with open_process_pool() as pool:
            return [await play_match(request, pool) for request in requests]

    return trio.run(play)


def play_table(table: Table, matches: int) -> list[Played]:
    """The clock only tells the bots how long to think, so that a busy machine causes no forfeit."""
    ruleset = choose_ruleset(table.game)
    programs = prepare_bots(table.bots, table.game)
    limits = Limits(move_time=MOVE_TIME, clocked=False)
    requests = []
    for seed, seating in zip(seeds(table.name, matches), seatings(len(programs), rotate=True), strict=False):
        requests.append(MatchRequest(ruleset, seed, tuple(programs[bot] for bot in seating), limits))
    played = []
    for request, record in zip(requests, play_all(requests), strict=True):
        seats = [number for number, seat in enumerate(record.seats) if seat.bot == table.bots[0]]
        played.append(Played(request, record, seats))
    return played


def win_in(record: MatchRecord, seat: int) -> float:
    forfeited = [bool(each.fault) for each in record.seats]
    return win_of(seat, [each.rank for each in record.seats], forfeited, record.succeeded)


class Forecast(NamedTuple):
    """A chance that a review would show, and how much of a win followed."""

    match: str
    chance: float
    win: float


def forecasts_in(played: Sequence[Played]) -> list[Forecast]:
    """Judges a random share of all the choices. A fixed number from each match would favour the short ones."""
    judge = judge_of(played[0].record.ruleset.load())
    choices_a_seat = fmean(len(each.record.times_of(seat)) for each in played for seat in each.seats)
    one_in = max(1, round(choices_a_seat / CHOICES_A_SEAT))
    dice = Dice("review", "which choices")
    forecasts = []
    for _, record, seats in played:
        playback = Playback.of(record)
        steps = playback.steps(record.moves)
        while decisions := playback.state.decisions():
            for seat, decision in decisions.items():
                if seat in seats and len(decision.legal) > 1 and dice.below(one_in) == 0:
                    chance = Weighing(judge, playback.state, seat).chance()
                    forecasts.append(Forecast(record.match, chance, win_in(record, seat)))
            next(steps)
    return forecasts


class Band(NamedTuple):
    """The forecasts within one fifth of the range."""

    forecasts: int
    chance: float
    wins: float
    # The 95% margin of the gap between those two, which allows for the forecasts of one match hanging together.
    margin: float

    @property
    def gap(self) -> float:
        return abs(self.wins - self.chance)


def bands_of(forecasts: Sequence[Forecast]) -> list[Band]:
    by_band = defaultdict(list)
    for forecast in forecasts:
        by_band[min(BANDS - 1, int(forecast.chance * BANDS))].append(forecast)
    bands = []
    for _, within in sorted(by_band.items()):
        chance = fmean(each.chance for each in within)
        wins = fmean(each.win for each in within)
        surprise_by_match: defaultdict[str, float] = defaultdict(float)
        for each in within:
            surprise_by_match[each.match] += (each.win - each.chance) - (wins - chance)
        margin = 1.96 * math.hypot(*surprise_by_match.values()) / len(within)
        bands.append(Band(len(within), chance, wins, margin))
    return bands


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def show_calibration(played: Sequence[Played]) -> None:
    bands = bands_of(forecasts_in(played))
    print(f"  chances in {len(played)} matches:  said    won    95% margin  choices")
    for band in bands:
        print(f"{band.chance:31.1%}{band.wins:8.1%}{band.margin:11.1%}{band.forecasts:10}")
    mean_gap = sum(band.gap * band.forecasts for band in bands) / sum(band.forecasts for band in bands)
    print(f"  mean gap {100 * mean_gap:.1f} points: {verdict(mean_gap <= MOST_GAP)}")
    worst = max(bands, key=lambda band: band.gap)
    print(f"  worst gap {100 * worst.gap:.1f} ± {100 * worst.margin:.1f} points: {verdict(worst.gap <= MOST_GAP)}")


class Plant(NamedTuple):
    """A match as it went, and the request that plays it on from a blunder of that seat at that step."""

    original: MatchRecord
    seat: int
    step: int
    request: MatchRequest


def show_blunders(played: Sequence[Played], wanted: int) -> None:
    """Plants a blunder in a match, lets the same bots play on from there, and reviews the match that results."""
    plants = []
    for each in played:
        seat = each.seats[int(each.record.match, 16) % len(each.seats)]
        planted = plant_blunder(each.record, seat)
        if planted:
            plants.append(Plant(each.record, seat, planted.step, replace(each.request, history=planted.history)))
    spoilt = play_all([plant.request for plant in plants])
    if len(plants) < 2:
        print("  too few of the matches had a place for a blunder")
        return
    # All of them tell what the blunder really costs, which needs no judge. Only the reviews are slow.
    losses = []
    for plant, record in zip(plants, spoilt, strict=True):
        losses.append(win_in(plant.original, plant.seat) - win_in(record, plant.seat))
    margin = 1.96 * stdev(losses) / math.sqrt(len(losses))
    print(f"  the blunder really cost {100 * fmean(losses):.0f} ± {100 * margin:.0f} points, in {len(losses)} matches")
    in_top = MeanShare()
    named = MeanShare()
    for plant, record in zip(plants[:wanted], spoilt, strict=False):
        review = review_seat(record, plant.seat, [seat.bot for seat in record.seats])
        steps = [costly.choice.step for costly in review.costliest()]
        in_top.add(plant.step in steps[:TOP])
        named.add(plant.step in steps)
    found = in_top.estimate()
    share = f"{found.mean:.0%} of {in_top.count} ({found.low:.0%} to {found.high:.0%})"
    print(f"  among the top three in {share}: {verdict(found.mean >= LEAST_FOUND)}")
    print(f"  called a mistake at all in {named.estimate().mean:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help='play the tables whose names hold one of these, such as "4 expert"')
    parser.add_argument("--all", action="store_true", help="play every table")
    parser.add_argument("--times", type=int, default=1, help="play so many times the usual number of matches")
    parser.add_argument("--general", action="store_true", help="use the general judge, as a game without its own does")
    arguments = parser.parse_args()
    load_numerics_with_one_thread()
    for table in TABLES:
        is_named = any(word in table.name for word in arguments.words)
        if arguments.all or is_named or (table.is_usual and not arguments.words):
            print(table.name, flush=True)
            if arguments.general:
                find_game(table.game).review_judge = ""
            played = play_table(table, table.matches * arguments.times)
            show_calibration(played)
            show_blunders(played, table.blunders * arguments.times)


if __name__ == "__main__":
    main()
