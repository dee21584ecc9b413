"""Training the gauge, by which `adaptive` tells how far ahead it is while it holds back.

The judge knows only games played in earnest, and overrates a side that has been saving. So the
gauge learns from games that it steers itself, against partners from feeble to strong.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.adaptive import situation
from hairspring.agent.adaptive.bearings import take_bearings
from hairspring.agent.adaptive.library import Source
from hairspring.agent.adaptive.model import Model
from hairspring.agent.adaptive.policy import Adaptive
from hairspring.agent.maptree.planned import Planner, WithPlan
from hairspring.agent.policy import Policy, PolicyMaker
from hairspring.arena.engines import play_fixture
from hairspring.arena.fixture import Fixture, Side
from hairspring.arena.histories import Histories
from hairspring.arena.league.bouts import Bout
from hairspring.arena.league.learning import REGIMENS
from hairspring.arena.league.pupil import Pupil
from hairspring.arena.league.referee import shares_of
from hairspring.arena.league.sparring import Kind, Sparrer
from hairspring.arena.seeds import derived_seed, training_seed
from hairspring.bridge.events import Decision, Started
from hairspring.bridge.goal import Goal
from hairspring.game.restraint import Restraint

PARTNERS = (Kind.RANDOM, Kind.RANDOM, Kind.RESTLESS, Kind.RIVAL)
# Partners that waste metal stand in for beginners.
SHARE_OF_BEGINNERS, MOST_BEGINNERS_THRIFT = 0.25, 0.8
GOALS: tuple[Goal, ...] = ("draw", "draw", "draw", 0.03, 0.2, 0.5, 0.8)
OBSERVATIONS_PER_ROW = 7

Rows = NDArray[np.float16]
"""The gauge's inputs, and then the true share."""


@dataclass(frozen=True)
class _Partner(Policy):
    opening: Decision

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision:
        return self.opening


def play_gauging_bout(shared: tuple[Model, Planner | None], bout: Bout) -> list[Rows]:
    model, planner = shared
    venue, games = bout.venue, []
    source = Source(model, next(c for c in model.schooling.courses if c.school == bout.school))
    for number in range(bout.first_game, bout.first_game + bout.games):
        seed, team = training_seed(int(venue.game_map.content_hash, 16), number), number % 2
        generator = np.random.default_rng(derived_seed(seed, "gauging"))
        starts = venue.enemy_starts(team)
        the_map = take_bearings(venue.placed, team, starts, planner, source).map_inputs
        ours = Adaptive(source, planner, GOALS[generator.integers(len(GOALS))])
        makers: list[PolicyMaker] = [ours, _partner(model, bout.school, generator)]
        sides = [Side("", WithPlan(each, planner) if planner else each, 0) for each in makers]
        watch = Histories(len(sides))
        play_fixture(venue, Fixture(seed, (sides[team], sides[1 - team])), watch)
        histories = watch.by_team()
        games.append(_rows(histories[team], histories[1 - team], the_map))
    return games


def _partner(model: Model, school: str, generator: np.random.Generator) -> PolicyMaker:
    sparrer = Sparrer(PARTNERS[generator.integers(len(PARTNERS))], model, school, generator)
    strategy = sparrer.choose(np.zeros(len(situation.INPUT_NAMES), np.float32)).strategy
    is_beginner = generator.random() < SHARE_OF_BEGINNERS
    restraint = Restraint(is_beginner * generator.uniform(0, MOST_BEGINNERS_THRIFT))
    partner = _Partner(Decision(strategy, "", restraint=restraint))
    return lambda: partner


def _rows(own: situation.Rows, other: situation.Rows, the_map: NDArray[np.float32]) -> Rows:
    shares = shares_of(own, other)
    rows = [
        np.concatenate([situation.state_inputs(own[: last + 1]), the_map, shares[last : last + 1]])
        for last in range(0, len(own), OBSERVATIONS_PER_ROW)
    ]
    return np.array(rows, np.float16).reshape(-1, REGIMENS["gauge"].widths[0] + 1)


class Gauging:
    def __init__(self, model: Model) -> None:
        self._generator = np.random.default_rng(model.schooling.games)
        self._pupil = Pupil(model.gauge, REGIMENS["gauge"])

    def improved(self, model: Model, games: Sequence[Rows]) -> Model:
        return replace(model, gauge=self._pupil.learn(np.concatenate(games), self._generator))
