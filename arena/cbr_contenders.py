"""`cbr` and `cbr-om` as contenders."""

from collections.abc import Generator
from functools import partial

from pydantic import ValidationError

from hairspring.agent.cases.shelves import Shelf
from hairspring.agent.cbr.experience import experience_of
from hairspring.agent.cbr.fitness import WIN
from hairspring.agent.cbr.modelling import ModellingPolicy
from hairspring.agent.cbr.opponents import models_of
from hairspring.agent.cbr.policy import CaseBasedPolicy
from hairspring.agent.policy import PolicyMaker
from hairspring.agent.settings import Selection, read_settings
from hairspring.arena.contender import Contender
from hairspring.arena.gather import games_lacking, gather, shelf_for
from hairspring.arena.venue import Venue
from hairspring.bridge.goal import parse_goal
from hairspring.game.errors import BadInputError, first_problem


class CbrContender(Contender):
    """Options other than `goal` override the `[selection]` settings."""

    def __init__(self, /, goal: object = "win", **selection: object) -> None:
        aim = parse_goal(goal)
        self._goal = {"win": WIN, "draw": 0.0}[aim] if isinstance(aim, str) else WIN * (2 * aim - 1)
        settings = read_settings()
        try:
            chosen = Selection.model_validate(settings.selection.model_dump() | selection)
        except ValidationError as error:
            raise BadInputError(f"cbr: {first_problem(error)}") from None
        self._settings = settings.model_copy(update={"selection": chosen})

    def games_lacking(self, venue: Venue) -> int:
        return games_lacking(self._school(venue), self._settings)

    def gather(self, venue: Venue, games: int, jobs: int | None) -> Generator[None, None, None]:
        return gather(self._school(venue), games, jobs)

    def policies(self, venue: Venue | None) -> PolicyMaker:
        return partial(CaseBasedPolicy, self._settings, self._indexed_shelf(venue), self._goal)

    def _indexed_shelf(self, venue: Venue | None) -> Shelf | None:
        shelf = shelf_for(self._school(venue)) if venue else None
        if shelf:
            experience_of(shelf, self._settings.indexing)  # once here, not in every worker
        return shelf

    def _school(self, venue: Venue) -> Venue:
        """A match in Spring draws on the simulator's games until Spring's own are enough."""
        if venue.engine != "sim" and games_lacking(venue, self._settings):
            return venue.on("sim")
        return venue


class ModellingContender(CbrContender):
    """`cbr-om`, which gathers and reads the same cases."""

    def policies(self, venue: Venue | None) -> PolicyMaker:
        shelf = self._indexed_shelf(venue)
        if shelf:
            models_of(shelf, self._settings.opponents.classes)  # once here, not in every worker
        return partial(ModellingPolicy, self._settings, shelf, self._goal)
