"""Each of the 27 parameters, seen acting in a match."""

import numpy as np
import pytest

from hairspring.game.records import as_array
from hairspring.game.strategy import PARAMETERS
from hairspring.game.view import ATTACK, GUARD
from hairspring.player.mind import GROUND_GROUP

GROUND_ARMY = ("raider", "assault", "long_range", "artillery")
ARMY = (*GROUND_ARMY, "anti_air", "fighter", "bomber")
BASE = ("factory", "power", "maker", "storage")
covered = set()


def acts(name):
    covered.add(name)
    return lambda test: test


@pytest.fixture
def unopposed(stage):
    """Our player against a commander that does nothing and cannot die."""

    def start(game_map="ring", **parameters):
        game = stage(game_map, (0,), **parameters)
        game.make_immortal(game.commander(1))
        return game

    return start


def most(game, minutes, measure):
    return max(measure(game) for _ in game.steps(60 * minutes))


def sectors_of(game, *sorts, finished=False):
    """Each such building's sector, counted from the one that our start is the middle of."""
    units = game.units(0, *sorts, finished=finished)
    places = np.stack([units["x"], units["z"]], axis=1)
    return np.clip(np.round((places - game.map.starts[0]) / 800), 0, 4).astype(int)


def out_of_base(game, *sorts):
    units = game.units(0, *sorts)
    return np.hypot(units["x"] - game.map.starts[0][0], units["z"] - game.map.starts[0][1])


@pytest.mark.parametrize(
    ("name", "low", "high", "sorts"),
    [
        ("max_builders", 2, 5, ("builder",)),
        ("max_builders_per_type", 1, 3, ("tinker",)),
        ("max_factories_per_type", 1, 2, ("fine_works",)),
        ("max_metal_makers", 0, 6, ("maker",)),
        ("max_scouts", 0, 2, ("scout",)),
        ("max_storage", 0, 2, ("storage",)),
    ],
)
def test_a_limit_on_a_sort_of_unit_is_reached_and_never_passed(unopposed, name, low, high, sorts):
    for limit in (low, high):
        game = unopposed(
            "ring" if name in ("max_metal_makers", "max_scouts") else "foundry", **{name: limit}
        )
        assert most(game, 40, lambda game: game.count(0, *sorts, finished=False)) == limit


covered |= {"max_builders", "max_builders_per_type", "max_factories_per_type", "max_metal_makers"}
covered |= {"max_scouts", "max_storage"}


@pytest.mark.parametrize(
    ("name", "sorts", "among"),
    [
        ("aircraft_rate", ("fighter", "bomber"), ARMY),
        ("fast_units_rate", ("raider",), GROUND_ARMY),
        ("high_range_units_rate", ("long_range", "artillery"), GROUND_ARMY),
    ],
)
def test_one_order_in_n_favours_the_sort(unopposed, name, sorts, among):
    games = [unopposed(**{name: rate}, max_metal_cost=500).play(25 * 60) for rate in (2, 9)]
    often, seldom = (game.built(0, *sorts) / game.built(0, *among) for game in games)
    assert often == pytest.approx(1 / 2, abs=0.12)
    # The other orders go to whatever ground unit is best, which may be of the same sort.
    assert 1 / 9 - 0.02 < seldom < (1 / 9 + 0.02 if name == "aircraft_rate" else often - 0.05)


covered |= {"aircraft_rate", "fast_units_rate", "high_range_units_rate"}


@pytest.mark.parametrize(
    ("name", "sorts"),
    [
        ("min_factories_for_defences", ("tower",)),
        ("min_factories_for_storage", ("storage",)),
        ("min_factories_for_radar_jammer", ("radar", "jammer")),
    ],
)
def test_a_sort_of_building_waits_for_enough_factories(unopposed, name, sorts):
    def factories_at_the_first(needed):
        game = unopposed(**{name: needed}, min_sector_threat=2)
        game.add(0, "dynamo", 200, 900)  # so that there is something to store
        assert game.seconds_until(lambda: game.count(0, *sorts, finished=False), 1800) < 1800
        return game.count(0, "factory")

    assert factories_at_the_first(1) < 4 <= factories_at_the_first(4)


covered |= {f"min_factories_for_{each}" for each in ("defences", "storage", "radar_jammer")}


@acts("max_stat_arty")
def test_more_static_artillery_is_built_if_more_is_allowed(unopposed):
    games = [unopposed(max_stat_arty=limit).play(30 * 60) for limit in (0, 3, 8)]
    none, few, many = (game.count(0, "static_artillery") for game in games)
    assert none == 0 < few < many <= 8


@acts("air_defence")
def test_air_defence_sets_what_is_spent_on_anti_air(unopposed):
    games = [unopposed(air_defence=level).play(20 * 60) for level in (0, 6, 16)]
    none, some, much = (game.built(0, "anti_air", "anti_air_tower", "fighter") for game in games)
    assert none == 0 < some < 0.7 * much


@acts("max_metal_cost")
@pytest.mark.parametrize(("ceiling", "dearest"), [(500, 170), (600, 560), (20000, 4200)])
def test_no_combat_unit_costs_more_than_the_ceiling(unopposed, ceiling, dearest):
    game = unopposed("foundry", max_metal_cost=ceiling).play(30 * 60)
    types = game.units(0, *ARMY)["type"]
    assert max(game.ruleset.units[game.names[each]].metal for each in types) == dearest


@acts("max_group_size")
@pytest.mark.parametrize("size", [3, 9])
def test_a_ground_group_sets_out_when_it_is_full(unopposed, size):
    game = unopposed(max_group_size=size, unit_speed_subgroups=1, max_scouts=0)
    game.seconds_until(lambda: (out_of_base(game, *GROUND_ARMY) > 2300).any(), 1200)
    game.play(15)
    assert np.count_nonzero(out_of_base(game, *GROUND_ARMY) > 2100) == pytest.approx(size, abs=1)


@acts("max_air_group_size")
@pytest.mark.parametrize("size", [2, 5])
def test_only_a_full_air_group_strikes(unopposed, size):
    game = unopposed(max_air_group_size=size, aircraft_rate=2, max_mex_distance=2)
    game.seconds_until(lambda: (out_of_base(game, "bomber") > 1500).any(), 1200)
    assert np.count_nonzero(out_of_base(game.play(3), "bomber") > 1200) == size


@acts("max_anti_air_group_size")
@pytest.mark.parametrize(("size", "escorts"), [(2, 6), (4, 4), (8, 0)])
def test_full_anti_air_groups_go_with_the_army(unopposed, size, escorts):
    game = unopposed(max_anti_air_group_size=size, air_defence=0)
    for number in range(12):
        game.add(0, "barrel", 900 + 40 * number, 700)
    for number in range(7):
        game.add(0, "gnomon", 900 + 40 * number, 800)
    assert np.count_nonzero(out_of_base(game.play(60), "anti_air") > 1700) == escorts


@acts("unit_speed_subgroups")
@pytest.mark.parametrize(("bands", "sizes"), [(1, [6]), (2, [2, 4]), (3, [2, 2, 2])])
def test_units_of_different_speeds_are_grouped_apart(unopposed, bands, sizes):
    game = unopposed(unit_speed_subgroups=bands)
    for number, name in enumerate(("pendulum", "barrel", "ratchet") * 2):
        game.add(0, name, 900 + 40 * number, 700)
    groups = as_array(game.play(10).world.sides[0].mind.groups)
    assert (
        sorted(groups["count"][(groups["kind"] == GROUND_GROUP) & (groups["count"] > 0)]) == sizes
    )


def helpers_at_a_factory(game, *sorts):
    builders = game.units(0, *sorts)
    return max(np.bincount(builders["target"][builders["order"] == GUARD]), default=0)


def with_spare_builders(game):
    for number in range(12):
        game.add(0, ("tinker", "carter")[number % 2], 800 + 40 * number, 900)
    return game


@acts("max_assistants")
@pytest.mark.parametrize("limit", [0, 2, 5])
def test_a_factory_has_at_most_so_many_helpers(unopposed, limit):
    game = with_spare_builders(unopposed(max_assistants=limit, max_mex_distance=1))
    assert most(game, 8, lambda game: helpers_at_a_factory(game, "builder", "commander")) == limit


@acts("min_assistance_buildspeed")
@pytest.mark.parametrize(
    ("least", "helpers"), [(20, {"tinker", "carter"}), (100, {"carter"}), (150, set())]
)
def test_slow_builders_do_not_help(unopposed, least, helpers):
    game = with_spare_builders(unopposed(min_assistance_buildspeed=least, max_mex_distance=1))
    steps = game.steps(8 * 60)
    seen = {
        name for _ in steps for name in ("tinker", "carter") if helpers_at_a_factory(game, name)
    }
    assert seen == helpers


@acts("max_base_size")
def test_the_base_covers_at_most_so_many_sectors(unopposed):
    games = [unopposed("foundry", max_base_size=size).play(25 * 60) for size in (2, 14)]
    small, large = (len(np.unique(sectors_of(game, *BASE), axis=0)) for game in games)
    assert small == 2 < large


@acts("max_mex_distance")
@pytest.mark.parametrize("steps", [1, 2, 4])
def test_extractors_are_built_so_many_sectors_from_the_base(unopposed, steps):
    game = unopposed("foundry", max_mex_distance=steps, max_base_size=2).play(15 * 60)
    base = sectors_of(game, *BASE)
    out = [abs(base - sector).sum(axis=1).min() for sector in sectors_of(game, "extractor")]
    assert max(out) == steps


@acts("max_mex_defence_distance")
def test_extractors_get_towers_so_many_sectors_out(unopposed):
    def furthest_guarded(steps):
        game = unopposed(max_mex_defence_distance=steps, min_sector_threat=12, max_base_size=2)
        taps, towers = game.play(7 * 60).units(0, "extractor"), game.units(0, "tower")
        gaps = np.hypot(taps["x"][:, None] - towers["x"], taps["z"][:, None] - towers["z"])
        return max(
            sectors_of(game, "extractor", finished=True).sum(axis=1)[(gaps < 160).any(axis=1)],
            default=0,
        )

    assert furthest_guarded(0) < furthest_guarded(1) < furthest_guarded(9)


def towers_in_the_fullest_sector(game):
    return max(np.unique(sectors_of(game, "tower"), axis=0, return_counts=True)[1], default=0)


@acts("max_defences")
@pytest.mark.parametrize("limit", [0, 2, 4])
def test_a_sector_has_at_most_so_many_towers(unopposed, limit):
    game = unopposed(max_defences=limit, min_sector_threat=1).play(25 * 60)
    assert towers_in_the_fullest_sector(game) == limit


@acts("min_sector_threat")
def test_a_lower_threshold_of_threat_brings_more_towers(unopposed):
    games = [unopposed(min_sector_threat=each, max_mex_defence_distance=0) for each in (12, 4, 1)]
    few, some, many = (game.play(15 * 60).built(0, "tower") for game in games)
    assert few < some < many


@acts("min_air_support_efficiency")
@pytest.mark.parametrize(("least", "tanks", "called"), [(1, 2, True), (5, 2, False), (5, 5, True)])
def test_bombers_are_called_in_only_for_a_dangerous_attacker(unopposed, least, tanks, called):
    game = unopposed(min_air_support_efficiency=least, max_air_group_size=12)
    bomber = game.add(0, "cuckoo", 600, 600)
    game.make_immortal(game.add(0, "lookout", 2000, 600))
    for number in range(tanks):
        game.add(1, "barrel", 2200, 500 + 40 * number)
    assert any(game.unit(bomber).order == ATTACK for _ in game.steps(30)) == called


def test_every_parameter_has_a_test_above():
    assert covered == set(PARAMETERS)
