"""A case base, and ten times as large a one: gathering, loading, indexing and deciding.

The larger is the smaller stored ten times with jitter, since only its size matters here.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from hairspring.agent.cases.case import Case
from hairspring.agent.cases.shelves import CaseBase, Shelf
from hairspring.agent.cbr.experience import experience_of
from hairspring.agent.settings import read_settings
from hairspring.arena.bench.decisions import decision_figures
from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.growth import GROWTH, Cost, Work, cost_alone, growth_figures
from hairspring.arena.bench.stopwatch import timed
from hairspring.arena.bench.trial import Trial
from hairspring.arena.gather import gather, shelf_for

JITTER = 0.1


def measure(trial: Trial) -> Iterator[Figure]:
    venue, games = trial.venue(), trial.scaled(read_settings().gathering.games_per_map)
    yield timed(list, gather(venue, games)).figure(f"Gathering {games:,} games on every core")
    small = _costs(shelf_for(venue))
    for policy in ("adaptive", "cbr", "cbr-om"):
        yield from decision_figures(trial, venue, policy)

    cases, generator = shelf_for(venue).cases(), np.random.default_rng(trial.seed)
    for copy in range(1, GROWTH):
        CaseBase().add(_jittered(case, copy, generator) for case in cases)
    for work, large in _costs(shelf_for(venue)).items():
        yield from growth_figures(work, "cases", small[work], large)
    for policy in ("cbr", "cbr-om"):
        yield from decision_figures(trial, venue, policy, f", {GROWTH} times the cases")


def _costs(shelf: Shelf) -> dict[str, Cost]:
    return {
        "Loading them": cost_alone(_loading, shelf),
        "Indexing them": cost_alone(_indexing, shelf),
        "Loading the index": cost_alone(_indexing, shelf),  # which is on disk by now
    }


def _loading(shelf: Shelf) -> Work:
    shelf.sample()  # pyarrow's first read sets it up
    return shelf.cases


def _indexing(shelf: Shelf) -> Work:
    shelf.sample()
    return partial(experience_of, shelf, read_settings().indexing)


def _jittered(case: Case, copy: int, generator: np.random.Generator) -> Case:
    factors = generator.uniform(1 - JITTER, 1 + JITTER, len(case.observations))
    observations = {
        name: values if name == "frame" else (values * factor).astype(np.int32)
        for (name, values), factor in zip(case.observations.items(), factors, strict=True)
    }
    return replace(case, game=f"{case.game}-{copy}", observations=observations)
