"""Whether the bundled game is worth adapting in: python benchmarks/game_health.py

No policy plays here: only the default, random and named strategies.
"""

import argparse
from functools import cache
from itertools import combinations, permutations

import numpy as np

from hairspring.agent.phases import phases_of
from hairspring.arena.pool import run_batch
from hairspring.arena.score import PairedScore
from hairspring.arena.seeds import derived_seed, measured_seed
from hairspring.game.observation import FIELDS
from hairspring.game.ruleset import bundled_ruleset
from hairspring.game.setup import duel
from hairspring.game.strategy import Strategy, named_strategies, random_strategy, read_strategy
from hairspring.sim.maps.catalogue import load_map
from hairspring.sim.match import SimMatch, compile_simulator

MAPS = ("divide", "ring", "foundry")
# The ruleset, the player and the named strategies were tuned on other seeds.
MASTER_SEED = 2000
GAME = np.dtype([(name, float) for name in ("points", "minutes", "timed_out", "peak", "changes")])

Task = tuple[str, tuple[str, str], int, int]
"""The map, two strategies by name, the seed, and the team that the first of them plays."""

the_map = cache(load_map)


def strategy(name: str, seed: int, place: int) -> Strategy:
    if name == "random":
        return random_strategy(np.random.default_rng(derived_seed(seed, "strategy", place)))
    return Strategy() if name == "default" else read_strategy(named_strategies()[name])


def play(_: None, task: Task) -> tuple[float, ...]:
    map_name, names, seed, team = task
    match = SimMatch(duel(), bundled_ruleset(), the_map(map_name), seed)
    for place, name in enumerate(names):
        match.set_strategy(team ^ place, strategy(name, seed, place))
    result = match.run()
    phases = phases_of(dict(zip(FIELDS, match.history(team).T, strict=True)))
    points = 0.5 if result.winning_alliance is None else result.winning_alliance == team
    changes = int(np.count_nonzero(np.diff(phases)))
    return points, result.game_seconds / 60, result.ended_by == "time", result.peak_units, changes


def games(map_name: str, names: tuple[str, str], count: int, jobs: int | None) -> np.ndarray:
    """In pairs with sides swapped, unless the two are the same strategy."""
    if names[0] == names[1]:
        tasks = [(map_name, names, measured_seed(MASTER_SEED, n), 0) for n in range(count)]
    else:
        tasks = [(map_name, names, measured_seed(MASTER_SEED, n // 2), n % 2) for n in range(count)]
    return np.array(list(run_batch(play, None, tasks, jobs)), GAME)


def scored(points: np.ndarray, paired: bool = True) -> tuple[float, float, float]:
    samples = points.reshape(-1, 2) if paired else np.stack([points, points], axis=1)
    score = PairedScore.of(samples.tolist())
    return score.score, *score.interval


def shown(points: np.ndarray, paired: bool = True) -> str:
    return "{:.0%} ({:.0%} to {:.0%})".format(*scored(points, paired))


def report_map(map_name: str, count: int, jobs: int | None) -> None:
    mirror = games(map_name, ("default", "default"), count, jobs)
    varied = games(map_name, ("random", "default"), count, jobs)
    both = np.concatenate([mirror, varied])
    print(f"{map_name}, {count} mirror games and {count} of random against default")
    print(f"  first start's score in mirrors   {shown(mirror['points'], paired=False)}")
    print(f"  lengths in 100 mirror seeds      {len(set(mirror['minutes'][:100]))}")
    print(f"  random's wins against default    {shown(np.floor(varied['points']))}")
    print(f"  reach the time limit             {both['timed_out'].mean():.1%}")
    print(f"  median minutes                   {np.median(both['minutes']):.1f}")
    print(f"  median peak of units             {np.median(both['peak']):.0f}")
    print(f"  three phase transitions or more  {(both['changes'] >= 3).mean():.0%}", flush=True)


def report_strategies(map_name: str, count: int, jobs: int | None) -> None:
    names = list(named_strategies())
    points = {}
    for pair in combinations(names, 2):
        points[pair] = games(map_name, pair, count, jobs)["points"]
        points[pair[::-1]] = 1 - points[pair]
    print(f"{map_name}, {count} games a pairing", *(f"{name:>9}" for name in names))
    for name in names:
        others = [points[name, other] for other in names if other != name]
        row = (f"{points[name, o].mean():9.0%}" if o != name else " " * 9 for o in names)
        print(f"  {name:24}", *row, " ", shown(np.concatenate(others)))
    for cycle in permutations(names, 3):
        steps = list(zip(cycle, (*cycle[1:], cycle[0]), strict=True))
        if cycle[0] == min(cycle) and all(scored(points[step])[1] > 0.5 for step in steps):
            print("  cycle:", "; ".join(f"{a} beats {b} {shown(points[a, b])}" for a, b in steps))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="of each kind, on each map")
    parser.add_argument("--pairing-games", type=int, default=100)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    compile_simulator()
    for map_name in MAPS:
        report_map(map_name, options.games, options.jobs)
    for map_name in MAPS:
        report_strategies(map_name, options.pairing_games, options.jobs)


if __name__ == "__main__":
    main()
