import math

import numpy as np
import pytest

from hairspring.game.view import MOVE


def ridge(steepness, gap=(0, 0)):
    """Across the middle of the map, with an optional gap between two values of x."""
    return lambda x, z: (
        50 + steepness * (200 - abs(z - 2048)).clip(0) * ~((gap[0] < x) & (x < gap[1]))
    )


def crosses(stage, terrain, name):
    game = stage(stage.terrain(terrain))
    unit = game.add(0, name, 2000, 1500)
    game.order(unit, MOVE, at=(2000, 2600))
    return math.dist(game.play(120).place(unit), (2000, 2600)) < 50


@pytest.mark.parametrize("name", ["ratchet", "barrel", "cuckoo"])
def test_a_unit_moves_at_its_speed(stage, name):
    game = stage()
    unit = game.add(0, name, 500, 2000)
    game.order(unit, MOVE, at=(3900, 2000))
    before, began = game.play(4).place(unit), game.seconds
    speed = math.dist(before, game.play(8).place(unit)) / (game.seconds - began)
    assert speed == pytest.approx(game.ruleset.units[name].speed, rel=0.02)


@pytest.mark.parametrize(
    ("terrain", "crossers"),
    [
        (ridge(0.3), {"ratchet", "barrel", "cuckoo"}),
        (ridge(0.9), {"ratchet", "cuckoo"}),
        (ridge(2.5), {"cuckoo"}),
        (lambda x, z: (abs(z - 2048) / 4 - 60).clip(-17, 50), {"ratchet", "cuckoo"}),
        (lambda x, z: (abs(z - 2048) / 4 - 60).clip(-40, 50), {"cuckoo"}),
    ],
    ids=["hill", "steep", "cliff", "ford", "river"],
)
def test_slope_and_water_stop_vehicles_before_bots_and_never_aircraft(stage, terrain, crossers):
    names = ("ratchet", "barrel", "cuckoo")
    assert {name for name in names if crosses(stage, terrain, name)} == crossers


def test_a_route_goes_round_by_the_pass(stage):
    game = stage(stage.terrain(ridge(2.5, gap=(3300, 3500))))
    tank = game.add(0, "barrel", 1000, 1500)
    game.order(tank, MOVE, at=(1000, 2600))
    track = [game.place(tank) for _ in game.steps(130)]
    assert max(x for x, _ in track) > 3300
    assert math.dist(track[-1], (1000, 2600)) < 50


def test_a_narrow_road_takes_an_army_longer_than_a_wide_one(stage):
    def seconds_to_pass(width):
        game = stage(stage.terrain(ridge(2.5, gap=(2048 - width / 2, 2048 + width / 2))))
        for number in range(70):
            x, z = 1850 + 40 * (number % 10), 1400 + 40 * (number // 10)
            game.order(game.add(0, "barrel", x, z), MOVE, at=(x, z + 1300))
            if number % 35 == 34:
                game.play(1)
        return game.seconds_until(lambda: game.units(0, "barrel")["z"].min() > 2250)

    wide, narrow = seconds_to_pass(1000), seconds_to_pass(90)
    assert 1.5 * wide < narrow < 200


def test_units_walk_round_buildings_and_never_through_them(stage):
    game = stage()
    game.add(0, "grand_works", 1504, 2000)
    tank = game.add(0, "barrel", 1200, 2000)
    game.order(tank, MOVE, at=(1560, 2000))
    track = np.array([game.place(tank) for _ in game.steps(40)])
    assert (abs(track - (1504, 2000)).max(axis=1) >= 64).all()
    game.order(tank, MOVE, at=(1900, 2000))
    assert math.dist(game.play(30).place(tank), (1900, 2000)) < 50


@pytest.mark.parametrize("seed", range(3))
def test_every_unit_reaches_any_place_that_a_route_joins(stage, seed):
    game, generator = stage("divide", seed=seed), np.random.default_rng(seed)
    goals = {}
    for _ in range(30):
        start = generator.uniform((200, 200), (3900, 1500))
        unit = game.add(0, generator.choice(["tinker", "carter"]), *start)
        goals[unit] = generator.uniform((200, 2600), (2800, 3900))
        game.order(unit, MOVE, at=goals[unit])
    game.play(200)
    assert max(math.dist(game.place(unit), goal) for unit, goal in goals.items()) < 150


def test_orders_land_late_and_only_as_many_as_the_budget(stage):
    game = stage().play(1)
    units = [game.add(0, "tick", 500 + 40 * (n % 15), 1000 + 40 * (n // 15)) for n in range(150)]
    lone = game.add(0, "cuckoo", 500, 3000)
    for unit in (lone, *units):
        game.order(unit, MOVE, at=(3500, 3000))
    game.play(1)
    flown_seconds = (game.place(lone)[0] - 500) / 240
    assert flown_seconds == pytest.approx(127 / 30 - 0.47, abs=0.05)
    assert 80 < np.count_nonzero(game.units(0, "tick")["order"] == MOVE) < 100
