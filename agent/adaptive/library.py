"""The models that are shipped or were trained here, and which of them suits a match best."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from hairspring.agent.adaptive.model import Model, read_schooling
from hairspring.agent.adaptive.schooling import Course, Schooling, Subject
from hairspring.game.files import data_home, shipped

# An agent serves a few maps at a time, and a model takes half a megabyte.
MODELS_KEPT_IN_MEMORY = 16
SCHOOLINGS_KEPT_IN_MEMORY = 4096
SUBJECTS_KEPT_IN_MEMORY = 64

File = tuple[Path, int]
"""With the time at which it was last changed."""


@dataclass(frozen=True)
class Source:
    """A model, and the part of its training that is nearest to the match in hand."""

    model: Model
    nearest: Course


def own_model_path(subject: Subject) -> Path:
    plan = hashlib.sha256(subject.plan.encode()).hexdigest()[:8]
    return data_home() / "models" / f"{subject.conditions.key}-{plan}.npz"


def nearest_source(subject: Subject) -> Source:
    priors, own = _files(shipped("priors")), _files(data_home() / "models")
    file, course = _nearest(subject.model_dump_json(), priors, own)
    return Source(_model(*file), course)


def _files(folder: Path) -> tuple[File, ...]:
    return tuple((path, path.stat().st_mtime_ns) for path in sorted(folder.glob("[!.]*.npz")))


@lru_cache(SUBJECTS_KEPT_IN_MEMORY)
def _nearest(
    subject_as_json: str, priors: tuple[File, ...], own: tuple[File, ...]
) -> tuple[File, Course]:
    """Cached, since going through the courses is most of what a match's start costs."""
    subject = Subject.model_validate_json(subject_as_json)
    # A model trained here began as another, but is offered only for the map that it came to know.
    offers = [
        *((file, course) for file in priors for course in _schooling(*file).courses),
        *((file, _schooling(*file).courses[-1]) for file in own),
    ]
    return min(offers, key=lambda offer: offer[1].remoteness(subject))


@lru_cache(SCHOOLINGS_KEPT_IN_MEMORY)
def _schooling(path: Path, stamp: int) -> Schooling:
    return read_schooling(path)


@lru_cache(MODELS_KEPT_IN_MEMORY)
def _model(path: Path, stamp: int) -> Model:
    return Model.read(path)
