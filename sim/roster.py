"""Units coming into the world and leaving it."""

from hairspring.game.compiled import compiled
from hairspring.game.geometry import chance
from hairspring.game.roles import AIR, COMMANDER, STATIC
from hairspring.game.rules import Kind
from hairspring.game.ruleset import FOOTPRINT_CELL_ELMOS
from hairspring.game.sites import half_extents
from hairspring.game.terrain import NO_SITE, Terrain, cell_at
from hairspring.game.view import MAX_UNITS_IN_VIEW
from hairspring.sim.world import (
    IDLE,
    IDS_PER_TEAM,
    NOBODY,
    PURSUIT_ELMOS,
    SIGHT_CELL_ELMOS,
    Unit,
    UnitList,
    World,
)

FRAME_HEALTH = 0.05


@compiled
def plot_at(terrain: Terrain, x: float, z: float) -> int:
    """The index into `built_on` of a point on the map."""
    across = int(terrain.width * (1 / FOOTPRINT_CELL_ELMOS))
    return int(z * (1 / FOOTPRINT_CELL_ELMOS)) * across + int(x * (1 / FOOTPRINT_CELL_ELMOS))


@compiled
def _plots_under(
    terrain: Terrain, kind: Kind, x: float, z: float, facing: int
) -> tuple[int, int, int, int]:
    half_x, half_z = half_extents(kind, facing)
    corner = plot_at(terrain, max(x - half_x + 1, 0.0), max(z - half_z + 1, 0.0))
    stride = int(terrain.width / FOOTPRINT_CELL_ELMOS)
    rows, across = int(2 * half_z / FOOTPRINT_CELL_ELMOS), int(2 * half_x / FOOTPRINT_CELL_ELMOS)
    return corner, corner + rows * stride, stride, across


@compiled
def is_vacant(world: World, terrain: Terrain, kind: Kind, x: float, z: float, facing: int) -> bool:
    corner, end, stride, across = _plots_under(terrain, kind, x, z, facing)
    for row in range(corner, end, stride):
        for plot in range(row, row + across):
            if world.built_on[plot]:
                return False
    return True


@compiled
def _occupy(world: World, terrain: Terrain, unit: Unit, present: bool) -> None:
    kind = world.rules.kinds[unit.type]
    if kind.domain == STATIC:
        corner, end, stride, across = _plots_under(terrain, kind, unit.x, unit.z, unit.facing)
        for row in range(corner, end, stride):
            for plot in range(row, row + across):
                world.built_on[plot] = present
    elif kind.domain != AIR:
        world.crowd[unit.cell] += 1 if present else -1


@compiled
def is_detected_by(unit: Unit, alliance: int) -> bool:
    return (unit.seen_by | unit.on_radar_of) >> alliance & 1 == 1


@compiled
def _append_if(belongs: bool, units: UnitList, unit_id: int) -> None:
    """Without a branch, which would be mispredicted."""
    units.ids[units.count] = unit_id
    units.count += belongs


@compiled
def spawn(
    world: World, terrain: Terrain, team: int, unit_type: int, x: float, z: float, facing: int
) -> int:
    """A frame with no progress yet, or `NOBODY` if the team is at its unit limit."""
    side, kind = world.sides[team], world.rules.kinds[unit_type]
    if side.unit_count >= world.unit_limit:
        return NOBODY
    # Ids go round, so that a dead unit's is not soon mistaken for a new one's.
    while world.units[team * IDS_PER_TEAM + side.next_id].alive:
        side.next_id = (side.next_id + 1) % IDS_PER_TEAM
    unit_id = team * IDS_PER_TEAM + side.next_id
    side.next_id = (side.next_id + 1) % IDS_PER_TEAM
    side.unit_count += 1
    unit = world.units[unit_id]
    unit.alive, unit.type, unit.team, unit.alliance = True, unit_type, team, side.alliance
    unit.x, unit.z, unit.facing, unit.cell = x, z, facing, cell_at(terrain, x, z)
    unit.health, unit.progress, unit.order = FRAME_HEALTH * kind.health, 0.0, IDLE
    unit.switched_off = unit.has_moved = unit.in_contact = unit.is_engaged = unit.is_spent = False
    unit.seen_by = unit.on_radar_of = unit.queue_length = unit.way_ticks = 0
    unit.ground.target = unit.air.target = unit.quarry = unit.target = unit.work_on = NOBODY
    unit.swerve = 1.0 if chance(world.seed, unit_id, world.tick) < 0.5 else -1.0
    reach = max(kind.ground.range_elmos, kind.air.range_elmos) + PURSUIT_ELMOS
    unit.alert_elmos = max(reach, kind.sight + SIGHT_CELL_ELMOS)
    site = terrain.site_near[unit.cell]
    unit.extracted = 0.0 if site == NO_SITE else terrain.sites[site].metal * kind.extraction_depth
    _occupy(world, terrain, unit, True)
    _append_if(True, world.living, unit_id)
    return unit_id


@compiled
def complete(world: World, unit: Unit) -> None:
    unit.progress = 1.0
    world.sides[unit.team].tallies[unit.type].built += 1
    world.lists_are_stale = True


@compiled
def bury_the_dead(world: World, terrain: Terrain) -> None:
    """After every shot of the tick has landed, so that neither side fires first."""
    while world.anyone_died:
        world.anyone_died, world.lists_are_stale = False, True
        kept = 0
        for index in range(world.living.count):
            unit_id = world.living.ids[index]
            unit = world.units[unit_id]
            if unit.health > 0 and world.sides[unit.team].alive:
                world.living.ids[kept] = unit_id
                kept += 1
            else:
                _remove(world, terrain, unit, unit_id)
        world.living.count = kept


@compiled
def _remove(world: World, terrain: Terrain, unit: Unit, unit_id: int) -> None:
    side, kind = world.sides[unit.team], world.rules.kinds[unit.type]
    unit.alive = False
    side.unit_count -= 1
    side.tallies[unit.type].lost += unit.health <= 0 and unit.progress >= 1
    _occupy(world, terrain, unit, False)
    if kind.domain == STATIC and kind.build_speed > 0 and unit.target != NOBODY:
        world.units[unit.target].health, world.anyone_died = 0.0, True
    is_beheaded = kind.role == COMMANDER and world.commander_ends_game
    if side.alive and (is_beheaded or side.unit_count == 0):
        side.alive, world.anyone_died = False, True
    for team in range(world.team_count):
        witness = world.sides[team]
        if is_detected_by(unit, witness.alliance):
            witness.fallen[min(witness.fallen_count, MAX_UNITS_IN_VIEW - 1)] = unit_id
            witness.fallen_count = min(witness.fallen_count + 1, MAX_UNITS_IN_VIEW)


@compiled
def refresh_lists(world: World) -> None:
    """Sorts the finished units by what they can do, and adds up each team's economy."""
    world.lists_are_stale = False
    world.moving.count = world.armed.count = world.building.count = world.sensing.count = 0
    for team in range(world.team_count):
        side = world.sides[team]
        side.metal.steady_income = side.energy.steady_income = side.extraction = side.upkeep = 0.0
        side.conversion = side.conversion_upkeep = side.wind_capacity = 0.0
        side.metal.storage, side.energy.storage = world.start_metal, world.start_energy
        side.wind_generators = 0
    for index in range(world.living.count):
        unit_id = world.living.ids[index]
        unit = world.units[unit_id]
        if unit.progress < 1:
            continue
        kind = world.rules.kinds[unit.type]
        _append_if(kind.speed > 0, world.moving, unit_id)
        _append_if(kind.ground.range_elmos + kind.air.range_elmos > 0, world.armed, unit_id)
        _append_if(kind.build_speed > 0, world.building, unit_id)
        _append_if(kind.radar + kind.jammer > 0, world.sensing, unit_id)
        _add_to_economy(world, unit, kind)


@compiled
def _add_to_economy(world: World, unit: Unit, kind: Kind) -> None:
    side = world.sides[unit.team]
    side.metal.storage += kind.metal_storage
    side.energy.storage += kind.energy_storage
    side.metal.steady_income += kind.metal_income
    side.energy.steady_income += kind.energy_income
    side.wind_generators += kind.wind_energy > 0
    side.wind_capacity += kind.wind_energy
    if unit.switched_off:
        return
    side.extraction += unit.extracted
    if kind.converted_metal > 0:
        side.conversion += kind.converted_metal
        side.conversion_upkeep += kind.energy_upkeep
    else:
        side.upkeep += kind.energy_upkeep
