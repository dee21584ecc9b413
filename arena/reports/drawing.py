"""The look that all figures share, and their way to SVG."""

from collections.abc import Callable
from io import StringIO

import matplotlib.style
from matplotlib.figure import Figure

# Those of pages/base.css: a figure is a file of its own, and cannot see the page's.
INK, MUTED, LINE = "#1b2129", "#626b78", "#e2dfd7"
GREY, BLUE, TEAL, GOLD, ORANGE = "#98a1ae", "#1673c4", "#1c9c94", "#d9a441", "#d2541e"
WIDTH_INCHES = 10.0

_STYLE = {
    "font.size": 10,
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
    "text.color": INK,
    "text.parse_math": False,
    "axes.axisbelow": True,
    "axes.labelcolor": MUTED,
    "axes.titlelocation": "left",
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.08,
    "grid.color": LINE,
    "xtick.color": MUTED,
    "xtick.labelsize": 9,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "svg.fonttype": "none",
    "svg.hashsalt": "hairspring",  # the same findings give the same file
}


def as_svg(draw: Callable[[Figure], None], height_inches: float) -> str:
    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure((WIDTH_INCHES, height_inches), layout="constrained")
        draw(figure)
        svg = StringIO()
        figure.savefig(svg, format="svg", dpi=144, metadata={"Date": None, "Creator": None})
    return svg.getvalue()
