"""Shared by the benchmarks of the learned policies: playing many small matches, and summing up."""

import argparse
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Pairing, first_entrants_outcome
from hairspring.arena.head_to_head import play_game
from hairspring.arena.pool import run_batch
from hairspring.arena.score import PairedScore
from hairspring.arena.seeds import derived_seed
from hairspring.arena.venue import open_venue
from hairspring.bridge.events import POINTS
from hairspring.sim.match import compile_simulator

venue_of = cache(open_venue)


@dataclass(frozen=True)
class Cell:
    """An entrant is its name, or a policy maker. Cells with one `stream` have the same seeds."""

    map_name: str
    first: object
    second: object
    games: int
    stream: str
    is_series: bool = False
    is_revealed: bool = False


@dataclass(frozen=True)
class Games:
    points: np.ndarray
    even_minutes: np.ndarray


def common_options(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=9001, help="those below were used in tuning")
    parser.add_argument("--jobs", type=int)
    return parser


def start_with_nothing_learned():
    """For a `with` block."""
    home = TemporaryDirectory()
    os.environ["HAIRSPRING_HOME"] = home.name
    compile_simulator()
    return home


def control_of(entrant, venue, memory=None):
    return parse_entrant(entrant).control(venue, memory) if isinstance(entrant, str) else entrant


def play_cell(seed, cell):
    venue, rows = venue_of(cell.map_name), []
    with TemporaryDirectory() as folder:
        memory = Path(folder) if cell.is_series else None
        controls = control_of(cell.first, venue, memory), control_of(cell.second, venue)
        master_seed = derived_seed(seed, cell.map_name + cell.stream)
        pairing = Pairing(("a", "b"), controls, master_seed, cell.is_revealed)
        for game in range(cell.games):
            result = play_game((venue, pairing), game).result
            outcome = first_entrants_outcome(result, game)
            rows.append((POINTS[outcome], result.even_seconds / 60))
    return Games(*np.array(rows).T)


def play_cells(cells, seed, jobs):
    """All their games together."""
    played = list(run_batch(play_cell, seed, cells, jobs))
    return Games(*(np.concatenate(part) for part in zip(*map(_parts, played), strict=True)))


def _parts(games):
    return games.points, games.even_minutes


def percent(points):
    paired = PairedScore()
    for pair in np.reshape(points, (-1, 2)).tolist():
        paired.add_pair(pair)
    low, high = paired.interval
    return f"{100 * paired.score:.1f} ({100 * low:.0f}-{100 * high:.0f})"


def mean_and_margin(values):
    """With a 95% margin, the pair of games being the sample."""
    pairs = np.reshape(values, (-1, 2)).mean(axis=1)
    return f"{pairs.mean():.1f} ± {1.96 * pairs.std(ddof=1) / len(pairs) ** 0.5:.1f}"


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
