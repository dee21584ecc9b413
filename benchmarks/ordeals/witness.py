"""Matches whose right answers are known, and differ from those of every other match."""

from collections.abc import Sequence

import numpy as np

from hairspring.agent.direct import Direct
from hairspring.agent.policy import Policy, PolicyMaker
from hairspring.arena.bench.wire_games import Tape
from hairspring.bridge.address import Address
from hairspring.bridge.events import Decision, Started
from hairspring.bridge.game_end import GameEnd
from hairspring.bridge.link import Link
from hairspring.game.observation import Observation
from hairspring.game.strategy import random_strategy

WITNESS = f"{__name__}:Witness"
OBSERVATIONS_PER_DECISION = 3
# So many that none is met twice, so what is remembered of one changes no decision.
OPPONENTS = 1 << 62


class Witness(Policy):
    """Every decision depends on its seed, and on each observation so far and their order."""

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision:
        self._generator, self._seen, self._count = generator, 0, 0
        return self._decide()

    def on_observation(self, observation: Observation) -> Decision | None:
        self._seen, self._count = hash((self._seen, *observation.values())), self._count + 1
        return None if self._count % OBSERVATIONS_PER_DECISION else self._decide()

    def _decide(self) -> Decision:
        return Decision(random_strategy(self._generator), f"It has seen {self._seen}.")


def match_number(tapes: Sequence[Tape], number: int) -> Tape:
    return tapes[number % len(tapes)].thinned(10 + number % 41).as_match(number, OPPONENTS)


def answers(link: Link, tape: Tape) -> list[Decision | None]:
    return [link.start(tape.started), *map(link.observe, tape.observations)]


def last_decision(decisions: Sequence[Decision | None]) -> Decision | None:
    return next(filter(None, reversed(decisions)), None)


def play_in_lock_step(address: Address, tape: Tape, policies: PolicyMaker = Witness) -> None:
    expected = answers(Direct(policies()), tape)
    with GameEnd(address, lock_step=True) as link:
        assert answers(link, tape) == expected, f"match {tape.started.seed} got other decisions"
        link.end(tape.ended)
