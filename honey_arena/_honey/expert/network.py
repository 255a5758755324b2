"""The network. From a position it rates each action, and foresees how the game will end."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.honey.batch.card_table import Array
from engine.honey.batch.games import Games
from engine.honey.batch.options import NO_ACTION, Deciders, options_of
from honey_arena._honey.expert.features import PLACES, action_rows, card_facts, position_numbers

# The package `bots` is not imported to find it, since a sandbox hides that package from the bots.
SHIPPED_WEIGHTS = Path(__file__).parents[3] / "bots" / "examples" / "expert" / "honey.npz"
# A change to the features or to the layers needs a new version, since ladders keep copies of the weights.
FORMAT_VERSION = 1
# What the first outputs foresee: the share of rivals that the seat will finish above, and its chance of first place.
POINTS, WIN = range(2)
# The last layer's outputs: the forecasts, a rating of each kind for each of `PLACES`, and then the likings.
FORECASTS = slice(0, 2)
KIND_RATINGS = slice(FORECASTS.stop, FORECASTS.stop + 3 * len(PLACES))
LIKINGS = slice(KIND_RATINGS.stop, None)
_NEVER = np.float32(-1e9)


class Question(NamedTuple):
    """All that the network reads, with a row for each decider."""

    position: Array
    # A row of numbers for each action that these cards allow.
    descriptions: Array
    # These two are by decider and choice.
    described_in_row: Array
    is_legal: Array

    def actions(self) -> Array:
        """By decider and choice: the numbers that describe the action."""
        return self.descriptions.take(self.described_in_row, axis=0)


class Answer(NamedTuple):
    """What the network thinks, with a row for each decider."""

    # The logarithm of the chance with which it would make each choice.
    log_chances: Array
    # By `POINTS` and `WIN`.
    forecasts: Array
    # By place and kind: how likely the seat there is to play that kind in this round. `as_log_chances` reads it.
    kind_ratings: Array


def question_for(games: Games, habits: Array, deciders: Deciders) -> Question:
    options = options_of(games, deciders)
    descriptions = card_facts(games.table, games.seats).actions
    rows = action_rows(games, deciders, options)
    return Question(position_numbers(games, habits, deciders), descriptions, rows, options != NO_ACTION)


@dataclass
class Network:
    """A few layers of neurons. The last one has a *liking* for each number of an action."""

    weights: list[Array]
    biases: list[Array]

    @classmethod
    def load(cls, path: Path) -> Network:
        with np.load(path) as stored:
            if stored["version"] != FORMAT_VERSION:
                raise ValueError(f"{path} has weights of version {stored['version']}. Upgrade Honey Arena.")
            layers = range(stored["layers"])
            weights = [stored[f"weights_{layer}"].astype(np.float32) for layer in layers]
            biases = [stored[f"biases_{layer}"].astype(np.float32) for layer in layers]
        return cls(weights, biases)

    def save(self, path: Path) -> None:
        """Stores 16 bits for each number, which halves the file and does not weaken the play."""
        arrays = {"version": np.array(FORMAT_VERSION), "layers": np.array(len(self.weights))}
        for layer, (weights, biases) in enumerate(zip(self.weights, self.biases, strict=True)):
            arrays[f"weights_{layer}"] = weights.astype(np.float16)
            arrays[f"biases_{layer}"] = biases.astype(np.float16)
        with path.open("wb") as file:
            np.savez_compressed(file, **arrays)  # type: ignore[arg-type]

    def copy(self) -> Network:
        return Network([each.copy() for each in self.weights], [each.copy() for each in self.biases])

    def signals(self, position: Array) -> list[Array]:
        """Returns the input, and then what each layer puts out. Training needs them all."""
        signals = [position]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            signal = signals[-1] @ weights
            signal += biases
            if weights is not self.weights[-1]:
                np.maximum(signal, 0, out=signal)
            signals.append(signal)
        return signals

    def answer(self, question: Question) -> Answer:
        return answer_from(self.signals(question.position)[-1], question.actions(), question.is_legal)

    def forecasts(self, games: Games, habits: Array, deciders: Deciders) -> Array:
        return _forecasts_from(self.signals(position_numbers(games, habits, deciders))[-1])


def answer_from(outputs: Array, actions: Array, is_legal: Array) -> Answer:
    """Reads the last layer. An action's rating is the sum of its numbers, each times the liking for it."""
    ratings = (actions @ outputs[:, LIKINGS, None])[:, :, 0]
    kind_ratings = outputs[:, KIND_RATINGS].reshape(len(outputs), -1, 3)
    return Answer(as_log_chances(ratings, is_legal), _forecasts_from(outputs), kind_ratings)


def as_log_chances(ratings: Array, is_possible: Array | bool = True) -> Array:
    """Turns ratings into chances along the last axis. A rating that is higher by 1 is e times as likely."""
    ratings = np.where(is_possible, ratings, _NEVER)
    ratings -= ratings.max(axis=-1, keepdims=True)
    ratings -= np.log(np.exp(ratings).sum(axis=-1, keepdims=True))
    return ratings


def _forecasts_from(outputs: Array) -> Array:
    # This is the logistic function, in a form that cannot overflow.
    forecasts: Array = (1 + np.tanh(outputs[:, FORECASTS] / 2)) / 2
    return forecasts


def pick(log_chances: Array, rolls: Array) -> Array:
    """Makes a choice in each row, by its chances. `rolls` has a random number from 0 to 1 for each row."""
    cumulative = np.exp(log_chances).cumsum(axis=1)
    # Scaled by the real total, a roll cannot land past the last legal choice through rounding.
    choices: Array = (cumulative <= rolls[:, None] * cumulative[:, -1:]).sum(axis=1)
    return choices
