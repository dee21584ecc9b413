"""What a model was trained on, and how near that is to another match."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field

from hairspring.agent.adaptive.situation import INPUT_NAMES, NAMED_MAPS
from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.maptree.planned import Planner, plan_for
from hairspring.game.maps.bands import Features
from hairspring.game.maps.plan import Plan
from hairspring.game.result import Provenance
from hairspring.game.strategy import PARAMETERS

MODEL_FORMAT = 1
_NO_PLAN = str(Plan())

Positions = Annotated[
    tuple[float, ...], Field(min_length=len(PARAMETERS), max_length=len(PARAMETERS))
]
"""A fixed strategy, for `levels.strategy_of`."""


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Subject(_Frozen):
    """One map, played under one set of conditions and one plan."""

    conditions: Conditions
    plan: str
    map_name: str
    map_features: dict[str, str]

    @classmethod
    def of(cls, provenance: Provenance, features: Features, planner: Planner | None) -> Self:
        return cls(
            conditions=Conditions.of(provenance),
            plan=str(plan_for(planner, features)) if planner else _NO_PLAN,
            map_name=provenance.map_name,
            map_features=dict(features),
        )

    def is_same(self, other: "Subject") -> bool:
        return (self.conditions, self.plan) == (other.conditions, other.plan)

    def remoteness(self, other: "Subject") -> tuple[int, ...]:
        """In the order of how much each difference spoils experience."""
        ruleset, game_map, *rest = self.conditions.mismatches(other.conditions).values()
        has_plan = (self.plan == _NO_PLAN) != (other.plan == _NO_PLAN)
        unlike = len(self.map_features.items() - other.map_features.items()) if game_map else 0
        return (ruleset, has_plan, game_map, unlike, *rest, self.plan != other.plan)

    def differences(self, other: "Subject") -> list[str]:
        return self.conditions.differences(other.conditions) + ["plan"] * (self.plan != other.plan)


class Findings(_Frozen):
    """Of the search for fixed strategies, in one school: a map, or a group of like maps."""

    rivals: tuple[Positions, ...] = Field(min_length=1)
    """Those that `adaptive` trains against, the latest first. It leans on the very first."""
    best: Positions
    """`best-fixed`, from searching on for as many games as `adaptive` then had."""

    @property
    def anchor(self) -> Positions:
        return self.rivals[0]


class Course(_Frozen):
    subject: Subject
    school: str
    games: int
    """Of the league."""

    def remoteness(self, subject: Subject) -> tuple[int, ...]:
        """Of two that are equally near, the one with more games is the nearer."""
        return (*subject.remoteness(self.subject), -self.games)


class Schooling(_Frozen):
    format: int = MODEL_FORMAT
    inputs: tuple[str, ...] = INPUT_NAMES
    named_maps: tuple[str, ...] = ()
    """The hashes of the maps that have an input of their own."""
    courses: tuple[Course, ...] = ()
    """The latest last."""
    findings: dict[str, Findings] = {}
    """By school."""

    @property
    def games(self) -> int:
        return sum(course.games for course in self.courses)

    def games_on(self, subject: Subject) -> int:
        return sum(course.games for course in self.courses if course.subject.is_same(subject))

    def slot_of(self, map_hash: str) -> int | None:
        named = self.named_maps[:NAMED_MAPS]
        return named.index(map_hash) if map_hash in named else None

    def nearest(self, subject: Subject) -> Course:
        return min(self.courses, key=lambda each: each.remoteness(subject))

    def having_found(self, school: str, findings: Findings) -> "Schooling":
        return self.model_copy(update={"findings": self.findings | {school: findings}})

    def after(self, subject: Subject, school: str, games: int) -> "Schooling":
        others = [course for course in self.courses if not course.subject.is_same(subject)]
        latest = Course(subject=subject, school=school, games=self.games_on(subject) + games)
        return self.model_copy(update={"courses": (*others, latest)})
