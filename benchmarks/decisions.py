"""The time that a policy takes over a decision, on the paper's 975 games and on ten times as many.

    python benchmarks/decisions.py

All are put on one map, where the paper spread them over three. The larger case base is the smaller
stored ten times with jitter, since only its size matters here. `adaptive` reads a model, whose size
does not depend on the number of games behind it.
"""

from dataclasses import replace
from time import thread_time

import numpy as np
from cells import control_of, print_row, start_with_nothing_learned, venue_of

from hairspring.agent.cases.shelves import CaseBase
from hairspring.agent.policy import Policy
from hairspring.arena.engines import Spectator, engine_of
from hairspring.arena.fixture import Pairing
from hairspring.arena.gather import gather, shelf_for

PAPERS_GAMES, MEASURED_GAMES = 975, 60


class Timed(Policy):
    def __init__(self, policy, seconds):
        self._policy, self._seconds = policy, seconds

    def on_start(self, started, generator):
        return self._timed(self._policy.on_start, started, generator)

    def on_observation(self, observation):
        return self._timed(self._policy.on_observation, observation)

    def _timed(self, hook, *arguments):
        began = thread_time()
        if decision := hook(*arguments):
            self._seconds.append(thread_time() - began)
        return decision


def report(entrant, venue, games_held):
    make, seconds = control_of(entrant, venue), []
    controls = lambda: Timed(make(), seconds), control_of("random", venue)
    for game in range(MEASURED_GAMES + 1):
        engine_of(venue).play(venue, Pairing(("a", "b"), controls, 0).fixture(game), Spectator())
        if game == 0:
            seconds.clear()  # it loads the experience
    median, slow = np.percentile(seconds, (50, 99)) * 1000
    print_row(entrant, games_held, len(seconds), f"{median:.2f}", f"{slow:.2f}")


def jittered(case, copy, generator):
    observations = {
        name: values if name == "frame" else (values * generator.uniform(0.9, 1.1)).astype(np.int32)
        for name, values in case.observations.items()
    }
    return replace(case, game=f"{case.game}-{copy}", observations=observations)


def main():
    with start_with_nothing_learned():
        venue, generator = venue_of("divide"), np.random.default_rng(0)
        list(gather(venue, PAPERS_GAMES))
        print_row("Policy", "Games held", "Decisions", "Median, ms", "99th percentile, ms")
        report("adaptive", venue, "any")
        for entrant in ("cbr", "cbr-om"):
            report(entrant, venue, PAPERS_GAMES)
        cases = shelf_for(venue).cases()
        for copy in range(1, 10):
            CaseBase().add(jittered(case, copy, generator) for case in cases)
        for entrant in ("cbr", "cbr-om"):
            report(entrant, venue, 10 * PAPERS_GAMES)


if __name__ == "__main__":
    main()
