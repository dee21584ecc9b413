"""A small neural network. Plain arrays, so a decision imports nothing and takes microseconds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Network:
    scaling: Floats
    """Two rows: what is taken from each input, and what it is then divided by."""
    layers: tuple[Floats, ...]
    """Each has a row for every input, and then a row of biases. Hidden layers are rectified."""

    @classmethod
    def untrained(cls, widths: Sequence[int], generator: np.random.Generator) -> Self:
        """It answers zero to everything."""
        layers = [
            generator.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
            for inputs, outputs in pairwise(widths)
        ]
        layers[-1][:] = 0
        return cls(np.repeat(np.array([[0], [1]], np.float32), widths[0], axis=1), tuple(layers))

    def __call__(self, inputs: Floats) -> Floats:
        return self.activations(inputs)[-1]

    def activations(self, inputs: Floats) -> list[Floats]:
        """The scaled inputs, each hidden layer's values, and the outputs."""
        values = [(inputs - self.scaling[0]) / self.scaling[1]]
        for layer in self.layers:
            summed = values[-1] @ layer[:-1] + layer[-1]
            values.append(summed if layer is self.layers[-1] else np.maximum(summed, 0))
        return values


def logistic(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2, np.float32)
