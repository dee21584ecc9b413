"""What an engine talks to, whether the policy is behind sockets or in the same process."""

from typing import Protocol

from hairspring.bridge.events import Decision, Ended, Started
from hairspring.game.observation import Observation


class Link(Protocol):
    """One side of one match: `start`, any number of `observe` and `poll`, then `end`.

    A decision that is returned is new, and is to be put in force. In lock step, any call may
    raise `MatchFailedError`.
    """

    def start(self, started: Started) -> Decision | None: ...

    def observe(self, observation: Observation) -> Decision | None: ...

    def poll(self) -> Decision | None:
        """What has arrived since the last call. It never waits."""

    def end(self, ended: Ended) -> None: ...
