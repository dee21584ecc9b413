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


@dataclass(frozen=True)
class Source:
    """A model, and the part of its training that is nearest to the match in hand."""

    model: Model
    nearest: Course


def own_model_path(subject: Subject) -> Path:
    plan = hashlib.sha256(subject.plan.encode()).hexdigest()[:8]
    return data_home() / "models" / f"{subject.conditions.key}-{plan}.npz"


def nearest_source(subject: Subject) -> Source:
    # A model trained here began as another, but is offered only for the map that it came to know.
    offers = [
        *((path, course) for path in _files(shipped("priors")) for course in _courses(path)),
        *((path, _courses(path)[-1]) for path in _files(data_home() / "models")),
    ]
    path, course = min(offers, key=lambda offer: offer[1].remoteness(subject))
    return Source(_model(path, _stamp(path)), course)


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.npz"))


def _courses(path: Path) -> tuple[Course, ...]:
    return _schooling(path, _stamp(path)).courses


def _stamp(path: Path) -> int:
    return path.stat().st_mtime_ns


@lru_cache(SCHOOLINGS_KEPT_IN_MEMORY)
def _schooling(path: Path, stamp: int) -> Schooling:
    return read_schooling(path)


@lru_cache(MODELS_KEPT_IN_MEMORY)
def _model(path: Path, stamp: int) -> Model:
    return Model.read(path)
