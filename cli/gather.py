"""`hairspring gather`: add games to the case base."""

from typing import Annotated, cast

import typer

from hairspring.cli.options import (
    DEFAULT_MAP,
    DEFAULT_POLICY,
    Engine,
    Game,
    Jobs,
    Json,
    Map,
    Scheduler,
)

Games = Annotated[
    int | None,
    typer.Option(
        "--games",
        min=0,
        max=1_000_000,
        help="How many to add.  [default: as many as `cbr` lacks on this map]",
    ),
]


def gather(
    map_name: Map = DEFAULT_MAP,
    games: Games = None,
    game: Game = None,
    engine: Engine = "sim",
    no_train: Annotated[
        bool, typer.Option("--no-train", help="Don't also train `adaptive` where it lacks games.")
    ] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Add games between random strategies to the case base. Ctrl-C keeps the finished ones."""
    from hairspring.agent.settings import read_settings
    from hairspring.arena import gather as gathering
    from hairspring.arena.cluster import on_cluster
    from hairspring.arena.contender import Contender
    from hairspring.arena.entrants import parse_entrant
    from hairspring.arena.folders import writable_data_home
    from hairspring.cli.gather_report import print_report, report_on
    from hairspring.cli.output import log_to_stderr, print_json, watch
    from hairspring.cli.preparation import chosen_venue, compile_engine

    log_to_stderr()
    venue = chosen_venue(map_name, game, engine)
    before = len(gathering.shelf_for(venue).game_names())
    learner = cast(Contender, parse_entrant(DEFAULT_POLICY).source)
    lessons = 0 if no_train or venue.engine != "sim" else learner.games_lacking(venue)
    if games is None:
        games = gathering.games_lacking(venue, read_settings())
    else:
        lessons = min(lessons, games)
    if games or lessons:
        writable_data_home()
        if venue.engine == "spring":
            from hairspring.arena.in_spring import check_our_ai

            check_our_ai()
        compile_engine(venue)
        name = venue.game_map.name
        with on_cluster(scheduler):
            if games:
                watch(f"Gathering on {name}", gathering.gather(venue, games, jobs), games)
            if lessons:
                watch(f"Training on {name}", learner.gather(venue, lessons, jobs), lessons)

    report = report_on(venue, games_before=before, trained=lessons)
    if as_json:
        print_json(report)
    else:
        print_report(report)
