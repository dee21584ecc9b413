"""`adaptive` and `best-fixed` as contenders. One training, in the simulator, serves both."""

import fcntl
from collections.abc import Generator
from dataclasses import replace
from functools import partial
from pathlib import Path

from hairspring.agent.adaptive.acquaintance import Acquaintances
from hairspring.agent.adaptive.bearings import take_bearings
from hairspring.agent.adaptive.best_fixed import BestFixedAnywhere, best_fixed
from hairspring.agent.adaptive.library import Source, nearest_source, own_model_path
from hairspring.agent.adaptive.policy import Adaptive
from hairspring.agent.maptree.planned import Planner
from hairspring.agent.policy import PolicyMaker
from hairspring.agent.settings import read_settings
from hairspring.arena.contender import Contender
from hairspring.arena.league.schools import School, subject_of
from hairspring.arena.league.training import Training
from hairspring.arena.venue import Venue
from hairspring.bridge.goal import parse_goal
from hairspring.game.errors import BadInputError


class LeagueContender(Contender):
    default_plan = "tree"
    planner: Planner | None = None

    def follow(self, planner: Planner | None) -> None:
        self.planner = planner

    def games_lacking(self, venue: Venue) -> int:
        subject = subject_of(venue.on("sim"), self.planner)
        schooling, wanted = nearest_source(subject).model.schooling, read_settings().training
        games_of_this_game = sum(
            course.games
            for course in schooling.courses
            if course.subject.conditions.ruleset == subject.conditions.ruleset
        )
        return max(
            wanted.games_per_map - schooling.games_on(subject),
            wanted.games_per_ruleset - games_of_this_game,
            0,
        )

    def gather(self, venue: Venue, games: int, jobs: int | None) -> Generator[None, None, None]:
        """All or nothing, so that a run that is broken off and repeated learns just the same."""
        return self.train(venue, games, jobs, keeps_progress=False)

    def train(
        self, venue: Venue, games: int, jobs: int | None, keeps_progress: bool = True
    ) -> Generator[None, None, None]:
        venue = venue.on("sim")
        path = own_model_path(subject_of(venue, self.planner))
        path.parent.mkdir(parents=True, exist_ok=True)
        # Two runs on one map take turns, so that the later builds on the earlier.
        with path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            model, kept = self._source(venue).model, path if keeps_progress else None
            training = Training(model, [School(path.stem, [venue])], self.planner, kept, jobs)
            yield from training.run(games)
            if games:
                training.model.save(path)

    def _source(self, venue: Venue) -> Source:
        return nearest_source(subject_of(venue.on("sim"), self.planner))


class AdaptiveContender(LeagueContender):
    """With `hold`, it keeps its opening strategy all game."""

    keeps_live_games = True

    def __init__(self, /, goal: object = "win", hold: object = False) -> None:
        if not isinstance(hold, bool):
            raise BadInputError(f"adaptive: hold must be true or false, not {hold!r:.40}")
        self._adaptive = Adaptive(goal=parse_goal(goal), holds_opening=hold)

    def policies(self, venue: Venue | None) -> Adaptive:
        source = self._source(venue) if venue else None
        return replace(self._adaptive, source=source, planner=self.planner)

    def remembering(self, venue: Venue | None, folder: Path) -> PolicyMaker:
        return replace(self.policies(venue), acquaintances=Acquaintances(folder / "opponents"))


class BestFixedContender(LeagueContender):
    def __init__(self) -> None:
        """It takes no options."""

    def policies(self, venue: Venue | None) -> PolicyMaker:
        if venue is None:
            return partial(BestFixedAnywhere, self.planner)
        starts, source = venue.enemy_starts(0), self._source(venue)
        return best_fixed(take_bearings(venue.placed, 0, starts, self.planner, source))
