"""Forms soldiers into groups, and passes each group's order on to its members."""

import math

from hairspring.game.clock import FRAMES_PER_SECOND, NEVER
from hairspring.game.compiled import compiled
from hairspring.game.geometry import distance, within
from hairspring.game.roles import ANTI_AIR, BOMBER, FIGHTER, RAIDER, VEHICLE
from hairspring.game.rules import Kind
from hairspring.game.terrain import Terrain, on_map
from hairspring.game.view import ATTACK, SeenUnit
from hairspring.player.mind import (
    ACTION_SLOTS,
    ANTI_AIR_GROUP,
    BOMBER_GROUP,
    FIGHTER_GROUP,
    GROUND_GROUP,
    MAX_GROUPS,
    NOTHING,
    WAITING,
    Group,
    Mind,
)
from hairspring.player.orders import is_idle, issue
from hairspring.player.planning import is_in_force, post_for

WITH_THE_GROUP_ELMOS = 650.0
# A goal that moved less than this is not worth new orders.
SAME_GOAL_ELMOS = 160.0
# A member that is idle this far from its goal lost its way, or chased something.
STRAYED_ELMOS = 420.0
RESEND_FRAMES = 10 * FRAMES_PER_SECOND
FORMATION_SPACING = 1.0
# A few very dear units make a group as well as many cheap ones.
HEAVY_GROUP_VALUE = 2.0


@compiled
def is_ground(group: Group) -> bool:
    return group.count > 0 and group.kind == GROUND_GROUP


@compiled
def full_size(mind: Mind, group: Group) -> float:
    if group.kind == GROUND_GROUP:
        return mind.steering.max_group_size
    if group.kind == ANTI_AIR_GROUP:
        return mind.steering.max_anti_air_group_size
    return mind.steering.max_air_group_size


@compiled
def _sort_of(mind: Mind, kind: Kind) -> tuple[int, int]:
    """The kind of group that a type belongs in, and its speed band."""
    if kind.role == ANTI_AIR:
        return ANTI_AIR_GROUP, 0
    if FIGHTER <= kind.role <= BOMBER:
        return BOMBER_GROUP if kind.role == BOMBER else FIGHTER_GROUP, 0
    pace = (kind.speed - mind.slowest_soldier) / (mind.fastest_soldier - mind.slowest_soldier + 1)
    return GROUND_GROUP, int(pace * mind.steering.unit_speed_subgroups)


@compiled
def _open_group(mind: Mind, kind: int, band: int, post: int, unit: SeenUnit) -> int:
    vacant = NOTHING
    for index in range(mind.group_count):
        group = mind.groups[index]
        if group.enlisted == 0:
            vacant = index
        elif group.kind == kind and group.band == band and group.post == post and not group.is_full:
            return index
    if vacant == NOTHING:
        if mind.group_count == MAX_GROUPS:
            return _any_group(mind, kind, unit)
        vacant = mind.group_count
        mind.group_count += 1
    group = mind.groups[vacant]
    group.kind, group.band, group.state, group.is_full = kind, band, WAITING, False
    group.order_kind, group.review_frame, group.held_since = 0, NEVER, NEVER
    group.x, group.z, group.post = unit.x, unit.z, post
    return vacant


@compiled
def _any_group(mind: Mind, kind: int, unit: SeenUnit) -> int:
    for step in range(MAX_GROUPS):
        if mind.groups[(unit.id + step) % MAX_GROUPS].kind == kind:
            return (unit.id + step) % MAX_GROUPS
    return 0


@compiled
def _enlist(mind: Mind, unit: SeenUnit) -> None:
    kind, band = _sort_of(mind, mind.rules.kinds[unit.type])
    task = mind.tasks[unit.id]
    post = post_for(mind, mind.rules.kinds[unit.type]) if kind == GROUND_GROUP else NOTHING
    task.group = _open_group(mind, kind, band if post == NOTHING else 0, post, unit)
    group = mind.groups[task.group]
    task.rank, task.revision = group.enlisted, -1
    group.enlisted += 1
    group.last_recruit_frame = mind.now.frame
    _add(mind, group, unit)
    _close_if_full(mind, group)


@compiled
def _close_if_full(mind: Mind, group: Group) -> None:
    size = full_size(mind, group)
    is_heavy = group.value >= size * HEAVY_GROUP_VALUE * mind.rules.soldier_value
    if group.post == NOTHING and (group.count >= size or (is_heavy and group.kind == GROUND_GROUP)):
        group.is_full = True


@compiled
def _add(mind: Mind, group: Group, unit: SeenUnit) -> None:
    kind = mind.rules.kinds[unit.type]
    power = kind.ground.power * (0.3 + 0.7 * unit.health / kind.health)
    if group.count == 0 or kind.domain == VEHICLE:
        group.gait = kind.gait
    group.count += 1
    mind.plan.posted[max(group.post, 0)] += 1
    group.value += kind.value
    group.power += power
    group.salvo += kind.ground.damage
    group.raiders += kind.role == RAIDER
    group.sum_x += unit.x
    group.sum_z += unit.z
    if within(unit.x, unit.z, group.x, group.z, WITH_THE_GROUP_ELMOS):
        group.present_power += power


@compiled
def muster(mind: Mind) -> None:
    """Counts each group, gives new soldiers a group, and finds each group's leader."""
    soldiers = mind.census.soldiers
    for index in range(mind.group_count):
        group = mind.groups[index]
        group.count = group.raiders = 0
        group.value = group.power = group.present_power = group.salvo = 0.0
        group.sum_x, group.sum_z, group.leader_gap = 0.0, 0.0, math.inf
        if group.post != NOTHING and not is_in_force(mind, group.post):
            group.enlisted = 0
    for action in range(ACTION_SLOTS):
        mind.plan.posted[action] = 0
    for index in range(soldiers.count):
        unit = mind.now.own[soldiers.rows[index]]
        task = mind.tasks[unit.id]
        if task.group != NOTHING and mind.groups[task.group].enlisted == 0:
            task.group = NOTHING
        if task.group != NOTHING:
            _add(mind, mind.groups[task.group], unit)
    for index in range(mind.group_count):
        if mind.groups[index].count == 0:
            mind.groups[index].enlisted = 0
        _close_if_full(mind, mind.groups[index])
    for index in range(soldiers.count):
        unit = mind.now.own[soldiers.rows[index]]
        if mind.tasks[unit.id].group == NOTHING:
            _enlist(mind, unit)
    for index in range(soldiers.count):
        unit = mind.now.own[soldiers.rows[index]]
        group = mind.groups[mind.tasks[unit.id].group]
        gap = distance(unit.x * group.count, unit.z * group.count, group.sum_x, group.sum_z)
        if gap < group.leader_gap:
            group.x, group.z, group.leader_gap = unit.x, unit.z, gap


@compiled
def disband_if_depleted(mind: Mind, group: Group) -> None:
    """Its members join the groups that are forming, the next time we think."""
    size = full_size(mind, group)
    is_light = group.value < size * HEAVY_GROUP_VALUE * mind.rules.soldier_value / 2
    if group.is_full and group.count <= size / 2 and is_light:
        group.enlisted = 0


@compiled
def direct(mind: Mind, group: Group, kind: int, target: int, x: float, z: float) -> None:
    """Sets the group's order, unless it is much the same as the one that it has."""
    if kind == group.order_kind and target == group.order_target:
        if kind == ATTACK or within(x, z, group.order_x, group.order_z, SAME_GOAL_ELMOS):
            return
    group.order_kind, group.order_target, group.order_x, group.order_z = kind, target, x, z
    group.order_frame = mind.now.frame
    group.revision += 1


@compiled
def relay_orders(mind: Mind, terrain: Terrain, urgent: bool) -> None:
    """Sends what members lack: to the groups that are busy if `urgent`, else to those waiting."""
    soldiers = mind.census.soldiers
    for index in range(soldiers.count):
        unit = mind.now.own[soldiers.rows[index]]
        task = mind.tasks[unit.id]
        group = mind.groups[task.group]
        if (group.state != WAITING) != urgent or group.order_kind == 0:
            continue
        if task.revision == group.revision:
            if not is_idle(mind, unit) or mind.now.frame - task.ordered_frame < RESEND_FRAMES:
                continue
            if within(unit.x, unit.z, group.order_x, group.order_z, STRAYED_ELMOS):
                continue
        offset = terrain.spiral[task.rank % 64]
        spacing = FORMATION_SPACING * mind.mirror
        x, z = on_map(
            terrain, group.order_x + offset.x * spacing, group.order_z + offset.z * spacing
        )
        if not issue(mind, unit.id, group.order_kind, group.order_target, x, z, 0):
            return
        task.revision = group.revision
