"""The charts of a reproduction. Ours are bars with their intervals; the papers' are diamonds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LightSource, LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from hairspring.arena.reports.drawing import BLUE, GOLD, GREY, INK, MUTED, ORANGE, TEAL
from hairspring.arena.reproduction import schedule
from hairspring.arena.reproduction.adaptation import Comparison
from hairspring.arena.reproduction.findings import Findings
from hairspring.arena.reproduction.published import published
from hairspring.arena.reproduction.schedule import MAIN_METHODS, OPPONENTS, Method
from hairspring.arena.reproduction.significance import Estimate
from hairspring.game.gamemap import SQUARE_ELMOS, GameMap
from hairspring.sim.maps.catalogue import load_map

COLOURS = {
    schedule.DISABLED.label: GREY,
    schedule.BASIC.label: BLUE,
    schedule.MODELLING.label: TEAL,
    schedule.BEST_FIXED.label: GOLD,
    schedule.ADAPTIVE.label: ORANGE,
    schedule.PAPERS_TREE.label: BLUE,
    schedule.REFINED_TREE.label: ORANGE,
}
AGAINST = {"default": "against the default", "random": "against random strategies"}
LAND = LinearSegmentedColormap.from_list("land", ["#a9bd8b", "#cfc79c", "#a8977f", "#f1ede4"])
WATER, METAL = (0.62, 0.77, 0.87), (0.42, 0.46, 0.52)
_DIAMOND: dict[str, Any] = {"marker": "D", "ms": 6.5, "mfc": "white", "mec": INK, "ls": ""}


@dataclass(frozen=True)
class Bar:
    method: Method
    ours: Estimate
    published: float | None


def effectiveness(findings: Findings, figure: Figure) -> None:
    rows = findings.effectiveness[: len(MAIN_METHODS)]
    top, bottom = figure.subfigures(2, squeeze=False, height_ratios=(1.25, 2.1)).flat
    pooled = top.subplots()
    _shares(pooled, [_win_bar(row.method, row.pooled) for row in rows], "{:.1%}")
    pooled.set_title("Games won, in all six cells")
    maps = published().adaptation.maps
    grid = bottom.subplots(len(OPPONENTS), len(maps), sharex=True, sharey=True)
    for panels, opponent in zip(grid, OPPONENTS, strict=True):
        for axes, name in zip(panels, (each.stand_in for each in maps), strict=True):
            _shares(axes, [_win_bar(row.method, row.cells[name][opponent]) for row in rows])
            axes.set_title(f"{name}, {AGAINST[opponent]}", fontsize=9.5)
    _key(figure)


def fitness(findings: Findings, figure: Figure) -> None:
    top, bottom = figure.subfigures(2, squeeze=False, height_ratios=(2.2, 1)).flat
    together = top.subplots()
    panels = bottom.subplots(1, len(findings.fitness), sharey=True)
    for axes, course in zip(panels, findings.fitness, strict=True):
        label, times = course.method.label, course.relative_times
        together.plot(times, course.median, color=COLOURS[label], lw=2.4, label=label)
        axes.plot(times, course.median, color=COLOURS[label], lw=1.8)
        quartiles = course.lower_quartile, course.upper_quartile
        axes.fill_between(times, *quartiles, color=COLOURS[label], alpha=0.2, lw=0)
        axes.set_title(label, fontsize=9.5)
        axes.set(xticks=(0, 0.5, 1), yticks=(-100, 0, 100))
    for axes in (together, *panels):
        axes.set(xlim=(0, 1), ylim=(-104, 104))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.tick_params(labelcolor=MUTED, labelsize=9)
        axes.grid(axis="y")
        axes.axhline(0, color=MUTED, lw=0.8, zorder=1)
    together.set(title="Median fitness", xlabel="Share of the game played")
    together.set_yticks((-100, -50, 0, 50, 100), ("Lost  -100", "-50", "Even  0", "50", "Won  100"))
    together.legend(loc="upper left", borderaxespad=1, ncols=len(findings.fitness))


def draw(findings: Findings, figure: Figure) -> None:
    measures = {"upheld": "Draw upheld", "even": "Even time"}
    grid = figure.subplots(len(measures), len(OPPONENTS), sharex=True, sharey=True)
    for panels, (measure, title) in zip(grid, measures.items(), strict=True):
        for axes, opponent in zip(panels, OPPONENTS, strict=True):
            rows = (row for row in findings.draws if row.opponent == opponent)
            bars = [Bar(r.method, getattr(r, measure).ratio, r.published_ratio) for r in rows]
            _bars(axes, bars, "{:.2f}\N{MULTIPLICATION SIGN}", parity=1)
            axes.set_title(f"{title}, {AGAINST[opponent]}", fontsize=9.5)
    grid[0, 0].set_xlim(left=0)
    _key(figure)


def maps(findings: Findings, figure: Figure) -> None:
    results = findings.map_adaptation.maps
    pictures, panels = figure.subplots(2, len(results), sharey="row", height_ratios=(2, 1))
    for picture, axes, result in zip(pictures, panels, results, strict=True):
        _terrain(picture, load_map(result.published.stand_in))
        picture.set_title(result.published.stand_in)
        theirs = {schedule.PAPERS_TREE.label: result.published_share.value}
        _shares(axes, [Bar(t.method, t.share, theirs.get(t.method.label)) for t in result.trees])
        axes.set_xticks((0, 0.5, 1))
    _key(figure)


def _win_bar(method: Method, comparison: Comparison) -> Bar:
    theirs = comparison.published
    return Bar(method, comparison.ours.share, theirs.share.value if theirs else None)


def _shares(axes: Axes, bars: Sequence[Bar], value_format: str = "{:.0%}") -> None:
    _bars(axes, bars, value_format, parity=0.5)
    axes.set(xlim=(0, 1), xticks=np.linspace(0, 1, 5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _bars(axes: Axes, bars: Sequence[Bar], value_format: str, parity: float) -> None:
    """Each value is written in the right margin, where no mark can hide it."""
    margin = axes.get_yaxis_transform()
    for row, bar in enumerate(bars):
        axes.barh(row, bar.ours.value, 0.66, color=COLOURS[bar.method.label])
        axes.plot((bar.ours.low, bar.ours.high), (row, row), color=INK, lw=1.2)
        if bar.published is not None:
            axes.plot(bar.published, row, clip_on=False, zorder=4, **_DIAMOND)
        text = value_format.format(bar.ours.value)
        axes.annotate(text, (1, row), (7, 0), margin, "offset points", va="center", weight="bold")
    axes.set_yticks(range(len(bars)), [bar.method.label for bar in bars])
    axes.set_ylim(len(bars) - 0.45, -0.55)
    axes.grid(axis="x")
    axes.axvline(parity, color=MUTED, lw=0.8, zorder=0.9)


def _key(figure: Figure) -> None:
    key = [
        Patch(color=GREY, label="Here, in our game"),
        Line2D([], [], color=INK, lw=1.2, label="95% interval"),
        Line2D([], [], label="Published, in the authors' game", **_DIAMOND),
    ]
    figure.legend(handles=key, loc="outside lower center", ncols=len(key))


def _terrain(axes: Axes, game_map: GameMap) -> None:
    """With its metal and the two starts, in a square of side 1."""
    heights = game_map.heights[1::2, 1::2]
    cell_elmos, land = 2 * SQUARE_ELMOS, np.maximum(heights, 0)
    colours = LAND(land / max(float(land.max()), 300))[..., :3]
    light = LightSource().hillshade(land, dx=cell_elmos, dy=cell_elmos)
    colours = np.where(heights[..., None] < 0, WATER, colours * (0.8 + 0.25 * light[..., None]))
    colours[game_map.metal > 0] = METAL
    size = np.array([game_map.width, game_map.depth])
    across, down = size / size.max() / 2
    axes.imshow(colours.clip(0, 1), extent=(-across, across, down, -down))
    starts = (np.array(game_map.starts[:2]) - size / 2) / size.max()
    axes.scatter(starts[:, 0], starts[:, 1], s=42, c="white", edgecolors=INK, linewidths=1.3)
    axes.set(xlim=(-0.5, 0.5), ylim=(0.5, -0.5))
    axes.set_axis_off()
