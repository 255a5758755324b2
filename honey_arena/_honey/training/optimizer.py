"""Turns gradients into changes of the weights, by the methods known as Muon and Adam."""

import numpy as np

from engine.honey.batch.card_table import Array
from honey_arena._honey.expert.network import Network

_MOMENTUM = 0.9
_SQUARES_MOMENTUM = 0.995
_SHRINKING = 0.02
# It makes a step of Muon about as large as one of Adam, so that one rate serves both.
_MUON_SIZE = 0.2


class Optimizer:
    """Changes one network. The hidden layers' weights take Muon's steps, and all else takes Adam's."""

    def __init__(self, network: Network) -> None:
        self._arrays = [*network.weights, *network.biases]
        self._hidden_layers = len(network.weights) - 1
        self._means = [np.zeros_like(each) for each in self._arrays]
        self._squares = [np.zeros_like(each) for each in self._arrays]
        self._steps = 0

    def step(self, gradients: Network, rate: float) -> None:
        self._steps += 1
        for number, gradient in enumerate([*gradients.weights, *gradients.biases]):
            mean = self._means[number]
            mean += (1 - _MOMENTUM) * (gradient - mean)
            if number < self._hidden_layers:
                change = _evened_out(mean) * (_MUON_SIZE * max(mean.shape) ** 0.5)
            else:
                change = mean / (1 - _MOMENTUM**self._steps) / self._usual_size(number, gradient)
            self._arrays[number] -= rate * (change + _SHRINKING * self._arrays[number])

    def _usual_size(self, number: int, gradient: Array) -> Array:
        squares = self._squares[number]
        squares += (1 - _SQUARES_MOMENTUM) * (gradient**2 - squares)
        size: Array = np.sqrt(squares / (1 - _SQUARES_MOMENTUM**self._steps)) + 1e-9
        return size


def _evened_out(matrix: Array) -> Array:
    """Brings all of the matrix's singular values near 1, so that a rare pattern is learnt as fast as a common one."""
    evened: Array = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(5):
        square = evened.T @ evened
        # These are the published coefficients of Muon's Newton-Schulz iteration.
        evened = 3.4445 * evened + evened @ (-4.775 * square + 2.0315 * square @ square)
    return evened
