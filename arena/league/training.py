"""Rounds of the league: play with the model as it stands, learn from those games, and repeat."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from hairspring.agent.adaptive.model import Model
from hairspring.agent.adaptive.schooling import Subject
from hairspring.agent.maptree.planned import Planner
from hairspring.arena.league.bouts import Bout, Game, play_bout
from hairspring.arena.league.gauging import Gauging, Rows, play_gauging_bout
from hairspring.arena.league.learning import Learning
from hairspring.arena.pool import run_batch
from hairspring.arena.venue import Venue
from hairspring.game.errors import BadInputError

# Long enough to pay for a map's routes being found, and a round for its workers being started.
GAMES_PER_BOUT, BOUTS_PER_ROUND = 30, 50
# The gauge's games are few, but five times as long.
LEAGUE_GAMES_PER_GAUGING_GAME, MOST_GAUGING_GAMES = 30, 1800
GAUGING_GAMES_PER_BOUT = 8


def subject_of(venue: Venue, planner: Planner | None) -> Subject:
    return Subject.of(venue.provenance, venue.enemy_starts(0)[0].features, planner)


@dataclass
class Training:
    """A bout on each of `venues` in turn. The model is stored at any `path` after each round."""

    model: Model
    venues: Iterator[Venue]
    planner: Planner | None
    path: Path | None
    jobs: int | None

    def run(self, games: int) -> Generator[None, None, None]:
        """It yields once for each of the league's games. If interrupted, it learns from those."""
        yield from self.play_league(games)
        self.train_gauge(min(games // LEAGUE_GAMES_PER_GAUGING_GAME, MOST_GAUGING_GAMES))

    def play_league(self, games: int) -> Generator[None, None, None]:
        learning = Learning(self.model)
        for bouts in self._rounds(games, GAMES_PER_BOUT):
            played: list[Game] = []
            schooling = self.model.schooling
            batch = run_batch(play_bout, (self.model, self.planner), bouts, self.jobs)
            try:
                with closing(batch):
                    for bout, result in zip(bouts, batch, strict=True):
                        played += result
                        subject = subject_of(bout.venue, self.planner)
                        schooling = schooling.after(subject, len(result))
                        yield from [None] * len(result)
            finally:
                if played:
                    self._keep(replace(learning.improved(self.model, played), schooling=schooling))

    def train_gauge(self, games: int) -> None:
        gauging = Gauging(self.model)
        for bouts in self._rounds(games, GAUGING_GAMES_PER_BOUT):
            batch = run_batch(play_gauging_bout, (self.model, self.planner), bouts, self.jobs)
            played: list[Rows] = [rows for result in batch for rows in result]
            self._keep(gauging.improved(self.model, played))

    def _keep(self, model: Model) -> None:
        self.model = model
        if self.path:
            model.save(self.path)

    def _rounds(self, games: int, games_per_bout: int) -> Iterator[list[Bout]]:
        first = self.model.schooling.games
        bouts = (
            Bout(_duel(next(self.venues)), first + played, min(games_per_bout, games - played))
            for played in range(0, games, games_per_bout)
        )
        while this_round := list(islice(bouts, BOUTS_PER_ROUND)):
            yield this_round


def _duel(venue: Venue) -> Venue:
    if len(venue.setup.teams) != 2:
        raise BadInputError("training is one against one")
    return venue
