"""The loop of playing and learning."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.honey.batch.card_table import CardTable
from engine.honey.batch.dealing import deal
from engine.honey.batch.options import Deciders
from engine.honey.game import Honey
from honey_arena._honey.expert.habits import no_habits
from honey_arena._honey.expert.network import LIKINGS, Network, question_for
from honey_arena._honey.training import self_play
from honey_arena._honey.training.league import Rivals
from honey_arena._honey.training.learning import gradients
from honey_arena._honey.training.optimizer import Optimizer

_HIDDEN_LAYERS = (192, 128, 128)
_LESSONS_IN_A_STEP = 4096


class Course(NamedTuple):
    """How long and how boldly to learn. The rate and the variety fall steadily from their first value to their last."""

    turns: int
    first_rate: float = 1.5e-3
    last_rate: float = 5e-5
    first_variety: float = 0.004
    last_variety: float = 0.0015


def new_network(game: Honey, rng: np.random.Generator) -> Network:
    """Makes a network that plays at random. One position of the game shows how many numbers it must read and write."""
    example = deal(CardTable(game.cards.values()), game.edition, seats=2, count=1, rng=rng)
    question = question_for(example, no_habits(example), Deciders.one(0))
    sizes = [question.position.shape[1], *_HIDDEN_LAYERS, LIKINGS.start + question.descriptions.shape[1]]
    weights = [rng.normal(0, (2 / inputs) ** 0.5, (inputs, outputs)) for inputs, outputs in pairwise(sizes)]
    weights[-1] *= 0.01
    return Network([each.astype(np.float32) for each in weights], [np.zeros(size, np.float32) for size in sizes[1:]])


def train(network: Network, rivals: Rivals, course: Course, rng: np.random.Generator) -> Iterator[int]:
    """Improves the network in place. After each turn, it yields the number of decisions that it learnt from."""
    optimizer = Optimizer(network)
    rates = np.linspace(course.first_rate, course.last_rate, course.turns).tolist()
    varieties = np.linspace(course.first_variety, course.last_variety, course.turns).tolist()
    for rate, variety in zip(rates, varieties, strict=True):
        lessons = self_play.lessons_from(network, rivals.seatings(network, rng), rng)
        count = len(lessons.choice)
        for numbers in np.array_split(rng.permutation(count), max(1, count // _LESSONS_IN_A_STEP)):
            optimizer.step(gradients(network, lessons.rows(numbers), variety), rate)
        yield count
