"""A shelf of cases made ready for play, and the disk cache that makes that quick."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import numpy as np

from hairspring.agent import phases
from hairspring.agent.cases.case import Case
from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.cases.shelves import Shelf
from hairspring.agent.cbr.features import FEATURE_FIELDS
from hairspring.agent.cbr.index import CaseIndex, build_index
from hairspring.agent.settings import Indexing
from hairspring.game import strategy
from hairspring.game.atomic import written_atomically
from hairspring.game.files import data_home

# An agent serves a few maps at a time, and an index takes about 5 MB.
INDICES_KEPT_IN_MEMORY = 8
_SEAL_BYTES = hashlib.sha256().digest_size

Arrays = TypeVar("Arrays")
"""A dataclass whose fields are all arrays."""


@dataclass(frozen=True)
class Experience:
    index: CaseIndex
    conditions: Conditions
    map_name: str


@lru_cache(maxsize=INDICES_KEPT_IN_MEMORY)
def experience_of(shelf: Shelf, settings: Indexing) -> Experience | None:
    """None if the shelf holds no observation."""
    if not shelf.files:
        return None
    provenance = shelf.sample().provenance
    index = _cached_index(shelf, settings)
    return Experience(index, Conditions.of(provenance), provenance.map_name) if index else None


def index_path(shelf: Shelf) -> Path:
    return data_home() / "indices" / f"{shelf.folder.parent.name}-{shelf.folder.name}.npz"


def observed_cases(shelf: Shelf, fields: Sequence[str]) -> list[Case]:
    """Those that an index has a row for, in its order."""
    return [case for case in shelf.cases(fields) if len(case.observations["frame"])]


def cached_arrays(
    kind: Callable[..., Arrays], path: Path, key: str, build: Callable[[], Arrays | None]
) -> Arrays | None:
    """The cache is only a saving: one that is stale, damaged or unwritable is passed over."""
    key = f"{key} {_method_hash()}"
    with suppress(OSError):
        stored = path.read_bytes()
        arrays = stored[:-_SEAL_BYTES]
        if stored[-_SEAL_BYTES:] == _seal(key, arrays):
            return kind(**np.load(BytesIO(arrays), allow_pickle=False))
    if built := build():
        packed = BytesIO()
        np.savez(packed, **vars(built))
        with suppress(OSError), written_atomically(path) as output:
            output.write(packed.getvalue() + _seal(key, packed.getvalue()))
    return built


def _cached_index(shelf: Shelf, settings: Indexing) -> CaseIndex | None:
    def build() -> CaseIndex | None:
        cases = observed_cases(shelf, FEATURE_FIELDS)
        return build_index(cases, settings) if cases else None

    return cached_arrays(CaseIndex, index_path(shelf), f"{shelf.fingerprint} {settings}", build)


def _seal(key: str, arrays: bytes) -> bytes:
    """Ends the file, and fits only these very bytes made from these very cases."""
    return hashlib.sha256(key.encode() + arrays).digest()


@cache
def _method_hash() -> str:
    """Of the code that makes an index, so that no change to it can meet an old one."""
    sources = [*Path(__file__).parent.glob("*.py"), Path(phases.__file__), Path(strategy.__file__)]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()
