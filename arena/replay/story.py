"""A side's own account of a match: its phases, its decisions, and how it thought the game stood."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar, runtime_checkable

import numpy as np

from hairspring.agent.maptree.planned import WithPlan
from hairspring.agent.phases import PHASE_NAMES, phase_after
from hairspring.arena.fixture import Side
from hairspring.arena.replay.evidence import facts_in, table_in
from hairspring.arena.replay.recorder import Diary
from hairspring.bridge.events import Decision
from hairspring.game.observation import Observation
from hairspring.game.strategy import PARAMETERS, Strategy

# A policy may decide at every observation.
MAX_DECISIONS = 120
MAX_ESTIMATES = 400

Item = TypeVar("Item")


@runtime_checkable
class Appraiser(Protocol):
    """A policy that can tell the fitness at every observation, not only where it decides."""

    def fitness_over(self, observations: Sequence[Observation]) -> list[float]: ...


def story_of(side: Side, diary: Diary) -> dict[str, Any]:
    shown = _at_most(MAX_DECISIONS, diary.decisions)
    earlier = [Decision(Strategy(), ""), *(decision for _, decision in shown)]
    return {
        "name": side.name,
        "phases": list(_phases(diary.observations)),
        "decisions": [
            _told(seconds, before, decision)
            for (seconds, decision), before in zip(shown, earlier, strict=False)
        ],
        "decisionsMade": len(diary.decisions),
        "estimate": _estimate(side, diary),
    }


def _at_most(count: int, items: Sequence[Item]) -> list[Item]:
    """Evenly spread, with the first and the last."""
    places = np.linspace(0, len(items) - 1, min(count, len(items)))
    return [items[round(place)] for place in places]


def _phases(observations: Sequence[Observation]) -> Iterator[dict[str, Any]]:
    phase = 0
    if observations:
        yield {"seconds": 0, "number": phase, "name": PHASE_NAMES[phase]}
    for observation in observations:
        before, phase = phase, phase_after(phase, observation)
        if phase > before:
            seconds = round(observation.game_seconds, 2)
            yield {"seconds": seconds, "number": phase, "name": PHASE_NAMES[phase]}


def _told(game_seconds: float, before: Decision, decision: Decision) -> dict[str, Any]:
    changes = []
    for name in decision.strategy.differences(before.strategy):
        values = before.strategy[name], decision.strategy[name]
        places = [round(PARAMETERS[name].position(value), 2) for value in values]
        changes.append([name, *(f"{value:g}" for value in values), *places])
    return {
        "seconds": round(game_seconds, 2),
        "reason": decision.reason,
        "plan": decision.plan.in_words() if decision.plan else None,
        "planIsNew": decision.plan != before.plan,
        "restraint": ", ".join(
            f"{name} {share:.0%}" for name, share in vars(decision.restraint).items() if share
        ),
        "changes": changes,
        "facts": facts_in(decision.evidence),
        "table": table_in(decision.evidence),
    }


def _estimate(side: Side, diary: Diary) -> dict[str, Any] | None:
    """Points of game seconds and a value."""
    kinds = {
        "chance": _stated(diary, "win_chance", 0, 1),
        "fitness": _appraised(side, diary) or _stated(diary, "fitness", -100, 100),
    }
    for kind, points in kinds.items():
        if points:
            return {"kind": kind, "points": np.round(_at_most(MAX_ESTIMATES, points), 2).tolist()}
    return None


def _stated(diary: Diary, key: str, low: float, high: float) -> list[tuple[float, float]]:
    return [
        (seconds, value)
        for seconds, decision in diary.decisions
        if isinstance(value := decision.evidence.get(key), int | float) and low <= value <= high
    ]


def _appraised(side: Side, diary: Diary) -> list[tuple[float, float]]:
    maker = side.control.policies if isinstance(side.control, WithPlan) else side.control
    # Asked of the class, since making a stranger's policy once more could do anything.
    if not (diary.observations and isinstance(maker, partial)):
        return []
    if not isinstance(maker.func, Appraiser):
        return []
    fitness = maker().fitness_over(diary.observations)
    return list(zip((each.game_seconds for each in diary.observations), fitness, strict=False))
