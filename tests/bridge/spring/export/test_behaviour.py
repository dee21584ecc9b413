"""The exported units do in the engine what the ruleset says."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from hairspring.bridge.spring.content import exported_game, exported_map
from hairspring.bridge.spring.launch import run_match
from hairspring.bridge.spring.match import EngineMatch, SkirmishAi
from hairspring.game.gamemap import GameMap
from hairspring.game.ruleset import Ruleset, bundled_ruleset
from hairspring.game.setup import duel

UNITS = bundled_ruleset().units
WIND = 14
METAL_PER_DEPTH = 4 * 250 * 2.0
TARGET = {"metal": 1, "energy": 1, "build_time": 1, "health": 1e6, "sight": 0}
TARGETS = {"ground": "post", "air": "balloon"}


def names(condition):
    return [name for name, unit in UNITS.items() if condition(unit)]


@pytest.fixture(scope="module")
def measured(engine, tmp_path_factory):
    """By scene and unit type, the numbers that proving_ground.lua logged."""
    rules = bundled_ruleset().model_dump()
    rules["units"] |= {"post": TARGET, "balloon": TARGET | {"speed": 100, "flies": True}}
    rules["units"] |= {"mast": TARGET | {"radar": 3000}}
    metal = np.zeros((384, 384), np.uint8)
    metal[191:193, 191:193] = 250
    heights = np.full((769, 769), 50, np.float32)
    plain = GameMap("plain", heights, metal, 2.0, 60, WIND, WIND, ((99, 99), (6000, 6000)))
    match = EngineMatch(
        duel().model_copy(update={"time_limit_seconds": 10_000}),
        (SkirmishAi("NullAI", must_build=False),) * 2,
        exported_game(Ruleset.model_validate(rules)),
        exported_map(plain),
        speed=5000,
        gadgets={"scenes.lua": Path(__file__).with_name("proving_ground.lua").read_text()},
    )
    report = run_match(match, tmp_path_factory.mktemp("match"))
    numbers = defaultdict(dict)
    for line in report.log.read_text().splitlines():
        if "] measured " in line:
            scene, name, *values = line.partition("] measured ")[2].split()
            numbers[scene][name] = [float(value) for value in values]
    return numbers


@pytest.mark.parametrize("name", names(lambda unit: unit.speed))
def test_speed(measured, name):
    assert measured["speed"][name] == [pytest.approx(UNITS[name].speed, rel=0.04)]


@pytest.mark.parametrize("name", names(lambda unit: len(unit.weapons) == 1 and not unit.flies))
def test_range_damage_and_reload(measured, name):
    (weapon,) = UNITS[name].weapons
    target = TARGETS.get(weapon.targets, "post")
    _, damage, period = measured[f"within_{target}"][name]
    assert (damage, period) == pytest.approx((weapon.damage, weapon.reload), rel=0.03)
    assert measured[f"beyond_{target}"][name][0] == 0


@pytest.mark.parametrize("name", names(lambda unit: len(unit.weapons) == 1 and unit.flies))
def test_aircraft_attack_again_and_again(measured, name):
    (weapon,) = UNITS[name].weapons
    hits, damage, period = measured[f"within_{TARGETS.get(weapon.targets, 'post')}"][name]
    assert hits >= 4
    assert 0.8 * weapon.damage <= damage <= 1.01 * weapon.damage
    assert period >= 0.97 * weapon.reload


@pytest.mark.parametrize("name", names(lambda unit: len(unit.weapons) == 1))
def test_only_its_kind_of_target_is_shot(measured, name):
    (weapon,) = UNITS[name].weapons
    for kind, target in TARGETS.items():
        assert bool(measured[f"within_{target}"][name][0]) == (weapon.targets in (kind, "both"))


def test_area_is_the_diameter_of_a_blast(measured):
    assert measured["half_radius"]
    for name, (_, damage, _) in measured["half_radius"].items():
        assert 0.25 < damage / UNITS[name].weapons[0].damage < 0.6
        assert measured["past_radius"][name][0] == 0


@pytest.mark.parametrize("name", names(lambda unit: not unit.speed))
def test_economy(measured, name):
    unit = UNITS[name]
    metal = unit.metal_income + unit.converted_metal + unit.extraction_depth * METAL_PER_DEPTH
    energy = unit.energy_income + min(unit.wind_energy, WIND)
    expected = [metal, energy, unit.energy_upkeep, unit.metal_storage, unit.energy_storage]
    assert measured["yield"][name] == pytest.approx(expected, rel=0.01)


def test_deaths_hurt_nobody_and_leave_nothing(measured):
    assert {tuple(numbers) for numbers in measured["death"].values()} == {(0, 0)}


def test_sensors_reach_as_far_as_they_say(measured):
    radars, jammers = names(lambda unit: unit.radar), names(lambda unit: unit.jammer)
    assert measured["sight"] == measured["radar"] == {name: [1, 0] for name in radars}
    assert measured["jammer"] == {name: [0, 1] for name in jammers}


@pytest.mark.parametrize("name", names(lambda unit: unit.builds))
def test_build_time(measured, name):
    ((scene, (measured_seconds,)),) = [
        each for each in measured["build"].items() if each[0].startswith(f"{name}/")
    ]
    product = scene.partition("/")[2]
    seconds = UNITS[product].build_time / UNITS[name].build_speed
    assert measured_seconds == pytest.approx(seconds, abs=1)
