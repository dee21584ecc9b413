"""A tournament's results, as tables for a terminal."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from hairspring.arena.reports.tournament import REPORT_FILE
from hairspring.arena.score import CONFIDENCE
from hairspring.arena.tournament.results import Record, Results
from hairspring.cli.output import printable, stdout

FORFEITS_SHOWN = 5
UNITS_SHOWN = 10
# More columns than this do not fit a terminal, and are left to the files.
MAX_COLUMNS = 12


def print_results(results: Results) -> None:
    stdout.print(
        f"{printable(results.title)}: {results.kind}, {results.games_played:,} games on "
        f"{printable(', '.join(results.maps))}, seed {results.seed}",
        style="bold",
    )
    _print_standings(results)
    if 2 < len(results.standings) <= MAX_COLUMNS:
        _print_cross_table(results)
    if 1 < len(results.maps) <= MAX_COLUMNS:
        _print_maps(results)
    _print_units(results)
    _print_forfeits(results)
    report = printable(str(results.folder / REPORT_FILE))
    stdout.print(f"\nThe report, with the CSV and JSON files beside it: {report}", soft_wrap=True)


def _print_standings(results: Results) -> None:
    headings = ["Entrant", "Elo", "Score", f"{CONFIDENCE:.0%} interval", "Won", "Drawn", "Lost"]
    rows = (
        [
            f"{each.rank} {each.name}",
            f"{round(each.elo):+} ± {each.elo_error:.0f}",
            _percent(each.record.score, 1),
            " to ".join(_percent(end, 1) for end in each.record.interval),
            *(f"{count:,}" for count in (each.record.wins, each.record.draws, each.record.losses)),
        ]
        for each in results.standings
    )
    _print_table(headings, rows)


def _print_cross_table(results: Results) -> None:
    names = [standing.name for standing in results.standings]
    rows = (
        [f"{place} {name}", *(_score(results.cross_table[name].get(other)) for other in names)]
        for place, name in enumerate(names, start=1)
    )
    _print_table(["Score against", *map(str, range(1, len(names) + 1))], rows)


def _print_maps(results: Results) -> None:
    rows = (
        [each.name, *(_score(records[each.name]) for records in results.by_map.values())]
        for each in results.standings
    )
    _print_table(["Score on", *results.maps], rows)


def _print_units(results: Results) -> None:
    rows = [
        [
            unit.name,
            f"{unit.built:,}",
            f"{unit.lost:,}",
            "" if unit.damage_per_metal is None else f"{unit.damage_per_metal:.1f}",
            _percent(unit.built_in_share),
            _percent(unit.builders_score),
        ]
        for unit in results.units[:UNITS_SHOWN]
        if unit.damage_dealt
    ]
    if rows:
        headings = ["Most damage", "Built", "Lost", "Damage a metal", "Built by", "Who scored"]
        _print_table(headings, rows)


def _print_forfeits(results: Results) -> None:
    counts = [f"{each.forfeits:,} by {each.name}" for each in results.standings if each.forfeits]
    if counts:
        stdout.print(f"\nForfeits, which count as lost: {printable(', '.join(counts))}.")
    if results.void_count:
        stdout.print(f"\nVoid games, which the same command plays again: {results.void_count:,}.")
    for each in results.first_forfeits[:FORFEITS_SHOWN]:
        line = f"Game {each.game}, {each.entrant or each.opponent}: {each.reason}"
        stdout.print(printable(line), style="red", soft_wrap=True)


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, heading in enumerate(headings):
        title = Text(printable(heading))
        table.add_column(title, justify="right" if place else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    stdout.print()
    stdout.print(table)


def _score(record: Record | None) -> str:
    return _percent(record.score) if record else ""


def _percent(share: float | None, decimals: int = 0) -> str:
    return "" if share is None else f"{share:.{decimals}%}"
