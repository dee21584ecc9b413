"""The paper's offline step: game indices and clusters of observations, as flat arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.cases.case import Case, Columns
from hairspring.agent.cbr.clustering import centres_of, cluster
from hairspring.agent.cbr.features import Features, Values, features_of, usual_holdings
from hairspring.agent.cbr.fitness import (
    WIN,
    Weights,
    fit_weights,
    fitness_of,
    share_called_correctly,
)
from hairspring.agent.cbr.records import records_of
from hairspring.agent.settings import Indexing
from hairspring.game.clock import OBSERVATION_FRAMES
from hairspring.game.strategy import PARAMETERS, Strategy

UNKNOWN_BAND = -1
# Four hours. A longer game's index stops there, so that one marathon does not widen every row.
MAX_STEPS = 3400
# A feature that varies less is constant but for rounding, which scaling would blow up.
LEAST_SPREAD = 1e-4
# About a minute, in which fitness seldom crosses that of another game.
BLOCK_STEPS = 16


@dataclass(frozen=True, eq=False)
class CaseIndex:
    """A "game" here is a case: one side of a match."""

    usual: Values
    """What a side holds at each time, from which the unseen enemy is estimated."""
    scales: Values
    """Each feature's spread over the case base, by which it is divided."""
    weights: Weights
    held_out_games: NDArray[np.int64]
    held_out_accuracy: NDArray[np.float64]
    """At each of `fitness.TIME_SHARES`; empty when no decided game could be held out."""

    # One for each game.
    names: NDArray[np.str_]
    teams: NDArray[np.int64]
    results: NDArray[np.float64]
    """The fitness at the end: 100 for a win, -100 for a loss."""
    records: NDArray[np.float64]
    opponent_bands: NDArray[np.int8]
    fitness: NDArray[np.float16]
    """The game's index: its fitness at each step of 127 frames, and its result once it is over."""
    bounds: NDArray[np.int64]
    """A game's observations are those from its own entry up to the next."""

    # One for each observation.
    frames: NDArray[np.int32]
    phases: NDArray[np.int8]
    values: NDArray[np.float16]
    clusters: NDArray[np.int32]

    # One for each cluster.
    centre_phases: NDArray[np.int8]
    centre_values: Values

    # One for each adoption of a strategy, game by game.
    adoption_games: NDArray[np.int64]
    adoption_frames: NDArray[np.int64]
    parameters: NDArray[np.float64]

    def features_of(self, observations: Columns) -> Features:
        """Of a game in progress, on the case base's scale."""
        features = features_of(observations, self.usual)
        return Features(features.phases, features.values / self.scales)

    def observed(self, rows: NDArray[np.integer]) -> Features:
        return Features(self.phases[rows], self.values[:, rows].astype(np.float32))

    def centres(self, clusters: NDArray[np.integer]) -> Features:
        return Features(self.centre_phases, self.centre_values).at(clusters)

    def steps_at(self, frames: NDArray[np.integer]) -> NDArray[np.int64]:
        """Columns of `fitness`."""
        steps = frames.astype(np.int64) // OBSERVATION_FRAMES - 1
        return np.clip(steps, 0, self.fitness.shape[1] - 1)

    def mean_gaps(
        self, games: NDArray[np.int64], steps: NDArray[np.int64], fitness: NDArray[np.float64]
    ) -> Values:
        """Between each of these games' fitness and the one given, over those steps."""
        gaps = self._wide_fitness[games, : steps.max() + 1]
        if not _are_unbroken(steps):
            gaps = gaps.take(steps, axis=1)
        gaps -= fitness.astype(np.float32)
        return np.asarray(np.abs(gaps, out=gaps).mean(axis=1))

    def least_gaps(self, steps: NDArray[np.int64], fitness: NDArray[np.float64]) -> Values:
        """A lower bound on every game's `mean_gaps`: gaps within a block of steps may cancel."""
        if not _are_unbroken(steps):
            return np.zeros(len(self.fitness), np.float32)
        ours = _block_sums(fitness.astype(np.float32))
        gaps = np.abs(self._fitness_by_block[: len(ours)] - ours[:, None])
        return np.asarray(gaps.sum(axis=0) / len(steps))

    @cached_property
    def _fitness_by_block(self) -> Values:
        return np.ascontiguousarray(_block_sums(self._wide_fitness).T)

    @cached_property
    def _wide_fitness(self) -> Values:
        """numpy takes longer to widen a half-precision number than to do all else with it."""
        return self.fitness.astype(np.float32)

    def strategy(self, game: int, frame: int = 0) -> Strategy:
        """The one that the game's side was playing at that frame."""
        first, end = np.searchsorted(self.adoption_games, [game, game + 1])
        switches = np.searchsorted(self.adoption_frames[first + 1 : end], frame, side="right")
        values = self.parameters[first + switches].tolist()
        return Strategy(dict(zip(PARAMETERS, values, strict=True)))


def _are_unbroken(steps: NDArray[np.int64]) -> bool:
    """A live game may miss observations, or outlast every stored one."""
    return np.array_equal(steps, np.arange(len(steps)))


def _block_sums(fitness: Values) -> Values:
    """Along the last axis, leaving out a last block that is not whole."""
    blocks = fitness.shape[-1] // BLOCK_STEPS
    whole = fitness[..., : blocks * BLOCK_STEPS]
    return np.asarray(whole.reshape(*fitness.shape[:-1], blocks, BLOCK_STEPS).sum(axis=-1))


def build_index(cases: Sequence[Case], settings: Indexing) -> CaseIndex:
    """There must be a case, and each must have an observation."""
    usual = usual_holdings([case.observations for case in cases])
    each = [features_of(case.observations, usual) for case in cases]
    values = np.concatenate([features.values for features in each], axis=1)
    scales = values.std(axis=1, keepdims=True)
    scales[scales < LEAST_SPREAD] = 1
    features = Features(np.concatenate([features.phases for features in each]), values / scales)
    bounds = np.cumsum([0, *(len(features.phases) for features in each)])

    held_out = _held_out(cases, settings.held_out_share)
    _, trial = _fitted(cases, features, bounds, learn_from=~held_out)
    judged = [game for game, case in enumerate(cases) if held_out[game] and case.outcome != "draw"]
    weights, histories = _fitted(cases, features, bounds, learn_from=np.ones_like(held_out))
    results = np.array(
        [
            {"won": WIN, "lost": -WIN, "draw": history[-1]}[case.outcome]
            for case, history in zip(cases, histories, strict=True)
        ]
    )
    clusters, centres = _clusters_by_phase(features, settings.cluster_share)
    adoptions = [(game, each) for game, case in enumerate(cases) for each in case.adoptions]
    unknown = (UNKNOWN_BAND,) * len(PARAMETERS)
    return CaseIndex(
        usual=usual,
        scales=scales,
        weights=weights,
        held_out_games=np.array(len({cases[game].game for game in judged})),
        held_out_accuracy=share_called_correctly(
            [trial[game] for game in judged], [cases[game].outcome == "won" for game in judged]
        ),
        names=np.array([case.game for case in cases]),
        teams=np.array([case.team for case in cases]),
        results=results,
        records=records_of(cases, results),
        opponent_bands=np.array(
            [case.opponent.bands() if case.opponent else unknown for case in cases], np.int8
        ),
        fitness=_game_indices(cases, histories, results),
        bounds=bounds,
        frames=np.concatenate([case.observations["frame"] for case in cases]),
        phases=features.phases,
        values=features.values.astype(np.float16),
        clusters=clusters,
        centre_phases=centres.phases,
        centre_values=centres.values,
        adoption_games=np.array([game for game, _ in adoptions]),
        adoption_frames=np.array([each.frame for _, each in adoptions]),
        parameters=np.array([list(each.strategy.values()) for _, each in adoptions]),
    )


def _held_out(cases: Sequence[Case], share: float) -> NDArray[np.bool_]:
    """Evenly spaced matches, with both their sides: one side would give away the other's result."""
    _, matches = np.unique([case.game for case in cases], return_inverse=True)
    return np.asarray(np.floor((matches + 1) * share) > np.floor(matches * share))


def _fitted(
    cases: Sequence[Case],
    features: Features,
    bounds: NDArray[np.int64],
    learn_from: NDArray[np.bool_],
) -> tuple[Weights, list[NDArray[np.float64]]]:
    """Weights learned from some of the games, and the fitness that they give every game."""
    outcomes, lengths = np.array([case.outcome for case in cases]), np.diff(bounds)
    rows = np.flatnonzero(np.repeat(learn_from & (outcomes != "draw"), lengths))
    weights = fit_weights(features.at(rows), np.repeat(outcomes == "won", lengths)[rows])
    return weights, np.split(fitness_of(features, weights), bounds[1:-1])


def _game_indices(
    cases: Sequence[Case], histories: Sequence[NDArray[np.float64]], results: NDArray[np.float64]
) -> NDArray[np.float16]:
    last_frame = max(int(case.observations["frame"][-1]) for case in cases)
    steps = min(max(last_frame // OBSERVATION_FRAMES, 0) + 1, MAX_STEPS)
    frames = OBSERVATION_FRAMES * np.arange(1, steps + 1)
    # A live game may have missed observations, or begun from a saved game.
    rows = [
        np.interp(frames, case.observations["frame"], history, right=result)
        for case, history, result in zip(cases, histories, results, strict=True)
    ]
    return np.array(rows, np.float16)


def _clusters_by_phase(features: Features, share: float) -> tuple[NDArray[np.int32], Features]:
    clusters = np.zeros(len(features.phases), np.int32)
    centres: list[Values] = []
    centre_phases: list[int] = []
    for phase in np.unique(features.phases):
        rows = np.flatnonzero(features.phases == phase)
        points, count = features.values.take(rows, axis=1), max(1, round(share * len(rows)))
        labels = cluster(points, count)
        clusters[rows] = len(centre_phases) + labels
        centres.append(centres_of(points, labels))
        centre_phases += [phase] * count
    return clusters, Features(np.array(centre_phases, np.int8), np.concatenate(centres, axis=1))
