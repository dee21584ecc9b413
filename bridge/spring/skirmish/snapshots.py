"""Snapshots into a `View`, and orders into the engine's commands, a whole column at a time."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hairspring.bridge.spring.skirmish.stream import (
    COUNTERS,
    ORDER_ROW,
    TOTALS,
    UNIT_ROW,
    WRECK_ROW,
)
from hairspring.game import view as kinds
from hairspring.game.errors import BadInputError
from hairspring.game.records import as_array
from hairspring.game.ruleset import Ruleset
from hairspring.game.view import (
    MAX_UNIT_IDS,
    MAX_UNITS_IN_VIEW,
    MAX_WRECKS_IN_VIEW,
    SOUTH,
    UNKNOWN_TYPE,
    View,
)

ENGINE_COMMANDS = {
    kinds.MOVE: 42,
    kinds.FIGHT: 44,
    kinds.ATTACK: 45,
    kinds.BUILD: 35,
    kinds.REPAIR: 51,
    kinds.GUARD: 47,
    kinds.RECLAIM: 63,
    kinds.SWITCH: 62,
    kinds.STOP: 36,
    kinds.SALVAGE: 64,
    kinds.DGUN: 67,
}
_COMMAND_OF_KIND = np.array([ENGINE_COMMANDS.get(k, 0) for k in range(max(ENGINE_COMMANDS) + 1)])
_ORDER_COLUMNS = list(ORDER_ROW.names or ())
_UNITS_START = TOTALS.itemsize + COUNTERS.itemsize
_ID = np.dtype("i4")
_FACINGS = 4
_MALFORMED = "the shim sent a malformed snapshot"
# Beyond any true position, health or store. A game's Lua can set any of them to infinity.
_LARGEST = np.float32(1e9)
_FLOATS_OF_TOTALS, _FLOATS_OF_UNIT = slice(1, 9), slice(2, 6)


class Filled(NamedTuple):
    frame: int
    units: int
    counters: np.void


class Translator:
    """Between the engine's numbers for unit types and the ruleset's."""

    def __init__(self, view: View, ruleset: Ruleset, def_ids: Mapping[str, int]) -> None:
        self._def_of_type = np.array([def_ids[name] for name in ruleset.units])
        # The engine counts from 1, so clipping sends its -1 for "unknown" to an unused place.
        self._type_of_def = np.full(self._def_of_type.max() + 2, UNKNOWN_TYPE)
        self._type_of_def[self._def_of_type] = np.arange(len(ruleset.units))
        # Looked up once, since numpy takes microseconds to find a record's field.
        self._totals = np.asarray(view).reshape(1)[list(TOTALS.names or ())]
        self._own, self._allied, self._enemies = (
            as_array(table)[list(UNIT_ROW.names or ())]
            for table in (view.own, view.allied, view.enemies)
        )
        self._fallen, self._wrecks = as_array(view.fallen), as_array(view.wrecks)

    def fill_view(self, snapshot: bytes) -> Filled:
        totals, units, fallen, wrecks = _parts(snapshot)
        frame, _, _, own, allied, enemy, _, _ = totals.item()
        units["type"] = self._type_of_def.take(units["type"], mode="clip")
        if enemy:
            _as_the_simulator_shows(units[own + allied :])
        self._totals[:] = totals
        self._own[:own] = units[:own]
        self._allied[:allied] = units[own : own + allied]
        self._enemies[:enemy] = units[own + allied :]
        self._fallen[: len(fallen)] = fallen
        self._wrecks[: len(wrecks)] = wrecks
        return Filled(frame, len(units), np.frombuffer(snapshot, COUNTERS, 1, TOTALS.itemsize)[0])

    def commands(self, orders: NDArray[Any]) -> bytes:
        if not len(orders):
            return b""
        rows = np.asarray(orders[_ORDER_COLUMNS]).astype(ORDER_ROW)
        builds = rows["kind"] == kinds.BUILD
        rows["target"][builds] = self._def_of_type[rows["target"][builds]]
        rows["target"][rows["kind"] == kinds.SALVAGE] = kinds.SALVAGE_ELMOS
        rows["kind"] = _COMMAND_OF_KIND[rows["kind"]]
        return rows.tobytes()


def _as_the_simulator_shows(enemies: NDArray[np.void]) -> None:
    """The engine remembers the type of a radar contact; the player does that for itself."""
    on_radar = enemies["progress"] < 0
    enemies["type"][on_radar] = UNKNOWN_TYPE
    enemies["progress"][on_radar] = 1
    enemies["facing"] = SOUTH


def _parts(snapshot: bytes) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Checked, since the player's compiled code indexes by what is in a view."""
    if len(snapshot) < _UNITS_START:
        raise BadInputError(_MALFORMED)
    content = bytearray(snapshot)
    totals = np.frombuffer(content, TOTALS, 1)
    frame, _, _, *counts = totals.item()
    *unit_counts, fallen_count, wreck_count = counts
    fallen_start = _UNITS_START + sum(unit_counts) * UNIT_ROW.itemsize
    wrecks_start = fallen_start + fallen_count * _ID.itemsize
    fits = max(counts) <= MAX_UNITS_IN_VIEW and wreck_count <= MAX_WRECKS_IN_VIEW
    is_whole = len(content) == wrecks_start + wreck_count * WRECK_ROW.itemsize
    if min(frame, *counts) < 0 or not fits or not is_whole:
        raise BadInputError(_MALFORMED)
    units = np.frombuffer(content, UNIT_ROW, sum(unit_counts), _UNITS_START)
    fallen = np.frombuffer(content, _ID, fallen_count, fallen_start)
    wrecks = np.frombuffer(content, WRECK_ROW, wreck_count, wrecks_start)
    if np.concatenate((units["id"], fallen)).view(np.uint32).max(initial=0) >= MAX_UNIT_IDS:
        raise BadInputError(_MALFORMED)
    _make_finite(totals.view(np.float32)[_FLOATS_OF_TOTALS])
    _make_finite(units.view(np.float32).reshape(-1, UNIT_ROW.itemsize // 4)[:, _FLOATS_OF_UNIT])
    _make_finite(wrecks.view(np.float32))
    units["facing"] %= _FACINGS
    return totals, units, fallen, wrecks


def _make_finite(values: NDArray[np.float32]) -> None:
    """In place. Unlike `clip`, these two replace a NaN."""
    np.fmin(np.fmax(values, -_LARGEST), _LARGEST, out=values)
