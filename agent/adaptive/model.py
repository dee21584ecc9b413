"""All that training has learned, and the file that holds it. See docs/adaptive.md."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, takewhile
from pathlib import Path
from typing import Any, Self

import numpy as np
from pydantic_core import from_json

from hairspring.agent.adaptive.network import Floats, Network, logistic
from hairspring.agent.adaptive.schooling import MODEL_FORMAT, Schooling
from hairspring.agent.adaptive.situation import INPUT_NAMES, MAP_COLUMNS
from hairspring.game.atomic import written_atomically
from hairspring.game.errors import BadInputError

NETWORKS = ("adaptive", "judge", "critic", "gauge")
MAX_MODEL_BYTES = 64 << 20
_SIGNS_OF_DAMAGE = (
    *(OSError, ValueError, LookupError, TypeError, EOFError, RuntimeError),
    *(zipfile.BadZipFile, zlib.error),
)


@dataclass(frozen=True)
class Verdict:
    win_chance: float
    share: float
    """Our side's, of the value of all living units, seen or not."""


@dataclass(frozen=True, eq=False)
class Model:
    schooling: Schooling
    adaptive: Network
    """From a situation, what each level of each parameter would gain for the next minutes."""
    judge: Network
    """From a situation and the strategy in force, the log odds of winning and of our share."""
    critic: Network
    """The log odds of winning, from what both sides know. Only training may consult it."""
    gauge: Network
    """From the state and the map, the log odds of our share, in a game in which we hold back."""

    def verdict(self, situation: Floats, positions: Floats) -> Verdict:
        return Verdict(*logistic(self.judge(np.concatenate([situation, positions]))).tolist())

    def gauged_share(self, situation: Floats) -> float:
        return float(logistic(self.gauge(situation[: MAP_COLUMNS.stop]))[0])

    def save(self, path: Path) -> None:
        arrays = {
            f"{name}_{depth}": layer
            for name in NETWORKS
            for depth, layer in enumerate(getattr(self, name).layers)
        } | {f"{name}_scaling": getattr(self, name).scaling for name in NETWORKS}
        schooling = np.frombuffer(self.schooling.model_dump_json().encode(), np.uint8)
        try:
            with written_atomically(path) as file:
                np.savez_compressed(file, schooling=schooling, **arrays)
        except OSError as error:
            raise BadInputError(f"{path}: cannot store the model: {error.strerror}") from None

    @classmethod
    def read(cls, path: Path) -> Self:
        with _opened(path) as (schooling, stored):
            return cls(schooling, *(_network(stored, name) for name in NETWORKS))


def read_schooling(path: Path) -> Schooling:
    with _opened(path) as (schooling, _):
        return schooling


def _network(stored: Any, name: str) -> Network:
    keys = takewhile(stored.__contains__, (f"{name}_{depth}" for depth in count(1)))
    return Network(stored[f"{name}_scaling"], tuple(stored[key] for key in (f"{name}_0", *keys)))


@contextmanager
def _opened(path: Path) -> Iterator[tuple[Schooling, Any]]:
    try:
        with zipfile.ZipFile(path) as archive, np.load(path, allow_pickle=False) as stored:
            if sum(part.file_size for part in archive.infolist()) > MAX_MODEL_BYTES:
                raise ValueError(f"larger than the limit of {MAX_MODEL_BYTES >> 20} MB")
            facts = from_json(stored["schooling"].tobytes())
            if facts["format"] > MODEL_FORMAT:
                raise BadInputError(
                    f"{path}: model format {facts['format']} is newer than this version's "
                    f"{MODEL_FORMAT}; upgrade Hairspring"
                )
            schooling = Schooling.model_validate(facts)
            schools = {course.school for course in schooling.courses}
            if (
                schooling.inputs != INPUT_NAMES
                or not schools
                or schools - schooling.findings.keys()
            ):
                raise ValueError("it lacks the inputs of its format, or was never trained")
            yield schooling, stored
    except _SIGNS_OF_DAMAGE as error:
        cause = "".join(filter(str.isprintable, " ".join(str(error).split())))[:100]
        raise BadInputError(
            f"{path}: not a readable model ({cause}); move it away or delete it"
        ) from None
