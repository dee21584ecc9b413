"""The simulator's speed beside the engine's, on the same game, map and strategies.

They take turns on one core. The engine has no limit on its speed, and only its own process counts,
from frame 0: not our player, which the simulator's figure includes.
"""

from collections.abc import Iterator
from dataclasses import replace

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.speeds import speed_figure
from hairspring.arena.bench.trial import Trial
from hairspring.arena.engines import Spectator, play_fixture
from hairspring.arena.in_spring import Spring, check_our_ai

TARGET_RATIO = 400
ENGINE_GAMES, SIM_GAMES_FOR_EACH = 4, 25
UNLIMITED_SPEED = 9999
# Seeds this far apart give each side the same faction.
SEED_STRIDE = 4


def measure(trial: Trial) -> Iterator[Figure]:
    check_our_ai()
    sim = trial.venue()
    spring, pairing = sim.on("spring"), trial.pairing(sim, "random")
    simulated, real = [], []
    for game in range(trial.scaled(ENGINE_GAMES)):
        fixture = pairing.fixture(2 * game)
        for repeat in range(SIM_GAMES_FOR_EACH):
            again = replace(fixture, seed=fixture.seed + SEED_STRIDE * repeat)
            simulated.append(play_fixture(sim, again))
        real.append(Spring(UNLIMITED_SPEED).play(spring, fixture, Spectator()))
    ours, theirs = speed_figure("The simulator", simulated), speed_figure("The engine", real)
    yield from (ours, theirs)
    ratio = ours.value / theirs.value
    yield Figure("The simulator against the engine", ratio, "times", at_least=TARGET_RATIO)
