"""`hairspring bench`"""

from typing import TYPE_CHECKING, Annotated

import typer

from hairspring.cli import options

if TYPE_CHECKING:
    from hairspring.arena.bench.figure import Figure

Parts = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[PART]...", help="What to time.  [default: all but engine and serving_memory]"
    ),
]
Map = Annotated[
    str | None,
    typer.Option("--map", metavar="MAP", help="Play on this map.  [default: new random ones]"),
]
Scale = Annotated[
    float, typer.Option(min=0.01, max=100, help="Times the usual number of games and repeats.")
]


def bench(
    parts: Parts = None,
    map_name: Map = None,
    game: options.Game = None,
    seed: options.FreshSeed = None,
    scale: Scale = 1.0,
    as_json: options.Json = False,
) -> None:
    """Time each interface on this machine, beside its target."""
    from hairspring.arena.bench.parts import chosen_parts, run_part
    from hairspring.cli.output import log_to_stderr, print_json, stderr, stdout
    from hairspring.cli.preparation import chosen_venue, compile_engine

    log_to_stderr()
    names, seed = chosen_parts(parts or []), options.given_or_fresh(seed)
    compile_engine(chosen_venue(map_name or options.DEFAULT_MAP, game))
    console, rows = stderr if as_json else stdout, []
    console.print(f"Seed {seed}", style="dim")
    for name in names:
        console.print(name, style="bold")
        for figure in run_part(name, seed, scale, map_name, game):
            style = "yellow" if figure.is_met is False else None
            console.print(_line(figure), style=style, soft_wrap=True)
            rows.append({"part": name, **vars(figure), "met": figure.is_met})
    if as_json:
        print_json({"seed": seed, "scale": scale, "figures": rows})


def _line(figure: "Figure") -> str:
    unit = figure.unit
    if figure.cpu_seconds is not None:
        unit += f" (CPU {_rounded(figure.cpu_seconds)})"
    line = f"  {figure.name:58} {_rounded(figure.value):>8} {unit:16}"
    for words, bound in (("at most", figure.at_most), ("at least", figure.at_least)):
        if bound is not None:
            line += f" {words} {_rounded(bound)}: {'met' if figure.is_met else 'MISSED'}"
    return line.rstrip()


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
