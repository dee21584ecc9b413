"""The CSV of examples that the tree is learned from."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from hairspring.agent.maptree.id3 import Example
from hairspring.agent.maptree.tree import MapTree
from hairspring.game.atomic import written_atomically
from hairspring.game.errors import BadInputError, naming, unknown_format
from hairspring.game.files import data_home, read_text, shipped
from hairspring.game.maps.bands import BANDS
from hairspring.game.maps.plan import Plan

TABLE_FILE = "map-plans.csv"
REFINED_FILE = "refined-plans.csv"
TABLE_FORMAT = 1
MAX_TABLE_BYTES = 1 << 20
SEPARATORS = ",;\t|"
COLUMNS = {
    **{feature.lower(): feature for feature in BANDS},
    **dict.fromkeys(("plan", "action", "actions", "action(s)"), "plan"),
    **dict.fromkeys(("example", "row", "name"), "example"),
}


def load_tree(path: Path | None = None) -> MapTree:
    """From that table, or else the one in the user's data directory, or else the paper's."""
    return MapTree(read_table(path or _own_or_shipped(TABLE_FILE)))


def published_tree() -> MapTree:
    return MapTree(read_table(shipped(TABLE_FILE)), as_published=True)


def refined_tree() -> MapTree:
    return load_tree(_own_or_shipped(REFINED_FILE))


def playing_tree() -> MapTree:
    """The refined tree, unless the user has put in a table of their own."""
    return load_tree() if (data_home() / TABLE_FILE).exists() else refined_tree()


def write_table(path: Path, examples: Sequence[Example], remarks: Sequence[str]) -> None:
    text = io.StringIO()
    for remark in (f"format {TABLE_FORMAT}", *remarks):
        text.write(f"# {' '.join(remark.split())}\n")
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(["example", *examples[0].features, "plan"])
    rows.writerows([each.name, *each.features.values(), each.plan] for each in examples)
    with written_atomically(path) as file:
        file.write(text.getvalue().encode(errors="replace"))


def _own_or_shipped(name: str) -> Path:
    own = data_home() / name
    return own if own.exists() else shipped(name)


def read_table(path: Path) -> list[Example]:
    lines = read_text(path, MAX_TABLE_BYTES).splitlines()
    with naming(path):
        return _examples(lines)


def _examples(lines: Sequence[str]) -> list[Example]:
    start, separator, columns = _header(lines)
    examples = []
    for number, line in enumerate(lines[start + 1 :], start + 2):
        cells = _cells(line, separator)
        if any(cells) and not cells[0].startswith("#") and _columns(cells) != columns:
            with naming(f"line {number}"):
                examples.append(_example(columns, cells, separator, f"line {number}"))
    if not examples:
        raise BadInputError("there are no examples under the header")
    return examples


def _header(lines: Sequence[str]) -> tuple[int, str, list[str | None]]:
    """Its place, the separator, and what each column holds. Lines above it are titles."""
    for place, line in enumerate(lines):
        version = re.match(r'"?# *format (\d{1,9})', line)
        if version and int(version[1]) != TABLE_FORMAT:
            raise BadInputError(unknown_format(int(version[1]), TABLE_FORMAT))
        for separator in SEPARATORS if re.search("plan|action", line.lower()) else "":
            cells = _cells(line, separator)
            columns = _columns(cells)
            known = [column for column in columns if column]
            if "plan" in known and any(column in BANDS for column in known):
                if len(set(known)) < len(known):
                    raise BadInputError(f"line {place + 1}: a column is given twice")
                # Other columns are the user's notes, but one this short is a mistyped feature.
                for cell, column in zip(cells, columns, strict=True):
                    if column is None and len(cell) == 2 and cell.lower() != "id":
                        known_features = ", ".join(BANDS)
                        raise BadInputError(f"column {cell!r} is not one of {known_features}")
                return place, separator, columns
    raise BadInputError("no header; the first row should be example,RN,RD,NR,CL,DE,plan")


def _cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise BadInputError(str(error)) from None
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells]


def _columns(cells: Sequence[str]) -> list[str | None]:
    return [COLUMNS.get(cell.lower()) for cell in cells]


def _example(columns: list[str | None], cells: list[str], separator: str, name: str) -> Example:
    if len(cells) > len(columns):
        if columns[-1] != "plan" or separator != ",":
            raise BadInputError("more cells than the header has; put the plan in quotes")
        cells = [*cells[: len(columns) - 1], ",".join(cells[len(columns) - 1 :])]
    values = dict(zip(columns, cells, strict=False))
    features = {}
    # In the paper's order, which breaks ties, so that moving a column does not change the tree.
    for feature in (feature for feature in BANDS if feature in columns):
        written = values.get(feature, "")
        if written.capitalize() not in BANDS[feature]:
            raise BadInputError(f"{feature} is {written[:20]!r}, not {' or '.join(BANDS[feature])}")
        features[feature] = written.capitalize()
    return Example(values.get("example") or name, features, Plan.parse(values.get("plan", "")))
