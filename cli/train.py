"""`hairspring train`"""

from pathlib import Path
from typing import Annotated

import typer

from hairspring.cli import options
from hairspring.game.errors import BadInputError


def train(
    map_name: options.Map = options.DEFAULT_MAP,
    games: Annotated[
        int | None,
        typer.Option(min=1, max=10**8, help="How many more.  [default: as many as it lacks]"),
    ] = None,
    policy: Annotated[
        str, typer.Option(metavar="ENTRANT", help="As adaptive,plan=none to train without a plan.")
    ] = options.DEFAULT_POLICY,
    game: options.Game = None,
    priors: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Instead, rebuild the shipped priors from nothing."),
    ] = None,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="With --priors: train the shipped ones further.")
    ] = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Train `adaptive` and `best-fixed` on a map. Ctrl-C keeps what the finished rounds taught."""
    from hairspring.agent.adaptive.library import own_model_path
    from hairspring.arena.entrants import parse_entrant
    from hairspring.arena.folders import writable_data_home, writable_output
    from hairspring.arena.league import prior
    from hairspring.arena.league.contenders import LeagueContender
    from hairspring.arena.league.schools import subject_of
    from hairspring.cli.output import log_to_stderr, print_json, printable, stdout, watch
    from hairspring.cli.preparation import chosen_venue, compile_engine

    log_to_stderr()
    contender = parse_entrant(policy).source
    if not isinstance(contender, LeagueContender):
        raise BadInputError(f"only adaptive and best-fixed are trained, not {policy}: see `gather`")
    if priors and (game or map_name != options.DEFAULT_MAP or policy != options.DEFAULT_POLICY):
        raise BadInputError("--priors has its own maps, game and plans: leave those options out")
    if refresh and not priors:
        raise BadInputError("--refresh goes with --priors DIR")
    venue = chosen_venue(map_name, game)
    if priors:
        games = games or (prior.REFRESHING_GAMES if refresh else prior.PRIOR_GAMES)
        place, path = "many maps", writable_output(priors, "--priors")
        training = (prior.refresh_priors if refresh else prior.train_priors)(priors, games, jobs)
    else:
        games, place = games or contender.games_lacking(venue), venue.game_map.name
        path = own_model_path(subject_of(venue, contender.planner))
        training = contender.train(venue, games, jobs)
    if games:
        writable_data_home()
        compile_engine(venue)
        watch(f"Training on {place}", training, games)
    if as_json:
        print_json({"map": place, "added": games, "path": str(path) if games else None})
    elif games:
        stdout.print(f"Trained on {games:,} games on {printable(place)}: {path}", soft_wrap=True)
    else:
        stdout.print(f"It lacks nothing on {printable(place)}. To train it more, give --games.")
