"""A policy as the arena sees it: what it lacks, how that is gathered, and who then plays."""

from collections.abc import Generator
from pathlib import Path

from hairspring.agent.maptree.planned import Planner
from hairspring.agent.policy import PolicyMaker
from hairspring.arena.venue import Venue


class Contender:
    """A policy that we run, with what it has learned. Options arrive as keyword arguments."""

    default_plan = "none"
    """As the entrant option `plan`."""
    keeps_live_games = False

    def follow(self, planner: Planner | None) -> None:
        """Tells it the plan that it will be given, before anything else is asked of it."""

    def games_lacking(self, venue: Venue) -> int:
        """How many games it wants gathered before it plays here."""
        return 0

    def gather(self, venue: Venue, games: int, jobs: int | None) -> Generator[object, None, None]:
        """Plays and stores that many games, yielding once for each."""
        yield from ()

    def catch_up(self, venue: Venue, jobs: int | None) -> None:
        """Gathers all that it lacks, with no word of progress."""
        if games := self.games_lacking(venue):
            for _ in self.gather(venue, games, jobs):
                pass

    def policies(self, venue: Venue | None) -> PolicyMaker:
        """Makes a policy for each match, from a frozen copy of the experience of `venue`.

        It is pickled to the workers of a batch. With no venue it serves live games on any map.
        """
        raise NotImplementedError

    def remembering(self, venue: Venue | None, folder: Path) -> PolicyMaker:
        """Likewise, but each match may leave in `folder` what the next should know."""
        return self.policies(venue)
