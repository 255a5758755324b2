"""Measures the steps a second of the environments for learning, on one core, beside OpenSpiel's Goofspiel.

A step is one action, with the observation and the mask for the next. Only the time inside an environment counts.
"""

import subprocess
import time
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks import linux
from benchmarks.harness import median_and_range, on_cores
from benchmarks.speed import RIVAL_PYTHON
from honey_arena import rl

ROUNDS = 5
SECONDS = 2
BATCHES = (64, 1024, 4096)


def single(players: int) -> float:
    env = rl.env(players)
    env.reset(seed=1)
    rng = np.random.default_rng(1)
    steps = 0
    spent = 0.0
    seen = env.last()[0]
    while spent < SECONDS:
        action = int(rng.choice(np.flatnonzero(seen["action_mask"])))
        began = time.process_time()
        env.step(action)
        if env.terminations[env.agent_selection]:
            env.reset()
        seen = env.last()[0]
        spent += time.process_time() - began
        steps += 1
    return steps / spent


def vector(players: int, count: int) -> float:
    env = rl.vector_env(count, players, seed=1)
    rng = np.random.default_rng(1)
    seen = env.reset()
    # New games all go in step, which is quicker than the usual mixture of phases, so the first steps do not count.
    steps = -200 * count
    spent = 0.0
    while spent < SECONDS:
        actions = (seen["action_mask"] + rng.random(seen["action_mask"].shape, np.float32) / 2).argmax(axis=1)
        began = time.process_time()
        seen, _, _ = env.step(actions)
        if steps >= 0:
            spent += time.process_time() - began
        steps += count
    return steps / spent


def goofspiel() -> float:
    command = [str(RIVAL_PYTHON), "-P", str(Path(__file__).with_name("goofspiel.py"))]
    return float(subprocess.run(command, check=True, capture_output=True).stdout)


def one_round(players: int) -> dict[str, float]:
    rates = {"rl.env": single(players), "Goofspiel, 2 seats": goofspiel()}
    return rates | {f"vector_env, {count} games": vector(players, count) for count in BATCHES}


def main() -> None:
    linux.require_linux()
    if not RIVAL_PYTHON.exists():
        raise SystemExit("Install the rival first: make .venv-rival/installed")
    print(f"Steps a second on one core: the median of {ROUNDS} rounds, and their range")
    for players in (2, 4):
        with on_cores(1):
            rounds = [one_round(players) for _ in range(ROUNDS)]
        print(f"\n{f'{players} seats':26}{'steps/s':>10}  over rl.env")
        for name in rounds[0]:
            ratios = median_and_range([rates[name] / rates["rl.env"] for rates in rounds], ".1f")
            print(f"{name:26}{median(rates[name] for rates in rounds):10,.0f}  {ratios}")


if __name__ == "__main__":
    main()
