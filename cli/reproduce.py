"""`hairspring reproduce`"""

from pathlib import Path
from typing import Annotated

import typer

from hairspring.cli import options

Out = Annotated[
    Path, typer.Option(metavar="DIR", help="Gets results.html, results.md and results.json.")
]
Scale = Annotated[
    float,
    typer.Option(
        min=0.01,
        max=100,
        help="Times the papers' sample sizes. Below 1 the policies also get less training.",
    ),
]
Redraw = Annotated[
    bool, typer.Option("--redraw", help="Play nothing: write the pages from DIR's results.json.")
]


def reproduce(
    out: Out = Path("reproduction"),
    scale: Scale = 1.0,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    redraw: Redraw = False,
    as_json: options.Json = False,
) -> None:
    """Run both papers' experiments, beside their figures."""
    from rich.markdown import Markdown

    from hairspring.arena.folders import writable_output
    from hairspring.arena.reports import reproduction as pages
    from hairspring.arena.reproduction import experiments
    from hairspring.arena.reproduction.findings import read_findings
    from hairspring.cli.output import log_to_stderr, printable, progress, stdout
    from hairspring.cli.preparation import chosen_venue, compile_engine

    log_to_stderr()
    writable_output(out / pages.FIGURES_FOLDER)
    if redraw:
        findings = read_findings(out / pages.FINDINGS_FILE)
    else:
        compile_engine(chosen_venue(options.DEFAULT_MAP, None))
        findings = experiments.reproduce(seed, scale, jobs, progress)
    pages.write_reproduction(findings, out)
    if as_json:
        print(findings.as_json().decode())
        return
    stdout.print(Markdown(pages.summary(findings)))
    stdout.print(f"\nThe report is {printable(str(out / pages.HTML_FILE))}", soft_wrap=True)
