"""The simulator's speed on one core, with both players thinking: python benchmarks/simulator.py

Whole matches between random strategies. The time includes setting each match up and finding the
map's routes, and leaves out compiling and reading the map.
"""

import argparse
import time

import numpy as np

from hairspring.arena.seeds import measured_seed
from hairspring.game.ruleset import bundled_ruleset
from hairspring.game.setup import duel
from hairspring.game.strategy import random_strategy
from hairspring.sim.maps.catalogue import load_map
from hairspring.sim.match import SimMatch, compile_simulator
from hairspring.sim.world import TICK_SECONDS


def measure(map_name: str, games: int) -> np.ndarray:
    """CPU seconds, game seconds and unit-ticks."""
    game_map, generator = load_map(map_name), np.random.default_rng(0)
    game_seconds = unit_ticks = 0.0
    began = time.process_time()
    for number in range(games):
        match = SimMatch(duel(), bundled_ruleset(), game_map, measured_seed(0, number))
        for team in (0, 1):
            match.set_strategy(team, random_strategy(generator))
        result = match.run()
        game_seconds += result.game_seconds
        unit_ticks += result.unit_ticks
    return np.array([time.process_time() - began, game_seconds, unit_ticks])


def show(name: str, totals: np.ndarray) -> None:
    cpu_seconds, game_seconds, unit_ticks = totals
    print(
        f"{name:24} {game_seconds / cpu_seconds:7,.0f} game seconds and "
        f"{unit_ticks / cpu_seconds / 1e6:.1f} million unit-ticks a CPU second, "
        f"{unit_ticks * TICK_SECONDS / game_seconds:.0f} units on average",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*", default=["divide", "ring", "foundry"])
    parser.add_argument("--games", type=int, default=200, help="on each map")
    options = parser.parse_args()
    compile_simulator()
    print(f"A tick is {TICK_SECONDS:.3f} game seconds.")
    totals = np.zeros(3)
    for name in options.maps:
        show(name[-24:], measured := measure(name, options.games))
        totals += measured
    show("all", totals)


if __name__ == "__main__":
    main()
