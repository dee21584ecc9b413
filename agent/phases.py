"""The five phases of a game, told from the technology seen on either side. They never go back."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hairspring.game.observation import Observation


def _either_side(*names: str) -> tuple[str, ...]:
    return tuple(f"{side}_{name}" for side in ("own", "seen") for name in names)


# A phase has begun once any of its fields is above zero.
_SIGNS = {
    "first buildings": (),
    "first-tier army": _either_side("tier1_army"),
    "second-tier buildings": _either_side("tier2_buildings"),
    "second-tier army": _either_side("tier2_army"),
    "third tier": _either_side("tier3_buildings", "tier3_army"),
}
PHASE_NAMES = tuple(_SIGNS)
PHASE_FIELDS = tuple(name for signs in _SIGNS.values() for name in signs)


def _shows(phase: int, values: Mapping[str, Any]) -> Any:
    return sum([values[name] for name in _SIGNS[PHASE_NAMES[phase]]]) > 0


def phase_after(phase: int, observation: Observation) -> int:
    """The phase of a game that was in `phase` before this observation. It may skip some."""
    for later in range(len(PHASE_NAMES) - 1, phase, -1):
        if _shows(later, observation):
            return later
    return phase


def phases_of(observations: Mapping[str, NDArray[np.int32]]) -> NDArray[np.int8]:
    """The phase at each observation of one game, given as columns."""
    shown = [phase * _shows(phase, observations) for phase in range(1, len(PHASE_NAMES))]
    return np.maximum.accumulate(np.max(shown, axis=0)).astype(np.int8)
