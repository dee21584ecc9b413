"""Shared by the benchmarks of the learned policies: playing many small matches, and summing up."""

import argparse
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import ArrayLike

from hairspring.agent.fixed import Unchanging
from hairspring.arena.contender import Contender
from hairspring.arena.engines import play_fixture
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Control, Pairing, first_entrants_outcome
from hairspring.arena.pool import run_batch
from hairspring.arena.score import PairedScore
from hairspring.arena.seeds import derived_seed
from hairspring.arena.venue import Venue, open_venue
from hairspring.bridge.events import POINTS
from hairspring.game.strategy import Strategy
from hairspring.sim.match import compile_simulator

venue_of = cache(open_venue)


@dataclass(frozen=True)
class Cell:
    """An entrant is its name, or a policy maker. Cells with one `stream` have the same seeds."""

    map_name: str
    first: str | Control
    second: str | Control
    games: int
    stream: str
    is_series: bool = False
    is_revealed: bool = False


@dataclass(frozen=True)
class Games:
    points: np.ndarray
    even_minutes: np.ndarray


def common_options(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=9001, help="those below were used in tuning")
    parser.add_argument("--jobs", type=int)
    return parser


def start_with_nothing_learned() -> TemporaryDirectory[str]:
    """For a `with` block."""
    home = TemporaryDirectory()
    os.environ["HAIRSPRING_HOME"] = home.name
    compile_simulator()
    return home


def control_of(entrant: str | Control, venue: Venue, memory: Path | None = None) -> Control:
    return parse_entrant(entrant).control(venue, memory) if isinstance(entrant, str) else entrant


def strategy_of(entrant: str, venue: Venue) -> Strategy | None:
    """Of one that never changes it. None if it draws one at random."""
    control = control_of(entrant, venue)
    assert isinstance(control, Unchanging)
    return control.strategy


def gather_lacking(entrant: str, map_name: str, jobs: int | None) -> None:
    if isinstance(contender := parse_entrant(entrant).source, Contender):
        contender.catch_up(venue_of(map_name), jobs)


def play_cell(seed: int, cell: Cell) -> Games:
    venue, rows = venue_of(cell.map_name), []
    with TemporaryDirectory() as folder:
        memory = Path(folder) if cell.is_series else None
        controls = control_of(cell.first, venue, memory), control_of(cell.second, venue)
        master_seed = derived_seed(seed, cell.map_name + cell.stream)
        pairing = Pairing(("a", "b"), controls, master_seed, cell.is_revealed)
        for game in range(cell.games):
            result = play_fixture(venue, pairing.fixture(game)).result
            outcome = first_entrants_outcome(result, game)
            rows.append((POINTS[outcome], result.even_seconds / 60))
    return Games(*np.array(rows).T)


def play_cells(cells: list[Cell], seed: int, jobs: int | None) -> Games:
    """All their games together."""
    played = list(run_batch(play_cell, seed, cells, jobs))
    points = np.concatenate([each.points for each in played])
    return Games(points, np.concatenate([each.even_minutes for each in played]))


def percent(points: ArrayLike) -> str:
    paired = PairedScore.of(np.reshape(points, (-1, 2)).tolist())
    low, high = paired.interval
    return f"{100 * paired.score:.1f} ({100 * low:.0f}-{100 * high:.0f})"


def mean_and_margin(values: ArrayLike) -> str:
    """With a 95% margin, the pair of games being the sample."""
    pairs = np.asarray(values).reshape(-1, 2).mean(axis=1)
    return f"{pairs.mean():.1f} ± {1.96 * pairs.std(ddof=1) / len(pairs) ** 0.5:.1f}"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
