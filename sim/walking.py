"""Ground movement: along a route, round buildings, and through a crowd."""

import math

from hairspring.game.compiled import compiled, inlined
from hairspring.game.geometry import within
from hairspring.game.paths import closest_approach, field_to, follow, is_clear_between
from hairspring.game.rules import Kind
from hairspring.game.terrain import CELL_ELMOS, Terrain, cell_at, cell_centre, clearance_at
from hairspring.sim.roster import plot_at
from hairspring.sim.world import TICK_SECONDS, Unit, World

WAYPOINT_REACHED_ELMOS = 40.0
STRAIGHT_RUN_TICKS = 40
# Further than this, the route is trusted without looking for a straight line.
LONGEST_STRAIGHT_ELMOS = 1400.0
# A unit that has waited this long pushes into an occupied cell, so that columns can pass.
SQUEEZE_AFTER_TICKS = 2
SQUEEZED_CROWD = 2
WATCH_TICKS = 16
LEAST_HEADWAY_ELMOS = 40.0
GIVE_UP_TICKS = 4 * WATCH_TICKS
# A climb of one in two halves the speed.
CLIMB_DRAG = 2.0
# The cosine and sine of each heading that is tried in turn: ahead, then ever more to the side.
_TURNS = (
    (1.0, 0.0),
    (math.sqrt(0.5), math.sqrt(0.5)),
    (math.sqrt(0.5), -math.sqrt(0.5)),
    (0.0, 1.0),
    (0.0, -1.0),
)


@compiled
def walk_to_goal(world: World, terrain: Terrain, unit: Unit, kind: Kind) -> bool:
    """One tick along the route. False once the unit can get no nearer."""
    if unit.goal_cell == 0:
        unit.goal_cell = closest_approach(terrain, kind.gait, unit.cell, unit.goal_x, unit.goal_z)
        if unit.goal_cell != cell_at(terrain, unit.goal_x, unit.goal_z):
            unit.goal_x, unit.goal_z = cell_centre(terrain, unit.goal_cell)
    unit.way_ticks -= 1
    if unit.way_ticks < 0 or within(unit.x, unit.z, unit.way_x, unit.way_z, WAYPOINT_REACHED_ELMOS):
        _choose_waypoint(terrain, unit, kind)
    step_towards(world, terrain, unit, kind, unit.way_x, unit.way_z, True)
    unit.watch_ticks += 1
    if unit.watch_ticks % WATCH_TICKS == 0:
        if within(unit.x, unit.z, unit.watch_x, unit.watch_z, LEAST_HEADWAY_ELMOS):
            unit.swerve, unit.way_ticks = -unit.swerve, 0
        else:
            unit.watch_x, unit.watch_z, unit.watch_ticks = unit.x, unit.z, 0
    return unit.watch_ticks < GIVE_UP_TICKS


@compiled
def _choose_waypoint(terrain: Terrain, unit: Unit, kind: Kind) -> None:
    unit.way_x, unit.way_z, unit.way_ticks = unit.goal_x, unit.goal_z, STRAIGHT_RUN_TICKS
    if within(unit.x, unit.z, unit.goal_x, unit.goal_z, LONGEST_STRAIGHT_ELMOS):
        if is_clear_between(terrain, kind.gait, unit.x, unit.z, unit.goal_x, unit.goal_z):
            return
    steps = min(max(clearance_at(terrain, kind.gait, unit.cell), 3), 8)
    cell = follow(terrain, field_to(terrain, kind.gait, unit.goal_cell), unit.cell, steps)
    if cell != unit.cell:
        unit.way_x, unit.way_z = cell_centre(terrain, cell)
    unit.way_ticks = int(steps * CELL_ELMOS / (kind.speed * TICK_SECONDS)) + 1


@compiled
def step_towards(
    world: World, terrain: Terrain, unit: Unit, kind: Kind, x: float, z: float, may_squeeze: bool
) -> None:
    along_x, along_z = x - unit.x, z - unit.z
    gap = math.sqrt(along_x * along_x + along_z * along_z) + 1e-6
    share = min(kind.speed * TICK_SECONDS / gap, 1.0)
    along_x, along_z = along_x * share, along_z * share
    room = SQUEEZED_CROWD if may_squeeze and unit.blocked_ticks >= SQUEEZE_AFTER_TICKS else 1
    for turn in range(len(_TURNS)):
        cosine, sine = _TURNS[turn][0], _TURNS[turn][1] * unit.swerve
        step_x, step_z = along_x * cosine - along_z * sine, along_x * sine + along_z * cosine
        if _try_step(world, terrain, unit, kind, step_x, step_z, room):
            # It keeps to the side that worked, or it would dither in front of a wall.
            unit.swerve = -unit.swerve if turn == 4 else unit.swerve
            unit.blocked_ticks = 0 if turn < 3 else unit.blocked_ticks + 1
            return
    unit.blocked_ticks += 1


@inlined
def _try_step(
    world: World, terrain: Terrain, unit: Unit, kind: Kind, step_x: float, step_z: float, room: int
) -> bool:
    x, z = unit.x + step_x, unit.z + step_z
    if not (0 < x < terrain.width and 0 < z < terrain.depth):
        return False
    cell = cell_at(terrain, x, z)
    if cell != unit.cell:
        climb = terrain.height[cell] - terrain.height[unit.cell]
        if climb > 2:
            slowed = 1 / (1 + CLIMB_DRAG * climb / max(kind.speed * TICK_SECONDS, CELL_ELMOS))
            x, z = unit.x + step_x * slowed, unit.z + step_z * slowed
            cell = cell_at(terrain, x, z)
    if cell != unit.cell:
        clearance = clearance_at(terrain, kind.gait, cell)
        if clearance == 0 or world.crowd[cell] >= room:
            return False
        if clearance == 1 and not _joins(terrain, kind.gait, unit, x, z):
            return False
    # One that finds itself under a new building may walk out.
    if (
        world.built_on[plot_at(terrain, x, z)]
        and not world.built_on[plot_at(terrain, unit.x, unit.z)]
    ):
        return False
    world.crowd[unit.cell] -= 1
    world.crowd[cell] += 1
    unit.x, unit.z, unit.cell, unit.has_moved = x, z, cell, True
    return True


@compiled
def _joins(terrain: Terrain, gait: int, unit: Unit, x: float, z: float) -> bool:
    """A step beside an obstacle may neither jump it nor slip between two corners."""
    middle = cell_at(terrain, (unit.x + x) / 2, (unit.z + z) / 2)
    either_way = clearance_at(terrain, gait, cell_at(terrain, unit.x, z))
    either_way += clearance_at(terrain, gait, cell_at(terrain, x, unit.z))
    return either_way > 0 and clearance_at(terrain, gait, middle) > 0
