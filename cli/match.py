"""`hairspring match`"""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from hairspring.bridge.failure import DEADLINE_SECONDS, MatchFailedError
from hairspring.cli import options

if TYPE_CHECKING:
    from hairspring.arena.head_to_head import Summary

FAILURES_SHOWN = 3


def match(
    first: Annotated[str, typer.Argument(metavar="A", help=options.ENTRANT_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help="Its opponent, likewise.")],
    map_name: options.Map = options.DEFAULT_MAP,
    games: Annotated[int, typer.Option(min=1, max=10**9, help="Best an even number.")] = 100,
    seed: options.Seed = 0,
    game: options.Game = None,
    engine: options.Engine = "sim",
    jobs: options.Jobs = None,
    deadline: options.Deadline = DEADLINE_SECONDS,
    reveal_opponent: options.RevealOpponent = False,
    no_gather: options.NoGather = False,
    as_json: options.Json = False,
) -> None:
    """Score A against B, in pairs of games with sides swapped."""
    from hairspring.arena.entrants import parse_entrant
    from hairspring.arena.fixture import Pairing
    from hairspring.arena.head_to_head import play_head_to_head
    from hairspring.cli.output import log_to_stderr, print_json, progress, stdout_kept_clean
    from hairspring.cli.preparation import chosen_venue, ready_to_play

    log_to_stderr()
    with stdout_kept_clean():
        a, b = parse_entrant(first), parse_entrant(second)
        venue = chosen_venue(map_name, game, engine)
        controls = ready_to_play(a, b, venue, jobs, gather=not no_gather)
        names = a.name, b.name
        pairing = Pairing(names, controls, seed, reveal_opponent, deadline_seconds=deadline)
        with progress("Playing", games) as advance:
            summary = play_head_to_head(venue, pairing, games, jobs, advance)
    heading = {"entrants": names, "map": venue.game_map.name, "engine": venue.engine, "seed": seed}
    if as_json:
        print_json(heading | _document(summary))
    else:
        _print_table(f"{a.name} against {b.name} on {venue.game_map.name}, seed {seed}", summary)
    if not summary.finished:
        raise MatchFailedError(f"every game failed: {summary.first_failures[0].reason}")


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
