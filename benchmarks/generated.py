"""A ladder with a simulated past. All of its bots are one instant bot."""

import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import numpy as np

from arena.competition.ladders.layout import DATABASE
from benchmarks.harness import ARENA, instant_bot
from ladder.bradley_terry import ELO_PER_UNIT


def build_ladder(folder: Path, bots: int, matches: int, spread: float = 400) -> dict[str, float]:
    """Tables of 2 to 5, mostly of near equals, as matchmaking would have it. Returns each bot's true Elo."""
    for words in (["init", str(folder), "--sandbox", "off"], ["add", str(folder), instant_bot(), "--name", "bot-0"]):
        subprocess.run([*ARENA, "ladder", *words], check=True, capture_output=True)
    dice = np.random.default_rng(1)
    truth = np.sort(dice.normal(0, spread, bots))
    near = (dice.integers(bots, size=(matches, 1)) + dice.normal(0, bots / 12, (matches, 5)).astype(int)) % bots
    tables = np.where(dice.random((matches, 5)) < 0.15, dice.integers(bots, size=(matches, 5)), near)
    shown = truth[tables] / ELO_PER_UNIT + dice.gumbel(size=tables.shape)
    with closing(sqlite3.connect(folder / DATABASE)) as db, db:
        db.executemany(
            "INSERT INTO bots (name, added_at, snapshot) SELECT ?, 0, snapshot FROM bots WHERE id = 1",
            [(f"bot-{number}",) for number in range(1, bots)],
        )
        for number, size in enumerate(dice.integers(2, 6, matches).tolist(), 1):
            luck = dict(zip(tables[number - 1, :size].tolist(), shown[number - 1].tolist(), strict=False))
            ranks = {bot: 1 + sum(other > own for other in luck.values()) for bot, own in luck.items()}
            seats = [{"bot": f"bot-{bot}", "rank": rank, "fault": None} for bot, rank in ranks.items()]
            line = json.dumps({"match": (match := f"{number:016x}"), "seats": seats})
            db.execute("INSERT INTO matches VALUES (?, ?, 0, ?, NULL)", (number, match, line))
            rows = [(number, seat, bot + 1, rank) for seat, (bot, rank) in enumerate(ranks.items())]
            db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, NULL, 0, 0, 0, NULL)", rows)
    return {f"bot-{number}": 1500 + elo - truth.mean() for number, elo in enumerate(truth.tolist())}
