"""`hairspring compare`"""

from itertools import repeat
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hairspring.cli import options
from hairspring.game.errors import BadInputError

if TYPE_CHECKING:
    from hairspring.arena.agreement import Trial
    from hairspring.game.strategy import Strategy


def compare(
    strategies: Annotated[
        list[str] | None,
        typer.Argument(metavar="[A B]", help="Two fixed strategies.  [default: drawn at random]"),
    ] = None,
    map_name: options.Map = options.DEFAULT_MAP,
    game: options.Game = None,
    games: Annotated[
        int, typer.Option(min=2, max=100_000, help="In the engine, two for each pair.")
    ] = 10,
    clear: Annotated[
        bool, typer.Option("--clear", help="Only pairs in which the simulator gives one side 80%.")
    ] = False,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Play the same strategies in the simulator and the engine."""
    from hairspring.arena.agreement import drawn_pairs, run_trials
    from hairspring.arena.in_spring import check_our_ai
    from hairspring.cli.output import log_to_stderr, print_json, printable, progress, stdout
    from hairspring.cli.preparation import chosen_venue, compile_engine

    log_to_stderr()
    if strategies and (len(strategies) != 2 or clear):
        raise BadInputError(
            "give two strategies, or none; --clear is only for those drawn at random"
        )
    first, second = map(_fixed, strategies) if strategies else (None, None)
    pairs = repeat((first, second)) if first and second else drawn_pairs(seed)
    check_our_ai()
    venue = chosen_venue(map_name, game)
    compile_engine(venue)
    compile_engine(venue.on("spring"))
    with progress("Playing in the engine", games // 2 * 2) as advance:
        document = summary(run_trials(venue, pairs, games // 2, seed, jobs, clear, advance))
    if as_json:
        print_json({"map": venue.game_map.name, "game": venue.ruleset.name} | document)
        return
    stdout.print(printable(f"{venue.ruleset.name} on {venue.game_map.name}"), style="bold")
    print_summary(document)


def _fixed(entrant: str) -> "Strategy":
    from hairspring.agent.fixed import Unchanging
    from hairspring.arena.entrants import parse_entrant

    parsed = parse_entrant(entrant)
    if not isinstance(parsed.source, Unchanging) or not parsed.source.strategy or parsed.planner:
        raise BadInputError(f"{entrant} is not one fixed strategy: use default, a name or a file")
    return parsed.source.strategy


def summary(trials: list["Trial"]) -> dict[str, Any]:
    from statistics import mean, median

    from hairspring.arena.agreement import MEASURES, MINUTES, mean_curves, verdicts
    from hairspring.arena.score import PairedScore

    sim, spring, games = mean_curves(trials)
    agreement = PairedScore()
    for pair in verdicts(trials):
        agreement.add_pair(pair)
    traces = {name: [t for each in trials for t in vars(each)[name]] for name in ("sim", "spring")}
    return {
        "games": {name: len(each) for name, each in traces.items()},
        "failures": [reason for trial in trials for reason in trial.failures],
        "curves": [
            {"measure": measure, "minute": minute, "games": int(games[column])}
            | {"sim": float(sim[row, column]), "spring": float(spring[row, column])}
            for row, measure in enumerate(MEASURES)
            for column, minute in enumerate(MINUTES)
            if games[column]
        ],
        "median_minutes": {name: median(t.minutes for t in each) for name, each in traces.items()},
        "score": {name: mean(t.points for t in each) for name, each in traces.items()},
        "clear_games": agreement.games,
        "agreement": agreement.score if agreement.games else None,
        "interval": agreement.interval if agreement.games else None,
    }


def print_summary(document: dict[str, Any]) -> None:
    from rich.table import Column, Table

    from hairspring.cli.output import printable, stdout

    headings = ("Minute", "Simulator", "Engine", "Error", "Engine games")
    table = Table("", *(Column(each, justify="right") for each in headings), box=None)

    def add(label: str, minute: str, row: dict[str, float], games: int) -> None:
        sim, spring = row["sim"], row["spring"]
        error = f"{sim / spring - 1:+.0%}" if spring else ""
        table.add_row(label, minute, f"{sim:,.1f}", f"{spring:,.1f}", error, str(games))

    for row in document["curves"]:
        add(row["measure"].replace("_", " "), f"{row['minute']:g}", row, row["games"])
    add("median minutes", "", document["median_minutes"], document["games"]["spring"])
    stdout.print(table)
    for reason in document["failures"]:
        stdout.print(f"Left out, since it failed: {printable(reason)}")
    scores = document["score"]
    stdout.print(
        f"The first strategy scored {scores['sim']:.0%} in the simulator "
        f"and {scores['spring']:.0%} in the engine."
    )
    if document["clear_games"]:
        low, high = document["interval"]
        stdout.print(
            f"Where the simulator gave one side 80%, it won {document['agreement']:.0%} of "
            f"{document['clear_games']} games in the engine (95% interval {low:.0%} to {high:.0%})."
        )
