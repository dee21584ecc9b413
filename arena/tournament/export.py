"""A tournament's results as JSON and CSV."""

import csv
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from io import TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from hairspring.arena.tournament.results import Record, Results, points_of
from hairspring.arena.tournament.schedule import Schedule
from hairspring.arena.tournament.store import reading
from hairspring.game.atomic import written_atomically

EXPORT_FORMAT = 1
# A spreadsheet runs a cell that starts with one of these.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

Row = dict[str, Any]


def as_document(results: Results) -> Row:
    """The same for the same games, wherever and however fast they were played."""
    document = asdict(results)
    del document["folder"]
    for standing in document["standings"]:
        standing |= standing.pop("record")
    return {"format": EXPORT_FORMAT} | document


def export(results: Results) -> None:
    """Into the tournament's folder. Each file is replaced whole or not at all."""
    folder = results.folder
    with _writing(folder / "results.json") as file:
        json.dump(as_document(results), file, indent=1, allow_nan=False)
    with _writing(folder / "games.json") as file:
        file.write("[")
        for place, row in enumerate(game_rows(folder)):
            file.write(("," if place else "") + "\n" + json.dumps(row))
        file.write("\n]\n")
    tables: dict[str, Iterable[Row]] = {
        "standings": (
            {name: value for name, value in vars(each).items() if name != "record"}
            | _columns(each.record)
            for each in results.standings
        ),
        "cross-table": _long_form(results.cross_table, "name", "opponent"),
        "maps": _long_form(results.by_map, "map", "name"),
        "units": map(asdict, results.units),
        "games": game_rows(folder),
    }
    for name, rows in tables.items():
        _write_csv(folder / f"{name}.csv", iter(rows))


def game_rows(folder: Path) -> Iterator[Row]:
    """Every stored game, in order. `first` has the map's first start."""
    with reading(folder) as store:
        heading = store.heading
        schedule, entrants = Schedule(heading.file), heading.file.names
        for game in store.games(with_tallies=False):
            slot = schedule.slot(game.number)
            names = [entrants[place] for place in slot.entrants_by_team]
            yield {
                "game": game.number,
                "map": heading.map_names[slot.map],
                "first": names[0],
                "second": names[1],
                "winner": None if game.winner is None else names[game.winner],
                "first_points": None if game.ended_by == "void" else points_of(game, 0),
                "ended_by": game.ended_by,
                "reason": game.reason,
                "game_seconds": game.game_seconds,
                "even_seconds": game.even_seconds,
                "seed": str(game.seed),  # too long for a float
                "digest": game.digest,
                "demo": (game.details or {}).get("demo"),
            }


def _long_form(table: dict[str, dict[str, Record]], outer: str, inner: str) -> Iterator[Row]:
    for row, records in table.items():
        for column, record in records.items():
            yield {outer: row, inner: column} | _columns(record)


def _columns(record: Record) -> Row:
    columns = asdict(record)
    columns["score_low"], columns["score_high"] = columns.pop("interval")
    return columns


def _write_csv(path: Path, rows: Iterator[Row]) -> None:
    with _writing(path) as file:
        if first := next(rows, None):
            table = csv.writer(file)
            table.writerow(first)
            table.writerows(map(_cell, row.values()) for row in chain([first], rows))


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


@contextmanager
def _writing(path: Path) -> Iterator[TextIO]:
    with written_atomically(path) as file:
        text = TextIOWrapper(file, encoding="utf-8", newline="")
        yield text
        text.detach()
