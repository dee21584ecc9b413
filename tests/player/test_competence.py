"""What players complain of in other AIs, ruled out, and play from unusual beginnings."""

import math
from dataclasses import replace

import numpy as np
import pytest

from hairspring.game.maps.plan import Plan
from hairspring.game.records import as_array
from hairspring.game.ruleset import Ruleset, bundled_ruleset
from hairspring.game.setup import MatchSetup, Team
from hairspring.game.strategy import Strategy
from hairspring.game.view import MOVE, ORDERS_PER_SECOND

MAPS = ("divide", "ring", "foundry")


@pytest.mark.parametrize("game_map", MAPS)
def test_a_winning_army_does_not_wait_for_its_groups_to_fill(stage, game_map):
    game = stage(game_map, (0,), max_group_size=30, unit_speed_subgroups=4)
    for number in range(21):
        game.add(0, ("barrel", "ratchet", "pendulum")[number % 3], 600 + 30 * number, 900)
    result = game.match.run()
    assert result.winning_alliance == 0
    assert result.game_seconds < 8 * 60


@pytest.mark.parametrize("hiding_place", [(3900, 200), (200, 3900), (2000, 3900)])
def test_a_beaten_opponents_commander_is_hunted_down(stage, hiding_place):
    setup = MatchSetup(teams=(Team(alliance=0), Team(alliance=1, start=hiding_place)))
    result = stage("divide", (0,), setup=setup, max_scouts=0).match.run()
    assert result.winning_alliance == 0
    assert result.game_seconds < 20 * 60


def test_a_builder_gives_up_a_refused_site_and_goes_on(stage):
    game = stage("divide", (0,))
    # Something that the player cannot see takes up two plots in five, metal sites included.
    blocked = np.random.default_rng(0).random((32, 32)) < 0.4
    as_array(game.world.built_on)[: 256 * 256] = np.kron(blocked, np.eye(8)[::-1]).ravel()
    game.play(8 * 60)
    assert game.world.sides[0].mind.refusal_count > 5
    assert game.count(0, "factory") >= 1
    assert game.count(0, "extractor") >= 4
    assert game.count(0, "power") >= 6


@pytest.mark.parametrize("game_map", [*MAPS, "sierra", "rosette"])
def test_no_factory_is_ever_blocked_and_no_soldier_is_walled_in(stage, game_map):
    game = stage(game_map, (0,), max_factories_per_type=5, min_sector_threat=1, max_base_size=4)
    game.make_immortal(game.commander(1))
    waiting = set()
    for _ in range(50):
        units = as_array(game.play(30).world.units)[:2048]
        held = units["alive"] & (units["progress"] > 0.99999) & (units["progress"] < 1)
        assert not waiting & (waiting := set(np.flatnonzero(held)))
    veterans = game.units(0, "raider", "assault", "long_range", "artillery")["id"]
    game.play(5 * 60)
    assert min(math.dist(game.place(unit), game.map.starts[0]) for unit in veterans) > 500


@pytest.mark.parametrize("richness", [1, 10])
def test_metal_does_not_pile_up_on_an_all_metal_map(stage, richness):
    foundry = stage("foundry").map
    game = stage(replace(foundry, max_metal=richness * foundry.max_metal), (0, 1))
    game.play(20 * 60)
    for team in (0, 1):
        metal = game.world.sides[team].metal
        assert metal.wasted < (0.05 if richness == 1 else 0.25) * metal.produced


def test_the_commander_runs_from_an_army_and_kills_a_lone_raider(stage):
    game = stage(players=(0,))
    commander, raider = game.commander(0), game.add(1, "ratchet", 800, 600)
    assert not game.play(30).unit(raider).alive
    army = game.place(commander)[0] + 420, game.place(commander)[1] - 150
    for number in range(6):
        game.add(1, "pendulum", army[0], army[1] + 32 * number)
    assert game.seconds_until(lambda: game.unit(commander).order == MOVE) < 9
    goal = game.unit(commander).goal_x, game.unit(commander).goal_z
    assert math.dist(goal, army) > 700


def test_it_builds_what_counters_the_enemy_that_it_has_seen(stage):
    def artillery_share(enemy):
        game = stage("ring", (0,), high_range_units_rate=10, max_metal_cost=500)
        game.make_immortal(game.commander(1), game.add(0, "lookout", 3500, 2500))
        for number in range(8):
            game.make_immortal(game.add(1, enemy, 3300 + 64 * number, 2950))
        game.play(12 * 60)
        return game.built(0, "long_range", "artillery") / game.built(0, "raider", "assault")

    assert artillery_share("pin") > 1.25 * artillery_share("anchor")


def test_a_new_strategy_changes_what_is_built_from_then_on(stage):
    def bombers(later_rate):
        game = stage("ring", (0,), aircraft_rate=12)
        game.make_immortal(game.commander(1))
        assert game.play(8 * 60).built(0, "bomber") == 0
        game.match.set_strategy(0, Strategy(aircraft_rate=later_rate))
        return game.play(12 * 60).built(0, "bomber")

    assert bombers(2) > 2 * bombers(12) > 0


def test_it_sends_only_changes_and_keeps_within_the_order_budget(stage):
    game = stage(
        players=(0,), setup=MatchSetup(teams=(Team(alliance=0), Team(alliance=1)), unit_limit=900)
    )
    game.make_immortal(game.commander(1))
    for number in range(500):
        game.add(0, "barrel", 300 + 40 * (number % 25), 900 + 40 * (number // 25))
    counts = [int(game.world.sides[0].mind.orders.count) for _ in game.steps(240)]
    assert max(counts) == 71 * ORDERS_PER_SECOND // 30
    assert np.mean(counts[-10:]) < max(counts)


def test_it_leaves_an_allys_metal_and_ground_alone(stage):
    teams = (Team(alliance=0), Team(alliance=1), Team(alliance=0, start=(2000, 600)))
    game = stage("foundry", (0,), setup=MatchSetup(teams=teams))
    game.make_immortal(game.commander(1))
    buildings = game.play(15 * 60).units(0, "extractor", "power", "factory", "tower")
    assert len(buildings["id"]) > 50
    assert np.hypot(buildings["x"] - 2000, buildings["z"] - 600).min() > 650


def without(*names):
    data = bundled_ruleset().model_dump()
    data["units"] = {
        name: {**unit, "builds": [each for each in unit["builds"] if each not in names]}
        for name, unit in reversed(data["units"].items())
        if name not in names
    }
    return Ruleset.model_validate(data)


@pytest.mark.parametrize(
    "missing",
    [
        ("air_works", "swift", "cuckoo", "gnomon", "skypin"),
        ("tick", "lookout", "veil", "pin", "bulwark", "crucible", "hopper", "mainspring"),
        ("fine_works", "bot_works", "vane"),
    ],
)
def test_it_plays_a_ruleset_in_another_order_with_roles_absent(stage, missing):
    assert stage("ring", (0,), ruleset=without(*missing)).match.run().winning_alliance == 0


def test_a_dear_soldier_is_repaired_while_its_group_waits(stage):
    game = stage(players=(0,), max_group_size=30, max_scouts=0).play(200)
    rally = game.world.sides[0].mind.rally
    heavy = game.add(0, "anchor", rally.x, rally.z)
    game.play(5)
    full = game.unit(heavy).health
    game.unit(heavy).health = full / 4
    game.add(0, "tinker", rally.x - 200, rally.z)
    assert game.seconds_until(lambda: game.unit(heavy).health > 0.5 * full) < 60


def test_a_plan_that_saves_for_a_tier_does_not_let_metal_overflow(stage):
    game = stage(players=(0,), max_builders=2, max_assistants=0, max_scouts=0)
    game.match.set_plan(0, Plan.parse("1"))
    for number in range(8):
        game.add(0, "sunplate", 200 + 100 * number, 100)
    game.add(0, "bot_works", 700, 500)
    game.world.sides[0].income_multiplier = 12
    assert game.seconds_until(lambda: game.count(0, "factory", finished=False) > 1) < 60


def test_a_commander_with_few_builders_goes_further_for_metal(stage):
    game = stage(stage.terrain(spots=[(1600, 400)]), (0,), max_builders=2, max_metal_makers=0)
    game.add(0, "bot_works", 700, 700)
    commander, furthest = game.commander(0), 0
    for _ in game.steps(300):
        furthest = max(furthest, game.unit(commander).x)
        for builder in game.units(0, "builder")["id"]:
            game.unit(builder).health, game.world.anyone_died = 0, True
    assert 1300 < furthest < 1800
    assert game.count(0, "extractor") == 1
