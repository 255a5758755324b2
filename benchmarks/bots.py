"""Plays the bundled bots against each other, with the seats taken in turn. Arguments name the games to keep to."""

import json
import math
import subprocess
import sys
from statistics import fmean
from typing import NamedTuple

from arena.model.series import points_of
from benchmarks.harness import ARENA, fault_kinds
from engine.game import Json


class Pairing(NamedTuple):
    """One series of matches, in which the score of `bot` is measured."""

    game: str
    bot: str
    rivals: list[str]
    move_time: str
    matches: int


PAIRINGS = (
    Pairing("honey", "greedy", ["random"], "1s", 4000),
    Pairing("honey", "glutton", ["greedy"], "1s", 2000),
    Pairing("honey", "reader", ["greedy"], "1s", 2000),
    Pairing("honey", "search", ["greedy"], "5ms", 600),
    Pairing("honey", "search", ["greedy"], "20ms", 600),
    Pairing("honey", "search", ["greedy"], "100ms", 300),
    Pairing("siege", "greedy", ["random"], "1s", 600),
    Pairing("siege", "search", ["greedy"], "20ms", 200),
    Pairing("siege", "search", ["greedy"] * 3, "20ms", 200),
)


def play(pairing: Pairing) -> list[Json]:
    # Only one seat thinks, so two jobs still leave it a core.
    flags = ["--json", "--rotate", "--seed", "bots", "-j", "2"]
    flags += ["--game", pairing.game, "-n", str(pairing.matches), "--move-time", pairing.move_time]
    command = [*ARENA, "match", *flags, pairing.bot, *pairing.rivals]
    output = subprocess.run(command, check=True, capture_output=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def points_in(result: Json, bot: str) -> float:
    bots = [seat["bot"] for seat in result["seats"]]
    return points_of(bots.index(bot), result["ranks"])


def row_for(pairing: Pairing) -> str:
    results = play(pairing)
    score = fmean(points_in(result, pairing.bot) for result in results)
    margin = 1.96 * math.sqrt(score * (1 - score) / pairing.matches)
    faults = fault_kinds(results).total()
    players = f"{pairing.game:7}{pairing.bot:9}{len(pairing.rivals)} {pairing.rivals[0]:9}"
    return f"{players}{pairing.move_time:>9}{pairing.matches:9}  {score:.1%} ±{margin:.1%}{faults:8}"


def main() -> None:
    games = sys.argv[1:]
    print("game   bot      rivals     move time  matches  score (95%)    faults")
    for pairing in PAIRINGS:
        if not games or pairing.game in games:
            print(row_for(pairing), flush=True)


if __name__ == "__main__":
    main()
