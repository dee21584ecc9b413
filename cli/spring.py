"""`hairspring spring`"""

from pathlib import Path
from typing import Annotated

import typer

from hairspring.cli import options

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def _without_a_command(context: typer.Context) -> None:
    """Work with the Spring engine."""
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


@app.command()
def install(
    data_dir: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Spring's data directory.  [default: your own]"),
    ] = None,
    no_gather: options.NoGather = False,
    jobs: options.Jobs = None,
    json: options.Json = False,
) -> None:
    """Put Hairspring, the bundled game and its maps where lobbies find them."""
    from hairspring.arena.entrants import parse_entrant
    from hairspring.arena.venue import open_venue
    from hairspring.bridge.spring.content import install_content
    from hairspring.bridge.spring.engine import find_engine
    from hairspring.bridge.spring.skirmish.install import install_ai, users_data_dir
    from hairspring.bridge.spring.skirmish.options import DEFAULT_POLICY
    from hairspring.cli.output import print_json, stderr, stdout
    from hairspring.cli.preparation import compile_engine, gather_lacking
    from hairspring.player.seat import compile_player
    from hairspring.sim.maps.catalogue import BUNDLED

    find_engine()
    data_dir = (data_dir or users_data_dir()).expanduser().absolute()
    ai = install_ai(data_dir)
    venues = [open_venue(name) for name in BUNDLED]
    game, *maps = install_content(data_dir, venues[0].ruleset, [v.game_map for v in venues])
    with stderr.status("Compiling the player, so that no game has to wait for it"):
        compile_player()
    if not no_gather:
        compile_engine(venues[0])
        policy = parse_entrant(DEFAULT_POLICY)
        for venue in venues:
            gather_lacking([policy], venue, jobs)
            policy.control(venue)  # indexes the cases

    if json:
        print_json({"ai": str(ai), "game": str(game), "maps": [str(path) for path in maps]})
        return
    stdout.print(f"Installed in {data_dir}:", soft_wrap=True)
    for path in (ai, game, *maps):
        stdout.print(f"  {path.relative_to(data_dir)}")
    stdout.print(f"In a lobby, choose the game {venues[0].ruleset.name} and add the AI Hairspring.")
