"""Rounds of the league: play with the model as it stands, learn from those games, and repeat."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from hairspring.agent.adaptive.model import Model
from hairspring.agent.adaptive.schooling import Subject
from hairspring.agent.maptree.planned import Planner
from hairspring.arena.league.bouts import Bout, Game, play_bout
from hairspring.arena.league.learning import Learning
from hairspring.arena.pool import run_batch
from hairspring.arena.venue import Venue
from hairspring.game.errors import BadInputError

# Long enough to pay for a map's routes being found, and a round for its workers being started.
GAMES_PER_BOUT, BOUTS_PER_ROUND = 30, 50


def subject_of(venue: Venue, planner: Planner | None) -> Subject:
    return Subject.of(venue.provenance, venue.enemy_starts(0)[0].features, planner)


def train(
    model: Model,
    venues: Iterable[Venue],
    planner: Planner | None,
    games: int,
    path: Path,
    jobs: int | None,
) -> Generator[None, None, None]:
    """A bout on each of `venues` in turn, until `games` are played. It yields once for each game.

    The model is stored at `path` after each round, and also when the run is interrupted.
    """
    learning = Learning(model)
    bouts = _bouts(iter(venues), model.schooling.games, games)
    while this_round := list(islice(bouts, BOUTS_PER_ROUND)):
        played: list[Game] = []
        schooling = model.schooling
        try:
            with closing(run_batch(play_bout, (model, planner), this_round, jobs)) as results:
                for bout, result in zip(this_round, results, strict=True):
                    played += result
                    schooling = schooling.after(subject_of(bout.venue, planner), len(result))
                    yield from [None] * len(result)
        finally:
            if played:
                model = learning.improved(model, played, schooling)
                model.save(path)


def _bouts(venues: Iterator[Venue], first_game: int, games: int) -> Iterator[Bout]:
    for played in range(0, games, GAMES_PER_BOUT):
        venue = next(venues)
        if len(venue.setup.teams) != 2:
            raise BadInputError("training is one against one")
        yield Bout(venue, first_game + played, min(GAMES_PER_BOUT, games - played))
