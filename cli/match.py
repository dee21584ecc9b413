"""`hairspring match`"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hairspring.bridge.failure import DEADLINE_SECONDS, MatchFailedError
from hairspring.cli import options
from hairspring.game.errors import BadInputError

if TYPE_CHECKING:
    from hairspring.arena.head_to_head import Summary
    from hairspring.arena.sprt import SequentialTest

FAILURES_SHOWN = 3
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
        print_json(heading | _document(summary) | (_verdict(test) if test else {}))
    else:
        _print_table(f"{a.name} against {b.name} on {venue.game_map.name}, seed {seed}", summary)
        if test:
            _print_verdict(test)
    if not summary.finished:
        raise MatchFailedError(f"every game failed: {summary.first_failures[0].reason}")


def _sequential_test(is_wanted: bool, **settings: float | None) -> "SequentialTest | None":
    from hairspring.arena.sprt import SequentialTest

    given: dict[str, Any] = {name: value for name, value in settings.items() if value is not None}
    if given and not is_wanted:
        raise BadInputError(f"--{next(iter(given))} is a setting of the test: add --sprt")
    chosen: dict[str, Any] = DEFAULT_SPRT | given
    return SequentialTest(**chosen) if is_wanted else None


def _verdict(test: "SequentialTest") -> dict[str, Any]:
    state = {"accepted": test.accepted, "llr": test.log_likelihood_ratio, "bounds": test.bounds}
    return {"sprt": state | vars(test)}


def _print_verdict(test: "SequentialTest") -> None:
    from hairspring.cli.output import stdout

    verdict = {
        "H1": f"H1 accepted: the first entrant leads by more than {test.elo0:g} Elo.",
        "H0": f"H0 accepted: the first entrant does not lead by {test.elo1:g} Elo.",
        None: "The test is not settled; allow it more --games.",
    }[test.accepted]
    lower, upper = test.bounds
    stdout.print(verdict, style="bold")
    stdout.print(
        f"LLR {test.log_likelihood_ratio:.2f} ({lower:.2f}, {upper:.2f}) for Elo "
        f"[{test.elo0:g}, {test.elo1:g}]; pairs by points, 0 to 2: {test.pentanomial}"
    )


def _document(summary: "Summary") -> dict[str, Any]:
    return {
        "games": summary.paired.games,
        "wins": summary.outcomes["won"],
        "losses": summary.outcomes["lost"],
        "draws": summary.outcomes["draw"],
        "failures": summary.outcomes["failed"],
        "score": summary.paired.score,
        "opponent_score": summary.opponent.score,
        "interval": summary.interval,
        "game_seconds": summary.game_seconds,
        "cpu_seconds": summary.cpu_seconds,
        "unit_ticks": summary.unit_ticks,
        "even_minutes": summary.mean_even_minutes,
        "digest": summary.digest,
        "failed_games": [vars(failure) for failure in summary.first_failures],
    }


def _print_table(title: str, summary: "Summary") -> None:
    from rich.table import Table
    from rich.text import Text

    from hairspring.arena.score import CONFIDENCE
    from hairspring.cli.output import printable, stdout

    outcomes, (low, high) = summary.outcomes, summary.interval
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim")
    score = Text(f"{summary.paired.score:.1%}", "bold")
    table.add_row(
        "Score", score + Text(f"  ({CONFIDENCE:.0%} interval {low:.1%} to {high:.1%})", "not bold")
    )
    table.add_row(
        "Games",
        f"{summary.paired.games}: {outcomes['won']} won, {outcomes['lost']} lost, "
        f"{outcomes['draw']} drawn, {outcomes['failed']} failed",
    )
    if outcomes["failed"]:
        table.add_row(
            "Opponent",
            f"{summary.opponent.score:.1%}: a failed game scores for neither, "
            "and widens the interval",
        )
    if summary.finished:
        minutes = summary.game_seconds / 60 / summary.finished
        table.add_row(
            "Length", f"{minutes:.1f} minutes, {summary.mean_even_minutes:.1f} of them even"
        )
        table.add_row(
            "Speed", f"{summary.game_seconds / summary.cpu_seconds:,.0f} game seconds a CPU second"
        )
    for failure in summary.first_failures[:FAILURES_SHOWN]:
        table.add_row(f"Game {failure.game}", Text(printable(failure.reason), "red"))
    stdout.print(printable(title), style="bold")
    stdout.print(table)
