"""Moves each ground group: on towards its objective, back from a losing fight, or to wait."""

from hairspring.game.clock import FRAMES_PER_SECOND, NEVER
from hairspring.game.compiled import compiled
from hairspring.game.geometry import within
from hairspring.game.terrain import Terrain
from hairspring.game.view import ATTACK, FIGHT, MOVE
from hairspring.player.groups import direct, disband_if_depleted, is_ground
from hairspring.player.intelligence import BATTLE_ELMOS, threat_near
from hairspring.player.mind import (
    ANTI_AIR_GROUP,
    DEFENDING,
    NOTHING,
    RETREATING,
    WAITING,
    Group,
    Mind,
)
from hairspring.player.objectives import along_route
from hairspring.player.planning import HOLD_ROADS, is_in_force
from hairspring.player.sectors import from_home, sector_at

ENGAGED_ELMOS = 600.0
LOOK_AHEAD_ELMOS = 500.0
ADVANCE_ODDS = 1.0
RETREAT_ODDS = 1.35
# With a held road to fall back on, no losing fight is worth staying in.
ROAD_RETREAT_ODDS = 1.0
RETREAT_FRAMES = 16 * FRAMES_PER_SECOND
LAST_STAND_ELMOS = 1000.0
# Groups advance in legs, so that the quick do not arrive alone.
LEG_ELMOS = 620.0
LEG_DONE_ELMOS = 260.0
LEG_FRAMES = 18 * FRAMES_PER_SECOND
PATIENCE_FRAMES = 30 * FRAMES_PER_SECOND
KILL_RANGE_ELMOS = 520.0


@compiled
def support_near(mind: Mind, x: float, z: float) -> float:
    power = mind.sectors[sector_at(mind, x, z)].tower_power / 2
    for index in range(mind.group_count):
        group = mind.groups[index]
        if is_ground(group) and within(group.x, group.z, x, z, BATTLE_ELMOS):
            power += group.present_power
    return power


@compiled
def command_ground(mind: Mind, terrain: Terrain) -> None:
    lead, lead_power = NOTHING, 0.0
    for index in range(mind.group_count):
        group = mind.groups[index]
        if is_ground(group):
            _command(mind, terrain, group, index)
            if group.power > lead_power:
                lead, lead_power = index, group.power
    for index in range(mind.group_count):
        group = mind.groups[index]
        if group.count > 0 and group.kind == ANTI_AIR_GROUP:
            _escort(mind, group, lead)


@compiled
def _escort(mind: Mind, group: Group, lead: int) -> None:
    """A full anti-air group follows the strongest group; one still forming covers the base."""
    if group.is_full and lead != NOTHING:
        group.state = mind.groups[lead].state
        if not within(
            group.order_x, group.order_z, mind.groups[lead].x, mind.groups[lead].z, 300.0
        ):
            direct(mind, group, MOVE, 0, mind.groups[lead].x, mind.groups[lead].z)
        disband_if_depleted(mind, group)
    else:
        home = mind.briefing.home
        group.state = WAITING
        direct(mind, group, MOVE, 0, (home.x + mind.rally.x) / 2, (home.z + mind.rally.z) / 2)


@compiled
def _command(mind: Mind, terrain: Terrain, group: Group, index: int) -> None:
    if group.state == RETREATING:
        if mind.now.frame < group.review_frame:
            return
        group.state = WAITING
    goal = group.objective
    threat = threat_near(mind, group.x, group.z, ENGAGED_ELMOS)
    support = support_near(mind, group.x, group.z) * mind.enemy.boldness
    if _goes_for_the_kill(mind, group, threat, support):
        return
    odds = ROAD_RETREAT_ODDS if is_in_force(mind, HOLD_ROADS) else RETREAT_ODDS
    if threat > odds * support and from_home(mind, group.x, group.z) > LAST_STAND_ELMOS:
        home = mind.briefing.home
        x, z = along_route(terrain, group.gait, group.x, group.z, home.x, home.z, 1.5 * LEG_ELMOS)
        group.state, group.review_frame = RETREATING, mind.now.frame + RETREAT_FRAMES
        direct(mind, group, MOVE, 0, x, z)
    elif group.state == DEFENDING and from_home(mind, goal.x, goal.z) < LAST_STAND_ELMOS:
        direct(mind, group, FIGHT, 0, goal.x, goal.z)
    elif group.state == WAITING and group.post != NOTHING:
        post = mind.plan.posts[group.post]
        direct(mind, group, FIGHT, 0, post.x, post.z)
    elif group.state == WAITING:
        beside = terrain.spiral[index % 9]
        x, z = mind.rally.x + 3 * beside.x * mind.mirror, mind.rally.z + 3 * beside.z * mind.mirror
        direct(mind, group, FIGHT, 0, x, z)
        disband_if_depleted(mind, group)
    else:
        _advance(mind, terrain, group, support)


@compiled
def _goes_for_the_kill(mind: Mind, group: Group, threat: float, support: float) -> bool:
    if mind.enemy.commander_contact == NOTHING or mind.mercy > 0:
        return False
    commander = mind.memory.contacts[mind.enemy.commander_contact]
    is_near = within(group.x, group.z, commander.x, commander.z, KILL_RANGE_ELMOS)
    if commander.frame != mind.now.frame or not is_near:
        return False
    kind = mind.rules.kinds[commander.type]
    if support < max(threat / 2, kind.ground.power * min(commander.health / kind.health, 1.0)):
        return False
    direct(mind, group, ATTACK, commander.id, commander.x, commander.z)
    return True


@compiled
def _advance(mind: Mind, terrain: Terrain, group: Group, support: float) -> None:
    frame, objective = mind.now.frame, group.objective
    is_leg_done = within(group.x, group.z, group.order_x, group.order_z, LEG_DONE_ELMOS)
    leg_frames = LEG_FRAMES // 4 if group.state == DEFENDING else LEG_FRAMES
    is_under_way = group.order_kind == FIGHT and group.held_since == NEVER and not is_leg_done
    if is_under_way and frame - group.order_frame < leg_frames:
        return
    x, z = objective.x, objective.z
    if not within(group.x, group.z, x, z, LEG_ELMOS):
        x, z = along_route(terrain, group.gait, group.x, group.z, x, z, LEG_ELMOS)
    ahead = threat_near(mind, x, z, LOOK_AHEAD_ELMOS)
    if ADVANCE_ODDS * ahead <= support + mind.sectors[sector_at(mind, x, z)].tower_power / 2:
        group.held_since = NEVER
        direct(mind, group, FIGHT, 0, x, z)
        group.order_frame = frame
        return
    # It waits here for the others. If they are not enough, this is what an attack must outweigh.
    if group.held_since == NEVER:
        group.held_since = frame
        direct(mind, group, FIGHT, 0, group.x, group.z)
    elif frame - group.held_since > PATIENCE_FRAMES:
        group.held_since = NEVER
        if group.state != DEFENDING:
            mind.enemy.deterrent = max(mind.enemy.deterrent, ADVANCE_ODDS * ahead)
