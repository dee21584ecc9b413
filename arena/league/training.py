"""A course of training: search for fixed strategies, play the league against them, search on."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from hairspring.agent.adaptive.model import Model
from hairspring.agent.adaptive.schooling import Positions
from hairspring.agent.maptree.planned import Planner
from hairspring.arena.league.bouts import Bout, Game, play_bout
from hairspring.arena.league.campaign import Campaign
from hairspring.arena.league.gauging import Gauging, Rows, play_gauging_bout
from hairspring.arena.league.learning import Learning
from hairspring.arena.league.schools import School, subject_of, timetable
from hairspring.arena.pool import run_batch
from hairspring.game.errors import BadInputError

# Long enough to pay for a map's routes being found, and a round for its workers being started.
GAMES_PER_BOUT, BOUTS_PER_ROUND = 30, 50
# The gauge's games are few, but ten times as long.
LEAGUE_GAMES_PER_GAUGING_GAME, MOST_GAUGING_GAMES = 30, 1600
GAUGING_GAMES_PER_BOUT = 8


@dataclass(frozen=True)
class Term:
    """A search that both policies build on, then some of the league; in shares of its games."""

    search: float
    league: float


ONE_TERM = (Term(0.5, 1),)


@dataclass
class Training:
    """The model is stored at any `path` as it goes."""

    model: Model
    schools: Sequence[School]
    planner: Planner | None
    path: Path | None
    jobs: int | None
    first_finds: Sequence[Positions] = ()
    """For a model that has none of its own."""

    def run(self, games: int, terms: Sequence[Term] = ONE_TERM) -> Generator[None, None, None]:
        """`games` are the league's. It yields that often. If interrupted, finished work is kept."""
        if any(len(venue.setup.teams) != 2 for each in self.schools for venue in each.venues):
            raise BadInputError("training is one against one")
        stages = []
        for number, term in enumerate(terms, 1):
            is_last = number == len(terms)
            stages += [
                self._search(round(term.search * games), is_shared=True, settles=is_last),
                self._play_league(round(term.league * games)),
            ]
        stages.append(self._search(games, is_shared=False, settles=True))
        work = games * (2 + sum(term.search for term in terms))
        done = told = 0
        for stage in stages:
            with closing(stage):
                for played in stage:
                    done += played
                    due = min(int(games * done / work), games)
                    yield from [None] * (due - told)
                    told = due
        self._train_gauge(min(games // LEAGUE_GAMES_PER_GAUGING_GAME, MOST_GAUGING_GAMES))
        yield from [None] * (games - told)

    def _search(self, games: int, is_shared: bool, settles: bool) -> Generator[int, None, None]:
        campaign = Campaign(
            self.model.schooling, self.planner, is_shared, settles, self.first_finds
        )
        with closing(campaign.run(self.schools, games, self.jobs)) as legs:
            for played in legs:
                self._keep(replace(self.model, schooling=campaign.schooling))
                yield played

    def _play_league(self, games: int) -> Generator[int, None, None]:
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
                        schooling = schooling.after(subject, bout.school, len(result))
                        yield len(result)
            finally:
                if played:
                    self._keep(replace(learning.improved(self.model, played), schooling=schooling))

    def _train_gauge(self, games: int) -> None:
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
        first, places = self.model.schooling.games, timetable(self.schools)
        bouts = (
            Bout(*next(places), first + played, min(games_per_bout, games - played))
            for played in range(0, games, games_per_bout)
        )
        while this_round := list(islice(bouts, BOUTS_PER_ROUND)):
            yield this_round
