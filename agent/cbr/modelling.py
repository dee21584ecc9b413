"""`cbr-om`: the method of `cbr` with opponent models, from section 5 of the same paper."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.cases.case import as_columns
from hairspring.agent.cbr.opponents import (
    CLASSIFIED_AT_FRAME,
    PROFILE_FIELDS,
    TRAITS,
    OpponentModels,
    Profile,
    models_of,
    profile_of,
)
from hairspring.agent.cbr.policy import CaseBasedPolicy
from hairspring.agent.cbr.selection import Games, GameSoFar, Selector
from hairspring.bridge.events import Decision, Started
from hairspring.game.observation import Observation

HALLMARKS_NAMED = 2


@dataclass(frozen=True)
class ClassSelector(Selector):
    remoteness: NDArray[np.float64]
    """For each game, how far its opponent's class is from the present opponent."""

    def closest_games(self, game: GameSoFar, count: int) -> Games:
        """Step 1, within the opponent's class. The next nearest classes fill up a small one."""
        left, found = self.in_order_of_ties(), np.zeros(0, np.int64)
        while len(found) < count and len(left):
            is_nearest = (remoteness := self.remoteness[left]) == remoteness.min()
            found = np.append(found, self.closest_among(left[is_nearest], game, count - len(found)))
            left = left[~is_nearest]
        return found


@dataclass(frozen=True)
class Classification:
    """The opponent's class, as decisions tell it."""

    sentence: str
    evidence: dict[str, Any]

    @classmethod
    def on(cls, profile: Profile, models: OpponentModels) -> Self:
        distances = models.distances(profile)
        nearest = int(distances.argmin())
        return cls(
            f"The opponent is of class {nearest + 1} of {len(distances)}, "
            f"which is {models.hallmarks(nearest, HALLMARKS_NAMED)}.",
            {
                "class": nearest + 1,
                "cases": int(np.sum(models.classes == nearest)),
                "distance": round(float(distances[nearest]), 3),
                "seen": dict(zip(TRAITS, profile.round(1).tolist(), strict=True)),
            },
        )


class ModellingPolicy(CaseBasedPolicy):
    """Plays as `cbr` until minute ten. It then classifies the opponent and selects again, and
    from there on draws on the games against that class."""

    _models: OpponentModels | None = None
    _classification: Classification | None = None

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision:
        opening = super().on_start(started, generator)
        if self._shelf:
            self._models = models_of(self._shelf, self._settings.opponents.classes)
        return opening

    def on_observation(self, observation: Observation) -> Decision | None:
        decision = super().on_observation(observation)
        is_due = observation.frame >= CLASSIFIED_AT_FRAME and not self._classification
        if is_due and self._models and self._selector:
            profile = profile_of(as_columns(self._observations, PROFILE_FIELDS))
            self._classification = Classification.on(profile, self._models)
            remoteness = self._models.remoteness(profile)
            self._selector = ClassSelector(**vars(self._selector), remoteness=remoteness)
            return self._select()
        return decision

    def _select(self) -> Decision:
        decision = super()._select()
        if not self._classification:
            return decision
        return replace(
            decision,
            reason=f"{self._classification.sentence} {decision.reason}",
            evidence=decision.evidence | {"opponent": self._classification.evidence},
        )
