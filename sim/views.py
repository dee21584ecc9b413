"""Draws up a side's view. Nothing that the fog hides passes through here."""

from hairspring.game.clock import OBSERVATION_FRAMES
from hairspring.game.compiled import compiled
from hairspring.game.geometry import chance
from hairspring.game.roles import STATIC
from hairspring.game.view import MAX_UNITS_IN_VIEW, UNKNOWN_TYPE, Resource, SeenUnit, View
from hairspring.sim.combat import RADAR_ERROR_ELMOS
from hairspring.sim.roster import is_detected_by
from hairspring.sim.world import IDLE, TICK_SECONDS, TICKS_PER_OBSERVATION, Store, Unit, World

# A radar contact's error drifts this often.
RADAR_DRIFT_TICKS = 32


@compiled
def draw_view(world: World, team: int) -> None:
    side = world.sides[team]
    view = side.mind.now
    view.frame = world.tick * OBSERVATION_FRAMES // TICKS_PER_OBSERVATION
    seconds = max(world.tick - world.last_view_tick, 1) * TICK_SECONDS
    _report(view.metal, side.metal, seconds)
    _report(view.energy, side.energy, seconds)
    own = allied = enemies = 0
    for index in range(world.living.count):
        unit_id = world.living.ids[index]
        unit = world.units[unit_id]
        if unit.team == team:
            _show(view.own[own], unit, unit_id)
            is_static = world.rules.kinds[unit.type].domain == STATIC
            view.own[own].queued_orders = unit.queue_length if is_static else unit.order != IDLE
            own += 1
        elif unit.alliance == side.alliance:
            if allied < MAX_UNITS_IN_VIEW:
                _show(view.allied[allied], unit, unit_id)
                allied += 1
        elif is_detected_by(unit, side.alliance) and enemies < MAX_UNITS_IN_VIEW:
            _show_enemy(world, view.enemies[enemies], unit, unit_id, side.alliance)
            enemies += 1
    view.own_count, view.allied_count, view.enemy_count = own, allied, enemies
    for index in range(side.fallen_count):
        view.fallen[index] = side.fallen[index]
    view.fallen_count, side.fallen_count = side.fallen_count, 0
    _show_wrecks(world, view, side.alliance)


@compiled
def _show_wrecks(world: World, view: View, alliance: int) -> None:
    shown = 0
    for index in range(world.wreck_count):
        wreck, seen = world.wrecks[index], view.wrecks[shown]
        if wreck.known_to >> alliance & 1:
            seen.x, seen.z, seen.metal = wreck.x, wreck.z, wreck.metal
            shown += 1
    view.wreck_count = shown


@compiled
def _report(resource: Resource, store: Store, seconds: float) -> None:
    resource.stored, resource.storage = store.stored, store.storage
    resource.income, resource.usage = store.gained / seconds, store.spent / seconds
    store.gained = store.spent = 0.0


@compiled
def _show(seen: SeenUnit, unit: Unit, unit_id: int) -> None:
    seen.id, seen.type, seen.x, seen.z = unit_id, unit.type, unit.x, unit.z
    seen.health, seen.progress, seen.facing = unit.health, unit.progress, unit.facing


@compiled
def _show_enemy(world: World, seen: SeenUnit, unit: Unit, unit_id: int, alliance: int) -> None:
    _show(seen, unit, unit_id)
    seen.facing = 0
    if unit.seen_by >> alliance & 1 == 0:
        drift = 2 * (world.tick // RADAR_DRIFT_TICKS)
        seen.type, seen.health, seen.progress = UNKNOWN_TYPE, -1.0, 1.0
        seen.x += RADAR_ERROR_ELMOS * (2 * chance(~world.seed, unit_id, drift) - 1)
        seen.z += RADAR_ERROR_ELMOS * (2 * chance(~world.seed, unit_id, drift + 1) - 1)
