"""Computes an observation from a side's view and memory, for both engines."""

from typing import Annotated

from hairspring.game.clock import FRAMES_PER_MINUTE
from hairspring.game.compiled import compiled, inlined
from hairspring.game.gamemap import MAX_SIDE_ELMOS
from hairspring.game.geometry import within
from hairspring.game.memory import Memory
from hairspring.game.observation import FIELDS, FORCE_FIELDS, OBSERVED_TIERS, SIDE_FIELDS
from hairspring.game.records import Int32, Record, Table
from hairspring.game.roles import COMMANDER, EXTRACTOR, FACTORY, SCOUT, STATIC
from hairspring.game.rules import Kind, Rules
from hairspring.game.terrain import NO_SITE, Terrain, cell_at, on_map
from hairspring.game.view import UNKNOWN_TYPE, View

SECTOR_ELMOS = 800
MAX_SECTORS = (MAX_SIDE_ELMOS // SECTOR_ELMOS + 3) ** 2
COVERAGE_KEEPS_FRAMES = 2 * FRAMES_PER_MINUTE
NEAR_COMMANDER_ELMOS = 900.0
FIELD_COUNT = len(FIELDS)

_OWN, _SEEN = len(SIDE_FIELDS), len(SIDE_FIELDS) + len(FORCE_FIELDS)
(_UNITS, _EXTRACTORS, _SECTORS, _METAL, _ENERGY, _WIND, _HEALTH, _THREAT, _GUARD, _ROLES) = range(
    10
)
_DOMAINS = FORCE_FIELDS.index("buildings")
_BUILDING_TIERS = FORCE_FIELDS.index("tier1_buildings")
_ARMY_TIERS = FORCE_FIELDS.index("tier1_army")
_BASE = SIDE_FIELDS.index("enemy_base_x")
_RADAR_CONTACTS = SIDE_FIELDS.index("radar_contacts")


class Readings(Record):
    values: Annotated[Table[Int32], FIELD_COUNT]  # in the order of `FIELDS`


class Reckoning(Record):
    """Scratch space for adding up."""

    sums: Annotated[Table[float], FIELD_COUNT]
    mark: int
    sector_marks: Annotated[Table[Int32], MAX_SECTORS]


@compiled
def observe(
    into: Readings, work: Reckoning, memory: Memory, view: View, rules: Rules, terrain: Terrain
) -> None:
    for field in range(FIELD_COUNT):
        work.sums[field] = 0.0
    _count_side(work, memory, view, terrain)
    work.sums[_SEEN + _HEALTH] = 1000.0
    work.mark += 1
    for row in range(view.own_count):
        unit = view.own[row]
        kind = rules.kinds[unit.type]
        _count(work, terrain, _OWN, kind, unit.x, unit.z, unit.progress)
        if kind.role == COMMANDER:
            work.sums[_OWN + _HEALTH] = 1000 * unit.health / kind.health
            ours, theirs = _armed_near(memory, view, rules, unit.x, unit.z)
            work.sums[_OWN + _GUARD], work.sums[_OWN + _THREAT] = ours, theirs
    work.mark += 1
    for row in range(memory.contact_count):
        contact = memory.contacts[row]
        if contact.type == UNKNOWN_TYPE:
            work.sums[_RADAR_CONTACTS] += 1
            continue
        kind = rules.kinds[contact.type]
        _count(work, terrain, _SEEN, kind, contact.x, contact.z, contact.progress)
        if kind.role == FACTORY and work.sums[_BASE] < 0:
            work.sums[_BASE], work.sums[_BASE + 1] = contact.x, contact.z
        if kind.role == COMMANDER and contact.health >= 0:
            work.sums[_SEEN + _HEALTH] = 1000 * contact.health / kind.health
            ours, theirs = _armed_near(memory, view, rules, contact.x, contact.z)
            work.sums[_SEEN + _THREAT], work.sums[_SEEN + _GUARD] = ours, theirs
    for field in range(FIELD_COUNT):
        into.values[field] = round(min(work.sums[field], 2e9))


@compiled
def _sectors_along(elmos: float) -> int:
    return max(round(elmos / SECTOR_ELMOS), 1)


@compiled
def _count_side(work: Reckoning, memory: Memory, view: View, terrain: Terrain) -> None:
    covered, explored = 0, 0
    for row in range(1, memory.patch_rows - 1):
        for patch in range(row * memory.patch_stride + 1, (row + 1) * memory.patch_stride - 1):
            stamp = memory.seen_stamp[patch]
            explored += stamp > 0
            covered += stamp > max(memory.stamp - COVERAGE_KEEPS_FRAMES, 0)
    patches = (memory.patch_rows - 2) * (memory.patch_stride - 2)
    values = (  # in the order of SIDE_FIELDS
        float(view.frame),
        view.metal.stored,
        view.energy.stored,
        60 * view.metal.income,
        60 * view.energy.income,
        memory.lost_value,
        memory.killed_value,
        0.0,
        1000 * covered / patches,
        1000 * explored / patches,
        float(_sectors_along(terrain.width) * _sectors_along(terrain.depth)),
        float(terrain.site_count),
        memory.first_extractor_attack_stamp - 1.0,
        memory.first_power_attack_stamp - 1.0,
        -1.0,
        -1.0,
    )
    for field in range(_OWN):
        work.sums[field] = values[field]


@inlined
def _count(
    work: Reckoning, terrain: Terrain, force: int, kind: Kind, x: float, z: float, progress: float
) -> None:
    value = kind.value * progress
    tier = min(kind.tier, OBSERVED_TIERS) - 1
    work.sums[force + _ROLES + kind.role] += value
    work.sums[force + _DOMAINS + kind.domain] += value
    if progress < 1:
        return
    work.sums[force + _UNITS] += 1
    wind = min(kind.wind_energy, terrain.mean_wind)
    work.sums[force + _ENERGY] += 60 * (kind.energy_income + wind)
    work.sums[force + _METAL] += 60 * (kind.metal_income + kind.converted_metal)
    if kind.domain != STATIC:
        work.sums[force + _ARMY_TIERS + tier] += value if kind.role > SCOUT else 0.0
        return
    work.sums[force + _BUILDING_TIERS + tier] += value
    work.sums[force + _WIND] += value if kind.wind_energy > 0 else 0.0
    x, z = on_map(terrain, x, z)
    across, down = _sectors_along(terrain.width), _sectors_along(terrain.depth)
    sector = int(z / terrain.depth * down) * across + int(x / terrain.width * across)
    work.sums[force + _SECTORS] += work.sector_marks[sector] != work.mark
    work.sector_marks[sector] = work.mark
    if kind.role == EXTRACTOR:
        work.sums[force + _EXTRACTORS] += 1
        site = terrain.site_near[cell_at(terrain, x, z)]
        if site != NO_SITE:
            work.sums[force + _METAL] += 60 * terrain.sites[site].metal * kind.extraction_depth


@compiled
def _armed_near(
    memory: Memory, view: View, rules: Rules, x: float, z: float
) -> tuple[float, float]:
    """The value of our armed units near a point, and of the enemy's, commanders apart."""
    ours, theirs = 0.0, 0.0
    for row in range(view.own_count):
        unit = view.own[row]
        kind = rules.kinds[unit.type]
        if kind.ground.power > 0 and within(unit.x, unit.z, x, z, NEAR_COMMANDER_ELMOS):
            ours += kind.value if kind.role != COMMANDER and unit.progress >= 1 else 0.0
    for row in range(memory.contact_count):
        contact = memory.contacts[row]
        if contact.type == UNKNOWN_TYPE or not contact.located:
            continue
        kind = rules.kinds[contact.type]
        if kind.ground.power > 0 and within(contact.x, contact.z, x, z, NEAR_COMMANDER_ELMOS):
            theirs += kind.value if kind.role != COMMANDER else 0.0
    return ours, theirs
