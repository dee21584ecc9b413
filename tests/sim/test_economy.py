from dataclasses import replace

import pytest

from hairspring.game.ruleset import AiBonus, bundled_ruleset
from hairspring.game.setup import MatchSetup, Team
from hairspring.game.view import BUILD, GUARD, RECLAIM, REPAIR, SWITCH

SPOT = (1000, 1000)


def incomes(game, team=0):
    latest = game.match.observation(team)
    return latest["metal_income_per_minute"] / 60, latest["energy_income_per_minute"] / 60


def test_extractors_solar_and_wind_add_to_the_commanders_income(stage):
    game = stage(stage.terrain(spots=[SPOT], wind=12))
    assert incomes(game.play(10)) == pytest.approx((1.5, 25))
    for name, place in (("tap", SPOT), ("sunplate", (1200, 400)), ("vane", (1400, 400))):
        game.add(0, name, *place)
    assert incomes(game.play(10)) == pytest.approx((3.5, 25 + 24 + 12), abs=0.02)


def test_an_extractor_off_any_metal_makes_none(stage):
    game = stage(stage.terrain(spots=[SPOT]))
    game.add(0, "tap", 2000, 2000)
    assert incomes(game.play(10))[0] == pytest.approx(1.5)


def test_an_income_multiplier_applies_to_its_team_alone(stage):
    setup = MatchSetup(teams=(Team(alliance=0, income_multiplier=2), Team(alliance=1)))
    game = stage(setup=setup).play(10)
    assert (incomes(game, 0), incomes(game, 1)) == ((3, 50), (1.5, 25))


@pytest.mark.parametrize(("least", "most", "mean"), [(0, 20, 14.8), (5, 20, 15.1), (12, 16, 14.3)])
def test_the_wind_stays_high_in_its_range_as_the_engines_does(stage, least, most, mean):
    game_map = replace(stage.terrain(), min_wind=least, max_wind=most)
    game = stage(game_map)
    game.add(0, "vane", 800, 800)
    wind = game.play(3500).series(0, "energy_income_per_minute")[1:] / 60 - 25
    assert least - 0.1 < wind.min() < wind.max() < most + 0.1
    assert wind.mean() == pytest.approx(mean, rel=0.07)
    assert game_map.mean_wind == pytest.approx(mean, rel=0.02)


def test_a_games_bonus_for_ais_grows_with_time(stage):
    bonus = AiBonus(share_per_minute=0.1, gadget="bonus.lua")
    game = stage(ruleset=bundled_ruleset().model_copy(update={"ai_bonus": bonus})).play(300)
    assert incomes(game, 0) == incomes(game, 1) == pytest.approx((1.5 * 1.5, 1.5 * 25), rel=0.01)


def test_what_cannot_be_stored_is_lost_until_there_is_a_store(stage):
    game = stage().play(60)
    assert game.match.observation(0)["metal_stored"] == 1000
    game.add(0, "hopper", 800, 800)
    assert game.play(100).match.observation(0)["metal_stored"] == pytest.approx(1150, abs=7)


def test_building_takes_its_time_and_its_price(stage):
    game = stage()
    game.world.sides[0].metal.stored = 500
    game.order(game.commander(0), BUILD, "sunplate", (500, 400))
    seconds = game.seconds_until(lambda: game.count(0, "sunplate"))
    assert 2400 / 250 < seconds < 2400 / 250 + 6
    assert game.world.sides[0].metal.stored == pytest.approx(500 - 140 + 1.5 * seconds, abs=1)


def test_a_stall_slows_building_to_the_pace_of_income(stage):
    game = stage()
    game.world.sides[0].metal.stored = 0
    game.order(game.commander(0), BUILD, "sunplate", (500, 400))
    assert game.seconds_until(lambda: game.count(0, "sunplate")) == pytest.approx(140 / 1.5, abs=5)
    assert game.series(0, "metal_stored").min() == 0


def test_a_maker_converts_only_while_switched_on_and_powered(stage):
    game = stage()
    maker = game.add(0, "crucible", 800, 800)
    upkeep = game.ruleset.units["crucible"].energy_upkeep
    assert incomes(game.play(10))[0] == pytest.approx(2.5)
    assert incomes(game.play(100))[0] == pytest.approx(1.5 + 25 / upkeep, abs=0.02)
    game.order(maker, SWITCH, 0)
    assert incomes(game.play(10))[0] == pytest.approx(1.5)


def test_a_helper_speeds_up_a_factory(stage):
    def seconds_for_a_tank(helped):
        game = stage()
        game.add(0, "dynamo", 1000, 400)
        factory = game.add(0, "tank_works", 528, 400)
        game.order(factory, BUILD, "barrel")
        if helped:
            game.order(game.commander(0), GUARD, factory)
        return game.seconds_until(lambda: game.count(0, "barrel"))

    assert seconds_for_a_tank(False) == pytest.approx(3000 / 120 + 3, abs=3)
    assert seconds_for_a_tank(True) == pytest.approx(3000 / 370 + 3, abs=3)


def test_repair_restores_health_and_reclaim_returns_metal(stage):
    game = stage()
    tower = game.add(0, "pin", 500, 400)
    game.unit(tower).health = 10
    game.order(game.commander(0), REPAIR, tower)
    assert game.play(15).unit(tower).health == game.ruleset.units["pin"].health
    game.world.sides[0].metal.stored = 0
    game.order(game.commander(0), RECLAIM, tower)
    seconds = game.seconds_until(lambda: not game.unit(tower).alive)
    assert game.world.sides[0].metal.stored == pytest.approx(100 + 1.5 * seconds, abs=1)


@pytest.mark.parametrize(
    ("name", "site", "stands"),
    [
        ("sunplate", (700, 400), True),
        ("sunplate", (560, 400), False),  # overlaps the tower
        ("sunplate", (400, 900), False),  # on the slope
        ("sunplate", (1100, 400), False),  # in the lake
        ("dynamo", (700, 400), False),  # not the commander's to build
    ],
)
def test_a_site_is_refused_unless_it_is_free_level_and_dry(stage, name, site, stands):
    game = stage(stage.terrain(lambda x, z: 50 + (z - 800).clip(0, 300) - 200 * (x > 1000)))
    game.add(0, "pin", 528, 400)
    game.order(game.commander(0), BUILD, name, site)
    assert game.play(60).count(0, name, finished=False) == stands


def test_a_building_across_its_exit_stops_a_factory(stage):
    game = stage()
    factory = game.add(0, "bot_works", 800, 800)
    wall = game.add(0, "sunplate", 800, 880)
    game.order(factory, BUILD, "tick")
    assert game.play(40).count(0, "tick") == 0
    game.order(game.commander(0), RECLAIM, wall)
    assert game.play(60).count(0, "tick") == 1


def test_nothing_is_built_past_the_unit_limit(stage):
    game = stage(setup=MatchSetup(teams=(Team(alliance=0), Team(alliance=1)), unit_limit=4))
    factory = game.add(0, "bot_works", 800, 800)
    for _ in range(5):
        game.order(factory, BUILD, "tick")
    assert game.play(90).count(0, finished=False) == 4
