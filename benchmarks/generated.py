"""Makes a large ladder with a simulated past. All of its bots are one instant bot."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np

from arena.competition.ladders.layout import DATABASE
from benchmarks.harness import instant_bot, make_ladder
from ladder.bradley_terry import ELO_PER_UNIT, Ints
from ladder.standing import AVERAGE_ELO

_MOST_SEATS = 5
_SHARE_SEATED_AT_RANDOM = 0.15


def build_ladder(folder: Path, bots: int, matches: int, spread: float = 400) -> dict[str, float]:
    """Stores matches of 2 to 5 seats straight into a new ladder's database, and returns each bot's true Elo."""
    make_ladder(folder, [instant_bot()], "--sandbox", "off")
    dice = np.random.default_rng(1)
    truth = np.sort(dice.normal(0, spread, bots))
    tables = _draw_tables(dice, bots, matches)
    # With Gumbel luck, each pair finishes in order with exactly the Elo odds.
    performances = truth[tables] / ELO_PER_UNIT + dice.gumbel(size=tables.shape)
    sizes = dice.integers(2, _MOST_SEATS + 1, matches).tolist()
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.executemany(
            "INSERT INTO bots (name, added_at, snapshot) SELECT ?, 0, snapshot FROM bots WHERE id = 1",
            [(f"bot-{number}",) for number in range(1, bots)],
        )
        for index, size in enumerate(sizes):
            # A bot that was drawn twice gets one seat.
            performance_of = dict(zip(tables[index, :size].tolist(), performances[index, :size].tolist(), strict=True))
            _store_match(database, index + 1, performance_of)
    return {f"bot-{number}": AVERAGE_ELO + elo - truth.mean() for number, elo in enumerate(truth.tolist())}


def _draw_tables(dice: np.random.Generator, bots: int, matches: int) -> Ints:
    """Draws a row of bots for each match. Most are near in number, and so in strength, as matchmaking would have it."""
    shape = (matches, _MOST_SEATS)
    centres = dice.integers(bots, size=(matches, 1))
    offsets = dice.normal(0, bots / 12, shape).astype(int)
    nearby = (centres + offsets) % bots
    is_random = dice.random(shape) < _SHARE_SEATED_AT_RANDOM
    return np.where(is_random, dice.integers(bots, size=shape), nearby)


def _store_match(database: sqlite3.Connection, number: int, performance_of: dict[int, float]) -> None:
    """Writes the rows of one match, in which the bots finish in the order of their performances."""
    match = f"{number:016x}"
    seats = []
    seat_rows = []
    for seat, (bot, performance) in enumerate(performance_of.items()):
        rank = 1 + sum(other > performance for other in performance_of.values())
        seats.append({"bot": f"bot-{bot}", "rank": rank, "fault": None})
        seat_rows.append((number, seat, bot + 1, rank))
    line = json.dumps({"match": match, "seats": seats})
    database.execute("INSERT INTO matches VALUES (?, ?, 0, ?, NULL)", (number, match, line))
    database.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, NULL, 0, 0, 0, NULL)", seat_rows)
