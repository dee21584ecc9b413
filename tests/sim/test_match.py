import numpy as np
import pytest

from hairspring.game.errors import BadInputError
from hairspring.game.observation import FIELDS
from hairspring.game.records import as_array
from hairspring.game.setup import MatchSetup, Team
from hairspring.game.strategy import random_strategy
from hairspring.game.survey import terrain_of
from hairspring.game.terrain import FIELD_POOL_CELLS, MAX_FIELDS


def test_a_seed_fixes_the_match_however_it_is_stepped_and_whatever_ran_before(stage):
    first = stage("divide", (0, 1), seed=5).match.run()
    other = stage("divide", (0, 1), seed=6).match.run()
    stepped = stage("divide", (0, 1), seed=5).play(3600).match.result
    assert first == stepped
    assert first.digest != other.digest


def test_observations_come_every_127_frames_and_hold_every_field(stage):
    game = stage("ring", (0, 1)).play(60)
    assert game.series(1, "frame").tolist() == [127 * n for n in range(1, 16)]
    assert list(game.match.observation(1)) == list(FIELDS)
    assert list(game.match.observation(1).values()) == game.match.history(1)[-1].tolist()


@pytest.mark.parametrize("seed", range(6))
def test_the_world_stays_lawful_under_random_strategies(stage, seed):
    game = stage(("divide", "ring", "foundry")[seed % 3], (0, 1), seed=seed)
    generator = np.random.default_rng(seed)
    while not game.world.is_over:
        for team in (0, 1):
            game.match.set_strategy(team, random_strategy(generator))
        game.play(180)
        on_the_ground = 0
        for team in (0, 1):
            side, units = game.world.sides[team], game.units(team, finished=False)
            assert len(units["id"]) == side.unit_count <= 500
            assert (units["health"] > 0).all()
            assert ((units["x"] >= 0) & (units["x"] <= 4096) & (units["z"] >= 0)).all()
            for store in (side.metal, side.energy):
                assert -1e-6 <= store.stored <= store.storage or not side.alive
            types = [game.ruleset.units[game.names[number]] for number in units["type"]]
            on_the_ground += sum(each.move_class is not None for each in types)
        assert as_array(game.world.crowd)[:20000].sum() == on_the_ground


def hide_things(game):
    """Changes the enemy wherever our side cannot see, and nowhere else."""
    for number in range(6):
        game.add(1, ("anchor", "dynamo", "cuckoo")[number % 3], 3000 + 150 * number, 4000)
    game.world.sides[1].metal.stored = 3
    game.unit(game.commander(1)).health = 77


def orders_and_observations(game, seconds):
    mind = game.world.sides[0].mind
    return [
        (as_array(mind.orders.rows)[: mind.orders.count].tolist(), game.match.observation(0))
        for _ in game.steps(seconds)
    ]


@pytest.mark.parametrize("seed", range(3))
def test_what_fog_hides_changes_neither_orders_nor_observations(stage, seed):
    def played(change):
        # A large group keeps our army at home, and something of the enemy's is in plain sight.
        game = stage("divide", (0,), seed=seed, max_scouts=0, max_group_size=30, aircraft_rate=12)
        game.make_immortal(game.add(1, "hopper", 1100, 1100))
        change(game.play(30))
        return orders_and_observations(game, 300)

    plain = played(lambda game: None)
    assert sum(len(orders) for orders, _ in plain) > 20
    assert played(hide_things) == plain
    assert played(lambda game: game.add(1, "barrel", 900, 700)) != plain


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"unit_limit": 5000}, "at most 2000 units"),
        ({"time_limit_seconds": 1e6}, "at most 34679 game seconds"),
        ({"teams": (Team(alliance=0, faction="gild"), Team(alliance=1))}, "did you mean 'guild'"),
        ({"teams": (Team(alliance=0), Team(alliance=1), Team(alliance=1))}, "no start for team 3"),
    ],
)
def test_an_impossible_set_up_is_refused_by_name(stage, setup, cause):
    with pytest.raises(BadInputError, match=cause):
        stage(setup=MatchSetup(**{"teams": (Team(alliance=0), Team(alliance=1)), **setup}))


def test_a_match_is_the_same_when_its_routes_take_the_places_of_older_ones(stage):
    game_map = stage.terrain(
        lambda x, z: 50 + 400 * ((abs(x - z) < 900) & (abs(x + z - 4096) < 99))
    )
    first = stage(game_map, (0, 1)).play(600)
    terrain = terrain_of(game_map, first.ruleset)
    slots = min(MAX_FIELDS, FIELD_POOL_CELLS // terrain.cell_count)
    as_array(terrain.field_of_zone)[:] = 0
    as_array(terrain.zone_of_field)[:] = 0
    assert terrain.fields_made > 3
    terrain.fields_made = slots + 1
    assert stage(game_map, (0, 1)).play(600).world.digest == first.world.digest
