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
    from hairspring.agent.cbr.experience import experience_of
    from hairspring.agent.cbr.fitness import TIME_SHARES
    from hairspring.agent.settings import read_settings
    from hairspring.arena import gather as gathering
    from hairspring.arena.cluster import on_cluster
    from hairspring.arena.contender import Contender
    from hairspring.arena.entrants import parse_entrant
    from hairspring.arena.folders import writable_data_home
    from hairspring.cli.output import log_to_stderr, print_json, printable, stdout, watch
    from hairspring.cli.preparation import chosen_venue, compile_engine

    log_to_stderr()
    settings = read_settings()
    venue = chosen_venue(map_name, game, engine)
    before = len(gathering.shelf_for(venue).game_names())
    learner = cast(Contender, parse_entrant(DEFAULT_POLICY).source)
    lessons = 0 if no_train or venue.engine != "sim" else learner.games_lacking(venue)
    if games is None:
        games = gathering.games_lacking(venue, settings)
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

    shelf = gathering.shelf_for(venue)
    experience = experience_of(shelf, settings.indexing)
    index = experience.index if experience else None
    held = len(shelf.game_names())
    accuracy = dict(zip(TIME_SHARES, index.held_out_accuracy, strict=False)) if index else {}
    report = {
        "map": venue.game_map.name,
        "engine": venue.engine,
        "added": held - before,
        "games": held,
        "trained": lessons,
        "observations": len(index.frames) if index else 0,
        "clusters": len(index.centre_phases) if index else 0,
        "bytes": shelf.stored_bytes(),
        "folder": str(shelf.folder),
        "held_out_games": int(index.held_out_games) if index else 0,
        "fitness_accuracy": [
            {"game_time": share, "correct": round(float(correct), 3)}
            for share, correct in accuracy.items()
        ],
    }
    if as_json:
        print_json(report)
        return
    stdout.print(
        f"Added {report['added']:,} games on {printable(venue.game_map.name)}. It has {held:,}: "
        f"{report['observations']:,} observations in {report['clusters']:,} clusters, "
        f"{shelf.stored_bytes() / 1e6:.1f} MB in {shelf.folder}",
        soft_wrap=True,
    )
    if lessons:
        stdout.print(f"{DEFAULT_POLICY} was trained on {lessons:,} games of its own.")
    if accuracy:
        stdout.print(f"The fitness function, on {report['held_out_games']} held-out games:")
        stdout.print("  game time   " + "".join(f"{share:6.0%}" for share in accuracy))
        stdout.print("  called right" + "".join(f"{each:6.0%}" for each in accuracy.values()))
