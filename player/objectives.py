"""Where the ground army should wait, strike and search."""

from hairspring.game.compiled import compiled
from hairspring.game.geometry import distance
from hairspring.game.memory import frames_unseen
from hairspring.game.paths import (
    ANY_REGION,
    can_get_to,
    closest_approach,
    field_to,
    follow,
    footing_near,
)
from hairspring.game.rules import NO_GAIT
from hairspring.game.terrain import CELL_ELMOS, Terrain, cell_centre, clearance_at
from hairspring.player.intelligence import BATTLE_ELMOS, threat_near
from hairspring.player.mind import NOTHING, Group, Mind
from hairspring.player.orders import draw
from hairspring.player.planning import HOLD_ROADS, is_in_force, nearest_of
from hairspring.player.sectors import from_home, sector_at

RALLY_STRIDE_CELLS = 8
NEAREST_RALLY_ELMOS = 600.0
# Of the straight line to the enemy: short of the middle, so that waiting starts no battle.
FURTHEST_RALLY_SHARE = 0.45
NOTABLE_SOLDIERS = 2.0
ATTACK_ODDS = 1.15
# How much of the enemy's army is expected to turn up: for an assault, and for a quick raid.
ASSAULT_RESPONSE = 0.8
RAID_RESPONSE = 0.2
RAID_CAUTION = 4.0
ASSAULT_CAUTION = 1.0
NEARNESS_ELMOS = 900.0
SEARCH_SAMPLES = 10


@compiled
def along_route(
    terrain: Terrain, gait: int, x: float, z: float, goal_x: float, goal_z: float, elmos: float
) -> tuple[float, float]:
    """The point that far along the way to the goal."""
    start = footing_near(terrain, gait, ANY_REGION, x, z)
    if start == 0:
        return goal_x, goal_z
    field = field_to(terrain, gait, closest_approach(terrain, gait, start, goal_x, goal_z))
    return cell_centre(terrain, follow(terrain, field, start, int(elmos / CELL_ELMOS)))


@compiled
def _quarter_of_danger(mind: Mind) -> tuple[float, float]:
    """Where we have been attacked hardest of late, or else the enemy's base."""
    x, z = mind.enemy.home.x, mind.enemy.home.z
    gravest = NOTABLE_SOLDIERS * mind.rules.soldier_power
    for index in range(mind.sector_count):
        sector = mind.sectors[index]
        if sector.peril > gravest and sector.steps > 1:
            x, z, gravest = sector.x, sector.z, sector.peril
    return x, z


@compiled
def _holds_a_road(mind: Mind, danger_x: float, danger_z: float) -> bool:
    """Moves the rally point to the planned road, unless the enemy is there in strength."""
    holds = mind.plan.holds
    if holds.count == 0 or not is_in_force(mind, HOLD_ROADS):
        return False
    is_quiet = danger_x == mind.enemy.home.x and danger_z == mind.enemy.home.z
    hold = holds.rows[0 if is_quiet else nearest_of(holds, danger_x, danger_z)]
    strength = mind.census.army_power + mind.sectors[sector_at(mind, hold.x, hold.z)].tower_power
    if threat_near(mind, hold.x, hold.z, BATTLE_ELMOS) > strength:
        return False
    mind.rally.x, mind.rally.z = hold.x, hold.z
    return True


@compiled
def choose_rally(mind: Mind, terrain: Terrain, gait: int) -> None:
    """On the road to the enemy, as far out as we take metal and can safely stand."""
    home, enemy = mind.briefing.home, mind.enemy.home
    furthest = FURTHEST_RALLY_SHARE * from_home(mind, enemy.x, enemy.z)
    if mind.economy.is_pressed:
        furthest *= 0.5
    x, z = mind.rally.x, mind.rally.z = home.x, home.z
    if gait == NO_GAIT:
        return
    goal_x, goal_z = _quarter_of_danger(mind)
    if _holds_a_road(mind, goal_x, goal_z):
        return
    for _ in range(40):
        before_x, before_z = x, z
        x, z = along_route(terrain, gait, x, z, goal_x, goal_z, RALLY_STRIDE_CELLS * CELL_ELMOS)
        if x == before_x and z == before_z:
            return
        if from_home(mind, mind.rally.x, mind.rally.z) > NEAREST_RALLY_ELMOS:
            steps = mind.sectors[sector_at(mind, x, z)].steps
            if from_home(mind, x, z) > furthest or steps > mind.steering.max_mex_distance:
                return
            if threat_near(mind, x, z, BATTLE_ELMOS) > mind.census.army_power / 2:
                return
        # An army that waits in a narrow road blocks it.
        if clearance_at(terrain, gait, footing_near(terrain, gait, ANY_REGION, x, z)) > 2:
            mind.rally.x, mind.rally.z = x, z


@compiled
def best_target(
    mind: Mind, terrain: Terrain, group: Group, x: float, z: float, power: float, is_raid: bool
) -> int:
    """What a force of that strength, setting out from x, z, can take and gains most by."""
    enemy = mind.enemy
    power *= enemy.boldness
    response = enemy.army_power * (RAID_RESPONSE if is_raid else ASSAULT_RESPONSE)
    best, highest = NOTHING, 0.0
    for index in range(enemy.target_count):
        target = enemy.targets[index]
        defence = max(target.threat + response / 2, response)
        if power < ATTACK_ODDS * max(defence, enemy.deterrent):
            continue
        gain = target.value / (
            1 + (RAID_CAUTION if is_raid else ASSAULT_CAUTION) * target.threat / power
        )
        gap = distance(x, z, target.x, target.z) + NEARNESS_ELMOS
        if gain / (gap * gap) > highest:
            if can_get_to(terrain, group.gait, group.x, group.z, target.x, target.z):
                best, highest = index, gain / (gap * gap)
    return best


@compiled
def place_to_search(
    mind: Mind, terrain: Terrain, gait: int, x: float, z: float, by_metal: bool
) -> tuple[float, float]:
    """Somewhere not seen for long and not too far, out of a few drawn at random."""
    best_x, best_z, highest = x, z, 0.0
    for _ in range(SEARCH_SAMPLES):
        if by_metal and terrain.site_count > 0:
            site = terrain.sites[int(draw(mind) * terrain.site_count)]
            try_x, try_z = site.x, site.z
        else:
            try_x, try_z = draw(mind) * terrain.width, draw(mind) * terrain.depth
        unseen = min(frames_unseen(mind.memory, terrain, try_x, try_z), mind.now.frame + 1)
        interest = (unseen + 1) / (distance(x, z, try_x, try_z) + 2 * NEARNESS_ELMOS)
        if interest > highest and can_get_to(terrain, gait, x, z, try_x, try_z):
            best_x, best_z, highest = try_x, try_z, interest
    return best_x, best_z
