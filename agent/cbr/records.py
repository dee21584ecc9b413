"""A strategy's record: how strategies like it fared over the whole case base.

Half of all games are won, many by luck or against a weak opponent. The record tells such winners
from those that would win again.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.cases.case import Case
from hairspring.game.strategy import PARAMETERS, Strategy

# Shrinks each effect towards none. From 1 to 30, left-out games were predicted about as well.
RIDGE_PENALTY = 10.0


def records_of(cases: Sequence[Case], results: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each case's opening strategy, the result to expect against an average opponent.

    A ridge regression of the results on the difference between the two sides' parameters.
    """
    own = np.array([_terms(case.adoptions[0].strategy) for case in cases])
    average = own.mean(axis=0)
    theirs = np.array([_terms(case.opponent) if case.opponent else average for case in cases])
    edges = own - theirs
    ridge = RIDGE_PENALTY * np.eye(len(average))
    effects = np.linalg.solve(edges.T @ edges + ridge, edges.T @ results)
    return np.asarray((own - average) @ effects)


def _terms(strategy: Strategy) -> NDArray[np.float64]:
    """Each parameter's place in its range, and the square, since the best may be in the middle."""
    places = np.array([PARAMETERS[name].position(value) - 0.5 for name, value in strategy.items()])
    return np.concatenate([places, places**2])
