"""From the league's games to a better model.

A critic that sees both sides says how far each choice moved the chance of winning. Choices were
made partly at random, so regressing that movement on their random part measures what they cause.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.adaptive import levels
from hairspring.agent.adaptive.model import Model
from hairspring.agent.adaptive.network import Floats, Network, logistic
from hairspring.agent.adaptive.schooling import Schooling
from hairspring.agent.adaptive.situation import INPUT_NAMES, MAP_NAMES, STATE_NAMES
from hairspring.arena.league.bouts import Game
from hairspring.arena.league.pupil import Pupil, Regimen
from hairspring.arena.league.sparring import Kind
from hairspring.game.strategy import PARAMETERS

# Lambda, for each later decision. A choice is judged over few of them, to keep the noise down.
CREDIT_CARRIED, VALUE_CARRIED = 0.65, 0.8
POINTS = 100
# The sides are mostly alike, and games turn on small differences between them.
LEAD_EMPHASIS = 3

_SIDE_INPUTS = len(INPUT_NAMES) + len(PARAMETERS)
_TRAITS = len(Kind) + 1


def _chance_slope(targets: Floats, outputs: Floats) -> Floats:
    """Of the cross-entropy."""
    return logistic(outputs) - targets


def _gain_slope(facts: Floats, outputs: Floats) -> Floats:
    """Of the squared error, weighted: where less is at stake, gains and noise both shrink."""
    moved, at_stake, novelty = facts[:, :1], facts[:, 1:2], facts[:, 2:]
    expected = at_stake * (outputs * novelty).sum(axis=1, keepdims=True)
    return np.asarray((expected - moved) * novelty, np.float32)


_for_chances = partial(
    Regimen,
    slope=_chance_slope,
    rows_kept=300_000,
    batch_rows=256,
    passes=3,
    rate=1e-3,
    steady_rows=30_000,
)
# Widths and decays are those that best foretold held-out games of a trial run.
REGIMENS = {
    "adaptive": Regimen(
        (len(INPUT_NAMES), 48, levels.OUTPUTS),
        _gain_slope,
        rows_kept=400_000,
        batch_rows=2048,
        passes=30,
        rate=1e-3,
        decay=1.3,
        steady_rows=30_000,
    ),
    "judge": _for_chances((_SIDE_INPUTS, 96, 48, 2), decay=0.1),
    "critic": _for_chances((2 * (_SIDE_INPUTS + _TRAITS), 96, 48, 1), decay=0.3),
    "gauge": _for_chances((len(STATE_NAMES) + len(MAP_NAMES), 96, 48, 1), decay=1.5, passes=24),
}


def untrained_model(schooling: Schooling) -> Model:
    generator = np.random.default_rng(0)
    networks = {name: Network.untrained(each.widths, generator) for name, each in REGIMENS.items()}
    return Model(schooling, **networks)


class Learning:
    def __init__(self, model: Model) -> None:
        self._generator = np.random.default_rng(model.schooling.games)
        self._pupils = {name: Pupil(getattr(model, name), each) for name, each in REGIMENS.items()}

    def improved(self, model: Model, games: Sequence[Game]) -> Model:
        """`games` must be new to the critic, or it would already know how they end."""
        own = np.concatenate([game.moments.T.ravel() for game in games])
        other = np.concatenate([game.moments.T[::-1].ravel() for game in games])
        ends = np.cumsum([len(game.moments) for game in games for _ in (0, 1)])
        outcomes = np.ravel([(game.points, 1 - game.points) for game in games])
        both = _critics_view(own, other)
        chances = logistic(model.critic(both))[:, 0]
        returns = chances + _surprises(chances, ends, outcomes, VALUE_CARRIED)
        moved = POINTS * _surprises(chances, ends, outcomes, CREDIT_CARRIED)
        at_stake = 4 * chances * (1 - chances)

        adapts = own["kind"] == Kind.ADAPTIVE
        lessons = {
            "critic": (both, returns),
            "judge": (own["situation"], own["before"], returns, own["share"]),
            "adaptive": (
                own["situation"][adapts],
                moved[adapts],
                at_stake[adapts],
                own["novelty"][adapts],
            ),
        }
        learned = {
            name: self._pupils[name].learn(np.column_stack(columns), self._generator)
            for name, columns in lessons.items()
        }
        return Model(model.schooling, **learned, gauge=model.gauge)


def _critics_view(own: NDArray[np.void], other: NDArray[np.void]) -> Floats:
    # What `adaptive` last chose is left out: it must count only by what it did to the game.
    held = own["before"] * (own["kind"] != Kind.ADAPTIVE)[:, None]
    lead = LEAD_EMPHASIS * (own["situation"] - other["situation"])
    kinds = np.eye(len(Kind), dtype=np.float32)
    traits = (part for side in (own, other) for part in (kinds[side["kind"]], side["rashness"]))
    return np.column_stack([own["situation"], lead, held, other["chosen"], *traits])


def _surprises(
    chances: Floats, ends: NDArray[np.int64], outcomes: NDArray[np.float64], carried: float
) -> Floats:
    """Generalised advantage estimates (Schulman and others, 2016), for games laid end to end."""
    later = np.append(chances[1:], 0)
    later[ends - 1] = outcomes
    surprises = later - chances
    lengths = np.diff(ends, prepend=0)
    for back in range(2, lengths.max() + 1):
        rows = ends[lengths >= back] - back
        surprises[rows] += carried * surprises[rows + 1]
    return np.asarray(surprises, np.float32)
