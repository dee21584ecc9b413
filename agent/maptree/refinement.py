"""Learning a better table from games: one question about the plans at a time."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from hairspring.agent.maptree.id3 import Example
from hairspring.agent.maptree.tree import MapTree
from hairspring.game.maps.bands import BANDS, Features
from hairspring.game.maps.plan import Action, Plan

# One map's few games would mostly teach luck. So a row also hears the games of other maps, at this
# weight for each feature in which they differ from it.
LIKENESS = 0.4
# A row keeps its answer unless another scores this much more.
LEAST_GAIN = 0.02
# A row's own maps overrule the others when they disagree by this many standard errors.
DECISIVE_ERRORS = 1.65
# Such maps are another game, and neither teach the others nor learn from them.
_APART = (("RN", "None"), ("LR", "No"))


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
    return MapTree(
        [
            Example(
                f"R{n}", features, _winner(tree.decide(features).plan, features, question, trials)
            )
            for n, features in enumerate(_kinds_of_map(), 1)
        ]
    )


def _winner(plan: Plan, features: Features, question: Question, trials: Sequence[Trial]) -> Plan:
    weights = [trial.games * _likeness(features, trial.features) for trial in trials]
    if not question.applies_to(features) or not any(weights):
        return plan
    candidates = question.candidates(plan)
    pooled = np.average([trial.scores for trial in trials], axis=0, weights=weights)
    best = int(np.argmax(pooled + [LEAST_GAIN * (each == plan) for each in candidates]))
    if own := [trial for trial in trials if trial.features == features]:
        games = [trial.games for trial in own]
        scores = np.average([trial.scores for trial in own], axis=0, weights=games)
        # At most, for the difference of two scores.
        standard_error = math.sqrt(0.5 / sum(games))
        if scores.max() - scores[best] > DECISIVE_ERRORS * standard_error:
            best = int(scores.argmax())
    return candidates[best]


def _likeness(first: Features, second: Features) -> float:
    if any((band in first.items()) != (band in second.items()) for band in _APART):
        return 0.0
    return LIKENESS ** sum(first[feature] != second[feature] for feature in BANDS)


def _kinds_of_map() -> Iterable[Mapping[str, str]]:
    """Every combination of bands that a map can have."""
    for bands in product(*BANDS.values()):
        kind = dict(zip(BANDS, bands, strict=True))
        has_density = kind["RN"] != "None" or kind["RD"] == "Low"
        has_route = kind["LR"] == "Yes" or (kind["NR"], kind["CL"], kind["DE"]) == (
            "No",
            "None",
            "Far",
        )
        if has_density and has_route:
            yield kind
