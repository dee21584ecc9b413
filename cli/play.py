"""`hairspring play`"""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from hairspring.bridge.failure import DEADLINE_SECONDS
from hairspring.cli import options
from hairspring.game.errors import BadInputError


def play(
    map_name: options.Map = options.DEFAULT_MAP,
    policy: Annotated[
        str, typer.Option(metavar="ENTRANT", help=f"The agent's side: {options.ENTRANT_HELP}")
    ] = options.DEFAULT_POLICY,
    opponent: Annotated[str, typer.Option(metavar="ENTRANT", help="Likewise.")] = "default",
    seed: options.FreshSeed = None,
    goal: options.Goal = None,
    game: options.Game = None,
    faction: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The opponent's, so yours with --human.  [default: by the seed]"
        ),
    ] = None,
    engine: options.Engine = "sim",
    human: Annotated[
        bool, typer.Option("--human", help="Be the opponent yourself; needs --engine spring.")
    ] = False,
    real_time: Annotated[
        bool, typer.Option("--real-time", help="Run by the clock, never waiting for the agent.")
    ] = False,
    speed: Annotated[
        float | None,
        typer.Option(min=0.01, help="Real time, this many times as fast."),
    ] = None,
    replay: Annotated[Path | None, options.replay_path("--replay")] = None,
    no_replay: Annotated[bool, typer.Option("--no-replay", help="Don't write a replay.")] = False,
    jobs: options.Jobs = None,
    deadline: options.Deadline = DEADLINE_SECONDS,
    reveal_opponent: options.RevealOpponent = False,
    no_gather: options.NoGather = False,
    as_json: options.Json = False,
) -> None:
    """Play one match, show each decision, and write a replay.

    The agent and the game are joined over ZeroMQ.
    """
    from hairspring.arena.engines import play_fixture
    from hairspring.arena.entrants import Entrant, parse_entrant
    from hairspring.arena.fixture import Pairing, Person
    from hairspring.arena.replay.saving import checked_destination
    from hairspring.cli.commentary import Commentary
    from hairspring.cli.output import (
        log_to_stderr,
        print_json,
        print_replay,
        stderr,
        stdout,
        stdout_kept_clean,
    )
    from hairspring.cli.preparation import chosen_venue, prepare

    log_to_stderr()
    seed = options.given_or_fresh(seed)
    with stdout_kept_clean() if as_json else nullcontext():
        ours, theirs = parse_entrant(policy, goal), parse_entrant(opponent)
        if human:
            if opponent != "default":
                raise BadInputError("--human makes you the opponent: leave out --opponent")
            theirs = Entrant("human", Person())
        if replay and no_replay:
            raise BadInputError("--replay and --no-replay contradict each other: leave one out")
        destination = None if no_replay else checked_destination(replay)
        venue = chosen_venue(map_name, game, engine).with_factions([None, faction])
        prepare((ours, theirs), venue, jobs, gather=not no_gather)
        # In the simulator a seed fixes the match, so nothing is carried from one to the next.
        control = ours.control(venue) if venue.engine == "sim" else ours.live_control(venue)
        pairing = Pairing(
            (ours.name, theirs.name),
            (control, theirs.control(venue)),
            seed,
            reveal_opponent,
            first_over_sockets=True,
            speed=speed or (1.0 if real_time or human else None),
            deadline_seconds=deadline,
        )
        console, fixture, page = stderr if as_json else stdout, pairing.fixture(0), None
        with Commentary(console, venue, pairing) as commentary:
            if destination:
                from hairspring.arena.replay.recording import Recording

                recording = Recording(venue, fixture, f"seed {seed}", commentary)
                played, page = recording.play_and_save(destination)
            else:
                played = play_fixture(venue, fixture, commentary)
        commentary.conclude(played.result)
        if page:
            print_replay(console, page)
    if as_json:
        print_json(commentary.document(played) | {"replay": page and str(page)})
