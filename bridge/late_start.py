"""A link for real time, which lets play begin while the start is still being described."""

from concurrent.futures import Future

from hairspring.bridge.events import Decision, Ended, Started
from hairspring.bridge.link import Link
from hairspring.game.observation import Observation


class LateStart:
    """Holds observations back until `started` is ready, and then passes everything on."""

    def __init__(self, link: Link, started: Future[Started]) -> None:
        self._link = link
        self._started: Future[Started] | None = started
        self._held: list[Observation] = []

    def observe(self, observation: Observation) -> Decision | None:
        if self._started is None:
            return self._link.observe(observation)
        self._held.append(observation)
        return None

    def poll(self) -> Decision | None:
        if self._started is None:
            return self._link.poll()
        if not self._started.done():
            return None
        started, self._started = self._started.result(), None
        decisions = [self._link.start(started), *map(self._link.observe, self._held)]
        return next(filter(None, reversed(decisions)), None)

    def end(self, ended: Ended) -> None:
        if self._started is None:
            self._link.end(ended)
