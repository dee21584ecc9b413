"""One turn of the player: the view in, and orders out, most urgent first."""

import math

from hairspring.game.clock import FRAMES_PER_SECOND, OBSERVATION_FRAMES
from hairspring.game.compiled import compiled
from hairspring.game.memory import remember
from hairspring.game.observe import observe
from hairspring.game.roles import ARTILLERY, RAIDER
from hairspring.game.rules import NO_GAIT
from hairspring.game.terrain import Terrain
from hairspring.game.view import MAX_ORDERS, ORDERS_PER_SECOND
from hairspring.player.aircraft import command_aircraft
from hairspring.player.army import command_ground
from hairspring.player.attacks import plan_attacks
from hairspring.player.builders import run_builders
from hairspring.player.census import take_census
from hairspring.player.defence import answer_intruders
from hairspring.player.economy import assess_economy, switch_makers
from hairspring.player.expansion import count_free_sites
from hairspring.player.groups import muster, relay_orders
from hairspring.player.industry import can_reach_enemy
from hairspring.player.intelligence import size_up_enemy, survey_enemy
from hairspring.player.mind import Mind
from hairspring.player.objectives import choose_rally
from hairspring.player.planning import review_plan
from hairspring.player.production import run_factories
from hairspring.player.salvage import survey_wrecks
from hairspring.player.scouts import run_scouts
from hairspring.player.sectors import lay_out_sectors, survey_holdings

SURVEY_FRAMES = 2 * OBSERVATION_FRAMES


@compiled
def think(mind: Mind, terrain: Terrain) -> None:
    frame = mind.now.frame
    if not mind.has_begun:
        _begin(mind, terrain)
    elapsed, mind.last_frame = frame - mind.last_frame, frame
    mind.order_allowance = min(elapsed * ORDERS_PER_SECOND // FRAMES_PER_SECOND, MAX_ORDERS)
    mind.orders.count = 0

    remember(mind.memory, mind.now, mind.rules, terrain)
    take_census(mind, terrain)
    survey_holdings(mind, terrain)
    size_up_enemy(mind)
    assess_economy(mind, elapsed)
    muster(mind)
    answer_intruders(mind)
    if frame >= mind.next_survey_frame:
        mind.next_survey_frame = frame + SURVEY_FRAMES
        survey_enemy(mind, terrain)
        count_free_sites(mind, terrain)
        survey_wrecks(mind)
        gait = _army_gait(mind, terrain)
        mind.is_cut_off = not can_reach_enemy(mind, terrain, gait)
        choose_rally(mind, terrain, gait)
        review_plan(mind)
        plan_attacks(mind, terrain)
    command_ground(mind, terrain)
    command_aircraft(mind, terrain)

    run_builders(mind, terrain)
    run_factories(mind, terrain)
    switch_makers(mind)
    relay_orders(mind, terrain, True)
    run_scouts(mind, terrain)
    relay_orders(mind, terrain, False)


@compiled
def take_readings(mind: Mind, terrain: Terrain) -> None:
    observe(mind.readings, mind.reckoning, mind.memory, mind.now, mind.rules, terrain)


@compiled
def _begin(mind: Mind, terrain: Terrain) -> None:
    mind.has_begun = True
    mind.last_frame = mind.now.frame - FRAMES_PER_SECOND
    mind.economy.income = mind.now.metal.income
    home, enemy = mind.briefing.home, mind.enemy.home
    mind.mirror = 1.0 if enemy.x + 1.01 * enemy.z > home.x + 1.01 * home.z else -1.0
    mind.slowest_soldier, mind.fastest_soldier = math.inf, 0.0
    for unit_type in range(mind.rules.kind_count):
        kind = mind.rules.kinds[unit_type]
        if RAIDER <= kind.role <= ARTILLERY:
            mind.slowest_soldier = min(mind.slowest_soldier, kind.speed)
            mind.fastest_soldier = max(mind.fastest_soldier, kind.speed)
    lay_out_sectors(mind, terrain)


@compiled
def _army_gait(mind: Mind, terrain: Terrain) -> int:
    """The gait that the rally point must suit: the least nimble that can reach the enemy."""
    chosen = 0 if terrain.gait_count > 0 else NO_GAIT
    for gait in range(terrain.gait_count):
        is_clumsier = terrain.passable_cells[gait] < terrain.passable_cells[chosen]
        if can_reach_enemy(mind, terrain, gait):
            chosen = gait if is_clumsier or not can_reach_enemy(mind, terrain, chosen) else chosen
    return chosen
