"""`hairspring compare`"""

from itertools import repeat
from typing import TYPE_CHECKING, Annotated

import typer

from hairspring.cli import options
from hairspring.game.errors import BadInputError

if TYPE_CHECKING:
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
    from hairspring.arena.agreement import drawn_pairs, run_trials, summary
    from hairspring.arena.in_spring import check_our_ai
    from hairspring.cli.compare_report import print_summary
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
