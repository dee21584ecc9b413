"""Map plans against the same player without one, with sides swapped.

    python benchmarks/map_plans.py [--games 300] [--jobs N]

Measured seeds are even and `hairspring refine` trains on odd ones, never on these random maps.
"""

import argparse

from hairspring.agent.maptree.planned import plan_for
from hairspring.arena.engines import play_fixture
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Pairing, first_entrants_outcome
from hairspring.arena.pool import run_batch
from hairspring.arena.refine import TRAINING_MAPS
from hairspring.arena.score import PairedScore
from hairspring.arena.seeds import derived_seed
from hairspring.arena.venue import open_venue
from hairspring.bridge.events import POINTS
from hairspring.game.maps.plan import Plan
from hairspring.sim.match import compile_simulator

STAND_INS = ("dial", "rosette", "sierra", "isthmus", "causeway")
UNSEEN_MAPS = tuple(f"random:{seed}" for seed in range(1000, 1020))
TREES = ("paper", "refined")


def play(shared: tuple[int, int], task: tuple[str, str]) -> tuple[Plan, list[str]]:
    (games, seed), (name, tree) = shared, task
    venue = open_venue(name)
    ours, theirs = parse_entrant(f"map,plan={tree}"), parse_entrant("default")
    controls = ours.control(venue), theirs.control(venue)
    pairing = Pairing((tree, "default"), controls, derived_seed(seed, name))
    outcomes = [
        first_entrants_outcome(play_fixture(venue, pairing.fixture(game)).result, game)
        for game in range(games)
    ]
    assert ours.planner
    return plan_for(ours.planner, venue.opening_features(0)), outcomes


def report(where: str, tree: str, plan: str, outcomes: list[str]) -> None:
    points = [POINTS[outcome] for outcome in outcomes]
    paired = PairedScore.of(points[first : first + 2] for first in range(0, len(points), 2))
    record = "-".join(str(outcomes.count(each)) for each in ("won", "draw", "lost"))
    low, high = paired.interval
    score = f"{paired.score:.1%} ({low:.0%} to {high:.0%})"
    print(f"| {where} | {tree} | {plan} | {record} | {score} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="on each stand-in")
    parser.add_argument("--unseen-games", type=int, default=16, help="on each random map")
    parser.add_argument("--trees", nargs="+", default=TREES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    assert not set(UNSEEN_MAPS) & set(TRAINING_MAPS)
    compile_simulator()
    print("| Map | Tree | Plan | Won-drawn-lost | Score (95% interval) |\n|---|---|---|---|---|")
    for tree in given.trees:
        tasks = [(name, tree) for name in STAND_INS]
        results = run_batch(play, (given.games, given.seed), tasks, given.jobs)
        for name, (plan, outcomes) in zip(STAND_INS, results, strict=True):
            report(f"`{name}`", tree, f"`{plan}`", outcomes)
        tasks = [(name, tree) for name in UNSEEN_MAPS]
        results = run_batch(play, (given.unseen_games, given.seed), tasks, given.jobs)
        report("20 unseen maps", tree, "", [each for _, outcomes in results for each in outcomes])


if __name__ == "__main__":
    main()
