"""One network's training: the latest rows that it learns from, and how hard it learns."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.adaptive.network import Floats, Network
from hairspring.arena.league.descent import Batch, Descent

# An input that hardly varies in the first round is not blown up to the size of the others.
LEAST_SPREAD = 0.4


@dataclass(frozen=True)
class Regimen:
    widths: tuple[int, ...]
    slope: Callable[[Floats, Floats], Floats]
    """Of the loss at each output, from the rest of the row and the outputs."""
    rows_kept: int
    batch_rows: int
    passes: int
    """How often a row is learned from, on average."""
    rate: float
    decay: float
    steady_rows: int
    """With fewer rows than this the rate is lower, so that a few games cannot undo many."""


class Pupil:
    def __init__(self, network: Network, regimen: Regimen) -> None:
        self._descent, self._regimen = Descent(network, regimen.decay), regimen
        self._rows: NDArray[np.float16] = np.empty((0, 0), np.float16)
        self._seen = 0

    def learn(self, rows: NDArray[np.floating], generator: np.random.Generator) -> Network:
        """A row holds the network's inputs, and then what the regimen's `slope` needs."""
        regimen = self._regimen
        if not self._seen:
            self._rows = np.empty((regimen.rows_kept, rows.shape[1]), np.float16)
        if len(rows) and not self._descent.network.layers[-1].any():  # it is untrained
            inputs = rows[:, : regimen.widths[0]].astype(np.float32)
            scaling = np.stack([inputs.mean(axis=0), np.maximum(inputs.std(axis=0), LEAST_SPREAD)])
            self._descent.network = replace(self._descent.network, scaling=scaling)
        self._rows[np.arange(self._seen, self._seen + len(rows)) % regimen.rows_kept] = rows
        self._seen += len(rows)
        batches = self._batches(regimen.passes * len(rows) // regimen.batch_rows, generator)
        return self._descent.follow(
            batches, regimen.rate * min(self._seen / regimen.steady_rows, 1)
        )

    def _batches(self, count: int, generator: np.random.Generator) -> Iterator[Batch]:
        regimen, held = self._regimen, self._rows[: self._seen]
        for _ in range(count):
            drawn = held[generator.integers(len(held), size=regimen.batch_rows)].astype(np.float32)
            inputs, facts = np.split(drawn, regimen.widths[:1], axis=1)
            yield inputs, partial(regimen.slope, facts)
