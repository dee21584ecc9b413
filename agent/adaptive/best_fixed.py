"""`best-fixed`: the one unchanging strategy that the search found best for the map."""

from dataclasses import dataclass

import numpy as np

from hairspring.agent.adaptive import levels
from hairspring.agent.adaptive.bearings import Bearings, take_bearings
from hairspring.agent.fixed import Unchanging
from hairspring.agent.maptree.planned import Planner
from hairspring.agent.policy import Policy
from hairspring.bridge.events import Decision, Started


def best_fixed(bearings: Bearings) -> Unchanging:
    reason = f"The best single strategy for this map. {bearings.experience}"
    return Unchanging(levels.strategy_of(bearings.findings.best), reason)


@dataclass(frozen=True)
class BestFixedAnywhere(Policy):
    """For an agent, which learns the map only when the match starts."""

    planner: Planner | None

    @property
    def is_settled(self) -> bool:
        return True

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision:
        facts = started.provenance, started.team, started.enemy_starts
        return best_fixed(take_bearings(*facts, self.planner, None)).on_start(started, generator)
