"""Small arithmetic that all compiled code shares."""

import math

from hairspring.game.compiled import compiled


@compiled
def distance(x: float, z: float, other_x: float, other_z: float) -> float:
    return math.sqrt((x - other_x) * (x - other_x) + (z - other_z) * (z - other_z))


@compiled
def within(x: float, z: float, other_x: float, other_z: float, reach: float) -> bool:
    return (x - other_x) * (x - other_x) + (z - other_z) * (z - other_z) <= reach * reach


@compiled
def towards(x: float, z: float, goal_x: float, goal_z: float, elmos: float) -> tuple[float, float]:
    """The point that far along the line to the goal. Negative is away from it."""
    share = elmos / (distance(x, z, goal_x, goal_z) + 1e-6)
    return x + (goal_x - x) * share, z + (goal_z - z) * share


@compiled
def mix(state: int, value: int) -> int:
    """One round of a multiply-and-shift hash, wrapping at 64 bits."""
    state = (state ^ value) * 0x2545F4914F6CDD1D
    return state ^ ((state >> 29) & 0x7FFFFFFFF)


@compiled
def chance(seed: int, first: int, second: int) -> float:
    """Uniform from 0 to 1. It has no state, so no draw can disturb, or betray, another."""
    return (mix(mix(mix(seed, first), second), 0x9E3779B9) & 0xFFFFFFFF) / 4294967296.0
