"""Routes over the ground.

Every destination lies in a zone, and each zone has a field of distances to it, made when first
asked for and kept with the terrain. It depends on the map alone, so keeping it changes no match.
"""

from hairspring.game.compiled import compiled
from hairspring.game.geometry import distance
from hairspring.game.rules import NO_GAIT
from hairspring.game.terrain import (
    CELL_ELMOS,
    FIELD_POOL_CELLS,
    MAX_FIELDS,
    Terrain,
    cell_at,
    cell_centre,
    clearance_at,
    region_at,
)

NO_ROUTE = 65535
ANY_REGION = -1
FAR_ELMOS = 1e9
_STRAIGHT, _DIAGONAL = 5, 7
# Keeps routes off walls, where units would snag.
_BESIDE_A_WALL = 3
_NEARBY_RINGS = 4


@compiled
def field_to(terrain: Terrain, gait: int, goal_cell: int) -> int:
    """Where in `terrain.fields` the distances to a passable cell's zone begin."""
    layer = gait * terrain.cell_count
    zone = terrain.zone[layer + goal_cell]
    if terrain.field_of_zone[zone] == 0:
        slots = min(MAX_FIELDS, FIELD_POOL_CELLS // terrain.cell_count)
        slot = terrain.fields_made % slots
        # A new slot's steps are left untouched, and so cost no memory away from the routes.
        for cell in range(terrain.cell_count if terrain.fields_made >= slots else 0):
            terrain.downhill[slot * terrain.cell_count + cell] = 0
        terrain.fields_made += 1
        terrain.field_of_zone[terrain.zone_of_field[slot]] = 0
        terrain.zone_of_field[slot] = zone
        terrain.field_of_zone[zone] = slot + 1
        _spread(terrain, layer, zone, slot * terrain.cell_count)
    return (terrain.field_of_zone[zone] - 1) * terrain.cell_count


@compiled
def _spread(terrain: Terrain, layer: int, zone: int, field: int) -> None:
    """Shortest paths by a plain queue: with costs this even, few cells are visited twice."""
    head, tail = 0, 0
    for cell in range(terrain.cell_count):
        terrain.fields[field + cell] = NO_ROUTE
        if zone != 0 and terrain.zone[layer + cell] == zone:
            terrain.fields[field + cell] = 0
            terrain.queue[tail] = cell
            tail += 1
    while head != tail:
        cell = terrain.queue[head]
        head = head + 1 if head + 1 < terrain.cell_count else 0
        terrain.queued[cell] = False
        for down in (-terrain.stride, 0, terrain.stride):
            for across in (-1, 0, 1):
                beside = cell + down + across
                room = terrain.clearance[layer + beside]
                cost = terrain.fields[field + cell] + (_BESIDE_A_WALL if room == 1 else 0)
                cost += _DIAGONAL if down != 0 and across != 0 else _STRAIGHT
                if room == 0 or cost >= terrain.fields[field + beside]:
                    continue
                if (
                    terrain.clearance[layer + cell + down]
                    * terrain.clearance[layer + cell + across]
                ):
                    terrain.fields[field + beside] = cost
                    if not terrain.queued[beside]:
                        terrain.queued[beside] = True
                        terrain.queue[tail] = beside
                        tail = tail + 1 if tail + 1 < terrain.cell_count else 0


@compiled
def route_elmos(terrain: Terrain, field: int, cell: int) -> float:
    cost = terrain.fields[field + cell]
    return FAR_ELMOS if cost == NO_ROUTE else cost * (CELL_ELMOS / _STRAIGHT)


@compiled
def follow(terrain: Terrain, field: int, cell: int, steps: int) -> int:
    """The cell that many steps nearer to the field's zone."""
    for _ in range(steps):
        at = field + cell
        if terrain.fields[at] == 0:
            break
        if terrain.downhill[at] == 0:
            terrain.downhill[at] = _best_step(terrain, at)
        cell += terrain.downhill[at]
    return cell


@compiled
def _best_step(terrain: Terrain, at: int) -> int:
    best, least = 0, 4 * NO_ROUTE
    for down in (-terrain.stride, 0, terrain.stride):
        for across in (-1, 0, 1):
            cost = terrain.fields[at + down + across]
            total = 3 * (cost + (_DIAGONAL if down != 0 and across != 0 else _STRAIGHT))
            # Ties go the same way when the map is turned round, or one start would be better.
            total += (down == 0) + 2 * (across == 0)
            if cost >= terrain.fields[at] or total >= least:
                continue
            if max(terrain.fields[at + down], terrain.fields[at + across]) < NO_ROUTE:
                best, least = down + across, total
    return best


@compiled
def is_clear_between(
    terrain: Terrain, gait: int, x: float, z: float, goal_x: float, goal_z: float
) -> bool:
    length = distance(x, z, goal_x, goal_z)
    gone = 0.0
    while gone < length:
        share = gone / length
        cell = cell_at(terrain, x + (goal_x - x) * share, z + (goal_z - z) * share)
        room = clearance_at(terrain, gait, cell)
        if room == 0:
            return False
        gone += max(room - 1.0, 0.5) * CELL_ELMOS
    return True


@compiled
def footing_near(terrain: Terrain, gait: int, region: int, x: float, z: float) -> int:
    """A cell of that region, or of `ANY_REGION`, at or close to the point; else 0."""
    for ring in range(_NEARBY_RINGS + 1):
        reach = ring * CELL_ELMOS
        for down in (0, -reach, reach):
            for across in (0, -reach, reach):
                cell = cell_at(terrain, x + across, z + down)
                found = region_at(terrain, gait, cell)
                if found == region or (found != 0 and region == ANY_REGION):
                    return cell
    return 0


@compiled
def region_near(terrain: Terrain, gait: int, x: float, z: float) -> int:
    """Of the ground at or close to the point; 0 if there is none."""
    return region_at(terrain, gait, footing_near(terrain, gait, ANY_REGION, x, z))


@compiled
def can_get_to(
    terrain: Terrain, gait: int, x: float, z: float, goal_x: float, goal_z: float
) -> bool:
    if gait == NO_GAIT:
        return True
    region = region_near(terrain, gait, x, z)
    return region != 0 and footing_near(terrain, gait, region, goal_x, goal_z) != 0


@compiled
def closest_approach(terrain: Terrain, gait: int, start_cell: int, x: float, z: float) -> int:
    """The cell to make for: by the point, or else the last on the way that can be reached."""
    region = region_at(terrain, gait, start_cell)
    cell = footing_near(terrain, gait, region, x, z)
    if cell != 0:
        return cell
    start_x, start_z = cell_centre(terrain, start_cell)
    steps = int(distance(x, z, start_x, start_z) / CELL_ELMOS)
    for step in range(steps):
        share = step / steps
        cell = cell_at(terrain, x + (start_x - x) * share, z + (start_z - z) * share)
        if region_at(terrain, gait, cell) == region:
            return cell
    return start_cell
