"""A survey in the terminal."""

import math

import numpy as np
from rich.columns import Columns
from rich.text import Text

from hairspring.arena.survey import Survey
from hairspring.cli.map_legend import GROUNDS, Symbol, ground_kinds, marks
from hairspring.cli.output import printable, stdout
from hairspring.game.maps.bands import TITLES

MAX_ROWS = 32
# A character is about twice as tall as it is wide.
CHARACTER_ASPECT = 2


def print_survey(survey: Survey) -> None:
    game_map, verdict = survey.game_map, survey.verdict
    stdout.print(Text(game_map.name, "bold"))
    stdout.print(
        f"{game_map.width} x {game_map.depth} elmos, heights {game_map.heights.min():.0f} to "
        f"{game_map.heights.max():.0f}, {(game_map.heights < 0).mean():.0%} water, "
        f"wind {game_map.min_wind:g} to {game_map.max_wind:g}"
    )
    for note in (*game_map.notes, survey.starts.sentence):
        stdout.print(note)
    stdout.print()
    stdout.print(_drawing(survey), end="")
    stdout.print(Columns(map(_key, [*GROUNDS[1:], *marks(survey)]), padding=(0, 2)))
    stdout.print()
    for feature, evidence in _evidence(survey).items():
        band = Text(f"{survey.features[feature]:6}", "bold")
        stdout.print(Text.assemble(f"{feature}  {TITLES[feature]:26}", band, evidence))
    stdout.print()
    row = f" ({printable(verdict.row)})" if verdict.row else ""
    stdout.print(f"Tree  {verdict.path_in_words} > {verdict.table_plan}{row}")
    for amendment in verdict.amendments:
        stdout.print(f"      Amended, because {amendment.cause}.")
    stdout.print(
        Text.assemble("Plan  ", (str(verdict.plan), "bold"), f": {verdict.plan.in_words()}")
    )
    refined = survey.refined.plan
    stdout.print(
        Text.assemble("Refined by play  ", (str(refined), "bold"), f": {refined.in_words()}")
    )


def _evidence(survey: Survey) -> dict[str, str]:
    front, measures = survey.front, survey.measures
    widths = " + ".join(f"{road.width_elmos:.0f}" for road in front.bottleneck)
    return {
        "RN": f"{len(front.terrain.sites)} sites, {measures.sites_per_block:.2f} a block",
        "RD": f"{measures.clustered_share:.0%} of sites in clusters",
        "NR": f"bottleneck {widths} elmos" if widths else "no bottleneck",
        "CL": f"{len(front.cliffs(front.ground))} over the routes",
        "DE": f"{measures.distance_sides * front.terrain.side_elmos:.0f} elmos, "
        f"{measures.distance_sides:.2f} sides",
        "LR": f"for {' and '.join(front.travellers)}" if front.has_land_route else "aircraft only",
    }


def _key(symbol: Symbol) -> Text:
    style = f"bold {symbol.colour} on {GROUNDS[0].colour}"
    return Text.assemble((symbol.character, style), f" {symbol.meaning}")


def _drawing(survey: Survey) -> Text:
    width, depth = survey.game_map.width, survey.game_map.depth
    column_elmos = max(width / max(stdout.width - 1, 1), depth / MAX_ROWS / CHARACTER_ASPECT)
    columns = math.ceil(width / column_elmos)
    rows = math.ceil(depth / column_elmos / CHARACTER_ASPECT)
    kinds = ground_kinds(survey)
    # Obstacles count double, or a thin wall would vanish at this scale.
    weights = np.array([1, 2, 2, 1])
    grounds = [
        [
            GROUNDS[int((np.bincount(block.ravel(), minlength=len(GROUNDS)) * weights).argmax())]
            for block in np.array_split(band, columns, axis=1)
        ]
        for band in np.array_split(kinds, rows)
    ]
    marked = {
        (min(int(z / depth * rows), rows - 1), min(int(x / width * columns), columns - 1)): symbol
        for symbol, places in marks(survey).items()
        for x, z in places
    }
    drawing = Text()
    for row, line in enumerate(grounds):
        for column, ground in enumerate(line):
            mark = marked.get((row, column))
            ink = f"bold {mark.colour}" if mark else "#30302a"
            drawing.append((mark or ground).character, f"{ink} on {ground.colour}")
        drawing.append("\n")
    return drawing
