from hairspring.game.records import as_array
from hairspring.game.view import BUILD, FIGHT
from hairspring.player.seat import Seat


def test_a_player_with_no_history_takes_over_from_a_mid_game_view(stage):
    game = stage("divide", (0, 1)).play(7 * 60)
    seen = game.world.sides[0].mind.now
    seat = Seat(game.match.provenance.setup, 0, game.ruleset, game.map, seed=1)
    for name in ("frame", "metal", "energy", "own_count", "enemy_count", "own", "enemies"):
        setattr(seat.view, name, getattr(seen, name))

    orders = seat.think()

    assert {BUILD, FIGHT} <= set(orders["kind"])
    assert set(orders["unit"]) <= set(as_array(seen.own)["id"][: seen.own_count])
    fresh, continuous = seat.observe(), game.match.observation(0)
    for name in ("frame", "own_units", "own_factory", "own_extractor_count"):
        assert fresh[name] == continuous[name] > 0
