"""Ten times the units: two armies are handed to their players, who do as they see fit."""

from collections.abc import Iterator

import numpy as np

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.growth import GROWTH, Work, cost_alone, growth_figures
from hairspring.arena.bench.trial import Trial
from hairspring.arena.venue import Venue
from hairspring.game.setup import MAX_UNITS_PER_TEAM
from hairspring.sim.match import SimMatch, compile_simulator

UNITS_A_SIDE = 150
MATCHES = 10
# Long enough for the armies to meet, and short enough for most of each to be alive throughout.
GAME_SECONDS = 120
# Of the way to the enemy's start: the radius of the ground that an army begins on.
CAMP_SHARE = 0.35


def measure(trial: Trial) -> Iterator[Figure]:
    small, large = (cost_alone(_battles, trial, UNITS_A_SIDE * times) for times in (1, GROWTH))
    battles = f"{trial.scaled(MATCHES)} battles of {2 * UNITS_A_SIDE} units"
    yield from growth_figures(battles, "units", small, large)


def _battles(trial: Trial, units_a_side: int) -> Work:
    compile_simulator()
    venue = trial.venue().with_setup(
        unit_limit=MAX_UNITS_PER_TEAM, time_limit_seconds=GAME_SECONDS, end_condition="annihilation"
    )
    seeds = range(trial.seed, trial.seed + trial.scaled(MATCHES))
    # Finding routes costs the same for any army, and would hide what the units cost.
    for seed in seeds:
        _battle(venue, units_a_side, seed)
    return lambda: [_battle(venue, units_a_side, seed) for seed in seeds]


def _battle(venue: Venue, units_a_side: int, seed: int) -> SimMatch:
    match = SimMatch(venue.setup, venue.ruleset, venue.game_map, seed)
    generator, starts = np.random.default_rng(seed), np.array(venue.game_map.starts[:2])
    radius = CAMP_SHARE * float(np.linalg.norm(starts[0] - starts[1]))
    units = venue.ruleset.units
    fighters = [name for name, u in units.items() if u.speed and u.weapons and not u.builds]
    for team, start in enumerate(starts):
        places = start + generator.uniform(-radius, radius, (units_a_side, 2))
        for name, (x, z) in zip(generator.choice(fighters, units_a_side), places, strict=True):
            match.add_unit(team, str(name), x, z)
    match.run()
    return match
