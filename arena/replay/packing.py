"""The ground and the film, made small. `viewer/unpack.js` reads them back."""

import zlib
from base64 import b64encode
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hairspring.arena.replay.film import UNIT_COLUMNS, Film
from hairspring.game.classify import classify
from hairspring.game.gamemap import METAL_CELL_ELMOS, GameMap
from hairspring.game.roles import ROLE_NAMES
from hairspring.game.ruleset import FOOTPRINT_CELL_ELMOS, Ruleset

MAX_GROUND_CELLS_ACROSS = 400
# Coarser heights would show as terraces when shaded.
HEIGHT_STEP_ELMOS = 0.5
POSITION_STEP_ELMOS = 4
# Higher levels take several times as long to save a twentieth.
COMPRESSION_LEVEL = 4


def packed_ground(game_map: GameMap) -> dict[str, Any]:
    stride = -(-max(game_map.metal.shape) // MAX_GROUND_CELLS_ACROSS)
    rows, columns = (np.arange(0, cells, stride) for cells in game_map.metal.shape)
    # The richest of each block, so that no spot falls between two samples.
    metal = np.maximum.reduceat(np.maximum.reduceat(game_map.metal, rows), columns, axis=1)
    heights = game_map.heights[np.ix_(*(_middles(game_map, stride, axis) for axis in (0, 1)))]
    steps = np.rint(heights / HEIGHT_STEP_ELMOS).astype(np.int32)
    return {
        "width": game_map.width,
        "depth": game_map.depth,
        "columns": len(columns),
        "cellElmos": stride * METAL_CELL_ELMOS,
        "heightStep": HEIGHT_STEP_ELMOS,
        "rises": _packed(np.diff(steps, axis=0, prepend=0)),
        "metal": _packed(metal),
    }


def _middles(game_map: GameMap, stride: int, axis: int) -> NDArray[np.intp]:
    """Of the blocks, as indices into `heights`, which has two squares to a metal cell."""
    last: int = game_map.heights.shape[axis] - 1
    return np.minimum(np.arange(0, last, 2 * stride) + stride, last)


def packed_film(film: Film, ruleset: Ruleset) -> dict[str, Any]:
    """Rows go unit by unit, so that most differ little or not at all from the one before."""
    rows = np.concatenate([still.units for still in film.stills])
    stills = np.repeat(np.arange(len(film.stills)), [len(still.units) for still in film.stills])
    order = np.argsort(rows[:, UNIT_COLUMNS.index("id")], kind="stable")
    columns = dict(zip(UNIT_COLUMNS, rows[order].T, strict=True), still=stills[order])
    columns |= {axis: columns[axis] // POSITION_STEP_ELMOS for axis in "xz"}
    return {
        "seconds": [round(still.game_seconds, 2) for still in film.stills],
        "incomes": np.round([still.incomes for still in film.stills], 1).tolist(),
        "positionStep": POSITION_STEP_ELMOS,
        "types": {number: _unit_type(ruleset, number) for number in set(columns["type"].tolist())},
        "columns": {name: _packed(values) for name, values in columns.items()},
    }


def _unit_type(ruleset: Ruleset, number: int) -> dict[str, Any]:
    kind = classify(ruleset)[number]
    unit = ruleset.units[kind.name]
    return {
        "title": unit.title or kind.name,
        "role": ROLE_NAMES[kind.role],
        "tier": kind.tier,
        "value": round(kind.value),
        "sight": unit.sight,
        "size": max(unit.footprint) * FOOTPRINT_CELL_ELMOS,
        "moves": unit.speed > 0,
        "flies": unit.flies,
    }


def _packed(values: NDArray[np.integer]) -> str:
    """Differences in 16 bits, all the low bytes and then all the high, deflated, in base 64."""
    differences = np.diff(values.ravel(), prepend=0).astype("<i2")
    planes = differences.view(np.uint8).reshape(-1, 2).T
    return b64encode(zlib.compress(planes.tobytes(), COMPRESSION_LEVEL)).decode()
