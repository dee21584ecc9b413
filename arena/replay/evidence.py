"""A decision's evidence, which may be any plain values, as short facts and one table."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from hairspring.game.strategy import PARAMETERS

# A decision may bring 64 kB of it.
MAX_FACTS = 16
MAX_TABLE_ROWS = len(PARAMETERS)
MAX_TABLE_COLUMNS = 5
MAX_CHARACTERS = 60


def facts_in(evidence: Mapping[str, Any]) -> list[list[str]]:
    """Each a name and a value."""
    return list(islice(_facts(evidence, ""), MAX_FACTS))


def table_in(evidence: Mapping[str, Any]) -> list[list[str]]:
    """The first list of records: the headings, then a row for each."""
    if not (records := next(filter(_is_table, evidence.values()), None)):
        return []
    headings = list(records[0])[:MAX_TABLE_COLUMNS]
    rows = [[record.get(key, "") for key in headings] for record in records[:MAX_TABLE_ROWS]]
    return [[_text(cell) for cell in row] for row in (headings, *rows)]


def _is_table(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(n, Mapping) for n in value)


def _facts(evidence: Mapping[str, Any], prefix: str) -> Iterator[list[str]]:
    for key, value in evidence.items():
        if isinstance(value, Mapping):
            yield from _facts(value, f"{prefix}{key} ")
        elif value is not None and value != [] and not _is_table(value):
            yield [_text(f"{prefix}{key}"), _text(value)]


def _text(value: object) -> str:
    items = value[:MAX_CHARACTERS] if isinstance(value, list) else [value]
    text = ", ".join(f"{item:g}" if isinstance(item, float) else str(item) for item in items)
    return text if len(text) <= MAX_CHARACTERS else text[: MAX_CHARACTERS - 1] + "…"
