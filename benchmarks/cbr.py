"""The case-based paper's first experiment, from an empty case base: python benchmarks/cbr.py

Gathers each map's games, then plays the six cells with every entrant on the same seeds.
"""

import argparse
import os
import resource
import tempfile
import time
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.cbr.experience import experience_of, index_path
from hairspring.agent.cbr.fitness import TIME_SHARES
from hairspring.agent.settings import read_settings
from hairspring.arena.engines import Spectator, engine_of
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Pairing, first_entrants_team
from hairspring.arena.gather import gather, shelf_for
from hairspring.arena.pool import core_count, run_batch
from hairspring.arena.score import CONFIDENCE, PairedScore
from hairspring.arena.venue import Venue, open_venue
from hairspring.bridge.events import Ended

MAPS = ("divide", "ring", "foundry")
OPPONENTS = ("default", "random")
BASELINE = "random"
# Each with whether it is told the opponent's parameters.
ENTRANTS = {
    "revealed": ("cbr", True),
    "blind": ("cbr", False),
    "no-records": ("cbr,tie_break=similarity", True),
    "models": ("cbr-om", True),
}
# Choices were tuned on master seeds below 3000.
FRESH_SEED = 3000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=150, help="of games, in each cell")
    parser.add_argument("--seed", type=int, default=FRESH_SEED)
    parser.add_argument("--jobs", type=int, default=core_count())
    parser.add_argument("--entrants", nargs="*", choices=ENTRANTS, default=list(ENTRANTS))
    options = parser.parse_args()
    venues = [open_venue(name) for name in MAPS]
    engine_of(venues[0]).compile()
    with tempfile.TemporaryDirectory() as os.environ["HAIRSPRING_HOME"]:
        report_gathering(venues, options.jobs)
        report_indexing(venues)
        if not options.entrants:
            return
        print("\nWins in %:", *(f"{name}/{foe}" for name in MAPS for foe in OPPONENTS), sep=" | ")
        baseline = play_cells(venues, BASELINE, False, options)
        print(BASELINE, *map(win_rate, baseline), f"pooled {win_rate(baseline)}", sep=" | ")
        for name in options.entrants:
            wins = play_cells(venues, *ENTRANTS[name], options)
            pooled = f"pooled {win_rate(wins)}, {gain(wins, baseline)}"
            print(name, *map(win_rate, wins), pooled, sep=" | ", flush=True)


def report_gathering(venues: list[Venue], jobs: int) -> None:
    games = read_settings().gathering.games_per_map
    began, cpu_before = time.monotonic(), sum(os.times()[:4])
    for venue in venues:
        for _ in gather(venue, games, jobs):
            pass
    print(
        f"Gathered {games * len(venues)} games with {jobs} jobs in {time.monotonic() - began:.1f} s"
        f" ({sum(os.times()[:4]) - cpu_before:.1f} CPU s), stored in "
        f"{sum(shelf_for(venue).stored_bytes() for venue in venues) / 1e6:.1f} MB"
    )


def report_indexing(venues: list[Venue]) -> None:
    print("Held-out games called correctly at", *(f"{share:.0%}" for share in TIME_SHARES))
    for venue in venues:
        shelf, began = shelf_for(venue), time.process_time()
        experience = experience_of(shelf, read_settings().indexing)
        assert experience
        index = experience.index
        print(
            f"{venue.game_map.name}: {len(index.frames)} observations, "
            f"{len(index.centre_phases)} clusters, indexed in {time.process_time() - began:.1f} "
            f"CPU s into {index_path(shelf).stat().st_size / 1e6:.1f} MB; "
            f"{index.held_out_games} games:",
            *(f"{share:.0%}" for share in index.held_out_accuracy),
        )
    for name, who in (("parent", resource.RUSAGE_SELF), ("worker", resource.RUSAGE_CHILDREN)):
        print(f"Peak memory of the {name}: {resource.getrusage(who).ru_maxrss / 1024:.0f} MiB")


def play_cells(
    venues: list[Venue], entrant: str, reveal: bool, options: argparse.Namespace
) -> NDArray[np.float64]:
    """1 for a win and 0 for anything else, by cell, pair and game. No two cells share a seed."""
    cells: list[tuple[Venue, Pairing]] = []
    for venue in venues:
        for opponent in OPPONENTS:
            ours, theirs = (parse_entrant(name).control(venue) for name in (entrant, opponent))
            seed = options.seed + len(cells)
            cells.append((venue, Pairing((entrant, opponent), (ours, theirs), seed, reveal)))
    tasks = np.ndindex(len(cells), 2 * options.pairs)
    wins = list(run_batch(is_won, cells, tasks, options.jobs))
    return np.array(wins, np.float64).reshape(len(cells), options.pairs, 2)


def is_won(cells: list[tuple[Venue, Pairing]], task: tuple[int, ...]) -> bool:
    (venue, pairing), game = cells[task[0]], task[1]
    result = engine_of(venue).play(venue, pairing.fixture(game), Spectator()).result
    return Ended.of(result, first_entrants_team(game)).outcome == "won"


def win_rate(wins: NDArray[np.float64]) -> str:
    paired = PairedScore()
    for pair in wins.reshape(-1, 2).tolist():
        paired.add_pair(pair)
    low, high = paired.interval
    return f"{100 * paired.score:.1f} ({100 * low:.1f}-{100 * high:.1f})"


def gain(wins: NDArray[np.float64], baseline: NDArray[np.float64]) -> str:
    """Both played the same seeds and opponents, so the sample is each pair's difference."""
    gains = 100 * (wins - baseline).mean(axis=-1).ravel()
    margin = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * gains.std(ddof=1) / np.sqrt(len(gains))
    return f"{gains.mean():+.1f} +/- {margin:.1f} points"


if __name__ == "__main__":
    main()
