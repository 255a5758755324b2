"""The command behind `make expert`."""

from pathlib import Path

import click
import numpy as np

from engine.honey.batch.card_table import CardTable
from engine.honey.batch.dealing import deal
from engine.honey.game import FIRST_CARDS, Honey
from honey_arena._honey.batch_players import BatchPlayer, GreedyPlayer, NetworkPlayer, play_to_the_end
from honey_arena._honey.expert.network import SHIPPED_WEIGHTS, Network
from honey_arena._honey.training.course import Course, new_network, train
from honey_arena._honey.training.league import League
from honey_arena._loading import load_ruleset

_TURNS = 900
_TURNS_BETWEEN_REPORTS = 25
_GAMES_IN_A_REPORT = 300


def _game(cards: Path | None) -> Honey:
    try:
        game = load_ruleset(Honey.name, None, cards, None).load()
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    assert isinstance(game, Honey)
    return game


def _score_against_greedy(network: Network, game: Honey, seats: int) -> float:
    """Has dice of its own, so that reporting does not change the training."""
    rng = np.random.default_rng(seats)
    games = deal(CardTable(game.cards.values()), game.edition, seats, _GAMES_IN_A_REPORT, rng)
    rivals: list[BatchPlayer] = [GreedyPlayer()] * (seats - 1)
    play_to_the_end(games, [NetworkPlayer(network), *rivals], rng)
    return float(games.points()[0].mean())


@click.command()
@click.option("--turns", type=click.IntRange(1), default=_TURNS, show_default=True, help="Each is 1,680 games.")
@click.option("--cards", type=click.Path(path_type=Path), help="A card file to train on, in place of ours.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), default=SHIPPED_WEIGHTS)
def main(turns: int, cards: Path | None, seed: int, output: Path) -> None:
    """Trains a new network for expert. The weights are replaced only when the training has finished."""
    game = _game(cards)
    # Ladders keep the cards that they began with, so the first cards are still played.
    card_sets = [game] if cards else [game, game, _game(FIRST_CARDS)]
    league = League([list(each.cards.values()) for each in card_sets])
    rng = np.random.default_rng(seed)
    network = new_network(game, rng)
    unfinished = output.with_name(output.name + ".unfinished")
    try:
        network.save(unfinished)
    except OSError as error:
        raise click.UsageError(f"{output} cannot be written: {error.strerror}. Choose another with -o.") from None
    decisions = 0
    for turn, count in enumerate(train(network, league, Course(turns), rng), 1):
        decisions += count
        if turn % _TURNS_BETWEEN_REPORTS == 0 or turn == turns:
            network.save(unfinished)
            scores = [f"{_score_against_greedy(network, game, seats):.0%} at {seats} seats" for seats in (2, 4)]
            click.echo(
                f"Turn {turn} of {turns}, {decisions:,} decisions. Against greedy: {', '.join(scores)}", err=True
            )
    unfinished.replace(output)
    click.echo(f"Wrote {output}")


if __name__ == "__main__":
    main()
