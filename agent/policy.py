"""What a policy is: events in, an optional decision out, with no sockets and no clock."""

from collections.abc import Callable

import numpy as np

from hairspring.bridge.events import Decision, Ended, Started
from hairspring.game.observation import Observation


class Policy:
    """One instance plays one side of one match, and is then dropped.

    It gets `on_start`, every observation in order, then `on_end`. An agent that joins mid-match
    replays the earlier observations to a new instance.
    """

    @property
    def is_settled(self) -> bool:
        """True promises that it needs no more observations, so a batch may play on without it."""
        return False

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision | None:
        """All randomness must come from `generator`, or a seed will not fix the match."""
        return None

    def on_observation(self, observation: Observation) -> Decision | None:
        return None

    def on_end(self, ended: Ended) -> None:
        return None


PolicyMaker = Callable[[], Policy]
