"""Carries out a side's orders when they land, dropping those that no longer make sense."""

from hairspring.game.compiled import compiled
from hairspring.game.roles import STATIC
from hairspring.game.rules import Kind
from hairspring.game.sites import ground_allows, snapped
from hairspring.game.terrain import Terrain, on_map
from hairspring.game.view import (
    ATTACK,
    BUILD,
    DGUN,
    MAX_UNIT_IDS,
    REPAIR,
    STOP,
    SWITCH,
    Order,
    Orders,
)
from hairspring.sim.roster import is_detected_by
from hairspring.sim.world import FACTORY_QUEUE, IDLE, NOBODY, Unit, World


@compiled
def set_course(unit: Unit, x: float, z: float) -> None:
    unit.site_x, unit.site_z = x, z
    head_for(unit, x, z)


@compiled
def head_for(unit: Unit, x: float, z: float) -> None:
    unit.goal_x, unit.goal_z, unit.goal_cell = x, z, 0
    unit.way_ticks = unit.blocked_ticks = unit.watch_ticks = 0
    unit.watch_x, unit.watch_z = unit.x, unit.z


@compiled
def carry_out(world: World, terrain: Terrain, team: int, orders: Orders, allowed: int) -> None:
    for index in range(min(orders.count, allowed)):
        order = orders.rows[index]
        unit = world.units[order.unit % MAX_UNIT_IDS]
        if not unit.alive or unit.team != team or unit.progress < 1:
            continue
        kind = world.rules.kinds[unit.type]
        if order.kind == SWITCH:
            unit.switched_off, world.lists_are_stale = order.target == 0, True
        elif order.kind == BUILD and not _can_build(world, kind, order.target):
            continue
        elif kind.domain != STATIC:
            _command(world, terrain, unit, order)
        elif order.kind == BUILD and unit.queue_length < FACTORY_QUEUE:
            unit.queue[unit.queue_length] = order.target
            unit.queue_length += 1


@compiled
def _can_build(world: World, kind: Kind, unit_type: int) -> bool:
    for option in range(kind.first_option, kind.end_option):
        if world.rules.options[option] == unit_type:
            return True
    return False


@compiled
def _command(world: World, terrain: Terrain, unit: Unit, order: Order) -> None:
    x, z = on_map(terrain, order.x, order.z)
    unit.order, unit.target, unit.quarry = IDLE, NOBODY, NOBODY
    if order.kind == BUILD:
        product = world.rules.kinds[order.target]
        x, z = snapped(product, x, z, order.facing)
        if not ground_allows(terrain, product, x, z, order.facing):
            return
        unit.target, unit.facing = order.target, order.facing
    elif order.kind == ATTACK or order.kind == DGUN or REPAIR <= order.kind < SWITCH:
        other = world.units[order.target % MAX_UNIT_IDS]
        is_fit = other.alliance == unit.alliance
        if order.kind == ATTACK or order.kind == DGUN:
            is_fit = is_detected_by(other, unit.alliance)
        if not other.alive or not is_fit:
            return
        unit.target, x, z = order.target % MAX_UNIT_IDS, other.x, other.z
    unit.order = IDLE if order.kind == STOP else order.kind
    set_course(unit, x, z)
