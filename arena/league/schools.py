"""The maps that a course of training is on, in groups that share their fixed strategies."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

from hairspring.agent.adaptive.schooling import Subject
from hairspring.agent.maptree.planned import Planner
from hairspring.arena.venue import Venue


@dataclass(frozen=True)
class School:
    name: str
    venues: Sequence[Venue]
    weight: int = 1
    """Its part of the games."""


def subject_of(venue: Venue, planner: Planner | None) -> Subject:
    return Subject.of(venue.provenance, venue.opening_features(0), planner)


def timetable(schools: Iterable[School]) -> Iterator[tuple[Venue, str]]:
    """Each bout's map and school, for ever."""
    for school, venues in cycle([(school, cycle(school.venues)) for school in schools]):
        for _ in range(school.weight):
            yield next(venues), school.name
