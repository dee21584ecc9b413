"""`hairspring spring`"""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from hairspring.cli import options
from hairspring.cli.spring_import import import_game

if TYPE_CHECKING:
    from hairspring.arena.entrants import Entrant
    from hairspring.arena.venue import Venue

app = typer.Typer(rich_markup_mode=None)
app.command("import")(import_game)


@app.callback(invoke_without_command=True)
def _without_a_command(context: typer.Context) -> None:
    """Work with the Spring engine."""
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


@app.command()
def install(
    data_dir: options.DataDir = None,
    game: options.SpringGame = None,
    no_gather: options.NoGather = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Put Hairspring where lobbies find it.

    It comes with the bundled game and maps, or is set up for your --game.
    """
    from hairspring.arena.entrants import parse_entrant
    from hairspring.arena.imported import imported_ruleset
    from hairspring.arena.in_spring import check_our_ai
    from hairspring.arena.venue import game_path, open_venue
    from hairspring.bridge.spring.content import install_content
    from hairspring.bridge.spring.listing import install_mutator, mutator_name
    from hairspring.bridge.spring.skirmish.install import install_ai, users_data_dir
    from hairspring.bridge.spring.skirmish.options import DEFAULT_POLICY
    from hairspring.cli.output import log_to_stderr, print_json, printable, stderr, stdout
    from hairspring.cli.preparation import compile_engine
    from hairspring.sim.maps.catalogue import BUNDLED

    log_to_stderr()
    check_our_ai()
    policy = parse_entrant(DEFAULT_POLICY)
    data_dir = (data_dir or users_data_dir()).expanduser().absolute()
    maps: list[Path] = []
    if game:
        game = game_path(game)
        venues, title = [], mutator_name(game)
        archive = install_mutator(game, imported_ruleset(game), data_dir)
    else:
        stderr.print(f"Writing the bundled game and its {len(BUNDLED)} maps.")
        venues = [open_venue(name) for name in BUNDLED]
        ruleset, title = venues[0].ruleset, venues[0].ruleset.name
        archive, *maps = install_content(data_dir, ruleset, [each.game_map for each in venues])
    # First, so that no lobby can list an AI that a game would have to wait for.
    compile_engine(open_venue(options.DEFAULT_MAP).on("spring"))
    ai = install_ai(data_dir)
    if not no_gather:
        _gather_everywhere(policy, venues, jobs)

    if as_json:
        print_json({"ai": str(ai), "game": str(archive), "maps": [str(path) for path in maps]})
        return
    stdout.print(f"Installed in {data_dir}:", soft_wrap=True)
    for path in (ai, archive, *maps):
        stdout.print(f"  {path.relative_to(data_dir)}")
    stdout.print(f"In a lobby, choose the game {printable(title)} and add the AI Hairspring.")


def _gather_everywhere(policy: "Entrant", venues: list["Venue"], jobs: int | None) -> None:
    from hairspring.arena.contender import Contender
    from hairspring.cli.output import stderr
    from hairspring.cli.preparation import gather_lacking

    assert isinstance(policy.source, Contender)
    if lacking := [games for venue in venues if (games := policy.source.games_lacking(venue))]:
        stderr.print(
            f"The AI can now be played. Next, {policy.name} gathers experience: {sum(lacking):,} "
            f"simulated games on {len(lacking)} of the maps. Ctrl-C keeps the finished maps, and "
            "this command carries on from there; --no-gather skips it."
        )
    for venue in venues:
        gather_lacking([policy], venue, jobs)
