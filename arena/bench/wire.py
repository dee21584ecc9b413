"""What a lock-step exchange costs, beside a bare pyzmq round trip of the same size."""

import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import cycle
from statistics import median
from time import perf_counter

from hairspring.agent.served import answer
from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.trial import Trial
from hairspring.arena.bench.wire_agent import running_agent
from hairspring.arena.bench.wire_games import Tape, recorded_tapes
from hairspring.bridge.address import Address, private_address
from hairspring.bridge.game_end import GameEnd
from hairspring.bridge.messages import pack
from hairspring.bridge.sockets import bind_agent, connect_game

RATIO_TARGET = 2.0
TURNS = 60
# The two take turns, so that whatever else the machine is doing slows both alike.
EXCHANGES_PER_TURN = 100
KNOCK_MILLISECONDS = 200
_TOPIC = b"0123456789abcdef\0"


@dataclass(frozen=True)
class Exchange:
    """Medians, over IPC between two processes."""

    seconds: float
    bare_seconds: float

    @property
    def ratio(self) -> float:
        return self.seconds / self.bare_seconds


def measure(trial: Trial) -> Iterator[Figure]:
    (tape,), turns = recorded_tapes([trial.venue()], trial.seed), trial.scaled(TURNS)
    plain = lock_step_exchange(tape, "default", turns)
    yield Figure("A bare pyzmq round trip", 1e6 * plain.bare_seconds, "us")
    yield Figure("A lock-step exchange, against that", plain.ratio, "times", at_most=RATIO_TARGET)
    thinking = lock_step_exchange(tape, "adaptive", turns)
    yield Figure("The same with adaptive's own work", thinking.ratio, "times")


def lock_step_exchange(tape: Tape, policy: str, turns: int) -> Exchange:
    observations, middle = cycle(tape.observations), tape.observations[len(tape.observations) // 2]
    frame = pack(_TOPIC, answer("observation", 1000, values=list(middle.values())))
    with (
        running_agent(policy) as (address, _),
        GameEnd(address, lock_step=True) as link,
        _bare_round_trip(frame) as bare,
    ):
        link.start(tape.started)
        calls = (lambda: link.observe(next(observations)), bare)
        times: list[list[float]] = [[], []]
        for _turn in range(turns):
            for call, taken in zip(calls, times, strict=True):
                taken += [_seconds_for(call) for _ in range(EXCHANGES_PER_TURN)]
    return Exchange(*map(median, times))


def _seconds_for(call: Callable[[], object]) -> float:
    began = perf_counter()
    call()
    return perf_counter() - began


@contextmanager
def _bare_round_trip(frame: bytes) -> Iterator[Callable[[], object]]:
    with private_address() as address, ExitStack() as cleanup:
        echo = multiprocessing.get_context("spawn").Process(target=_echo, args=(address,))
        echo.start()
        cleanup.callback(echo.join)
        cleanup.callback(echo.kill)
        events, answers = connect_game(address, _TOPIC, cleanup)
        while not answers.poll(KNOCK_MILLISECONDS):
            events.send(frame)
        while answers.poll(KNOCK_MILLISECONDS):  # or each trip would end on an earlier one's answer
            answers.recv()

        def round_trip() -> bytes:
            events.send(frame)
            return answers.recv()

        yield round_trip


def _echo(address: Address) -> None:
    events, answers = bind_agent(address, ExitStack())
    reply = pack(_TOPIC, answer("ack", 1000))
    while events.recv():
        answers.send(reply)
