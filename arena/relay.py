"""Policies that stand in front of others, for an engine whose side of the link is not ours."""

from collections.abc import Callable
from contextlib import ExitStack

import numpy as np

from hairspring.agent.policy import Policy, PolicyMaker
from hairspring.arena.engines import Spectator
from hairspring.arena.fixture import Fixture
from hairspring.arena.turns import take_turn
from hairspring.bridge.address import Address
from hairspring.bridge.events import Decision, Ended, Started
from hairspring.bridge.game_end import GameEnd
from hairspring.game.observation import Observation


class Watched(Policy):
    """Tells a spectator what a policy sees and decides."""

    def __init__(
        self, make_policy: PolicyMaker, team: int, watch: Spectator, deadline_seconds: float
    ) -> None:
        self._team, self._watch, self._deadline_seconds = team, watch, deadline_seconds
        self._policy = take_turn(team, deadline_seconds, make_policy)

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision | None:
        return self._told(0.0, self._ask(self._policy.on_start, started, generator))

    def on_observation(self, observation: Observation) -> Decision | None:
        self._watch.on_observation(self._team, observation)
        decision = self._ask(self._policy.on_observation, observation)
        return self._told(observation.game_seconds, decision)

    def on_end(self, ended: Ended) -> None:
        self._ask(self._policy.on_end, ended)

    def _ask(self, hook: Callable[..., Decision | None], *arguments: object) -> Decision | None:
        return take_turn(self._team, self._deadline_seconds, hook, *arguments)

    def _told(self, game_seconds: float, decision: Decision | None) -> Decision | None:
        if isinstance(decision, Decision):  # the agent refuses anything else
            self._watch.on_decision(self._team, game_seconds, decision)
        return decision


class Remote(Policy):
    """Asks the agent at an address. In real time an answer comes with the next observation."""

    def __init__(self, address: Address, fixture: Fixture, links: ExitStack) -> None:
        link = GameEnd(address, fixture.speed is None, fixture.deadline_seconds)
        self._link = links.enter_context(link)

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision | None:
        return self._link.start(started)

    def on_observation(self, observation: Observation) -> Decision | None:
        return self._link.observe(observation)

    def on_end(self, ended: Ended) -> None:
        self._link.end(ended)
