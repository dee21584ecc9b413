"""Keeping a policy's live games as cases."""

from collections import deque
from collections.abc import Callable
from io import BytesIO
from operator import itemgetter
from pathlib import Path
from struct import Struct

import numpy as np
import structlog

from hairspring.agent.cases.case import Adoption, Case, Outcome, live_game_name
from hairspring.agent.cases.parquet import write_cases
from hairspring.agent.cases.shelves import LIVE_GAMES, CaseBase
from hairspring.agent.policy import Policy, PolicyMaker
from hairspring.bridge.events import Decision, Ended, Started
from hairspring.game.errors import BadInputError
from hairspring.game.observation import FIELDS, Observation
from hairspring.game.strategy import Strategy

# While the disk is full. Each takes about 100 kB.
MAX_UNSTORED_GAMES = 256

_ROW = Struct(f"{len(FIELDS)}i")
_as_row = itemgetter(*FIELDS)
log = structlog.get_logger()


class KeepingCases:
    """Makes `Keeper` policies."""

    def __init__(self, policies: PolicyMaker, home: Path) -> None:
        self._policies, self._case_base = policies, CaseBase(home / "cases")
        self._unstored: deque[Case] = deque(maxlen=MAX_UNSTORED_GAMES)
        write_cases([], BytesIO())  # the first takes longest, so it is done while no game waits

    def __call__(self) -> "Keeper":
        return Keeper(self._policies(), self._keep)

    def _keep(self, case: Case) -> None:
        self._unstored.append(case)
        try:
            while self._unstored:
                self._case_base.add([self._unstored[0]], LIVE_GAMES)
                self._unstored.popleft()
        except BadInputError as error:  # the game itself is sound, and must not be failed
            log.error("game not stored yet", cause=str(error), waiting=len(self._unstored))


class Keeper(Policy):
    def __init__(self, policy: Policy, keep: Callable[[Case], None]) -> None:
        self._policy, self._keep = policy, keep
        self._rows = bytearray()
        self._adoptions: dict[int, Adoption] = {0: Adoption(0, Strategy())}

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision | None:
        self._started = started
        return self._noted(0, self._policy.on_start(started, generator))

    def on_observation(self, observation: Observation) -> Decision | None:
        self._rows += _ROW.pack(*_as_row(observation))
        return self._noted(observation.frame, self._policy.on_observation(observation))

    def on_end(self, ended: Ended) -> None:
        # First, since an agent that is killed and replays the game must not yet remember it.
        if ended.outcome != "abandoned" and self._rows:
            self._keep(self._as_case(ended.outcome, ended.game_seconds))
        self._policy.on_end(ended)

    def _as_case(self, outcome: Outcome, game_seconds: float) -> Case:
        started, rows = self._started, np.frombuffer(self._rows, np.int32).reshape(-1, len(FIELDS))
        return Case(
            game=live_game_name(started.seed, rows),
            team=started.team,
            provenance=started.provenance,
            outcome=outcome,
            game_seconds=game_seconds,
            adoptions=tuple(self._adoptions.values()),
            observations=dict(zip(FIELDS, rows.T, strict=True)),
            opponent=started.revealed_opponent,
            map_features=started.map_features,
        )

    def _noted(self, frame: int, decision: Decision | None) -> Decision | None:
        if decision:
            adopted = decision.strategy, decision.plan, decision.restraint
            self._adoptions[frame] = Adoption(frame, *adopted)
        return decision
