"""Measures `arena tune` beside random search at the same budget, and on parameters that do nothing.

Run one part alone by naming it: python -m benchmarks.tuning real
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from statistics import mean, stdev

import numpy as np

from arena.model.match import MatchRecord, MatchRequest, seed_in_series
from arena.model.ruleset import choose_ruleset
from arena.model.series import points_of
from arena.programs.finding import find_bot, prepare
from arena.programs.parameters import Parameter
from arena.runner.foreground import play_in_foreground
from arena.runner.places import LocalJobs
from arena.workshop.tuning.gain import lead_from
from arena.workshop.tuning.schedule import schedule_for
from arena.workshop.tuning.search import Search, Values
from arena.workshop.tuning.tuning import History, Tuning
from benchmarks import tunable_bot
from benchmarks.harness import ARENA
from ladder.likelihood import score_for

# Gives a bot's true strength in Elo, which is 0 at the best values.
Strength = Callable[[Mapping[str, float]], float]

# Each with its number of parameters.
_SHAPES = [("hill", 2), ("hill", 6), ("ridge", 4), ("two of them matter", 6), ("beside a cliff", 3)]
_SIMULATED_MATCHES = 4000
_SIMULATED_RUNS = 40
_INTERVALS = 10_000
_IDLE_RUNS = 100
_REAL_MATCHES = 1000
_REAL_RUNS = 3
# Random search is given the best of these for each shape, which it could not know beforehand.
_RANDOM_TRIALS = (20, 50, 125)


def parameters_of(count: int) -> list[Parameter]:
    return [Parameter(f"p{number}", 0.0, 1.0, 0.5) for number in range(count)]


def shape(name: str, count: int, random: np.random.Generator) -> Strength:
    """A strength whose peak lies at a random place."""
    peak = random.uniform(0.1, 0.9, count)
    turned = np.linalg.qr(random.normal(size=(count, count)))[0]

    def strength(values: Mapping[str, float]) -> float:
        off = np.array([values[f"p{number}"] for number in range(count)]) - peak
        if name == "hill":
            return float(-400 * off @ off)
        if name == "ridge":
            return float(-((off @ turned) ** 2) @ [2500, 600, 300, 100])
        if name == "two of them matter":
            return float(-200 * (1 - np.exp(-(off[:2] @ off[:2]) / 0.06)))
        return float(-200 * np.abs(off).sum() - 400 * (off[0] > 0.05))

    return strength


def simulate_tuning(strength: Strength, count: int, matches: int, sides: int, run: int) -> Tuning:
    """The real search, with dice in place of matches against the defaults."""
    random = np.random.default_rng(run)
    tuning = Tuning(parameters_of(count), schedule_for(matches, 2, sides), sides, str(run), History())
    for fixtures in tuning.rounds():
        for fixture in fixtures:
            lead = strength(fixture.values) - strength(tuning.defaults)
            tuning.history.points.append(float(random.random() < score_for(lead)))
    return tuning


def simulate_random_search(strength: Strength, count: int, trials: int, run: int) -> Values:
    """It spends the whole budget on searching, and keeps its best trial."""
    random = np.random.default_rng(run)
    defaults = {parameter.name: parameter.default for parameter in parameters_of(count)}
    tried = [defaults, *Search(parameters_of(count)).at_random(trials - 1, run)]
    chances = [score_for(strength(values) - strength(defaults)) for values in tried]
    return tried[random.binomial(_SIMULATED_MATCHES // trials, chances).argmax()]


def mean_and_error(values: list[float]) -> str:
    return f"{mean(values):.1f} ± {stdev(values) / len(values) ** 0.5:.1f}"


def known_shapes() -> None:
    print(f"Elo short of the optimum, simulated: {_SIMULATED_RUNS} runs of {_SIMULATED_MATCHES:,} matches")
    for name, count in _SHAPES:
        at_defaults = []
        tuned = []
        by_trials: dict[int, list[float]] = {trials: [] for trials in _RANDOM_TRIALS}
        for run in range(_SIMULATED_RUNS):
            strength = shape(name, count, np.random.default_rng([run, count]))
            tuning = simulate_tuning(strength, count, _SIMULATED_MATCHES, 1, run)
            assert tuning.history.winner
            at_defaults.append(-strength(tuning.defaults))
            tuned.append(-strength(tuning.history.winner))
            for trials, shortfalls in by_trials.items():
                shortfalls.append(-strength(simulate_random_search(strength, count, trials, run)))
        best_random = min(by_trials.values(), key=mean)
        print(
            f"  {name}, {count} parameters: defaults {mean(at_defaults):.0f}, "
            f"random search {mean_and_error(best_random)}, tune {mean_and_error(tuned)}",
            flush=True,
        )


def coverage() -> None:
    """The interval rests on the confirming matches alone, so no search is needed to test it."""
    matches = schedule_for(_SIMULATED_MATCHES, 2, 1).confirming_matches
    random = np.random.default_rng(0)
    for elo in (0, 100, 400):
        wins = random.binomial(matches, score_for(elo), _INTERVALS)
        leads = {won: lead_from([1.0] * won + [0.0] * (matches - won)) for won in set(wins.tolist())}
        held = mean(leads[won].low <= elo <= leads[won].high for won in wins.tolist())
        print(f"The interval holds a true gain of {elo} Elo in {held:.1%} of {_INTERVALS:,} confirmations")


def idle_parameters() -> None:
    print("Three parameters that do nothing, simulated, 1,000 matches a run")
    for sides, label in [(1, "against its defaults"), (2, "with --against")]:
        tunings = [simulate_tuning(lambda _: 0.0, 3, 1000, sides, 1000 * sides + run) for run in range(_IDLE_RUNS)]
        claims = sum(tuning.gain().low > 0 for tuning in tunings)
        elo = mean_and_error([tuning.gain().elo for tuning in tunings])
        print(f"  {label}: a gain was claimed in {claims} of {_IDLE_RUNS} runs, and the Elo was {elo}", flush=True)


def real_random_search(folder: Path, run: int) -> Values:
    bot = find_bot(str(folder))
    defaults = prepare(bot)
    tried = Search(bot.manifest.parameters).at_random(_RANDOM_TRIALS[1], run)
    each = _REAL_MATCHES // len(tried)
    ruleset = choose_ruleset("honey")
    requests = []
    for number in range(each * len(tried)):
        candidate = replace(defaults, name="tried", parameters=tried[number // each])
        programs = (defaults, candidate) if number % 2 else (candidate, defaults)
        requests.append(MatchRequest(ruleset, seed_in_series(f"random {run}", number), programs))
    records: list[MatchRecord] = []
    play_in_foreground(iter(requests), LocalJobs(1), records.append)
    points = [points_of(number % 2, [seat.rank for seat in record.seats]) for number, record in enumerate(records)]
    scores = np.reshape(points, (len(tried), each)).sum(axis=1)
    return tried[int(scores.argmax())]


def real_bot() -> None:
    print(f"Blunders in 100 moves, of a real bot whose best values give none: {_REAL_RUNS} runs of {_REAL_MATCHES:,}")
    tuned = []
    by_random = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run_line = f"run = {json.dumps(['{python}', '-S', tunable_bot.__file__])}\n"
        (folder / "bot.toml").write_text(run_line + tunable_bot.PARAMETERS)
        for run in range(_REAL_RUNS):
            command = [*ARENA, "tune", name, "-n", str(_REAL_MATCHES), "-j", "1", "--seed", str(run), "--json"]
            result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
            tuned.append(100 * tunable_bot.blunder_chance(result["parameters"]))
            by_random.append(100 * tunable_bot.blunder_chance(real_random_search(folder, run)))
            print(f"  run {run}: random search {by_random[-1]:.1f}, tune {tuned[-1]:.1f} for {result['elo']:+} Elo")
    at_defaults = 100 * tunable_bot.blunder_chance(result["defaults"])
    print(f"  defaults {at_defaults:.0f}, random search {mean_and_error(by_random)}, tune {mean_and_error(tuned)}")


if __name__ == "__main__":
    parts = {"shapes": known_shapes, "coverage": coverage, "idle": idle_parameters, "real": real_bot}
    for part in sys.argv[1:] or parts:
        parts[part]()
