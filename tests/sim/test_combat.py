import pytest

from hairspring.game.setup import MatchSetup, Team
from hairspring.game.view import ATTACK, FIGHT, UNKNOWN_TYPE


def dummy(game, x, z, name="hopper"):
    unit = game.add(1, name, x, z)
    game.make_immortal(unit)
    return unit


def damage(game, unit):
    return 1e9 - game.unit(unit).health


def test_a_gun_reaches_its_range_and_fires_at_its_reload(stage):
    game = stage()
    gun = game.ruleset.units["bulwark"].weapons[0]
    game.add(0, "bulwark", 2000, 2000)
    game.add(0, "lookout", 2400, 2100)
    near = dummy(game, 2000 + gun.range - 10, 2000)
    game.add(0, "bulwark", 2000, 500)
    game.add(0, "lookout", 2400, 600)
    far = dummy(game, 2000 + gun.range + 10, 500)
    game.play(60)
    assert damage(game, near) == pytest.approx(game.seconds / gun.reload * gun.damage, rel=0.03)
    assert damage(game, far) == 0


def test_a_blast_hurts_what_stands_near_the_target_friends_too(stage):
    game = stage()
    game.add(0, "tower_bell", 1000, 2000)
    game.add(0, "lookout", 1700, 2300)
    target, beside, apart = (dummy(game, 2000, z) for z in (2000, 2070, 2250))
    friend = game.add(0, "hopper", 2000, 1930)
    game.play(3)
    assert damage(game, target) > damage(game, beside) > damage(game, apart) == 0
    assert game.unit(friend).health < game.ruleset.units["hopper"].health


def test_high_ground_wins_a_duel_between_equal_guns(stage):
    game = stage(stage.terrain(lambda x, z: 50 + (2100 - x).clip(0, 200)))
    reach = game.ruleset.units["tower_bell"].weapons[0].range
    high, low = game.add(0, "tower_bell", 1500, 2000), game.add(1, "tower_bell", 1500 + reach, 2000)
    game.add(0, "lookout", 1500, 2500)
    game.add(1, "lookout", 1500 + reach, 2500)
    game.play(60)
    assert not game.unit(low).alive
    assert game.unit(high).health == game.ruleset.units["tower_bell"].health


def test_a_hill_stops_a_laser_but_not_a_shell(stage):
    def hurts(name):
        game = stage(stage.terrain(lambda x, z: 50 + 2 * (130 - abs(x - 2048)).clip(0)))
        game.add(0, name, 1800, 2000)
        game.add(0, "lookout", 2400, 2200)
        target = dummy(game, 2300, 2000)
        return damage(game.play(20), target) > 0

    assert (hurts("bulwark"), hurts("tower_bell")) == (False, True)


@pytest.mark.parametrize(("tower", "bombers_survive"), [("pin", True), ("skypin", False)])
def test_only_anti_air_hits_a_bomber(stage, tower, bombers_survive):
    game = stage()
    target = dummy(game, 2000, 2000, tower)
    game.add(0, "lookout", 2000, 2520)
    bomber = game.add(0, "cuckoo", 900, 2000)
    game.play(1).order(bomber, ATTACK, target)
    game.play(60)
    assert game.unit(bomber).alive == bombers_survive
    assert damage(game, target) > 6 * 400 or not bombers_survive


def test_a_unit_told_to_fight_stops_for_what_it_meets_and_then_goes_on(stage):
    game = stage()
    tank, prey = game.add(0, "barrel", 500, 2000), game.add(1, "sunplate", 1500, 2250)
    game.order(tank, FIGHT, at=(2500, 2000))
    game.play(60)
    assert not game.unit(prey).alive
    assert game.place(tank) == pytest.approx((2500, 2000), abs=30)


def enemies_in_view(game):
    view = game.play(5).world.sides[0].mind.now
    return {int(view.enemies[n].id): int(view.enemies[n].type) for n in range(view.enemy_count)}


def test_sight_shows_a_type_radar_only_a_blip_and_a_jammer_hides_that(stage):
    game = stage()
    near, far = game.add(1, "tinker", 2000, 2400), game.add(1, "tinker", 2000, 3300)
    assert enemies_in_view(game) == {}
    game.add(0, "lookout", 2000, 2000)
    tinker = game.names.index("tinker")
    assert enemies_in_view(game) == {near: tinker, far: UNKNOWN_TYPE}
    game.add(1, "veil", 2000, 2900)
    assert enemies_in_view(game) == {near: tinker}


def test_killing_the_commander_wins_and_killing_both_is_a_draw(stage):
    for guns, winner in (((0,), 0), ((1,), 1), ((0, 1), None)):
        game = stage()
        for team in guns:
            x, z = game.place(game.commander(1 - team))
            game.make_immortal(game.add(team, "bulwark", x + 320, z))
        result = game.match.run()
        assert (result.winning_alliance, result.ended_by) == (winner, "kill")


def test_an_alliance_fights_on_while_one_of_its_commanders_lives(stage):
    teams = (Team(alliance=0), Team(alliance=1), Team(alliance=1, start=(3700, 400)))
    game = stage(setup=MatchSetup(teams=teams, time_limit_seconds=120))
    game.add(2, "sunplate", 3000, 400)
    game.add(0, "bulwark", 3700, 800)
    result = game.match.run()
    assert (result.winning_alliance, result.ended_by) == (None, "time")
    assert (game.count(1), game.count(2)) == (1, 0)
    assert result.game_seconds == pytest.approx(120, abs=0.5)
