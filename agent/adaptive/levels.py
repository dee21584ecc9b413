"""The values among which each parameter is chosen, and what a network's outputs say of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.adaptive.network import Floats
from hairspring.game.strategy import PARAMETERS, Strategy

LEVELS = 7
Levels = NDArray[np.intp]
"""A level for each parameter."""

EVERY_PARAMETER = np.arange(len(PARAMETERS))
# In counts that start from two, such as builders, low values differ most: space them by ratio.
_SCALES = [replace(each, geometric=True) if each.low >= 2 else each for each in PARAMETERS.values()]
VALUES = [[each.at(step / (LEVELS - 1)) for step in range(LEVELS)] for each in _SCALES]
POSITIONS = np.array(
    [
        [2 * each.position(value) - 1 for value in values]
        for each, values in zip(_SCALES, VALUES, strict=True)
    ],
    np.float32,
)
# A gain is a slope, a bend, and a step at the lowest value, which often switches something off.
SHAPES = np.stack([POSITIONS, POSITIONS**2, POSITIONS == -1], axis=-1, dtype=np.float32)
OUTPUTS = SHAPES.shape[0] * SHAPES.shape[2]


def positions_of(strategy: Strategy) -> Floats:
    """From -1 to 1."""
    return np.array([2 * p.position(strategy[p.name]) - 1 for p in _SCALES], np.float32)


DEFAULT_POSITIONS = positions_of(Strategy())
# What a choice gains in two minutes is hard to measure, and what it gains over a whole game is not.
# So it must gain this much, for each unit of position, to stray from the best fixed strategy.
LEANING_POINTS = 0.25
LEANING_PER_POINT_OF_TEMPERATURE = 1.5


def strategy_of(positions: Sequence[float] | Floats) -> Strategy:
    """Not only at the levels. A position past either end is that end."""
    places = zip(_SCALES, np.clip(positions, -1, 1).tolist(), strict=True)
    return Strategy({each.name: each.at((position + 1) / 2) for each, position in places})


def gains_from(outputs: Floats) -> Floats:
    """By parameter and level: points of winning chance in an even game, up to a constant."""
    weights = outputs.reshape(*outputs.shape[:-1], len(PARAMETERS), -1, 1)
    return np.asarray((SHAPES @ weights)[..., 0])


def preferences(gains: Floats, anchor: Sequence[float], temperature_points: float = 0) -> Floats:
    """In points. An explorer leans harder on the `anchor`, or it would stray in every parameter."""
    leaning = LEANING_POINTS + LEANING_PER_POINT_OF_TEMPERATURE * temperature_points
    straying = np.abs(POSITIONS - np.clip(anchor, -1, 1)[:, None])
    return np.asarray(gains - leaning * straying, np.float32)


def other_than(required: Mapping[str, float]) -> NDArray[np.bool_]:
    """By parameter and level: whether it is not the value that is required, where one is."""
    rows = zip(PARAMETERS, VALUES, strict=True)
    return np.array([[required.get(name, each) != each for each in row] for name, row in rows])


def strategy_at(levels: Levels) -> Strategy:
    chosen = (values[level] for values, level in zip(VALUES, levels, strict=True))
    return Strategy(dict(zip(PARAMETERS, chosen, strict=True)))
