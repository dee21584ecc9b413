"""What the player does with the things that real games have and the bundled one lacks."""

import math

import numpy as np

from hairspring.game.classify import classify
from hairspring.game.roles import ROLE_NAMES
from hairspring.game.ruleset import Ruleset, bundled_ruleset
from hairspring.game.view import MOVE


def bundled_with(**types):
    """Each is a bundled type, changes to it, and who builds it."""
    fields = bundled_ruleset().model_dump()
    for name, (like, changes, builder) in types.items():
        fields["units"][name] = fields["units"][like] | changes
        fields["units"][builder]["builds"] += (name,)
    return Ruleset.model_validate(fields)


def test_it_reclaims_a_battlefield_near_home(stage, rough_ruleset):
    game = stage(players=[0], ruleset=rough_ruleset).play(150)
    for step in range(8):
        game.unit(game.add(0, "barrel", 900 + 20 * step, 700)).health = 0
    game.world.anyone_died = True
    assert game.play(3).world.wreck_count == 8
    assert game.seconds_until(lambda: game.world.wreck_count == 0) < 150


def test_the_commander_dguns_what_its_laser_could_not_kill(stage, rough_ruleset):
    game = stage(players=[0], ruleset=rough_ruleset)
    tank = game.add(1, "anchor", 900, 900)
    game.order(tank, MOVE, at=(400, 400))
    assert game.seconds_until(lambda: not game.unit(tank).alive) < 25


def test_the_commander_keeps_out_of_the_other_ones_blast(stage, rough_ruleset):
    game = stage(players=[0], ruleset=rough_ruleset)
    ours, theirs = game.commander(0), game.commander(1)
    game.unit(ours).x, game.unit(ours).z = 900, 900
    game.unit(theirs).x, game.unit(theirs).z, game.unit(theirs).health = 1250, 900, 300
    game.play(20)
    assert math.dist(game.place(ours), game.place(theirs)) > 500


def test_a_mine_layer_is_no_builder_and_a_cheap_second_factory_no_tier():
    ruleset = bundled_with(
        layer=("tinker", {"builds": (), "metal": 20}, "bot_works"),
        mine=("lookout", {"radar": 0}, "layer"),
        annexe=("tank_works", {}, "tinker"),
    )
    kinds = {kind.name: (ROLE_NAMES[kind.role], kind.tier) for kind in classify(ruleset)}
    assert (kinds["layer"], kinds["annexe"]) == (("unused", 1), ("factory", 1))
    assert kinds["fine_works"] == ("factory", 2)


def test_it_passes_over_a_factory_of_swarms_that_block_each_others_shots(stage):
    fields = bundled_ruleset().model_dump()
    for name in ("ratchet", "pendulum"):
        fields["units"][name]["weapons"][0].update(needs_clear_shot=True, flight=2.0)

    def first_factories(ruleset):
        games = [stage("ring", [0], seed, ruleset=ruleset).play(120) for seed in range(6)]
        return np.sum([game.built(0, "bot_works") for game in games])

    assert first_factories(Ruleset.model_validate(fields)) == 0 < first_factories(bundled_ruleset())
