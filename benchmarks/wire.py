"""What the protocol costs: a lock-step exchange, and one agent under many real-time games.

Run `python benchmarks/wire.py`. The other end is always another process.
"""

import asyncio
import multiprocessing
import resource
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from operator import itemgetter
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import structlog
import zmq

from hairspring.agent.policy import Policy
from hairspring.agent.served import answer
from hairspring.agent.server import Agent
from hairspring.bridge.address import Address
from hairspring.bridge.events import Started
from hairspring.bridge.game_end import GameEnd
from hairspring.bridge.messages import pack
from hairspring.bridge.sockets import bind_agent, connect_game
from hairspring.game.clock import FRAMES_PER_SECOND, OBSERVATION_FRAMES
from hairspring.game.observation import FIELDS, Observation
from hairspring.game.result import Provenance
from hairspring.game.ruleset import bundled_ruleset
from hairspring.game.setup import duel

ROUNDS, EXCHANGES_PER_ROUND = 30, 200
GAMES, OBSERVATIONS_PER_GAME = 500, 3
TOPIC = b"0123456789abcdef\0"
STARTED = Started(Provenance("sim", duel(), "", "", "", ""), 0, bundled_ruleset(), 0)
OBSERVATION = Observation({name: 37 * n for n, name in enumerate(FIELDS)})


def serve(address: Address) -> None:
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("warning"))
    with Agent(Policy, address) as agent:
        asyncio.run(agent.serve())


def echo(address: Address) -> None:
    events, answers = bind_agent(address, ExitStack())
    reply = pack(TOPIC, answer("ack", 1000))
    while events.recv():
        answers.send(reply)


@contextmanager
def running(server: Callable[[Address], None]) -> Iterator[Address]:
    with TemporaryDirectory(dir="/tmp") as folder:
        address = Address(Path(folder, "agent"))
        process = multiprocessing.get_context("spawn").Process(target=server, args=(address,))
        process.start()
        try:
            yield address
        finally:
            process.terminate()


def seconds_for(call: Callable[[], object]) -> float:
    began = perf_counter()
    call()
    return perf_counter() - began


def lock_step() -> None:
    with ExitStack() as cleanup:
        link = cleanup.enter_context(GameEnd(cleanup.enter_context(running(serve)), True))
        link.start(STARTED)
        events, answers = connect_game(cleanup.enter_context(running(echo)), TOPIC, cleanup)
        frame = pack(TOPIC, answer("observation", 1000, values=itemgetter(*FIELDS)(OBSERVATION)))
        while not answers.poll(200, zmq.POLLIN):
            events.send(frame)
        answers.recv()

        def bare() -> None:
            events.send(frame)
            answers.recv()

        calls = {"ours": lambda: link.observe(OBSERVATION), "bare": bare}
        times: dict[str, list[float]] = {name: [] for name in calls}
        for _ in range(ROUNDS):
            for name, call in calls.items():
                times[name] += [seconds_for(call) for _ in range(EXCHANGES_PER_ROUND)]
    ours, theirs = (1e6 * median(each) for each in times.values())
    print(f"Lock step: {ours:.0f} us, bare pyzmq {theirs:.0f} us, ratio {ours / theirs:.2f}")


def many_games() -> None:
    def answered(link: GameEnd) -> None:
        while not link.is_answered:
            sleep(0.0001)
            link.poll()

    with running(serve) as address, ExitStack() as cleanup:
        links = [cleanup.enter_context(GameEnd(address, lock_step=False)) for _ in range(GAMES)]
        for link in links:
            link.start(STARTED)
            answered(link)
        waits, due = [], perf_counter()
        for link in links * OBSERVATIONS_PER_GAME:
            due += OBSERVATION_FRAMES / FRAMES_PER_SECOND / GAMES
            sleep(max(0.0, due - perf_counter()))
            began = perf_counter()
            link.observe(OBSERVATION)
            answered(link)
            waits.append(1e3 * (perf_counter() - began))
    print(
        f"{GAMES} real-time games: answered in {median(waits):.2f} ms at the median, "
        f"{quantiles(waits, n=100)[-1]:.1f} ms at the 99th percentile, {max(waits):.1f} ms at worst"
    )


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (8 * GAMES, 8 * GAMES))
    lock_step()
    many_games()
