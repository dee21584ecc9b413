"""Learning a better table from games: one question about the plans at a time."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.maptree.id3 import Example
from hairspring.agent.maptree.tree import MapTree
from hairspring.game.maps.bands import BANDS, Features
from hairspring.game.maps.plan import Action, Plan

# One map's few games would mostly teach luck, so what an answer gains is modelled as a Gaussian
# process over the kinds of map.
# Two kinds' gains are correlated by this much for each feature in which they differ.
LIKENESS = 0.75
# The standard deviations of an answer's gain before any game, and of one game's points.
GAIN_SPREAD = 0.08
GAME_SPREAD = 0.4
# A row keeps its answer unless another is expected to score this much more.
LEAST_GAIN = 0.01
# Such maps are another game, and neither teach the others nor learn from them.
_APART = (("RN", "None"), ("LR", "No"))
_WITH_NO_LAND_ROUTE = {"NR": "No", "CL": "None", "DE": "Far"}


@dataclass(frozen=True)
class Question:
    """Alternatives for one part of a plan."""

    topic: str
    answers: tuple[Plan, ...]
    moot_where: tuple[str, str] | None = None
    """A feature, and the band in which there is nothing to ask."""

    def applies_to(self, features: Features) -> bool:
        return self.moot_where is None or self.moot_where not in features.items()

    def candidates(self, plan: Plan) -> list[Plan]:
        """The plan with each answer in turn."""
        rest = plan.without(*(a for a in Action if any(a in answer for answer in self.answers)))
        return [rest.beside(answer) for answer in self.answers]


def _ask(topic: str, *answers: str, moot_where: tuple[str, str] | None = None) -> Question:
    return Question(topic, tuple(map(Plan.parse, ("none", *answers))), moot_where)


QUESTIONS = (
    _ask("roads", "3", moot_where=("LR", "No")),
    _ask("extractors", "1", "1-2", "1+2", moot_where=("RN", "None")),
    _ask("guarding extractors", "6", moot_where=("RN", "None")),
    _ask("guarding the base", "4"),
    _ask("makers", "makers"),
    _ask("air power", "air"),
    _ask("cliffs", "5", "5,7", moot_where=("CL", "None")),
)


@dataclass(frozen=True)
class Trial:
    """A question put to one map."""

    features: Features
    scores: Sequence[float]
    """For each answer, all over the same seeds."""
    games: int


def refined(tree: MapTree, question: Question, trials: Sequence[Trial]) -> MapTree:
    """Learned again, from the winning plan for every kind of map."""
    kinds = list(_kinds_of_map())
    gains = _expected_gains(kinds, trials, len(question.answers))
    return MapTree(
        [
            Example(f"R{n}", kind, _winner(tree.decide(kind).plan, kind, question, its_gains))
            for n, (kind, its_gains) in enumerate(zip(kinds, gains, strict=True), 1)
        ]
    )


def _expected_gains(
    kinds: Sequence[Features], trials: Sequence[Trial], answers: int
) -> NDArray[np.float64]:
    """For each kind of map, each answer's score over the mean of all answers."""
    if not trials:
        return np.zeros((len(kinds), answers))
    scores = np.array([trial.scores for trial in trials])
    among_trials = np.array([[_likeness(a.features, b.features) for b in trials] for a in trials])
    to_trials = np.array([[_likeness(kind, trial.features) for trial in trials] for kind in kinds])
    luck = np.diag([(GAME_SPREAD / GAIN_SPREAD) ** 2 / trial.games for trial in trials])
    weights = np.linalg.solve(among_trials + luck, scores - scores.mean(axis=1, keepdims=True))
    return np.asarray(to_trials @ weights, np.float64)


def _winner(plan: Plan, kind: Features, question: Question, gains: NDArray[np.float64]) -> Plan:
    if not question.applies_to(kind) or not gains.any():
        return plan
    candidates = question.candidates(plan)
    return candidates[int(np.argmax(gains + [LEAST_GAIN * (each == plan) for each in candidates]))]


def _likeness(first: Features, second: Features) -> float:
    if any((band in first.items()) != (band in second.items()) for band in _APART):
        return 0.0
    return LIKENESS ** sum(first[feature] != second[feature] for feature in BANDS)


def _kinds_of_map() -> Iterable[Mapping[str, str]]:
    """Every combination of bands that a map can have."""
    for bands in product(*BANDS.values()):
        kind = dict(zip(BANDS, bands, strict=True))
        is_density_possible = kind["RN"] != "None" or kind["RD"] == "Low"
        is_route_possible = kind["LR"] == "Yes" or _WITH_NO_LAND_ROUTE.items() <= kind.items()
        if is_density_possible and is_route_possible:
            yield kind
