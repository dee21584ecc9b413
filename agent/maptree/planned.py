"""Giving any policy a map plan, and choosing again when the enemy is found."""

import math
from dataclasses import dataclass, replace

import numpy as np

from hairspring.agent.maptree.tree import MapTree
from hairspring.agent.policy import Policy, PolicyMaker
from hairspring.bridge.events import Decision, Ended, Started
from hairspring.game.maps.bands import Features
from hairspring.game.maps.candidates import SAME_BASE_ELMOS, EnemyStart
from hairspring.game.maps.plan import Plan
from hairspring.game.observation import Observation
from hairspring.game.strategy import Strategy

Planner = MapTree | Plan


def plan_for(planner: Planner, features: Features) -> Plan:
    return planner if isinstance(planner, Plan) else planner.decide(features).plan


@dataclass(frozen=True)
class WithPlan:
    """Makes `Planned` policies."""

    policies: PolicyMaker
    planner: Planner

    def __call__(self) -> "Planned":
        return Planned(self.policies(), self.planner)


class Planned(Policy):
    """`policy` chooses the parameters, and `planner` the plan."""

    def __init__(self, policy: Policy, planner: Planner) -> None:
        self._policy, self._planner = policy, planner
        self._starts: tuple[EnemyStart, ...] = ()
        self._has_found_enemy = False
        self._in_force = Decision(Strategy(), "")

    @property
    def is_settled(self) -> bool:
        return self._has_found_enemy and self._policy.is_settled

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision:
        self._starts = started.enemy_starts
        likeliest = self._starts[0] if self._starts else None
        return self._planned(self._policy.on_start(started, generator), likeliest)

    def on_observation(self, observation: Observation) -> Decision | None:
        decision = self._policy.on_observation(observation)
        base = observation["enemy_base_x"], observation["enemy_base_z"]
        # A game that does not send these fields has them read as 0.
        if self._starts and not self._has_found_enemy and max(base) > 0:
            self._has_found_enemy = True
            found = min(self._starts, key=lambda start: math.dist(start.position, base))
            # Even an unchanged plan is sent again, for the player to lay it out afresh.
            if found != self._starts[0] or math.dist(found.position, base) > SAME_BASE_ELMOS:
                return self._planned(decision, found, f"The enemy is at {base[0]}, {base[1]}.")
        if not isinstance(decision, Decision):  # the agent refuses anything else but None
            return decision
        self._in_force = replace(decision, plan=self._in_force.plan)
        return self._in_force

    def on_end(self, ended: Ended) -> None:
        self._policy.on_end(ended)

    def _planned(
        self, decision: Decision | None, enemy: EnemyStart | None, news: str = ""
    ) -> Decision:
        decision = decision or replace(self._in_force, reason="", evidence={})
        evidence = decision.evidence
        if isinstance(self._planner, Plan):
            plan, why = self._planner, f"The plan is {self._planner}."
        elif enemy is None:
            plan, why = Plan(), "The game gave no map features, so there is no plan."
        else:
            verdict = self._planner.decide(enemy.features)
            plan, why = verdict.plan, verdict.reason
            evidence = evidence | {"map_features": enemy.features, "map_row": verdict.row}
        reason = " ".join(filter(None, (decision.reason, news, why)))
        self._in_force = replace(decision, reason=reason, evidence=evidence, plan=plan)
        return self._in_force
