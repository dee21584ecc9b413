"""`hairspring replay`"""

from pathlib import Path
from typing import Annotated

import typer

from hairspring.cli import options


def replay(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A tournament's results.")],
    number: Annotated[int, typer.Argument(metavar="GAME", help="Its number, as in games.csv.")],
    out: Annotated[Path | None, options.replay_path("--out")] = None,
    as_json: options.Json = False,
) -> None:
    """Write the replay of a tournament's game.

    The game is simulated again from its seed.
    """
    from hairspring.arena.replay.again import check_repeatable, replay_again
    from hairspring.arena.replay.saving import checked_destination
    from hairspring.arena.tournament.reopening import reopened
    from hairspring.cli.output import (
        log_to_stderr,
        print_json,
        print_replay,
        printable,
        stdout,
        stdout_kept_clean,
    )
    from hairspring.cli.preparation import compile_engine

    log_to_stderr()
    destination, folder = checked_destination(out), folder.resolve()
    with stdout_kept_clean(), reopened(folder, number) as game:
        check_repeatable(game)
        compile_engine(game.venue)
        page = replay_again(game, folder.name, destination)
    first, second = (side.name for side in game.fixture.sides)
    map_name, digest = game.venue.game_map.name, game.stored.digest
    if as_json:
        played = {"game": number, "first": first, "second": second, "map": map_name}
        print_json(played | {"digest": digest, "replay": str(page)})
        return
    stdout.print(printable(f"Game {number}: {first} against {second} on {map_name}."))
    stdout.print(f"Digest {digest}, as stored." if digest else "Forfeited again.", style="dim")
    print_replay(stdout, page)
