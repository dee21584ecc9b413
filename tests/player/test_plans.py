"""Each action of a map plan, watched in a match beside the same match without it."""

import math
from pathlib import Path

import numpy as np
import pytest

from hairspring.agent.maptree.table import playing_tree
from hairspring.game.maps.features import map_features
from hairspring.game.maps.plan import Plan
from hairspring.game.maps.positions import planned_positions
from hairspring.game.view import MOVE
from hairspring.sim.maps.randomised import intended_features

SOLDIERS = ("ratchet", "pendulum", "barrel", "chime", "anchor", "verge", "carillon")
GUNS = ("pendulum", "chime", "verge", "carillon")
CLIFFS = next(
    f"random:{n}"
    for n in range(48)
    if intended_features(n).items() >= {("CL", "Many"), ("DE", "Far")}
)
NEAR = ((600, 300), (300, 600), (640, 640), (1200, 300), (300, 1200), (1000, 1000))
FAR = ((2000, 1900), (2500, 1400), (1400, 2500))
REAL_MAPS = sorted(Path(__file__).parents[3].glob("shared/maps/*.sd[7zd]"))


@pytest.fixture
def planned(stage):
    """Our player against a commander that stands still and cannot be killed."""

    def make(game_map, plan, **parameters):
        game = stage(game_map, players=(0,), **parameters)
        game.make_immortal(game.commander(1))
        game.match.set_plan(0, Plan.parse(plan))
        return game

    return make


def places(game):
    return planned_positions(game.map, *game.map.starts[:2])


def count_at(game, point, *sorts, elmos=200):
    units = game.units(0, *sorts)
    return int((np.hypot(units["x"] - point[0], units["z"] - point[1]) < elmos).sum())


def share_of_time(game, seconds, condition):
    return np.mean([condition(game) for _ in game.steps(seconds)])


def seconds_when_taken(game, sites):
    taken = dict.fromkeys(sites, math.inf)
    for _ in game.steps(600):
        for site in sites:
            if count_at(game, site, "extractor", elmos=60):
                taken[site] = min(taken[site], game.seconds)
    return taken


def test_1_takes_the_near_metal_sooner(stage, planned):
    ground = stage.terrain(spots=NEAR + FAR)
    with_it, without = (seconds_when_taken(planned(ground, p), NEAR) for p in ("1", "none"))
    assert sum(with_it.values()) < sum(without.values())


def test_1_goes_straight_to_the_second_tier_unless_its_soldiers_are_ruled_out(planned):
    def factories_before_it(plan, **parameters):
        game = planned("rosette", plan, **parameters)
        game.seconds_until(lambda: game.count(0, "fine_works") > 0)
        return game.count(0, "bot_works", "tank_works")

    assert factories_before_it("1") == 1 < factories_before_it("1", max_metal_cost=500)


def test_2_takes_metal_beyond_the_strategys_range(stage, planned):
    ground = stage.terrain(spots=NEAR + FAR)
    with_it, without = (
        seconds_when_taken(planned(ground, plan, max_mex_distance=1), FAR) for plan in ("2", "none")
    )
    assert max(with_it.values()) < math.inf == without[FAR[0]]


def test_far_metal_waits_for_near_in_sequence_but_not_at_once(stage, planned):
    ground = stage.terrain(spots=NEAR + FAR)
    for plan, waits in (("1-2", True), ("1+2", False)):
        taken = seconds_when_taken(planned(ground, plan), NEAR + FAR)
        assert max(taken.values()) < math.inf
        assert (min(taken[site] for site in FAR) > max(taken[site] for site in NEAR)) == waits


def is_road_held(game):
    return count_at(game, places(game).holds[0], *SOLDIERS, elmos=350) >= 3


def test_3_puts_units_at_the_narrow_road(planned):
    with_it, without = (
        share_of_time(planned("rosette", plan, max_group_size=30).play(240), 200, is_road_held)
        for plan in ("3", "none")
    )
    assert with_it > 0.5 > 0.2 > without


def test_3_puts_towers_there(planned):
    games = (planned("isthmus", plan).play(440) for plan in ("3", "none"))
    with_it, without = (count_at(g, places(g).holds[0], "tower", elmos=400) for g in games)
    assert with_it > without + 1


def test_a_threat_interrupts_the_plan_which_then_resumes(planned):
    game = planned("sierra", "3", max_group_size=30, max_defences=0)
    assert game.seconds_until(lambda: is_road_held(game)) < math.inf
    (x, z), hold = places(game).base_post, places(game).holds[0]
    raiders = [game.add(1, "barrel", x + 40 * n, z) for n in range(2)]
    for _ in game.steps(60):
        game.make_immortal(*raiders)
        for raider in raiders:
            game.order(raider, MOVE, at=(x, z))
    assert count_at(game, hold, *SOLDIERS, elmos=350) == 0
    assert count_at(game, (x, z), *SOLDIERS, elmos=600) >= 2
    for raider in raiders:
        game.unit(raider).health = 1
    assert game.seconds_until(lambda: is_road_held(game), limit=120) < math.inf


def test_4_keeps_units_at_the_base(planned):
    def is_guarded(game):
        return count_at(game, places(game).base_post, *SOLDIERS) >= 2

    with_it, without = (planned("sierra", p).play(480) for p in ("4", "none"))
    assert (
        share_of_time(with_it, 120, is_guarded)
        > 0.8
        > 0.3
        > share_of_time(without, 120, is_guarded)
    )


def on_cliffs(game, *sorts, elmos=130):
    return sum(count_at(game, cliff, *sorts, elmos=elmos) for cliff in places(game).cliffs)


def test_5_puts_artillery_on_a_cliff(planned):
    with_it, without = (
        share_of_time(planned(CLIFFS, plan).play(240), 240, lambda g: on_cliffs(g, *GUNS) > 0)
        for plan in ("5", "none")
    )
    assert with_it > 0.4 > 0.1 > without


def test_6_gives_each_far_extractor_a_tower_at_once(stage, planned):
    def waits_seconds(plan):
        ground = stage.terrain(spots=NEAR + FAR)
        game = planned(ground, plan, max_mex_defence_distance=0, min_sector_threat=12)
        taken, covered = {}, {}
        for _ in game.steps(480):
            for site in FAR:
                if count_at(game, site, "extractor", elmos=60):
                    taken.setdefault(site, game.seconds)
                if count_at(game, site, "tower", elmos=550):
                    covered.setdefault(site, game.seconds)
        return [covered.get(site, math.inf) - taken[site] for site in FAR]

    assert max(waits_seconds("6")) < 70 < min(waits_seconds("none"))


def test_6_posts_a_guard_at_an_exposed_extractor(stage, planned):
    def is_guarded(game):
        return any(count_at(game, site, *SOLDIERS) for site in FAR)

    ground = stage.terrain(spots=NEAR + FAR)
    with_it, without = (
        share_of_time(planned(ground, plan).play(400), 120, is_guarded) for plan in ("6", "none")
    )
    assert with_it > 0.6 > 0.3 > without


def test_7_protects_the_artillery(planned):
    def is_protected(game):
        escorts = on_cliffs(game, "ratchet", "barrel", "anchor", elmos=200)
        return on_cliffs(game, *GUNS) > 0 and escorts > 0

    with_it, without = (
        share_of_time(planned(CLIFFS, plan).play(240), 240, is_protected) for plan in ("5,7", "5")
    )
    assert with_it > 0.3 > 0.1 > without


def test_makers_founds_an_economy_where_there_is_no_metal(planned):
    with_it, without = (
        planned("causeway", p).play(360).count(0, "maker") for p in ("makers", "none")
    )
    assert with_it > 1.3 * without


def test_air_fights_with_aircraft(planned):
    with_it, without = (planned("divide", p).play(600) for p in ("air", "none"))
    assert with_it.built(0, "bomber") > with_it.built(0, *SOLDIERS)
    assert without.built(0, "bomber") < without.built(0, *SOLDIERS) / 2


@pytest.mark.skipif(not REAL_MAPS, reason="needs Spring maps in ../shared/maps")
@pytest.mark.parametrize("path", REAL_MAPS, ids=lambda path: path.stem)
def test_both_sides_play_on_a_real_map(stage, path):
    game = stage(str(path), players=(0, 1))
    game.match.set_plan(0, playing_tree().decide(map_features(game.map, *game.map.starts[:2])).plan)
    game.match.run()
    for team, tallies in enumerate(game.match.result.tallies):
        assert game.built(team, "factory") > 0
        assert game.built(team, *SOLDIERS, "bomber") > 0
        assert sum(tally.built for tally in tallies.values()) > 20
        assert sum(tally.damage_dealt for tally in tallies.values()) > 0
