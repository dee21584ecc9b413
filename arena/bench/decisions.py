"""The CPU time that a policy takes over a decision."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from time import thread_time
from typing import cast

import numpy as np

from hairspring.agent.policy import Policy, PolicyMaker
from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.trial import Trial
from hairspring.arena.engines import play_fixture
from hairspring.arena.venue import Venue
from hairspring.bridge.events import Decision, Started
from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.observation import Observation

GAMES = 40
TENTH_OF_A_FRAME_MS = 100 / FRAMES_PER_SECOND


def decision_figures(trial: Trial, venue: Venue, policy: str, case: str = "") -> Iterator[Figure]:
    pairing = trial.pairing(venue, policy)
    play_fixture(venue, pairing.fixture(0))  # it loads its experience
    seconds: list[float] = []
    policies, opponent = pairing.controls
    timed_policies = partial(_Timed, cast(PolicyMaker, policies), seconds)
    pairing = replace(pairing, controls=(timed_policies, opponent))
    for game in range(trial.scaled(GAMES)):
        play_fixture(venue, pairing.fixture(game))
    slow = 1000 * float(np.percentile(seconds, 99))
    yield Figure(f"{policy} deciding{case}: 99th percentile", slow, "CPU ms", TENTH_OF_A_FRAME_MS)


class _Timed(Policy):
    """Adds to `seconds` the time of each call that ends in a decision."""

    def __init__(self, make_policy: PolicyMaker, seconds: list[float]) -> None:
        self._policy, self._seconds = make_policy(), seconds

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision | None:
        return self._timed(self._policy.on_start, started, generator)

    def on_observation(self, observation: Observation) -> Decision | None:
        return self._timed(self._policy.on_observation, observation)

    def _timed(self, hook: Callable[..., Decision | None], *arguments: object) -> Decision | None:
        began = thread_time()
        if decision := hook(*arguments):
            self._seconds.append(thread_time() - began)
        return decision
