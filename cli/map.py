"""`hairspring map`."""

from pathlib import Path
from typing import Annotated

import typer

from hairspring.cli.options import Json


def analyse_map(
    name: Annotated[
        str,
        typer.Argument(
            metavar="MAP",
            help="A bundled or installed map, random:SEED, or the path of a Spring map. "
            "MAP@0,3 or MAP@600:600,3400:3400 chooses the starts.",
        ),
    ],
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Also save a detailed picture.")
    ] = None,
    table: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Learn the tree from these examples.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Analyse a map, and show its features and its plan."""
    from hairspring.arena.survey import survey_map
    from hairspring.cli.map_picture import save_picture
    from hairspring.cli.map_text import print_survey
    from hairspring.cli.output import print_json

    survey = survey_map(name, table)
    if picture is not None:
        save_picture(survey, picture)
    if as_json:
        print_json(survey.as_json())
    else:
        print_survey(survey)
