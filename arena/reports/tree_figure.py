"""The map paper's Figure 2, whole: each branch of the root in a panel, growing to the right."""

from collections.abc import Iterator
from itertools import count

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hairspring.agent.maptree.id3 import Node
from hairspring.agent.maptree.table import published_tree
from hairspring.arena.reports.drawing import BLUE, GREY, INK, MUTED
from hairspring.arena.reproduction.findings import Findings
from hairspring.arena.reproduction.map_adaptation import leaf_count
from hairspring.game.maps.bands import PAPER_BANDS

Path = tuple[tuple[str, str], ...]

# In steps of one level: where a branch leaves its parent's line, and the room for a leaf's text.
FORK, LEAF_WIDTH = 0.27, 1.7


def tree(findings: Findings, figure: Figure) -> None:
    """The ways that the stand-in maps take through it are coloured."""
    learned = published_tree()
    reached: dict[Path, list[str]] = {}
    for result in findings.map_adaptation.maps:
        path = learned.decide(result.features).path
        reached[path] = [*reached.get(path, []), result.published.stand_in]
    root = learned.root
    rows = max(map(leaf_count, root.branches.values()))
    panels = figure.subplots(1, len(root.branches))
    for axes, (band, node) in zip(panels, root.branches.items(), strict=True):
        _subtree(axes, node, ((str(root.feature), band),), reached, count())
        axes.set_title(f"{root.feature} = {band}")
        axes.set(xlim=(0.75, len(PAPER_BANDS) + LEAF_WIDTH), ylim=(rows - 0.4, -0.9))
        axes.set_axis_off()


def _subtree(
    axes: Axes, node: Node, path: Path, reached: dict[Path, list[str]], rows: Iterator[int]
) -> float:
    """Returns the row of the node, which is midway between its children's."""

    def is_taken(way: Path) -> bool:
        return any(each[: len(way)] == way for each in reached)

    level = len(path)
    if node.feature is None:
        row = next(rows)
        plan = axes.text(level + 0.06, row, str(node.plan), va="center", size=9.5)
        if path in reached:
            plan.set_fontweight("bold")
            maps = ", ".join(reached[path])
            axes.annotate(
                maps, (1, 0.5), (7, 0), plan, "offset points", va="center", size=9.5, color=BLUE
            )
        return row
    ways = {band: (*path, (node.feature, band)) for band in node.branches}
    ends = {
        band: _subtree(axes, node.branches[band], way, reached, rows) for band, way in ways.items()
    }
    middle, fork = (min(ends.values()) + max(ends.values())) / 2, level + FORK
    for band, end in ends.items():
        colour, width = (BLUE, 1.8) if is_taken(ways[band]) else (GREY, 0.9)
        corners = (level, fork, fork, level + 1), (middle, middle, end, end)
        axes.plot(*corners, color=colour, lw=width, zorder=width)
        axes.text(fork + 0.07, end - 0.08, band, va="bottom", size=8, color=MUTED)
    box = {"boxstyle": "round,pad=0.3", "fc": BLUE if is_taken(path) else INK, "lw": 0}
    label = axes.text(level, middle, node.feature, ha="center", va="center", bbox=box)
    label.set(color="white", fontsize=8, fontweight="bold")
    return middle
