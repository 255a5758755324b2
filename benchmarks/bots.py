"""Plays the bundled bots against each other, with the seats taken in turn. Arguments name the games to keep to."""

import json
import math
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from arena.formats.results import success_in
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
    # Left empty, it is the game's usual one for so many seats.
    mode: str = ""


GRABBER = str(Path(__file__).with_name("grabber.py"))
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
    Pairing("siege", GRABBER, ["greedy"], "20ms", 100),
    Pairing("siege", "expert", ["greedy"], "20ms", 100),
    Pairing("siege", "expert", ["greedy"] * 3, "20ms", 100),
    Pairing("siege", "expert", ["greedy"] * 5, "20ms", 100),
    Pairing("siege", "expert", [GRABBER], "20ms", 100),
    Pairing("siege", "expert", [GRABBER] * 3, "20ms", 100),
    Pairing("siege", "expert", ["search"], "20ms", 40),
    Pairing("siege", "expert", ["search"] * 3, "20ms", 40),
    Pairing("siege", "expert", ["greedy"] * 3, "20ms", 100, "standard"),
    Pairing("siege", "expert", [], "20ms", 100),
    *(Pairing("siege", "expert", ["expert"] * rivals, "20ms", 50) for rivals in (1, 3, 5)),
    Pairing("siege", "expert", ["expert"] * 3, "20ms", 50, "standard"),
)


def play(pairing: Pairing) -> list[Json]:
    # Mostly one seat thinks at a time, so two jobs still leave it a core.
    flags = ["--json", "--rotate", "--seed", "bots", "-j", "2"]
    flags += ["--game", pairing.game, "-n", str(pairing.matches), "--move-time", pairing.move_time]
    flags += ["--mode", pairing.mode] if pairing.mode else []
    command = [*ARENA, "match", *flags, pairing.bot, *pairing.rivals]
    output = subprocess.run(command, check=True, capture_output=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def points_in(result: Json, bot: str) -> float:
    bots = [seat["bot"] for seat in result["seats"]]
    return points_of(bots.index(bot), result["ranks"])


def with_margin(shares: list[float]) -> str:
    """The mean of shares from 0 to 1, with its 95% margin. Two more of each extreme keep the margin above 0."""
    padded = [*shares, 0, 0, 1, 1]
    centre = fmean(padded)
    return f"{fmean(shares):6.1%} ±{1.96 * math.sqrt(centre * (1 - centre) / len(padded)):5.1%}"


def row_for(pairing: Pairing) -> str:
    results = play(pairing)
    bot = Path(pairing.bot).stem
    rivals = f"{len(pairing.rivals)} {Path(pairing.rivals[0]).stem}" if pairing.rivals else "none"
    has_other_rivals = any(rival != pairing.bot for rival in pairing.rivals)
    score = with_margin([points_in(result, bot) for result in results]) if has_other_rivals else ""
    successes = [success_in(result) for result in results]
    succeeded = "" if None in successes else with_margin([float(bool(each)) for each in successes])
    faults = fault_kinds(results).total()
    players = f"{pairing.game:7}{results[0]['mode']:10}{bot:9}{rivals:11}"
    return f"{players}{pairing.move_time:>9}{pairing.matches:9}  {score:15}{succeeded:15}{faults:6}"


def main() -> None:
    games = sys.argv[1:]
    print("game   mode      bot      rivals     move time  matches  score (95%)    table succeeded faults")
    for pairing in PAIRINGS:
        if not games or pairing.game in games:
            print(row_for(pairing), flush=True)


if __name__ == "__main__":
    main()
