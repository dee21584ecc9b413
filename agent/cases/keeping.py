"""Keeping a policy's live games as cases."""

import hashlib
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

import numpy as np
import structlog

from hairspring.agent.cases.case import Adoption, Case
from hairspring.agent.cases.shelves import LIVE_GAMES, CaseBase
from hairspring.agent.policy import Policy, PolicyMaker
from hairspring.bridge.events import Decision, Ended, Started
from hairspring.game.errors import BadInputError
from hairspring.game.observation import FIELDS, Observation
from hairspring.game.strategy import Strategy

_as_row = itemgetter(*FIELDS)
log = structlog.get_logger()


@dataclass(frozen=True)
class KeepingCases:
    """Makes `Keeper` policies."""

    policies: PolicyMaker
    home: Path

    def __call__(self) -> "Keeper":
        return Keeper(self.policies(), CaseBase(self.home / "cases"))


class Keeper(Policy):
    def __init__(self, policy: Policy, case_base: CaseBase) -> None:
        self._policy, self._case_base = policy, case_base
        self._rows = bytearray()
        self._adoptions: dict[int, Adoption] = {0: Adoption(0, Strategy())}

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision | None:
        self._started = started
        return self._noted(0, self._policy.on_start(started, generator))

    def on_observation(self, observation: Observation) -> Decision | None:
        self._rows += np.array(_as_row(observation), np.int32).tobytes()
        return self._noted(observation.frame, self._policy.on_observation(observation))

    def on_end(self, ended: Ended) -> None:
        self._policy.on_end(ended)
        if ended.outcome == "abandoned" or not self._rows:
            return
        started, rows = self._started, np.frombuffer(self._rows, np.int32).reshape(-1, len(FIELDS))
        case = Case(
            # By its content, so that a game that is reported twice counts once.
            game=hashlib.sha256(b"%d" % started.seed + self._rows).hexdigest()[:16],
            team=started.team,
            provenance=started.provenance,
            outcome=ended.outcome,
            game_seconds=ended.game_seconds,
            adoptions=tuple(self._adoptions.values()),
            observations=dict(zip(FIELDS, rows.T, strict=True)),
            opponent=started.revealed_opponent,
            map_features=started.map_features,
        )
        try:
            self._case_base.add([case], LIVE_GAMES)
        except BadInputError as error:  # the game itself is sound, and must not be failed
            log.error("game not kept", cause=str(error))

    def _noted(self, frame: int, decision: Decision | None) -> Decision | None:
        if decision:
            adopted = decision.strategy, decision.plan, decision.restraint
            self._adoptions[frame] = Adoption(frame, *adopted)
        return decision
