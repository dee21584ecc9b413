"""The outcome of `match`, for a terminal and as JSON."""

from typing import Any

from rich.table import Table
from rich.text import Text

from hairspring.arena.head_to_head import Summary
from hairspring.arena.score import CONFIDENCE
from hairspring.arena.sprt import SequentialTest
from hairspring.cli.output import printable, stdout

FAILURES_SHOWN = 3


def verdict_document(test: SequentialTest) -> dict[str, Any]:
    state = {"accepted": test.accepted, "llr": test.log_likelihood_ratio, "bounds": test.bounds}
    return {"sprt": state | vars(test)}


def print_verdict(test: SequentialTest) -> None:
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


def summary_document(summary: Summary) -> dict[str, Any]:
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


def print_summary(title: str, summary: Summary) -> None:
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
