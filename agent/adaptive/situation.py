"""What a side knows, as the numbers that the networks read. Each is about as large as 1."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.adaptive.network import Floats
from hairspring.game.clock import FRAMES_PER_MINUTE
from hairspring.game.maps.bands import BANDS
from hairspring.game.maps.candidates import EnemyStart
from hairspring.game.observation import FIELDS
from hairspring.game.roles import DOMAIN_NAMES, ROLE_NAMES
from hairspring.game.setup import Position

Rows = NDArray[np.int32]
"""Observations, oldest first, as rows of `FIELDS`."""

# In observations: five minutes of what was seen, and two of what has changed.
REMEMBERED = 70
RECENT = 28
# The first maps that a model is trained on each have an input of their own.
NAMED_MAPS = 8
TYPICAL_DISTANCE_ELMOS = 4000.0

_SIDES = ("own", "seen")
_ARMY = ROLE_NAMES[ROLE_NAMES.index("raider") : ROLE_NAMES.index("unused")]
_TOWERS = ("tower", "anti_air_tower", "static_artillery")


def _of(side: str, *names: str) -> tuple[str, ...]:
    return tuple(f"{side}_{name}" for name in names)


# Sums of fields, each with a typical size. They are read as logarithms, so ratios are differences.
_AMOUNTS: dict[str, tuple[Sequence[str], float]] = {
    **{
        f"{side}_{name}": (_of(side, *fields), size)
        for side in _SIDES
        for name, fields, size in (
            ("total", ROLE_NAMES[1:], 6000),
            ("army", _ARMY, 2000),
            ("units", ("units",), 40),
            ("extractor_count", ("extractor_count",), 8),
            ("sectors", ("sectors",), 6),
            ("metal_per_minute", ("metal_per_minute",), 1200),
            ("energy_per_minute", ("energy_per_minute",), 12000),
            ("commander_threat", ("commander_threat",), 1000),
            ("commander_guard", ("commander_guard",), 1000),
        )
    },
    **{
        name: ((name,), size)
        for name, size in {
            "frame": 8 * FRAMES_PER_MINUTE,
            "metal_stored": 400,
            "energy_stored": 2000,
            "metal_income_per_minute": 1200,
            "energy_income_per_minute": 12000,
            "lost_value": 2000,
            "killed_value": 2000,
            "radar_contacts": 8,
            "coverage_permille": 500,
            "explored_permille": 700,
            "map_sectors": 30,
            "map_metal_sites": 30,
        }.items()
    },
}
# Read as shares of that side's total.
_PARTS = (
    *ROLE_NAMES[1:-1],
    *DOMAIN_NAMES[1:],
    "wind_power",
    *(f"tier{tier}_{kind}" for tier in (2, 3) for kind in ("buildings", "army")),
)
_HEALTHS = [FIELDS.index(f"{side}_commander_health_permille") for side in _SIDES]
_EVENTS = ("first_extractor_attack_frame", "first_power_attack_frame", "enemy_base_x")
_TRENDS = (
    "own_total",
    "own_army",
    "metal_income_per_minute",
    "seen_total",
    "lost_value",
    "killed_value",
)
_PEAKS = ("seen_total", "seen_army", "own_commander_threat")
_HABITS = {
    "aircraft": ("aircraft",),
    "towers": _TOWERS,
    "anti_air": ("anti_air", "anti_air_tower", "fighter"),
    "raiders": ("raider",),
    "range": ("long_range", "artillery"),
    "advanced_army": ("tier2_army", "tier3_army"),
    "makers": ("maker",),
}
HABIT_NAMES = (*_HABITS, "early_attacks")

STATE_NAMES = (
    *_AMOUNTS,
    *(f"{side}_{part}_share" for side in _SIDES for part in _PARTS),
    *(f"{side}_commander_wounds" for side in _SIDES),
    *(f"has_{name}" for name in _EVENTS),
    *(f"{name}_trend" for name in _TRENDS),
    *(f"{name}_peak" for name in _PEAKS),
    "seen_aircraft_peak",
    "own_lead",
)
_BANDS = [(feature, band) for feature, bands in BANDS.items() for band in bands[1:]]
MAP_NAMES = (
    *(f"map_{feature}_{band}" for feature, band in _BANDS),
    "map_distance",
    *(f"map_number_{slot}" for slot in range(NAMED_MAPS)),
)
DOSSIER_NAMES = ("habit_is_known", *(f"habit_{name}" for name in HABIT_NAMES))
INPUT_NAMES = (*STATE_NAMES, *MAP_NAMES, *DOSSIER_NAMES)
MAP_COLUMNS = slice(len(STATE_NAMES), len(STATE_NAMES) + len(MAP_NAMES))


def _summing(groups: Sequence[Sequence[str]]) -> Floats:
    return np.array([[field in group for group in groups] for field in FIELDS], np.float32)


_TO_AMOUNTS = _summing([fields for fields, _ in _AMOUNTS.values()])
_SIZES = np.array([size for _, size in _AMOUNTS.values()], np.float32)
_TO_HABITS = _summing([_of("seen", *fields) for fields in _HABITS.values()])
_PART_COLUMNS = [[FIELDS.index(f"{side}_{part}") for part in _PARTS] for side in _SIDES]
_EVENT_COLUMNS = [FIELDS.index(name) for name in _EVENTS]
_AMOUNT = {name: index for index, name in enumerate(_AMOUNTS)}
_TOTALS = [_AMOUNT[f"{side}_total"] for side in _SIDES]
_TREND_COLUMNS, _PEAK_COLUMNS = ([_AMOUNT[name] for name in names] for names in (_TRENDS, _PEAKS))
_SEEN_AIRCRAFT = FIELDS.index("seen_aircraft")
# Added to a total, so that the first scout seen is not taken for the whole of an army.
_LEAST_TOTAL = 1000.0
# An amount below this share of its typical size is as good as none.
_FLOOR = 0.15
_EARLY_FRAMES = 6 * FRAMES_PER_MINUTE

BEFORE_THE_START: Rows = np.zeros((1, len(FIELDS)), np.int32)
BEFORE_THE_START[0, _HEALTHS], BEFORE_THE_START[0, _EVENT_COLUMNS] = 1000, -1


def state_inputs(rows: Rows) -> Floats:
    """In the order of `STATE_NAMES`. Only the last `REMEMBERED` rows count."""
    values = np.maximum(rows[-REMEMBERED:], 0).astype(np.float32)
    amounts = values @ _TO_AMOUNTS
    logs = np.log(amounts / _SIZES + _FLOOR)
    now, totals = values[-1], amounts[-1, _TOTALS] + _LEAST_TOTAL
    lost, killed = amounts[-1, [_AMOUNT["lost_value"], _AMOUNT["killed_value"]]]
    return np.concatenate(
        [
            logs[-1],
            (4 * np.sqrt(now[_PART_COLUMNS] / totals[:, None]) - 0.7).ravel(),
            3 - now[_HEALTHS].clip(max=1000) * (3 / 1000),
            np.where(rows[-1, _EVENT_COLUMNS] >= 0, 0.5, -0.5),
            2 * (logs[-1] - logs[-RECENT:][0])[_TREND_COLUMNS] - 0.7,
            logs[:, _PEAK_COLUMNS].max(axis=0),
            [math.log(values[:, _SEEN_AIRCRAFT].max() / 500 + _FLOOR)],
            [3 * math.tanh(2 * (killed - lost) / totals[0])],
        ],
        dtype=np.float32,
    )


def map_inputs(own_start: Position | None, enemy: EnemyStart | None, slot: int | None) -> Floats:
    features: Mapping[str, str] = enemy.features if enemy else {}
    elmos = math.dist(own_start, enemy.position) if own_start and enemy else TYPICAL_DISTANCE_ELMOS
    return np.array(
        [
            *(features.get(feature) == band for feature, band in _BANDS),
            # Within what training has shown, however large the map.
            np.clip(3 * math.log(max(elmos, 1) / TYPICAL_DISTANCE_ELMOS), -2, 2),
            *(slot == each for each in range(NAMED_MAPS)),
        ],
        np.float32,
    )


def habits_shown(rows: Rows) -> Floats:
    """What the enemy was seen to favour over a whole game, in the order of `HABIT_NAMES`."""
    sums = np.maximum(rows, 0).mean(axis=0, dtype=np.float32)
    total = (sums @ _TO_AMOUNTS)[_AMOUNT["seen_total"]] + _LEAST_TOTAL
    first_attack = rows[-1, _EVENT_COLUMNS[0]]
    favoured = 5 * np.sqrt(sums @ _TO_HABITS / total) - 1
    return np.append(favoured, 0 <= first_attack < _EARLY_FRAMES).astype(np.float32)


def dossier_inputs(habits: Floats | None) -> Floats:
    known = np.zeros(len(DOSSIER_NAMES)) if habits is None else np.append(1, habits)
    return known.astype(np.float32)
