"""Writes `weights.json` and `chances.json` anew: `python -m honey_arena._siege.training`. It takes one core."""

import json
from dataclasses import asdict, replace
from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from arena.model.ruleset import choose_ruleset
from engine.siege.game import Siege
from honey_arena._siege.expert.chances import FITTED_FACTORS, Numbers
from honey_arena._siege.expert.forecast import Forecast
from honey_arena._siege.expert.weights import TUNED_WEIGHTS, Weights
from honey_arena._siege.training import fitting
from honey_arena._siege.training.league import League
from honey_arena._siege.training.tuning import tune

_DEALS_TO_TUNE = {"more": 250, "standard": 100, "solo": 30}
_MATCHES_TO_FIT = {"more": 1000, "standard": 300, "solo": 250}
# Where the castle decides the match, the tuning starts with a tower worth this many times as much.
_DEARER_TOWERS = {"standard": 6, "solo": 15}
_TABLE_SIZES = (2, 2, 3, 4, 4, 5, 6)
_STDERR = Console(stderr=True)


def _league(mode: str) -> League:
    game = choose_ruleset("siege", mode).load()
    assert isinstance(game, Siege)
    return League(game)


def _tuned(share: float) -> dict[str, Weights]:
    tuned: dict[str, Weights] = {}
    for mode, usual in _DEALS_TO_TUNE.items():
        start = replace(tuned["more"], tower=_DEARER_TOWERS[mode] * tuned["more"].tower) if tuned else Weights()
        deals = max(1, round(share * usual))
        *_, last = track(tune(_league(mode), start, deals), f"Tuning {mode}", deals, console=_STDERR)
        tuned[mode] = Weights(**{name: float(f"{weight:.3g}") for name, weight in asdict(last).items()})
    return tuned


def _lessons(mode: str, weights: Weights, share: float) -> list[fitting.Lesson]:
    """Half of the tables are all `greedy`, so that the chances also hold among weaker equals."""
    league = _league(mode)
    forecast = Forecast(league.decks, weights)
    lessons = []
    for match in track(range(max(2, round(share * _MATCHES_TO_FIT[mode]))), f"Watching {mode}", console=_STDERR):
        seats = 1 if mode == "solo" else _TABLE_SIZES[match % len(_TABLE_SIZES)]
        entrant = None if match % 2 else weights
        lessons += fitting.lessons_from(league, forecast, weights, [entrant] * seats, f"fitting {match}")
    return lessons


def _fitted(tuned: dict[str, Weights], share: float) -> dict[str, Numbers]:
    lessons = {mode: _lessons(mode, weights, share) for mode, weights in tuned.items()}
    ranked = lessons["more"] + [lesson for lesson in lessons["standard"] if lesson.held]
    castles = {f"castle, {mode}": fitting.fit_castle(lessons[mode]) for mode in ("standard", "solo")}
    return {**fitting.fit_first_place(ranked), **castles}


def _write(path: Path, document: dict[str, Numbers]) -> None:
    path.write_text(json.dumps(document, indent=2) + "\n", encoding="utf-8")
    print(f"Wrote {path}")


@click.command()
@click.option("--share", type=click.FloatRange(min=0, min_open=True), default=1.0, help="Of the usual amount of work.")
@click.option(
    "--into",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=TUNED_WEIGHTS.parent,
    help="The folder for the two files. Without this, they replace the shipped ones.",
)
def main(share: float, into: Path) -> None:
    """Tune the weights of Munchkin Panic's expert, and then fit its judge's chances. Every deal is seeded."""
    tuned = _tuned(share)
    _write(into / TUNED_WEIGHTS.name, {mode: asdict(weights) for mode, weights in tuned.items()})
    _write(into / FITTED_FACTORS.name, _fitted(tuned, share))


if __name__ == "__main__":
    main()
