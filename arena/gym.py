"""The simulator as a Gymnasium environment. See docs/policies.md."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from hairspring.agent.policy import Policy
from hairspring.arena.contender import Contender
from hairspring.arena.engines import Spectator
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Fixture, Side
from hairspring.arena.seeds import derived_seed, training_seed
from hairspring.arena.simulated import SteeredSide
from hairspring.arena.venue import open_venue
from hairspring.bridge.events import Ended
from hairspring.game.errors import BadInputError
from hairspring.game.observation import FIELDS
from hairspring.game.setup import MatchSetup
from hairspring.game.strategy import PARAMETERS, Strategy
from hairspring.sim.match import SimMatch, compile_simulator

REWARDS = {"won": 1.0, "lost": -1.0, "draw": 0.0}
FIELD_LIMIT = 2.0**31  # fields are 32-bit integers

Vector = NDArray[np.float32]
Info = dict[str, Any]


def strategy_of(action: Vector) -> Strategy:
    """-1 is a parameter's lowest value and 1 its highest. What lies beyond them is clipped."""
    values = np.asarray(action, np.float64)
    if values.shape != (len(PARAMETERS),) or np.isnan(values).any():
        raise BadInputError(f"an action is {len(PARAMETERS)} numbers from -1 to 1, and no NaN")
    places = zip(PARAMETERS.values(), ((values.clip(-1, 1) + 1) / 2).tolist(), strict=True)
    return Strategy({parameter.name: parameter.at(place) for parameter, place in places})


def action_of(strategy: Strategy) -> Vector:
    places = [PARAMETERS[name].position(value) for name, value in strategy.items()]
    return np.array([2 * place - 1 for place in places], np.float32)


class SimulatorEnv(gymnasium.Env[Vector, Vector]):
    """An episode is a match against `opponent`, which is any entrant of the simulator."""

    def __init__(
        self,
        opponent: str = "default",
        map_name: str = "divide",
        game: str | Path | None = None,
        observations_per_step: int = 1,
        time_limit_seconds: float | None = None,
    ) -> None:
        if not isinstance(observations_per_step, int) or observations_per_step < 1:
            raise BadInputError("observations_per_step must be a whole number, 1 or more")
        if time_limit_seconds is not None and not 0 < time_limit_seconds < np.inf:
            raise BadInputError("time_limit_seconds must be a number above 0")
        self.action_space = gymnasium.spaces.Box(-1, 1, (len(PARAMETERS),))
        self.observation_space = gymnasium.spaces.Box(-FIELD_LIMIT, FIELD_LIMIT, (len(FIELDS),))
        self._observations_per_step = observations_per_step
        entrant, venue = parse_entrant(opponent), open_venue(map_name, Path(game) if game else None)
        compile_simulator()
        if isinstance(entrant.source, Contender):
            # In this process, since a vector environment's workers may start none of their own.
            entrant.source.catch_up(venue, jobs=1)
        # Before the time limit is changed: the opponent's experience is of whole games.
        self._opponent = Side(entrant.name, entrant.control(venue), seed=0)
        if time_limit_seconds:
            setup = MatchSetup(teams=venue.setup.teams, time_limit_seconds=time_limit_seconds)
            venue = replace(venue, setup=setup)
        self._venue, self._cleanup = venue, ExitStack()
        self._match: SimMatch | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Vector, Info]:
        """Nothing has been seen yet, so the observation is all 0 and the first action opens."""
        super().reset(seed=seed)
        self.close()
        match_seed = training_seed(int(self.np_random.integers(2**63)), 0)
        self._team = int(self.np_random.integers(2))
        ours = Side("learner", Policy, seed=0)
        theirs = replace(self._opponent, seed=derived_seed(match_seed, "policy"))
        fixture = Fixture(match_seed, (theirs, ours) if self._team else (ours, theirs))
        venue = self._venue
        match = SimMatch(fixture.named(venue.setup), venue.ruleset, venue.game_map, match_seed)
        self._theirs = SteeredSide(match, 1 - self._team, fixture, Spectator(), self._cleanup)
        self._theirs.start(venue)
        self._match = match
        return np.zeros(len(FIELDS), np.float32), {"team": self._team}

    def step(self, action: Vector) -> tuple[Vector, float, bool, bool, Info]:
        if not (match := self._match):
            raise gymnasium.error.ResetNeeded("no match is in progress: call reset()")
        match.set_strategy(self._team, strategy_of(action))
        for _ in range(self._observations_per_step):
            if not match.step():
                return self._finish(match)
            self._theirs.observe()
        return self._latest(match), 0.0, False, False, {}

    def close(self) -> None:
        self._match = None
        self._cleanup.close()

    def _finish(self, match: SimMatch) -> tuple[Vector, float, bool, bool, Info]:
        self._theirs.end()
        self.close()
        result = match.result
        ended, is_kill = Ended.of(result, self._team), result.ended_by == "kill"
        info = vars(ended) | {"digest": result.digest}
        return self._latest(match), REWARDS[ended.outcome], is_kill, not is_kill, info

    def _latest(self, match: SimMatch) -> Vector:
        return np.fromiter(match.observation(self._team).values(), np.float32)


gymnasium.register("Hairspring-v0", entry_point=f"{__name__}:SimulatorEnv")
