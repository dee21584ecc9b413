"""The case file: Parquet, one row for each side of each game. See docs/case-base.md."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO, get_args

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray
from pydantic import TypeAdapter

from hairspring.agent.cases.case import Adoption, Case, Outcome
from hairspring.game.errors import BadInputError
from hairspring.game.maps.plan import Plan
from hairspring.game.observation import FIELDS
from hairspring.game.restraint import Restraint
from hairspring.game.result import Provenance
from hairspring.game.strategy import PARAMETERS, Strategy

CASE_FORMAT = 1
_FORMAT_KEY = b"hairspring.case_format"
# A field is stored as its change from one observation to the next, which is mostly zero.
_CHANGE_PREFIX = "change_in_"
_ZSTD_LEVEL = 9
_CHECKSUM = re.compile("[0-9a-f]{64}")

# What is nested is JSON, so that it can gain keys.
_FACTS = {
    "game": pa.string(),
    "team": pa.int32(),
    "provenance": pa.string(),
    "outcome": pa.string(),
    "game_seconds": pa.float64(),
    "adoptions": pa.string(),
    "opponent": pa.string(),
    "seed": pa.uint64(),
    "map_features": pa.string(),
}
_PROVENANCE = TypeAdapter(Provenance)
_SIGNS_OF_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError, pa.ArrowException)


def write_cases(cases: Sequence[Case], file: BinaryIO) -> None:
    table = pa.Table.from_pylist([_facts(case) for case in cases], pa.schema(_FACTS))
    for name in dict.fromkeys(name for case in cases for name in case.observations):
        changes = [
            np.diff(case.observations[name], prepend=np.int32(0))
            if name in case.observations
            else None
            for case in cases
        ]
        table = table.append_column(_CHANGE_PREFIX + name, pa.array(changes, pa.list_(pa.int32())))
    pq.write_table(
        table.replace_schema_metadata({_FORMAT_KEY: str(CASE_FORMAT)}),
        file,
        compression="zstd",
        compression_level=_ZSTD_LEVEL,
        write_statistics=False,
        write_page_checksum=True,
    )


def checked_name(content: bytes) -> str:
    """A file of this name is verified whole when read. Parquet's own checksums skip its footer."""
    return f"{hashlib.sha256(content).hexdigest()}.parquet"


def read_cases(path: Path, fields: Iterable[str] | None = None) -> list[Case]:
    """With the observation fields asked for, or else all that are stored or known.

    A field that the file does not hold reads as zeros.
    """
    with _opened(path) as file:
        stored = [
            name.removeprefix(_CHANGE_PREFIX)
            for name in file.schema_arrow.names
            if name.startswith(_CHANGE_PREFIX)
        ]
        names = dict.fromkeys(("frame", *((*FIELDS, *stored) if fields is None else fields)))
        wanted = [*_FACTS, *(_CHANGE_PREFIX + name for name in names)]
        table = file.read(wanted, use_threads=False)
        lengths = np.array([len(frames) for frames in table[_CHANGE_PREFIX + "frame"]], np.int32)
        columns = {name: _observed(table, name, lengths) for name in names}
        return [
            _case(facts, {name: column[row] for name, column in columns.items()})
            for row, facts in enumerate(table.select(list(_FACTS)).to_pylist())
        ]


def read_game_names(path: Path) -> set[str]:
    with _opened(path) as file:
        return set(file.read(["game"], use_threads=False)["game"].to_pylist())


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    """Whatever goes wrong in reading the file, or in making sense of it, names the file."""
    try:
        content = path.read_bytes()
        if _CHECKSUM.fullmatch(path.stem) and path.name != checked_name(content):
            raise ValueError("it has changed since it was stored")
        with pq.ParquetFile(pa.BufferReader(content), page_checksum_verification=True) as file:
            version = int((file.metadata.metadata or {}).get(_FORMAT_KEY, 0))
            if version > CASE_FORMAT:
                raise BadInputError(
                    f"{path}: case format {version} is newer than this version's {CASE_FORMAT}; "
                    "upgrade Hairspring"
                )
            if version < 1 or not file.metadata.num_rows:
                raise ValueError("it has no format version, or no case")
            yield file
    except _SIGNS_OF_DAMAGE as error:
        cause = "".join(filter(str.isprintable, " ".join(str(error).split())))[:100]
        raise BadInputError(
            f"{path}: not a readable case file ({cause}); move it away or delete it"
        ) from None


def _facts(case: Case) -> dict[str, Any]:
    adoptions = [
        {"frame": a.frame, "parameters": dict(a.strategy), "plan": str(a.plan)}
        | (vars(a.restraint) if a.restraint else {})
        for a in case.adoptions
    ]
    return vars(case) | {
        "provenance": _PROVENANCE.dump_json(case.provenance).decode(),
        "adoptions": json.dumps(adoptions),
        "opponent": case.opponent and json.dumps(dict(case.opponent)),
        "map_features": json.dumps(dict(case.map_features)),
    }


def _case(facts: dict[str, Any], observations: dict[str, NDArray[np.int32]]) -> Case:
    adoptions = tuple(
        Adoption(
            int(each["frame"]),
            _strategy(each["parameters"]),
            Plan.parse(each.get("plan", "none")),
            Restraint(each.get("thrift", 0.0), each.get("mercy", 0.0)),
        )
        for each in json.loads(facts["adoptions"])
    )
    if not adoptions or facts["outcome"] not in get_args(Outcome):
        raise ValueError(f"game {facts['game']!r} lacks a strategy or an outcome")
    decoded = {
        "provenance": _provenance(facts["provenance"]),
        "adoptions": adoptions,
        "opponent": facts["opponent"] and _strategy(json.loads(facts["opponent"])),
        "map_features": json.loads(facts["map_features"]),
    }
    return Case(**facts | decoded, observations=observations)


@lru_cache(maxsize=16)
def _provenance(text: str) -> Provenance:
    return _PROVENANCE.validate_json(text)


def _strategy(stored: dict[str, float]) -> Strategy:
    """Parameters and their ranges may have changed since, so it takes what is legal today."""
    known = (each for each in PARAMETERS.values() if each.name in stored)
    try:
        return Strategy({p.name: min(max(stored[p.name], p.low), p.high) for p in known})
    except BadInputError as error:
        raise ValueError(error) from None


def _observed(table: Any, name: str, lengths: NDArray[np.int32]) -> list[NDArray[np.int32]]:
    """One field's values for each row, as views of one array. A row that lacks it gets zeros."""
    column = _CHANGE_PREFIX + name
    ends = lengths.cumsum()
    starts, totals = ends - lengths, np.zeros(ends[-1] + 1, np.int32)
    if column in table.column_names:
        rows = table[column].combine_chunks()
        is_held = rows.is_valid().to_numpy(zero_copy_only=False)
        if not np.array_equal(rows.value_lengths().drop_null(), lengths[is_held]):
            raise ValueError(f"{name} does not have a value for each frame")
        totals[1:][is_held.repeat(lengths)] = rows.flatten().to_numpy()
        totals.cumsum(out=totals)  # an overflow here is undone by the subtraction below
    values = totals[1:] - totals[starts].repeat(lengths)
    return [values[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
