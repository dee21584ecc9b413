"""Why a parameter was changed: what it gains, and which news brought that about."""

import re
from dataclasses import dataclass

import numpy as np

from hairspring.agent.adaptive import levels
from hairspring.agent.adaptive.levels import Levels
from hairspring.agent.adaptive.model import Model
from hairspring.agent.adaptive.network import Floats
from hairspring.agent.adaptive.situation import INPUT_NAMES
from hairspring.game.strategy import PARAMETERS

CHANGES_TOLD = 3
_NAMES = tuple(PARAMETERS)
# An input belongs to the first topic whose pattern its name contains.
_TOPICS = {
    "its past games against this opponent": "^habit_",
    "the map": "^map_(?!sectors|metal)",
    "the enemy's aircraft": "seen_(aircraft|bomber|fighter)",
    "the enemy's defences": "seen_(tower|anti_air|static_artillery)",
    "the danger to a commander": "commander",
    "the enemy's army": "seen_(.*army|raider|assault|long_range|artillery|bots|vehicles)|contacts",
    "what scouting shows": "seen_|coverage|explored|enemy_base",
    "the fighting so far": "lost|killed|lead|attack",
    "the state of its army": "army|raider|assault|range|artillery|anti_air|fighter|bomber|aircraft",
    "the time": "^frame",
    "the state of its economy": "",
}
_TOPIC_OF_INPUT = np.array(
    [[bool(re.search(pattern, name)) for pattern in _TOPICS.values()] for name in INPUT_NAMES]
).argmax(axis=1)
_IS_OF_TOPIC = np.arange(len(_TOPICS))[:, None] == _TOPIC_OF_INPUT


@dataclass(frozen=True)
class Change:
    parameter: str
    value: float
    points: float
    """Of winning chance in an even game, over the next two minutes or so."""
    cause: str


def changes_between(
    before: Levels, after: Levels, then: Floats, now: Floats, model: Model
) -> list[Change]:
    """The greatest first. A cause is the topic without whose news since `then` least is gained."""
    gains = levels.gains_from(model.adaptive(np.vstack([now, np.where(_IS_OF_TOPIC, then, now)])))
    points = gains[:, levels.EVERY_PARAMETER, after] - gains[:, levels.EVERY_PARAMETER, before]
    causes, topics = points[1:].argmin(axis=0), list(_TOPICS)
    return [
        Change(
            _NAMES[n], levels.VALUES[n][after[n]], round(float(points[0, n]), 2), topics[causes[n]]
        )
        for n in np.argsort(-points[0], kind="stable")
        if before[n] != after[n]
    ]


def in_words(changes: list[Change]) -> str:
    by_cause: dict[str, list[str]] = {}
    for change in changes[:CHANGES_TOLD]:
        told = f"{change.parameter} {change.value:g} ({change.points:+.1f})"
        by_cause.setdefault(change.cause, []).append(told)
    reasons = (f"{' and '.join(told)}, given {cause}" for cause, told in by_cause.items())
    lesser = len(changes) - CHANGES_TOLD
    return f"It gains points by {'; '.join(reasons)}{f'; and {lesser} more' if lesser > 0 else ''}."
