"""`cbr-om` as a contender. It gathers and reads the same cases as `cbr`."""

from functools import partial

from hairspring.agent.cbr.modelling import ModellingPolicy
from hairspring.agent.cbr.opponents import models_of
from hairspring.agent.policy import PolicyMaker
from hairspring.arena.cbr_contender import CbrContender
from hairspring.arena.venue import Venue


class ModellingContender(CbrContender):
    def policies(self, venue: Venue | None) -> PolicyMaker:
        shelf = self._indexed_shelf(venue)
        if shelf:
            models_of(shelf, self._settings.opponents.classes)  # once here, not in every worker
        return partial(ModellingPolicy, self._settings, shelf, self._goal)
