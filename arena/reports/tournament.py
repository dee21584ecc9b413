"""A tournament's page. Its charts are tables, so that any name wraps, and stays text."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from hairspring.arena.pages.render import render_page
from hairspring.arena.tournament.results import Forfeit, Results, Standing
from hairspring.game.atomic import written_atomically

REPORT_FILE = "report.html"
# Rounding outwards adds up to two.
ELO_STEPS = 4
# Of ratings, so that a gap which means nothing is not drawn as a gulf.
LEAST_ELO_STEP = 10


@dataclass(frozen=True)
class Axis:
    ticks: Sequence[float]

    def percent_along(self, value: float) -> float:
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)


def write_tournament_report(results: Results) -> Path:
    """Into the tournament's folder."""
    forfeits: dict[tuple[str | None, str], list[Forfeit]] = defaultdict(list)
    for each in results.first_forfeits:
        forfeits[each.entrant, each.reason].append(each)
    page = render_page(
        "reports/tournament.html",
        results=results,
        against=lambda name, opponent: results.cross_table[name].get(opponent),
        on_map=lambda name, map_name: results.by_map[map_name][name],
        runner=max(results.cross_table, key=lambda name: len(results.cross_table[name])),
        forfeits=forfeits,
        score_axis=Axis((0, 0.25, 0.5, 0.75, 1)),
        elo_axis=elo_axis(results.standings),
    )
    path = results.folder / REPORT_FILE
    with written_atomically(path) as file:
        file.write(page.encode(errors="replace"))
    return path


def elo_axis(standings: Sequence[Standing]) -> Axis:
    """Round numbers that take in every error bar, and 0."""
    low = min(0, *(each.elo - each.elo_error for each in standings))
    high = max(0, *(each.elo + each.elo_error for each in standings))
    steps = (LEAST_ELO_STEP * 10**power * digit for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if ELO_STEPS * step >= high - low)
    first, last = min(math.floor(low / step), -1), max(math.ceil(high / step), 1)
    return Axis([step * place for place in range(first, last + 1)])
