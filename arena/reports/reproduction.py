"""A reproduction's pages. The words are written once, in Markdown, and the HTML is made of that."""

import base64
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup

from hairspring.agent.maptree.table import published_tree
from hairspring.arena.pages.render import render_page
from hairspring.arena.reports import charts
from hairspring.arena.reports.drawing import as_svg
from hairspring.arena.reports.tree_figure import tree
from hairspring.arena.reproduction.findings import Findings
from hairspring.arena.reproduction.published import published
from hairspring.arena.reproduction.trials import DRAWN_FITNESS
from hairspring.game.atomic import written_atomically
from hairspring.game.maps.bands import PAPER_BANDS, TITLES

FINDINGS_FILE, MARKDOWN_FILE, HTML_FILE = "results.json", "results.md", "results.html"
FIGURES_FOLDER = "results"
# Each with its height in inches.
FIGURES = {
    "effectiveness": (charts.effectiveness, 6.8),
    "fitness": (charts.fitness, 5.6),
    "draw": (charts.draw, 3.7),
    "tree": (tree, 6.2),
    "maps": (charts.maps, 3.2),
}


def write_reproduction(findings: Findings, folder: Path) -> None:
    def write(name: str, text: str) -> None:
        with written_atomically(folder / name) as file:
            file.write(text.encode())

    write(FINDINGS_FILE, findings.as_json().decode())  # first: the rest can be made from it
    page = markdown_page(findings)
    figures = {
        f"{FIGURES_FOLDER}/{name}.svg": as_svg(partial(draw, findings), inches)
        for name, (draw, inches) in FIGURES.items()
    }
    for name, text in {**figures, MARKDOWN_FILE: page, HTML_FILE: _html(page, figures)}.items():
        write(name, text)


def markdown_page(findings: Findings) -> str:
    return render_page(
        "reports/results.md.jinja",
        found=findings,
        papers=published(),
        table=published_tree().examples,
        bands=PAPER_BANDS,
        feature_titles=TITLES,
        drawn_fitness=DRAWN_FITNESS,
    )


def summary(findings: Findings) -> str:
    """The page's first section, in Markdown."""
    return _sections(markdown_page(findings))[1].partition("\n")[2]


def _sections(page: str) -> list[str]:
    """What comes between the title and the first heading, then each heading and its text."""
    return re.split(r"(?m)^(?=## )", page.partition("\n")[2])


def _html(page: str, figures: Mapping[str, str]) -> str:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.add_render_rule("table_open", lambda *_: '<div class="scrolls"><table>')
    markdown.add_render_rule("table_close", lambda *_: "</table></div>")

    def rendered(text: str) -> Markup:
        html = markdown.render(text)
        for name, svg in figures.items():
            data = base64.b64encode(svg.encode()).decode()
            html = html.replace(f'src="{name}"', f'src="data:image/svg+xml;base64,{data}"')
        return Markup(html)

    introduction, *sections = _sections(page)
    return render_page(
        "reports/reproduction.html",
        introduction=rendered(introduction),
        sections={text.partition("\n")[0].lstrip("# "): rendered(text) for text in sections},
    )
