"""`hairspring spring import`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hairspring.cli import options

if TYPE_CHECKING:
    from hairspring.arena.understanding import Understanding

NAMES_SHOWN = 5


def import_game(
    game: Annotated[
        Path, typer.Argument(metavar="GAME", help="Its archive, or its name if it is installed.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="[default: in rulesets/ in the data directory]"),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Read a Spring game's ruleset from the engine.

    It says what was understood, and saves the ruleset.
    """
    from hairspring.arena.imported import imported_ruleset, save_ruleset
    from hairspring.arena.in_spring import check_our_ai
    from hairspring.arena.understanding import understand
    from hairspring.arena.venue import game_path
    from hairspring.bridge.spring.content import spring_game
    from hairspring.bridge.spring.corrections import (
        corrections_files,
        types_not_in,
        users_corrections,
    )
    from hairspring.cli.output import log_to_stderr, print_json, printable, stderr, stdout

    log_to_stderr()
    check_our_ai()
    game = game_path(game)
    with stderr.status("Reading the game in the engine, after compiling if this is the first use"):
        ruleset = imported_ruleset(game)
    path, understood = save_ruleset(ruleset, out), understand(ruleset)
    short_name = spring_game(ruleset, game).short_name
    corrections = {str(each): types_not_in(ruleset, each) for each in corrections_files(short_name)}
    if as_json:
        facts = {"name": ruleset.name, "hash": ruleset.content_hash, "types": len(ruleset.units)}
        print_json(facts | {"path": str(path), "corrections": corrections} | vars(understood))
        return
    stdout.print(f"{printable(ruleset.name)}: {len(ruleset.units)} unit types", style="bold")
    _print_tables(understood)
    lines = [""]
    for file, strangers in corrections.items():
        lines.append(f"Corrected by {file}")
        lines += [f"  It names types that the game lacks: {', '.join(strangers)}"] * bool(strangers)
    lines.append(f"Your own corrections go in {users_corrections(short_name)}")
    lines.append(f"Saved as {path}")
    for line in lines:
        stdout.print(printable(line), soft_wrap=True)


def _print_tables(understood: "Understanding") -> None:
    from rich.table import Table
    from rich.text import Text

    from hairspring.cli.output import printable, stdout
    from hairspring.game.roles import ROLE_NAMES

    def listed(names: list[str]) -> str:
        more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
        return printable(", ".join(names[:NAMES_SHOWN])) + more

    used = Table("It will use, by tier", box=None, header_style="bold")
    for faction in understood.used:
        used.add_column(Text(printable(faction)))
    for role in ROLE_NAMES[:-1]:
        cells = [
            "\n".join(f"{tier}: {listed(names)}" for tier, names in by_role.get(role, {}).items())
            for by_role in understood.used.values()
        ]
        used.add_row(role.replace("_", " "), *(Text(cell or "none") for cell in cells))
    unused = Table("It will not use", "", "", box=None, header_style="bold")
    for reason, names in understood.unused.items():
        unused.add_row(Text(printable(reason)), str(len(names)), Text(listed(names)))
    stdout.print(used, "", *([unused] if understood.unused else []))
