"""The map in 800-elmo sectors, centred on our start: what we hold, and how far out it lies."""

import math

from hairspring.game.compiled import compiled
from hairspring.game.geometry import distance, within
from hairspring.game.observe import SECTOR_ELMOS
from hairspring.game.roles import ANTI_AIR_TOWER, EXTRACTOR, FACTORY, STORAGE, TOWER
from hairspring.game.strategy import PARAMETERS
from hairspring.game.terrain import NO_SITE, Terrain, cell_at
from hairspring.game.view import UNKNOWN_TYPE
from hairspring.player.mind import BUILDING, Mind, Sector

LARGEST_BASE = int(PARAMETERS["max_base_size"].high)
OUTSIDE_ANY_BASE = 1000
# An ally's own ground: we neither build nor take metal there, unless we started nearer.
ALLY_GROUND_ELMOS = 1000.0


@compiled
def sector_at(mind: Mind, x: float, z: float) -> int:
    rows = mind.sector_count // mind.sector_columns
    column = int((x - mind.sector_origin.x) * (1 / SECTOR_ELMOS))
    row = int((z - mind.sector_origin.z) * (1 / SECTOR_ELMOS))
    column = min(max(column, 0), mind.sector_columns - 1)
    return min(max(row, 0), rows - 1) * mind.sector_columns + column


@compiled
def from_home(mind: Mind, x: float, z: float) -> float:
    return distance(x, z, mind.briefing.home.x, mind.briefing.home.z)


@compiled
def is_an_allys(mind: Mind, x: float, z: float) -> bool:
    reach = min(ALLY_GROUND_ELMOS, from_home(mind, x, z))
    for index in range(mind.briefing.allies.count):
        ally = mind.briefing.allies.rows[index]
        if within(x, z, ally.x, ally.z, reach):
            return True
    return False


@compiled
def lay_out_sectors(mind: Mind, terrain: Terrain) -> None:
    """A strip too thin to hold a sector's centre belongs to the sector beside it."""
    home = mind.briefing.home
    first_x, first_z = home.x % SECTOR_ELMOS, home.z % SECTOR_ELMOS
    mind.sector_origin.x = first_x - SECTOR_ELMOS / 2
    mind.sector_origin.z = first_z - SECTOR_ELMOS / 2
    mind.sector_columns = int((terrain.width - first_x) / SECTOR_ELMOS) + 1
    mind.sector_count = mind.sector_columns * (int((terrain.depth - first_z) / SECTOR_ELMOS) + 1)
    for index in range(mind.sector_count):
        sector = mind.sectors[index]
        sector.x = first_x + index % mind.sector_columns * SECTOR_ELMOS
        sector.z = first_z + index // mind.sector_columns * SECTOR_ELMOS
        sector.rank = OUTSIDE_ANY_BASE
    for rank in range(min(LARGEST_BASE, mind.sector_count)):
        best, least = 0, math.inf
        for index in range(mind.sector_count):
            sector = mind.sectors[index]
            # Of two equally near, the one further from the enemy is the safer.
            safety = distance(sector.x, sector.z, mind.enemy.home.x, mind.enemy.home.z)
            remoteness = from_home(mind, sector.x, sector.z) - 0.1 * safety
            remoteness += 1e-4 * mind.mirror * index
            if sector.rank == OUTSIDE_ANY_BASE and remoteness < least:
                best, least = index, remoteness
        mind.sectors[best].rank = rank


@compiled
def survey_holdings(mind: Mind, terrain: Terrain) -> None:
    """Adds up our buildings, standing or ordered, by sector and by metal site."""
    for index in range(mind.sector_count):
        sector = mind.sectors[index]
        sector.own_value = sector.own_x = sector.own_z = sector.tower_power = 0.0
        sector.towers = sector.anti_air_towers = 0
        sector.in_base = sector.rank == 0
    view = mind.now
    for index in range(mind.census.buildings.count):
        unit = view.own[mind.census.buildings.rows[index]]
        hold(mind, terrain, unit.type, unit.x, unit.z, unit.id if unit.progress >= 1 else -1)
    for index in range(mind.census.builders.count):
        task = mind.tasks[view.own[mind.census.builders.rows[index]].id]
        if task.job == BUILDING and not task.started:
            hold(mind, terrain, task.target, task.x, task.z, -1)
    for row in range(view.allied_count):
        _concede(mind, terrain, view.allied[row].type, view.allied[row].x, view.allied[row].z)
    for row in range(mind.memory.contact_count):
        contact = mind.memory.contacts[row]
        _concede(mind, terrain, contact.type, contact.x, contact.z)
    _count_steps(mind)


@compiled
def hold(mind: Mind, terrain: Terrain, unit_type: int, x: float, z: float, standing: int) -> None:
    """`standing` is the building's id, or -1 while it is unfinished."""
    kind, sector = mind.rules.kinds[unit_type], mind.sectors[sector_at(mind, x, z)]
    sector.own_value += kind.value
    sector.own_x += (x - sector.own_x) * kind.value / sector.own_value
    sector.own_z += (z - sector.own_z) * kind.value / sector.own_value
    if kind.role == TOWER:
        sector.towers += 1
        sector.tower_power += kind.ground.power
    elif kind.role == ANTI_AIR_TOWER:
        sector.anti_air_towers += 1
    elif kind.role == EXTRACTOR:
        index = terrain.site_near[cell_at(terrain, x, z)]
        if index != NO_SITE:
            site = mind.sites[index]
            site.taken_stamp, site.depth = mind.memory.stamp, kind.extraction_depth
            site.extractor = standing
    elif FACTORY <= kind.role <= STORAGE and sector.rank < mind.steering.max_base_size:
        sector.in_base = True


@compiled
def _concede(mind: Mind, terrain: Terrain, unit_type: int, x: float, z: float) -> None:
    if unit_type != UNKNOWN_TYPE and mind.rules.kinds[unit_type].role == EXTRACTOR:
        index = terrain.site_near[cell_at(terrain, x, z)]
        if index != NO_SITE:
            mind.sites[index].taken_stamp, mind.sites[index].depth = mind.memory.stamp, math.inf


@compiled
def _steps_between(first: Sector, second: Sector) -> int:
    return int((abs(first.x - second.x) + abs(first.z - second.z)) * (1 / SECTOR_ELMOS) + 0.5)


@compiled
def _count_steps(mind: Mind) -> None:
    for index in range(mind.sector_count):
        mind.sectors[index].steps = OUTSIDE_ANY_BASE
    for base in range(mind.sector_count):
        if mind.sectors[base].in_base:
            for index in range(mind.sector_count):
                sector = mind.sectors[index]
                sector.steps = min(sector.steps, _steps_between(sector, mind.sectors[base]))
