"""The order in which things happen."""

from hairspring.game.compiled import compiled
from hairspring.game.terrain import Terrain
from hairspring.game.view import ORDERS_PER_SECOND
from hairspring.player.think import take_readings, think
from hairspring.sim.combat import fight
from hairspring.sim.commands import carry_out
from hairspring.sim.construction import ask_for_resources, do_work
from hairspring.sim.damage import blow_up_the_dead
from hairspring.sim.economy import collect_income, settle_accounts
from hairspring.sim.horizons import Horizons
from hairspring.sim.movement import move_units
from hairspring.sim.referee import judge, take_stock
from hairspring.sim.roster import bury_the_dead, refresh_lists
from hairspring.sim.senses import sense, sweep_radar
from hairspring.sim.views import draw_view
from hairspring.sim.wind import blow
from hairspring.sim.world import TICK_SECONDS, TICKS_PER_OBSERVATION, World

# Which of the nine ticks between observations something happens in, as bits.
THINKING_TICKS = 1 << 0 | 1 << 4
SENSING_TICKS = THINKING_TICKS | 1 << 2 | 1 << 7
# Nearly a second, as in the engine at speed.
ORDER_DELAY_TICKS = 2


@compiled
def play(world: World, terrain: Terrain, horizons: Horizons, observations: int) -> bool:
    """Plays on until that many more observations have been taken. False if the match ends first."""
    while not world.is_over:
        phase = world.tick % TICKS_PER_OBSERVATION
        _let_orders_land(world, terrain)
        if world.lists_are_stale:
            refresh_lists(world)
        has_sensed = SENSING_TICKS >> phase & 1 == 1
        if has_sensed:
            sense(world, terrain, horizons)
        if THINKING_TICKS >> phase & 1:
            _let_players_think(world, terrain, phase == 0 and world.tick > 0)
        _advance(world, terrain, horizons, has_sensed)
        if phase == 0 and world.tick > 1:
            observations -= 1
            if observations == 0:
                return not world.is_over
    return False


@compiled
def _let_orders_land(world: World, terrain: Terrain) -> None:
    if world.tick == world.last_view_tick + ORDER_DELAY_TICKS:
        for team in range(world.team_count):
            side = world.sides[team]
            orders = side.script if side.is_scripted else side.mind.orders
            carry_out(world, terrain, team, orders, world.order_budget)
            side.script.count = 0


@compiled
def _let_players_think(world: World, terrain: Terrain, is_observed: bool) -> None:
    sweep_radar(world)
    for team in range(world.team_count):
        side = world.sides[team]
        draw_view(world, team)
        think(side.mind, terrain)
        if is_observed:
            take_readings(side.mind, terrain)
            side.history[world.observation_count] = side.mind.readings
    seconds = max((world.tick - world.last_view_tick) * TICK_SECONDS, 1.0)
    world.order_budget = int(seconds * ORDERS_PER_SECOND) + 2
    world.last_view_tick = world.tick
    if is_observed:
        world.observation_count += 1
        take_stock(world)


@compiled
def _advance(world: World, terrain: Terrain, horizons: Horizons, has_sensed: bool) -> None:
    fight(world, terrain, horizons, has_sensed)
    blow_up_the_dead(world)
    bury_the_dead(world, terrain)
    if world.lists_are_stale:
        refresh_lists(world)
    move_units(world, terrain)
    blow(world, terrain)
    ask_for_resources(world, terrain)
    for team in range(world.team_count):
        collect_income(world, world.sides[team])
    do_work(world)
    bury_the_dead(world, terrain)
    for team in range(world.team_count):
        settle_accounts(world.sides[team])
    world.unit_ticks += world.living.count
    world.tick += 1
    judge(world)
    if world.is_over:
        take_stock(world)
