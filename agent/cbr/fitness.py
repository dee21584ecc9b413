"""The fitness function: how well a game stands, from its phase, material and commander safety.

It is a logistic model of winning for each phase, stretched so that 0 is even and 100 a sure win.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.cbr.features import COMMANDER_SAFETY, MATERIAL_STRENGTH, Features
from hairspring.agent.phases import PHASE_NAMES

WIN = 100.0
# As strong as this many observations. It decides only where a phase was hardly ever reached.
PRIOR_STRENGTH = 30.0
NEWTON_STEPS = 8
TIME_SHARES = tuple(tenth / 10 for tenth in range(1, 11))

Weights = NDArray[np.float64]
"""A row for each phase: a constant, then the weights of material strength and commander safety."""


def fitness_of(features: Features, weights: Weights) -> NDArray[np.float64]:
    log_odds = (_terms(features) * weights[features.phases]).sum(axis=1)
    return np.asarray(WIN * np.tanh(log_odds / 2))


def fit_weights(features: Features, won: NDArray[np.bool_]) -> Weights:
    """From observations of decided games, and whether each one's side went on to win."""
    terms = _terms(features)
    overall = _logistic_fit(terms, won, prior=np.zeros(terms.shape[1]))
    in_phases = (features.phases == phase for phase in range(len(PHASE_NAMES)))
    return np.array([_logistic_fit(terms[rows], won[rows], overall) for rows in in_phases])


def share_called_correctly(
    histories: Sequence[NDArray[np.float64]], won: Sequence[bool]
) -> NDArray[np.float64]:
    """Of the games, at each of `TIME_SHARES` of their length, by the sign of the fitness."""
    calls = [
        (history[np.rint(np.multiply(TIME_SHARES, len(history) - 1)).astype(int)] > 0) == outcome
        for history, outcome in zip(histories, won, strict=True)
    ]
    return np.mean(calls, axis=0) if calls else np.zeros(0)


def _terms(features: Features) -> NDArray[np.float64]:
    material, safety = features.values[[MATERIAL_STRENGTH, COMMANDER_SAFETY]]
    return np.column_stack([np.ones(len(material)), material, safety])


def _logistic_fit(
    terms: NDArray[np.float64], won: NDArray[np.bool_], prior: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Newton's method, with a ridge penalty on leaving `prior`."""
    weights = np.zeros(len(prior))
    for _ in range(NEWTON_STEPS):
        chance = (1 + np.tanh(terms @ weights / 2)) / 2
        slope = terms.T @ (won - chance) - PRIOR_STRENGTH * (weights - prior)
        curvature = (terms.T * chance * (1 - chance)) @ terms + PRIOR_STRENGTH * np.eye(len(prior))
        weights += np.linalg.solve(curvature, slope)
    return weights
