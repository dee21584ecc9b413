"""Annotated classes laid out as flat numpy records, which compiled code takes by pointer.

A call then costs one word and no reference counting, and mypy checks every field. The price is
that each table has a fixed capacity; pages that are never touched cost no memory.
"""

import mmap
from typing import (
    Annotated,
    Any,
    ClassVar,
    Protocol,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np
from numpy.typing import NDArray

Row = TypeVar("Row")

# Narrow element types, for grids. Plain `int`, `float` and `bool` fields are 64, 64 and 8 bits.
Byte = Annotated[int, np.uint8]
Short = Annotated[int, np.int16]
Word = Annotated[int, np.uint16]
Int32 = Annotated[int, np.int32]
Bits32 = Annotated[int, np.uint32]
Float32 = Annotated[float, np.float32]

_WORD_BYTES = 8
_SCALARS: dict[type, type] = {int: np.int64, float: np.float64, bool: np.bool_}


class Table(Protocol[Row]):
    """A field of fixed capacity, declared as `Annotated[Table[Row], capacity]`."""

    def __getitem__(self, index: int) -> Row: ...
    def __setitem__(self, index: int, row: Row) -> None: ...


class _Fields(np.void):  # type: ignore[misc]
    """Like `np.record`, which takes tens of microseconds to find a large nested field."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except ValueError:
            raise AttributeError(f"no field {name!r}") from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


class Record:
    """Subclass this and annotate the fields. Instances come from `allocate`."""

    dtype: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        fields = [
            (name, np.dtype(_layout(hint))) for name, hint in hints.items() if name != "dtype"
        ]
        cls.dtype = np.dtype((_Fields, _aligned(fields)))


def _aligned(fields: list[tuple[str, np.dtype[Any]]]) -> np.dtype[np.void]:
    """Laid out by hand, because numpy forgets the alignment of a nested record."""
    offsets, end = {}, 0
    for name, layout in fields:
        alignment = min(layout.itemsize, _WORD_BYTES)
        offsets[name] = (layout, -(-end // alignment) * alignment)
        end = offsets[name][1] + layout.itemsize
    names, (formats, starts) = list(offsets), zip(*offsets.values(), strict=True)
    size = -(-end // _WORD_BYTES) * _WORD_BYTES
    return np.dtype({"names": names, "formats": formats, "offsets": starts, "itemsize": size})


def _layout(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return _SCALARS.get(hint) or hint.dtype
    base, detail = get_args(hint)
    if get_origin(base) is Table:
        return np.dtype((_layout(get_args(base)[0]), (detail,)))
    return detail


AnyRecord = TypeVar("AnyRecord", bound=Record)


def allocate(kind: type[AnyRecord]) -> AnyRecord:
    """A zeroed record. Mapped directly, since numpy would ask for huge pages and fill them."""
    pages = mmap.mmap(-1, kind.dtype.itemsize, access=mmap.ACCESS_COPY)
    return cast(AnyRecord, np.frombuffer(pages, kind.dtype)[0])


def as_array(table: Table[Any]) -> NDArray[Any]:
    """A table as the numpy array that it is, for filling and reading in bulk from Python."""
    return cast(NDArray[Any], table)
