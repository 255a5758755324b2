"""Measures Proper Honey's `expert`, and asks it about the cards. Arguments name the parts to keep to.

- `matches` plays real matches against `search` and `greedy`, with our cards and with others.
- `exploiters` trains two networks against `expert` and nothing else, and plays it against them.
- `cards` counts how often the leaders tie among experts.
"""

import json
import math
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from arena.model.ruleset import choose_ruleset
from benchmarks.bots import points_in
from benchmarks.harness import ARENA, fault_kinds
from engine.honey.batch.card_table import FIRST_SWARM_CARD, HONEY, NO_CARD, CardTable
from engine.honey.batch.dealing import deal
from engine.honey.cards import BONUSES, KINDS, Card
from engine.honey.game import FIRST_CARDS, Honey
from engine.honey.position import SWARMS_TO_END
from honey_arena._honey.batch_players import BatchPlayer, GreedyPlayer, NetworkPlayer, play_to_the_end
from honey_arena._honey.expert.bot import FIRMNESS
from honey_arena._honey.expert.network import SHIPPED_WEIGHTS, Network
from honey_arena._honey.training.card_sets import made_up
from honey_arena._honey.training.course import Course, new_network, train
from honey_arena._honey.training.self_play import Seating

GAMES_FOR_THE_CARDS = 2000
GAMES_IN_A_TURN = 1000


class Pairing(NamedTuple):
    """One series of matches, in which the score of `bot` is measured."""

    bot: str
    rival: str
    seats: int
    matches: int
    cards: Path = Honey.shipped_cards


def load_game(cards: Path = Honey.shipped_cards) -> Honey:
    game = choose_ruleset(Honey.name, cards=cards).load()
    assert isinstance(game, Honey)
    return game


def show(pairing: Pairing) -> None:
    # One job, since the seats think at the same time and each should have a core.
    flags = ["--json", "--rotate", "--seed", "expert", "--move-time", "20ms", "-n", str(pairing.matches)]
    bots = [pairing.bot, *[pairing.rival] * (pairing.seats - 1)]
    command = [*ARENA, "match", *flags, "--cards", str(pairing.cards), *bots]
    results = [
        json.loads(line) for line in subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
    ]
    points = [points_in(result, pairing.bot) for result in results]
    margin = 1.96 * stdev(points) / math.sqrt(len(points))
    table = f"{pairing.bot} against {pairing.seats - 1} {Path(pairing.rival).name}"
    score = f"{fmean(points):.1%} ±{margin:.1%} in {pairing.matches}"
    print(f"{pairing.cards.name:18}{table:34}{score:22}faults: {fault_kinds(results).total()}", flush=True)


def card_file(cards: list[Card]) -> str:
    def entry(card: Card) -> str:
        fields = {key: json.dumps(value) for key, value in card.to_wire().items() if key not in ("id", "kind")}
        for bonus in fields.keys() & BONUSES:
            fields[bonus] = fields[bonus].replace(":", " =")
        return "".join(f"{key} = {value}\n" for key, value in fields.items())

    return "version = 1\n" + "".join(f"[[{kind}]]\n{entry(c)}" for kind in KINDS for c in cards if c.kind == kind)


def matches(folder: Path) -> None:
    for seats, count in ((2, 300), (4, 160)):
        show(Pairing("expert", "search", seats, count))
        show(Pairing("expert", "search", seats, count // 2, FIRST_CARDS))
        for bot in ("expert", "search"):
            show(Pairing(bot, "greedy", seats, count // 2))
    for seats in (3, 5):
        show(Pairing("expert", "search", seats, 45))
    for number in range(3):
        cards = folder / f"made-up-{number}.toml"
        cards.write_text(card_file(made_up(list(load_game().cards.values()), np.random.default_rng([7, number]))))
        show(Pairing("expert", "search", 2, 30, cards))


class OnlyExpert:
    """Seats the learner against `expert`'s network in every game."""

    def __init__(self, game: Honey) -> None:
        self._game = game
        self._table = CardTable(game.cards.values())
        self._expert = NetworkPlayer(Network.load(SHIPPED_WEIGHTS), FIRMNESS)

    def seatings(self, learner: Network, rng: np.random.Generator) -> list[Seating]:
        is_rival = np.repeat([[False], [True]], GAMES_IN_A_TURN, axis=1)
        return [Seating(deal(self._table, self._game.edition, 2, GAMES_IN_A_TURN, rng), self._expert, is_rival)]


def exploiters(folder: Path) -> None:
    """One starts from nothing. The other starts from `expert`'s own weights, and so has only to find its faults."""
    game = load_game()
    rng = np.random.default_rng(1)
    starts = {
        "fresh": (new_network(game, rng), Course(turns=80)),
        "insider": (Network.load(SHIPPED_WEIGHTS), Course(turns=40, first_rate=3e-4, first_variety=0.0015)),
    }
    for name, (network, course) in starts.items():
        decisions = sum(train(network, OnlyExpert(game), course, rng))
        print(f"The exploiter {name} learnt from {course.turns * GAMES_IN_A_TURN:,} games, {decisions:,} decisions.")
        bot = shutil.copytree(SHIPPED_WEIGHTS.parent, folder / name)
        network.save(bot / SHIPPED_WEIGHTS.name)
        show(Pairing("expert", str(bot), 2, 120))


def cards(folder: Path) -> None:
    """The experts play without their look-ahead here, which makes thousands of games quick."""
    expert = NetworkPlayer(Network.load(SHIPPED_WEIGHTS), FIRMNESS)
    players: dict[str, BatchPlayer] = {"greedy": GreedyPlayer(), "expert": expert}
    print("cards             players   tied leaders  five swarms  honey deck empty  rounds  edge of each swarm card")
    for path in (FIRST_CARDS, Honey.shipped_cards):
        for name, player in players.items():
            for seats in range(2, 6):
                print(f"{path.name:18}{seats} {name:8}{_how_games_end(load_game(path), [player] * seats)}", flush=True)


def _how_games_end(game: Honey, players: list[BatchPlayer]) -> str:
    rng = np.random.default_rng(len(players))
    games = deal(CardTable(game.cards.values()), game.edition, len(players), GAMES_FOR_THE_CARDS, rng)
    play_to_the_end(games, players, rng)
    most = games.swarms.max(axis=0)
    tied = (games.swarms == most).sum(axis=0) > 1
    swarm_cards = games.hands[:, :, 0].T
    edges = [games.wins()[swarm_cards == card].mean() - 1 / games.seats for card in range(FIRST_SWARM_CARD, NO_CARD)]
    shares = f"{tied.mean():12.0%}{(most >= SWARMS_TO_END).mean():13.0%}{(games.deck_sizes[HONEY] == 0).mean():18.0%}"
    return f"{shares}{games.round.mean():8.1f}  {' '.join(f'{100 * edge:+.1f}' for edge in edges)}"


def main() -> None:
    parts = {part.__name__: part for part in (matches, exploiters, cards)}
    unknown = set(sys.argv[1:]) - parts.keys()
    if unknown:
        sys.exit(f"The parts are {', '.join(parts)}, not {', '.join(unknown)}.")
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
