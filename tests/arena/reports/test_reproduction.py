from pathlib import Path

from hairspring.arena.reports.reproduction import FINDINGS_FILE, MARKDOWN_FILE, markdown_page
from hairspring.arena.reproduction.findings import read_findings

DOCS = Path(__file__).parents[3] / "docs"


def test_the_manuals_results_page_is_the_commands_output():
    """After a change of wording, run `hairspring reproduce --redraw --out docs`."""
    page = markdown_page(read_findings(DOCS / FINDINGS_FILE))
    assert page == (DOCS / MARKDOWN_FILE).read_text(encoding="utf-8")
