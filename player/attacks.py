"""Decides which ground groups set out, and whether to attack, raid or search."""

from hairspring.game.clock import FRAMES_PER_SECOND, NEVER
from hairspring.game.compiled import compiled
from hairspring.game.geometry import within
from hairspring.game.terrain import Terrain
from hairspring.player.army import LEG_DONE_ELMOS, LEG_ELMOS
from hairspring.player.groups import is_ground
from hairspring.player.mind import (
    ATTACKING,
    DEFENDING,
    HUNTING,
    NOTHING,
    RETREATING,
    WAITING,
    Group,
    Mind,
)
from hairspring.player.objectives import best_target, place_to_search
from hairspring.player.planning import moves_as_one

MOMENTUM = 1.25
# A group that nothing has joined for this long is not going to fill.
GIVE_UP_FILLING_FRAMES = 90 * FRAMES_PER_SECOND
SEARCH_FRAMES = 45 * FRAMES_PER_SECOND


@compiled
def _is_ready(mind: Mind, group: Group) -> bool:
    stalled = mind.now.frame - group.last_recruit_frame > GIVE_UP_FILLING_FRAMES
    is_due = group.post == NOTHING and (group.is_full or stalled or moves_as_one(mind))
    return is_ground(group) and (is_due or mind.enemy.winning)


@compiled
def plan_attacks(mind: Mind, terrain: Terrain) -> None:
    """All ready groups go for one target if together they can take it; else each may raid."""
    power, lead, lead_power = 0.0, NOTHING, 0.0
    for index in range(mind.group_count):
        group = mind.groups[index]
        if not _is_ready(mind, group):
            # It went early while we were winning, and we no longer are.
            is_out = is_ground(group) and ATTACKING <= group.state <= HUNTING
            group.state = WAITING if is_out else group.state
        elif group.state != RETREATING:
            power += group.power
            if group.power > lead_power:
                lead, lead_power = index, group.power
    if lead == NOTHING:
        return
    vanguard = mind.groups[lead]
    # Turning back costs what was gained, so an attack under way needs shorter odds.
    power *= MOMENTUM if vanguard.state == ATTACKING else 1.0
    assault = best_target(mind, terrain, vanguard, vanguard.x, vanguard.z, power, False)
    for index in range(mind.group_count):
        group = mind.groups[index]
        if not _is_ready(mind, group) or group.state >= DEFENDING:
            continue
        target = assault
        if assault == NOTHING or (2 * group.raiders > group.count and index != lead):
            raid = best_target(mind, terrain, group, group.x, group.z, group.power, True)
            target = raid if raid != NOTHING else assault
        _assign(mind, terrain, group, target)


@compiled
def _assign(mind: Mind, terrain: Terrain, group: Group, target: int) -> None:
    objective = group.objective
    if target != NOTHING:
        x, z = mind.enemy.targets[target].x, mind.enemy.targets[target].z
        if group.state != ATTACKING or not within(x, z, objective.x, objective.z, LEG_ELMOS):
            group.order_frame = NEVER
        group.state, objective.x, objective.z = ATTACKING, x, z
    elif mind.mercy == 0 and (mind.enemy.target_count == 0 or mind.enemy.winning):
        arrived = within(group.x, group.z, objective.x, objective.z, LEG_DONE_ELMOS)
        if group.state != HUNTING or arrived or mind.now.frame > group.review_frame:
            objective.x, objective.z = place_to_search(
                mind, terrain, group.gait, group.x, group.z, False
            )
            group.state, group.review_frame = HUNTING, mind.now.frame + SEARCH_FRAMES
            group.order_frame = NEVER
    else:
        group.state = WAITING
