"""How well the simulator foretells the engine, when both play the same pairs of strategies."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count
from statistics import mean, median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.fixed import Unchanging
from hairspring.arena.engines import affordable_jobs
from hairspring.arena.fixture import Pairing, first_entrants_outcome
from hairspring.arena.histories import record_game
from hairspring.arena.pool import run_batch
from hairspring.arena.score import PairedScore
from hairspring.arena.seeds import derived_seed
from hairspring.arena.venue import Venue
from hairspring.bridge.events import POINTS
from hairspring.bridge.failure import MatchFailedError
from hairspring.game.clock import FRAMES_PER_MINUTE
from hairspring.game.errors import BadInputError
from hairspring.game.observation import FIELDS
from hairspring.game.strategy import PARAMETERS, Strategy

MINUTES = (2.5, 5.0, 10.0, 15.0)
# Each figure is a mean over this many minutes on either side, since income jumps with each wreck.
WINDOW_MINUTES = 0.5
MEASURES = {
    "metal_income": (("metal_income_per_minute",), 1 / 60),
    "energy_income": (("energy_income_per_minute",), 1 / 60),
    "extractors": (("own_extractor_count",), 1),
    "army_value": (("own_tier1_army", "own_tier2_army", "own_tier3_army"), 1),
    "lost_value": (("lost_value",), 1),
}
SIM_GAMES_PER_PAIR = 40
CLEAR_SCORE = 0.8
# A search for clear pairs gives up after this many close ones in a row.
MOST_CLOSE_PAIRS = 200

Floats = NDArray[np.float64]
StrategyPair = tuple[Strategy, Strategy]


@dataclass(frozen=True)
class Trace:
    """One game, for the first strategy of its pair."""

    points: float
    minutes: float
    curves: Floats
    """By measure and minute, the mean of both sides; NaN once the game is over."""


@dataclass(frozen=True)
class Trial:
    sim: list[Trace]
    spring: list[Trace] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    """Why each of the engine's other games has no result."""

    @property
    def sim_score(self) -> float:
        return float(np.mean([trace.points for trace in self.sim]))

    @property
    def is_clear(self) -> bool:
        return max(self.sim_score, 1 - self.sim_score) >= CLEAR_SCORE


def drawn_pairs(seed: int) -> Iterator[StrategyPair]:
    """Even over each range, so that they differ more than `random`'s do."""
    generator = np.random.default_rng(derived_seed(seed, "pairs"))

    def drawn() -> Strategy:
        return Strategy({name: each.at(generator.random()) for name, each in PARAMETERS.items()})

    return ((drawn(), drawn()) for _ in count())


def run_trials(
    venue: Venue,
    pairs: Iterator[StrategyPair],
    wanted: int,
    seed: int,
    jobs: int | None,
    only_clear: bool = False,
    on_game: Callable[[], None] = lambda: None,
) -> list[Trial]:
    """`wanted` pairs, each played twice in the engine. The simulator alone says which are clear."""
    pairings = (_pairing(pair, derived_seed(seed, "trial", n)) for n, pair in enumerate(pairs))
    chosen: list[tuple[Pairing, Trial]] = []
    passed_over = 0
    with closing(run_batch(_simulate, venue.on("sim"), pairings, jobs)) as simulated:
        for pairing, trial in simulated:
            if trial.is_clear or not only_clear:
                chosen.append((pairing, trial))
                passed_over = 0
            elif (passed_over := passed_over + 1) == MOST_CLOSE_PAIRS:
                raise BadInputError(
                    f"the simulator gives none of these strategies {CLEAR_SCORE:.0%}"
                )
            if len(chosen) == wanted:
                break
    spring = venue.on("spring")
    games = [(pairing, game) for pairing, _ in chosen for game in (0, 1)]
    trials = [trial for _, trial in chosen]
    batch = run_batch(_trace_or_failure, spring, games, affordable_jobs(spring, jobs))
    for number, trace in enumerate(batch):
        if isinstance(trace, Trace):
            trials[number // 2].spring.append(trace)
        else:
            trials[number // 2].failures.append(trace)
        on_game()
    if not any(trial.spring for trial in trials):
        raise MatchFailedError(f"every game in the engine failed: {trials[0].failures[0]}")
    return trials


def summary(trials: Sequence[Trial]) -> dict[str, Any]:
    sim, spring, games = mean_curves(trials)
    agreement = PairedScore.of(verdicts(trials))
    traces = {
        "sim": [trace for trial in trials for trace in trial.sim],
        "spring": [trace for trial in trials for trace in trial.spring],
    }
    return {
        "games": {name: len(each) for name, each in traces.items()},
        "failures": [reason for trial in trials for reason in trial.failures],
        "curves": [
            {"measure": measure, "minute": minute, "games": int(games[column])}
            | {"sim": float(sim[row, column]), "spring": float(spring[row, column])}
            for row, measure in enumerate(MEASURES)
            for column, minute in enumerate(MINUTES)
            if games[column]
        ],
        "median_minutes": {name: median(t.minutes for t in each) for name, each in traces.items()},
        "score": {name: mean(t.points for t in each) for name, each in traces.items()},
        "clear_games": agreement.games,
        "agreement": agreement.score if agreement.games else None,
        "interval": agreement.interval if agreement.games else None,
    }


def mean_curves(trials: Sequence[Trial]) -> tuple[Floats, Floats, NDArray[np.int64]]:
    """The simulator's and the engine's, over the engine's games that lasted, and their number."""
    spring = np.ma.masked_invalid([trace.curves for each in trials for trace in each.spring])
    expected = (np.ma.masked_invalid([t.curves for t in each.sim]).mean(axis=0) for each in trials)
    sim = np.ma.stack(list(expected)).repeat([len(each.spring) for each in trials], axis=0)
    sim.mask = spring.mask = np.ma.getmaskarray(sim) | np.ma.getmaskarray(spring)
    return sim.mean(axis=0).filled(np.nan), spring.mean(axis=0).filled(np.nan), sim.count(axis=0)[0]


def verdicts(trials: Sequence[Trial]) -> list[list[float]]:
    """For each clear pair, whether the simulator's favourite won each game in the engine."""
    return [
        [float(trace.points == round(trial.sim_score)) for trace in trial.spring]
        for trial in trials
        if trial.is_clear and trial.spring
    ]


def _pairing(pair: StrategyPair, seed: int) -> Pairing:
    first, second = (Unchanging(strategy, "A strategy on trial.") for strategy in pair)
    return Pairing(("first", "second"), (first, second), seed)


def _simulate(venue: Venue, pairing: Pairing) -> tuple[Pairing, Trial]:
    games = range(SIM_GAMES_PER_PAIR)
    return pairing, Trial([_trace(venue, (pairing, game)) for game in games])


def _trace_or_failure(venue: Venue, task: tuple[Pairing, int]) -> Trace | str:
    try:
        return _trace(venue, task)
    except MatchFailedError as failure:
        return str(failure)


def _trace(venue: Venue, task: tuple[Pairing, int]) -> Trace:
    pairing, game = task
    fixture = pairing.fixture(game)
    strategies = [strategy for side in fixture.sides if (strategy := side.fixed_strategy)]
    result, histories = record_game(venue, fixture.seed, strategies)
    points = POINTS[first_entrants_outcome(result, game)]
    return Trace(points, result.game_seconds / 60, np.mean([_curves(h) for h in histories], axis=0))


def _curves(history: NDArray[np.int32]) -> Floats:
    curves = np.full((len(MEASURES), len(MINUTES)), np.nan)
    minutes = history[:, FIELDS.index("frame")] / FRAMES_PER_MINUTE
    for column, minute in enumerate(MINUTES):
        if minutes.max(initial=0) >= minute + WINDOW_MINUTES:
            means = history[abs(minutes - minute) <= WINDOW_MINUTES].mean(axis=0)
            for row, (names, scale) in enumerate(MEASURES.values()):
                curves[row, column] = scale * sum(means[FIELDS.index(name)] for name in names)
    return curves
