"""Plays a match under the referee's camera, and keeps its replay."""

from pathlib import Path

from hairspring.arena.engines import Played, Spectator, play_fixture
from hairspring.arena.fixture import Fixture
from hairspring.arena.replay.page import replay_page
from hairspring.arena.replay.recorder import Recorder
from hairspring.arena.replay.saving import save_replay
from hairspring.arena.venue import Venue
from hairspring.bridge.failure import MatchFailedError
from hairspring.game.result import MatchResult


class Recording:
    """`origin` says where the match came from, as in "seed 7"."""

    def __init__(
        self, venue: Venue, fixture: Fixture, origin: str, companion: Spectator | None = None
    ) -> None:
        self.venue, self.fixture, self._origin = venue, fixture, origin
        self.recorder = Recorder(companion)

    @property
    def is_blank(self) -> bool:
        return len(self.recorder.film.stills) < 2

    def play(self) -> Played:
        return play_fixture(self.venue, self.fixture, self.recorder)

    def play_and_save(self, destination: Path) -> tuple[Played, Path]:
        """A match that fails is saved as far as it went, and the error says where."""
        try:
            played = self.play()
        except MatchFailedError as failure:
            if self.is_blank:
                raise
            page = self.save(failure, destination)
            raise MatchFailedError(
                f"{failure}; the replay so far is {page}", failure.team
            ) from None
        if self.is_blank:
            raise MatchFailedError("this game did not run the camera gadget: add --no-replay")
        return played, self.save(played.result, destination)

    def save(self, ending: MatchResult | MatchFailedError, destination: Path) -> Path:
        page = replay_page(self.venue, self.fixture, self.recorder, ending, self._origin)
        return save_replay(page, destination, f"{self.venue.game_map.name} {self._origin}")
