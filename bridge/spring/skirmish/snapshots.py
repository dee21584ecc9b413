"""Snapshots into a `View`, and orders into the engine's commands, a whole column at a time."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hairspring.bridge.spring.skirmish.stream import ORDER_ROW, SNAPSHOT, UNIT_ROW
from hairspring.game import view as kinds
from hairspring.game.errors import BadInputError
from hairspring.game.records import as_array
from hairspring.game.ruleset import Ruleset
from hairspring.game.view import MAX_UNIT_IDS, MAX_UNITS_IN_VIEW, SOUTH, UNKNOWN_TYPE, View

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
}
_COMMAND_OF_KIND = np.array([ENGINE_COMMANDS.get(k, 0) for k in range(max(ENGINE_COMMANDS) + 1)])
_UNIT_COLUMNS = list(UNIT_ROW.names or ())
_ORDER_COLUMNS = list(ORDER_ROW.names or ())
_ID = np.dtype("i4")


class Translator:
    """Between the engine's numbers for unit types and the ruleset's."""

    def __init__(self, ruleset: Ruleset, def_ids: Mapping[str, int]) -> None:
        self._def_of_type = np.array([def_ids[name] for name in ruleset.units])
        # The engine counts from 1, so clipping sends its -1 for "unknown" to an unused place.
        self._type_of_def = np.full(self._def_of_type.max() + 2, UNKNOWN_TYPE)
        self._type_of_def[self._def_of_type] = np.arange(len(ruleset.units))

    def fill(self, view: View, snapshot: bytes) -> np.void:
        """Returns the shim's counters."""
        head, units, fallen = _parts(snapshot)
        own, allied, enemy, view.fallen_count = head["counts"].tolist()
        view.frame = head["frame"]
        view.metal, view.energy = head["metal"].item(), head["energy"].item()
        view.own_count, view.allied_count, view.enemy_count = own, allied, enemy

        units["type"] = self._type_of_def.take(units["type"], mode="clip")
        enemies = units[own + allied :]
        enemies["facing"] = SOUTH
        # The engine remembers the type of what it once saw; the player does that for itself.
        on_radar = enemies["progress"] < 0
        enemies["type"][on_radar] = UNKNOWN_TYPE
        enemies["progress"][on_radar] = 1

        as_array(view.own)[_UNIT_COLUMNS][:own] = units[:own]
        as_array(view.allied)[_UNIT_COLUMNS][:allied] = units[own : own + allied]
        as_array(view.enemies)[_UNIT_COLUMNS][:enemy] = enemies
        as_array(view.fallen)[: len(fallen)] = fallen
        counters: np.void = head["counters"]
        return counters

    def commands(self, orders: NDArray[Any]) -> bytes:
        rows = np.asarray(orders[_ORDER_COLUMNS]).astype(ORDER_ROW)
        builds = rows["kind"] == kinds.BUILD
        rows["target"][builds] = self._def_of_type[rows["target"][builds]]
        rows["kind"] = _COMMAND_OF_KIND[rows["kind"]]
        return rows.tobytes()


def _parts(snapshot: bytes) -> tuple[np.void, NDArray[np.void], NDArray[np.int32]]:
    """Checked, since the player's compiled code indexes by what is in a view."""
    if len(snapshot) >= SNAPSHOT.itemsize:
        head = np.frombuffer(snapshot, SNAPSHOT, 1)[0]
        *unit_counts, fallen_count = counts = head["counts"].tolist()
        fallen_at = SNAPSHOT.itemsize + sum(unit_counts) * UNIT_ROW.itemsize
        fits = all(0 <= count <= MAX_UNITS_IN_VIEW for count in counts)
        if fits and len(snapshot) == fallen_at + fallen_count * _ID.itemsize:
            units = np.frombuffer(bytearray(snapshot[SNAPSHOT.itemsize : fallen_at]), UNIT_ROW)
            fallen = np.frombuffer(snapshot, _ID, offset=fallen_at)
            ids = np.concatenate((units["id"], fallen)).astype(np.uint32)
            if ids.max(initial=0) < MAX_UNIT_IDS:
                return head, units, fallen
    raise BadInputError("the shim sent a malformed snapshot")
