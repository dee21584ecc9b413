"""Refining the map tree: candidate plans play the same player without a plan, in the simulator."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from statistics import fmean

from hairspring.agent.fixed import Unchanging
from hairspring.agent.maptree.planned import WithPlan
from hairspring.agent.maptree.refinement import QUESTIONS, Question, Trial, refined
from hairspring.agent.maptree.tree import MapTree
from hairspring.arena.engines import play_fixture
from hairspring.arena.fixture import Pairing, first_entrants_outcome
from hairspring.arena.pool import run_batch
from hairspring.arena.seeds import derived_seed, training_seed
from hairspring.arena.venue import Venue, open_venue
from hairspring.bridge.events import POINTS
from hairspring.game.maps.plan import Plan
from hairspring.game.strategy import Strategy
from hairspring.sim.maps.catalogue import BUNDLED
from hairspring.sim.maps.randomised import COMBINATIONS

# One of each kind. Other seeds are left for measuring.
RANDOM_MAPS = tuple(f"random:{seed}" for seed in range(len(COMBINATIONS)))
# The bundled maps are played most, and are the least like the random ones.
BUNDLED_REPEATS = 4
TRAINING_MAPS = (*RANDOM_MAPS, *(name for name in BUNDLED for _ in range(BUNDLED_REPEATS)))

_DEFAULT = Unchanging(Strategy(), "The default strategy.")


@dataclass(frozen=True)
class Course:
    maps: Sequence[str]
    """One that is named again plays on further seeds."""
    games: int
    """For each candidate on each map."""
    passes: int = 1
    seed: int = 0
    game_path: Path | None = None

    @property
    def trials(self) -> int:
        return self.passes * len(QUESTIONS) * len(self.maps)


@dataclass(frozen=True)
class Round:
    question: Question
    trials: list[Trial]
    tree: MapTree
    """As learned after it."""

    @property
    def games(self) -> int:
        return sum(trial.games * len(trial.scores) for trial in self.trials)

    @property
    def mean_scores(self) -> dict[str, float]:
        scores = zip(*(trial.scores for trial in self.trials), strict=True)
        return {str(a): fmean(s) for a, s in zip(self.question.answers, scores, strict=False)}


def refine(
    tree: MapTree, course: Course, jobs: int | None, on_trial: Callable[[], None] = lambda: None
) -> Iterator[Round]:
    for number, question in enumerate(QUESTIONS * course.passes):
        shared = replace(course, seed=derived_seed(course.seed, "round", number)), tree, question
        trials = []
        with closing(run_batch(_try, shared, range(len(course.maps)), jobs)) as results:
            for trial in results:
                trials += [trial] if trial else []
                on_trial()
        tree = refined(tree, question, trials)
        yield Round(question, trials, tree)


def _try(shared: tuple[Course, MapTree, Question], place: int) -> Trial | None:
    course, tree, question = shared
    venue = _venue(course.maps[place], course.game_path)
    features = venue.map_features
    if not question.applies_to(features):
        return None
    seed = derived_seed(course.seed, "map", place)
    candidates = question.candidates(tree.decide(features).plan)
    return Trial(features, [_score(venue, c, seed, course.games) for c in candidates], course.games)


@lru_cache(maxsize=1)
def _venue(map_name: str, game_path: Path | None) -> Venue:
    return open_venue(map_name, game_path)


def _score(venue: Venue, plan: Plan, seed: int, games: int) -> float:
    pairing = Pairing(("planned", "default"), (WithPlan(_DEFAULT, plan), _DEFAULT), seed)
    points = []
    for game in range(games):
        fixture = replace(pairing.fixture(game), seed=training_seed(seed, game))
        result = play_fixture(venue, fixture).result
        points.append(POINTS[first_entrants_outcome(result, game)])
    return fmean(points)
