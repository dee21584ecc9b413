"""Wrecks, death blasts and the D-gun."""

import pytest

from hairspring.game.view import DGUN, SALVAGE
from hairspring.sim.wrecks import SHARE_LEFT


@pytest.fixture
def game(stage, rough_ruleset):
    return stage(ruleset=rough_ruleset)


def shoot_down(game, name, x, z):
    """One of team 1's, with a tower of team 0's."""
    victim = game.add(1, name, x, z)
    game.unit(victim).health = 1
    game.add(0, "pin", x, z + 400)
    game.play(5)
    assert not game.unit(victim).alive


def test_a_builder_takes_the_metal_of_the_wrecks_round_a_place_and_no_others(game):
    for x in (2000, 2150, 3000):
        shoot_down(game, "barrel", x, 2000)
    assert game.world.sides[0].mind.now.wreck_count == 3
    builder, metal = game.add(0, "carter", 1500, 2000), game.world.sides[0].metal
    before, began = metal.produced, game.seconds
    game.order(builder, SALVAGE, at=(2050, 2000))
    game.play(40)
    steady = (game.seconds - began) * metal.steady_income
    assert metal.produced - before - steady == pytest.approx(2 * 100 * SHARE_LEFT)
    assert [game.world.wreck_count, game.world.wrecks[0].x] == [1, 3000]


def test_a_wreck_is_hidden_from_a_side_that_did_not_see_it_fall(game):
    game.unit(game.add(1, "barrel", 3000, 2000)).health = 0
    game.world.anyone_died = True
    game.play(10)
    assert [game.world.sides[team].mind.now.wreck_count for team in (0, 1)] == [0, 1]


def test_blasts_set_each_other_off(game):
    row = [game.add(1, "crucible", x, 2000) for x in (2080, 2160, 2600)]
    shoot_down(game, "crucible", 2000, 2000)
    assert [game.unit(each).alive for each in row] == [False, False, True]


@pytest.mark.parametrize(("gap", "winner"), [(200, None), (900, 0)])
def test_a_commanders_blast_takes_a_near_one_with_it(game, gap, winner):
    ours, theirs = (game.unit(game.commander(team)) for team in (0, 1))
    ours.x, ours.z, theirs.health = theirs.x - gap, theirs.z, 1
    game.add(0, "pin", theirs.x, theirs.z - 400)
    assert game.play(10).match.result.winning_alliance == winner


@pytest.mark.parametrize("energy", [1000, 100])
def test_the_dgun_needs_energy_and_leaves_no_wreck(game, energy):
    target = game.add(1, "barrel", 600, 400)
    game.unit(target).health = 9000
    game.play(3).world.sides[0].energy.stored = energy
    game.order(game.commander(0), DGUN, target)
    game.play(3)
    assert (game.unit(target).alive, game.world.wreck_count) == (energy < 500, 0)


def test_the_seed_shares_out_the_factions(stage, rough_ruleset):
    def commanders(seed):
        game = stage(ruleset=rough_ruleset, seed=seed)
        return [game.names[game.unit(game.commander(team)).type] for team in (0, 1)]

    assert (commanders(0), commanders(2)) == (["keeper", "warden"], ["warden", "keeper"])
