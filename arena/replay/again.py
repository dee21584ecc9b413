"""The replay of a tournament's game, which is not stored but played again from its seed."""

from dataclasses import replace
from pathlib import Path

from hairspring.arena.replay.recording import Recording
from hairspring.arena.tournament.reopening import Reopened
from hairspring.bridge.failure import MatchFailedError
from hairspring.game.errors import BadInputError


def check_repeatable(game: Reopened) -> None:
    stored = game.stored
    if game.venue.engine != "sim":
        demo = (stored.details or {}).get("demo")
        raise BadInputError(
            f"game {stored.number} was played in the engine, which does not repeat a game"
            + (f"; its demo is {demo}" if demo else "")
        )
    if stored.ended_by == "void":
        raise BadInputError(f"game {stored.number} is void: run the tournament again to play it")


def replay_again(game: Reopened, tournament_name: str, destination: Path) -> Path:
    """Writes nothing unless the game ends as it did: with the same digest, or the same forfeit."""
    stored, fixture = game.stored, game.fixture
    if stored.ended_by == "forfeit":  # perhaps by hanging, which only an agent's deadline stops
        sides = tuple(replace(side, over_sockets=True) for side in fixture.sides)
        fixture = replace(fixture, sides=sides)
    recording = Recording(game.venue, fixture, f"{tournament_name} game {stored.number}")
    try:
        result = recording.play().result
    except MatchFailedError as failure:
        if stored.ended_by != "forfeit" or failure.team in (stored.winner, None):
            raise
        if recording.is_blank:
            raise BadInputError(
                f"game {stored.number} was forfeited as it began, so there is nothing to see: "
                f"{stored.reason}"
            ) from None
        return recording.save(failure, destination)
    if result.digest != stored.digest:
        before = f"had {stored.digest}" if stored.digest else f"was forfeited ({stored.reason})"
        raise MatchFailedError(
            f"game {stored.number} did not repeat: its digest is now {result.digest}, but it "
            f"{before}. An entrant, the map or Hairspring has changed, or a policy is not "
            "drawing its randomness from its generator"
        )
    return recording.save(result, destination)
