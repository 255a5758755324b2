"""Works out how the weights should change to do better on some lessons. The method is known as PPO."""

import numpy as np

from engine.honey.batch.card_table import NO_KIND, Array
from honey_arena._honey.expert.network import (
    FORECASTS,
    KIND_RATINGS,
    LIKINGS,
    Answer,
    Network,
    answer_from,
    as_log_chances,
)
from honey_arena._honey.training.self_play import Lessons

# A choice whose chance has changed by more than this share since it was made is pushed no further that way.
TRUSTED_CHANGE = 0.2
# How much a wrong forecast counts beside a poor choice.
FORECAST_WEIGHT = 0.5
# The same for a wrong guess at a rival's kind of card.
GUESS_WEIGHT = 0.02


def gradients(network: Network, lessons: Lessons, variety: float) -> Network:
    """Returns how fast the loss grows with each weight, in the shape of a network.

    `variety` is how many points the network may give up to keep its choices mixed. Without it, the network would stop
    trying things, and a rival could predict it.
    """
    signals = network.signals(lessons.question.position)
    actions = lessons.question.actions()
    answer = answer_from(signals[-1], actions, lessons.question.is_legal)
    by_rating = _rating_gradients(answer, lessons, variety)
    by_output = np.empty_like(signals[-1])
    by_output[:, FORECASTS] = FORECAST_WEIGHT * (answer.forecasts - lessons.targets)
    by_output[:, KIND_RATINGS] = GUESS_WEIGHT * _kind_gradients(answer, lessons)
    by_output[:, LIKINGS] = (by_rating[:, None, :] @ actions)[:, 0]
    return _back_through_the_layers(network, signals, by_output / len(by_output))


def _rating_gradients(answer: Answer, lessons: Lessons, variety: float) -> Array:
    rows = np.arange(len(lessons.choice))
    chances = np.exp(answer.log_chances)
    change = np.exp(answer.log_chances[rows, lessons.choice] - lessons.log_chance)
    is_trusted = np.where(lessons.advantage > 0, change < 1 + TRUSTED_CHANGE, change > 1 - TRUSTED_CHANGE)
    push = lessons.advantage * change * is_trusted
    by_rating: Array = chances * push[:, None]
    by_rating[rows, lessons.choice] -= push
    entropy = -(chances * answer.log_chances).sum(axis=1, keepdims=True)
    by_rating += variety * chances * (answer.log_chances + entropy)
    return by_rating


def _kind_gradients(answer: Answer, lessons: Lessons) -> Array:
    kinds = lessons.kinds[:, :, None]
    by_rating: Array = (np.exp(as_log_chances(answer.kind_ratings)) - (kinds == np.arange(3))) * (kinds != NO_KIND)
    return by_rating.reshape(len(kinds), -1)


def _back_through_the_layers(network: Network, signals: list[Array], by_signal: Array) -> Network:
    found = Network([], [])
    for layer in reversed(range(len(network.weights))):
        found.weights.insert(0, signals[layer].T @ by_signal)
        found.biases.insert(0, by_signal.sum(axis=0))
        if layer > 0:
            by_signal = by_signal @ network.weights[layer].T
            by_signal *= signals[layer] > 0
    return found
