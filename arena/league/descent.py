"""Gradient descent on a network: Adam, with weight decay apart (Loshchilov and Hutter, 2019)."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from hairspring.agent.adaptive.network import Floats, Network

MOMENTUM, SCALE_MOMENTUM = 0.9, 0.99

Batch = tuple[Floats, Callable[[Floats], Floats]]
"""Inputs, and the function from their outputs to the slope of the loss at each output."""


class Descent:
    def __init__(self, network: Network, decay: float) -> None:
        self.network = replace(network, layers=tuple(layer.copy() for layer in network.layers))
        self._decay, self._steps = decay, 0
        self._means = [np.zeros_like(layer) for layer in network.layers]
        self._squares = [np.zeros_like(layer) for layer in network.layers]

    def follow(self, batches: Iterable[Batch], rate: float) -> Network:
        """The mean of the networks passed on the way, which is steadier than the last of them."""
        means = [layer.copy() for layer in self.network.layers]
        for passed, batch in enumerate(batches, start=1):
            self._step(_slopes(self.network, *batch), rate)
            for mean, layer in zip(means, self.network.layers, strict=True):
                mean += (layer - mean) * (2 / (passed + 1))
        return replace(self.network, layers=tuple(means))

    def _step(self, slopes: list[Floats], rate: float) -> None:
        self._steps += 1
        unbiased = (1 - SCALE_MOMENTUM**self._steps) ** 0.5 / (1 - MOMENTUM**self._steps)
        for layer, slope, mean, square in zip(
            self.network.layers, slopes, self._means, self._squares, strict=True
        ):
            mean += (1 - MOMENTUM) * (slope - mean)
            square += (1 - SCALE_MOMENTUM) * (slope**2 - square)
            layer[:-1] *= 1 - rate * self._decay
            layer -= rate * unbiased * mean / (np.sqrt(square) + 1e-8)


def _slopes(network: Network, inputs: Floats, slope_at: Callable[[Floats], Floats]) -> list[Floats]:
    *below, outputs = network.activations(inputs)
    slope, slopes = slope_at(outputs) / len(inputs), []
    for layer, values in zip(network.layers[::-1], below[::-1], strict=True):
        slopes.append(np.vstack([values.T @ slope, slope.sum(axis=0)]))
        if values is not below[0]:
            slope = (slope @ layer[:-1].T) * (values > 0)
    return slopes[::-1]
