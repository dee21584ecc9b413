"""The simulator's speed beside the engine's, on the same game, map and strategies.

They take turns on one core. The engine has no limit on its speed, and only its own process counts,
from frame 0: not our player, which the simulator's figure includes.
"""

from collections.abc import Iterator
from dataclasses import replace
from unittest.mock import patch

from hairspring.arena import in_spring
from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.trial import Trial
from hairspring.arena.engines import Played, Spectator, engine_of
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Pairing
from hairspring.arena.venue import open_venue

TARGET_RATIO = 400
ENGINE_GAMES, SIM_GAMES_FOR_EACH = 4, 25
UNLIMITED_SPEED = 9999
# Seeds this far apart give each side the same faction.
SEED_STRIDE = 4


def measure(trial: Trial) -> Iterator[Figure]:
    in_spring.check_our_ai()
    sim = open_venue(trial.map_name(), trial.game)
    spring = replace(sim, engine="spring")
    control = parse_entrant("random").control(sim)
    pairing = Pairing(("a", "b"), (control, control), trial.seed)
    simulated, real = [], []
    for game in range(trial.scaled(ENGINE_GAMES)):
        fixture = pairing.fixture(2 * game)
        for repeat in range(SIM_GAMES_FOR_EACH):
            again = replace(fixture, seed=fixture.seed + SEED_STRIDE * repeat)
            simulated.append(engine_of(sim).play(sim, again, Spectator()))
        with patch.object(in_spring, "HEADLESS_SPEED", UNLIMITED_SPEED):
            real.append(engine_of(spring).play(spring, fixture, Spectator()))
    yield Figure("The simulator", _speed(simulated), "game s a CPU s")
    yield Figure("The engine", _speed(real), "game s a CPU s")
    ratio = _speed(simulated) / _speed(real)
    yield Figure("The simulator against the engine", ratio, "times", at_least=TARGET_RATIO)


def _speed(games: list[Played]) -> float:
    return sum(game.result.game_seconds for game in games) / sum(game.cpu_seconds for game in games)
