"""`hairspring match`"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hairspring.bridge.failure import DEADLINE_SECONDS, MatchFailedError
from hairspring.cli import options
from hairspring.game.errors import BadInputError

if TYPE_CHECKING:
    from hairspring.arena.sprt import SequentialTest

DEFAULT_GAMES = 100
# The default test takes about a tenth of this when it is slowest.
DEFAULT_SPRT_GAMES = 50_000
DEFAULT_SPRT = {"elo0": 0.0, "elo1": 20.0, "alpha": 0.05, "beta": 0.05}

Games = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=10**9,
        help=f"Best even.  [default: {DEFAULT_GAMES}; with --sprt, at most {DEFAULT_SPRT_GAMES}]",
    ),
]


def _sprt_option(name: str, meaning: str) -> Any:
    return typer.Option(f"--{name}", help=f"{meaning}  [default: {DEFAULT_SPRT[name]:g}]")


def match(
    first: Annotated[str, typer.Argument(metavar="A", help=options.ENTRANT_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help="Its opponent, likewise.")],
    map_name: options.Map = options.DEFAULT_MAP,
    games: Games = None,
    seed: options.Seed = 0,
    goal: options.Goal = None,
    series: Annotated[
        bool, typer.Option("--series", help="Play in order; each side remembers the games so far.")
    ] = False,
    game: options.Game = None,
    engine: options.Engine = "sim",
    jobs: options.Jobs = None,
    deadline: options.Deadline = DEADLINE_SECONDS,
    reveal_opponent: options.RevealOpponent = False,
    no_gather: options.NoGather = False,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop once a sequential test accepts H0 or H1.")
    ] = False,
    elo0: Annotated[float | None, _sprt_option("elo0", "H0: A is this much stronger.")] = None,
    elo1: Annotated[float | None, _sprt_option("elo1", "H1: A is this much stronger.")] = None,
    alpha: Annotated[float | None, _sprt_option("alpha", "The risk of a false H1.")] = None,
    beta: Annotated[float | None, _sprt_option("beta", "The risk of a false H0.")] = None,
    as_json: options.Json = False,
) -> None:
    """Score A against B, in pairs of games with sides swapped."""
    from hairspring.arena.entrants import parse_entrant
    from hairspring.arena.fixture import Pairing
    from hairspring.arena.head_to_head import play_head_to_head
    from hairspring.cli.match_report import (
        print_summary,
        print_verdict,
        summary_document,
        verdict_document,
    )
    from hairspring.cli.output import log_to_stderr, print_json, progress, stdout_kept_clean
    from hairspring.cli.preparation import chosen_venue, prepare

    log_to_stderr()
    test = _sequential_test(sprt, elo0=elo0, elo1=elo1, alpha=alpha, beta=beta)
    if test and series:
        raise BadInputError("--sprt needs independent games, which those of a --series are not")
    games = games or (DEFAULT_SPRT_GAMES if test else DEFAULT_GAMES)
    with stdout_kept_clean(), TemporaryDirectory(prefix="hairspring-") as memories:
        a, b = parse_entrant(first, goal), parse_entrant(second)
        venue = chosen_venue(map_name, game, engine)
        prepare((a, b), venue, jobs, gather=not no_gather)
        if series:
            jobs = 1
            controls = a.control(venue, Path(memories, "a")), b.control(venue, Path(memories, "b"))
        else:
            controls = a.control(venue), b.control(venue)
        names = a.name, b.name
        pairing = Pairing(names, controls, seed, reveal_opponent, deadline_seconds=deadline)
        with progress("Playing", games) as advance:
            summary = play_head_to_head(venue, pairing, games, jobs, advance, test)
    heading = {"entrants": names, "map": venue.game_map.name, "engine": venue.engine, "seed": seed}
    if as_json:
        print_json(heading | summary_document(summary) | (verdict_document(test) if test else {}))
    else:
        print_summary(f"{a.name} against {b.name} on {venue.game_map.name}, seed {seed}", summary)
        if test:
            print_verdict(test)
    if not summary.finished:
        raise MatchFailedError(f"every game failed: {summary.first_failures[0].reason}")


def _sequential_test(is_wanted: bool, **settings: float | None) -> "SequentialTest | None":
    from hairspring.arena.sprt import SequentialTest

    given: dict[str, Any] = {name: value for name, value in settings.items() if value is not None}
    if given and not is_wanted:
        raise BadInputError(f"--{next(iter(given))} is a setting of the test: add --sprt")
    chosen: dict[str, Any] = DEFAULT_SPRT | given
    return SequentialTest(**chosen) if is_wanted else None
