"""The asyncio agent, on real sockets."""

import asyncio
import sys
import time
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import replace

import numpy as np
import pytest
from structlog.testing import capture_logs

from hairspring.agent.direct import Direct
from hairspring.agent.policy import Policy
from hairspring.agent.server import Agent
from hairspring.bridge.events import Decision, Ended
from hairspring.bridge.failure import MatchFailedError
from hairspring.bridge.game_end import GameEnd
from hairspring.bridge.messages import MAX_MESSAGE_BYTES
from hairspring.bridge.sockets import connect_game
from hairspring.game.strategy import Strategy


@asynccontextmanager
async def serving(make_policy, address):
    with Agent(make_policy, address) as agent:
        task = asyncio.create_task(agent.serve())
        try:
            yield agent
            assert not task.done()
        finally:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task


def start_in_lock_step(address, started):
    def start():
        with GameEnd(address, lock_step=True) as link:
            return link.start(started)

    return asyncio.to_thread(start)


async def test_many_games_at_once_each_get_their_own_strategies(
    address, diarist, started, nth_observation
):
    starts = [replace(started, seed=seed) for seed in range(40)]
    in_force = {}
    async with serving(diarist, address) as agent, asyncio.timeout(30):
        with ExitStack() as games:
            links = [games.enter_context(GameEnd(address, lock_step=False)) for _ in starts]
            for link, start in zip(links, starts, strict=True):
                link.start(start)
            for n in range(1, 8):
                for link in links:
                    in_force[link] = link.observe(nth_observation(n)) or in_force.get(link)
                await asyncio.sleep(0)
            while not all(link.is_answered for link in links):
                await asyncio.sleep(0.005)
                in_force = {link: link.poll() or in_force[link] for link in links}
            assert len(agent.switchboard) == len(starts)
    for link, start in zip(links, starts, strict=True):
        direct = Direct(diarist())
        direct.start(start)
        assert in_force[link] == [direct.observe(nth_observation(n)) for n in range(1, 6)][-1]


async def test_the_game_may_start_first_and_each_decision_is_logged(address, diarist, started):
    game = asyncio.create_task(start_in_lock_step(address, started))
    await asyncio.sleep(0.1)
    with capture_logs() as logs:
        async with serving(diarist, address):
            decision = await game
    (line,) = [line for line in logs if line["event"] == "decision"]
    assert (line["reason"], line["evidence"]) == ("saw 0", {"total": 0})
    assert line["changed"] == decision.strategy.differences(Strategy())


def throw(error):
    raise error


FAULTS = {
    "raised CancelledError": lambda: throw(asyncio.CancelledError()),
    "raised OSError: no text": lambda: throw(OSError("no text \udcff")),
    "more than 64 bits": lambda: Decision(Strategy(), "", evidence={"x": 1 << 64}),
    r"raised ZeroDivisionError: division by zero \(test_server.py, line": lambda: 1 / 0,
    "raised SystemExit": sys.exit,
    "max_scouts is 99, outside its range": lambda: Decision(Strategy(max_scouts=99), ""),
    "returned 'attack'": lambda: "attack",
    "not None or Decision": lambda: Decision({"max_scouts": 1}, ""),
    "bad decision: evidence": lambda: Decision(Strategy(), "", evidence={"x": object()}),
    "limit of 64 kB": lambda: Decision(Strategy(), "", evidence={"x": "x" * 70_000}),
    "bad decision: reason": lambda: Decision(Strategy(), None),
}


@pytest.mark.parametrize("cause", FAULTS)
async def test_a_faulty_policy_fails_only_its_own_match_on_either_route(cause, address, started):
    class Faulty(Policy):
        def on_start(self, started, generator):
            return FAULTS[cause]() if started.seed == 0 else Decision(Strategy(), "fine")

    with pytest.raises(MatchFailedError, match=cause):
        Direct(Faulty()).start(replace(started, seed=0))
    async with serving(Faulty, address):
        with pytest.raises(MatchFailedError, match=cause):
            await start_in_lock_step(address, replace(started, seed=0))
        assert (await start_in_lock_step(address, started)).reason == "fine"


async def test_evidence_arrives_as_plain_values(address, started):
    class Numerate(Policy):
        def on_start(self, started, generator):
            evidence = {"a": np.float32(0.5), "b": np.arange(2), "c": (1, float("nan"))}
            return Decision(Strategy(), "", np.int64(2), evidence)

    async with serving(Numerate, address):
        decision = await start_in_lock_step(address, started)
    assert decision == Direct(Numerate()).start(started)
    assert (decision.phase, decision.evidence) == (2, {"a": 0.5, "b": [0, 1], "c": [1, None]})


async def test_garbage_and_oversized_frames_do_not_disturb_a_game(address, diarist, started):
    async with serving(diarist, address), asyncio.timeout(30):
        with ExitStack() as cleanup, capture_logs() as logs:
            events, _ = connect_game(address, b"noise\0", cleanup)
            while not logs:
                events.send(b"noise\0\xc1")
                await asyncio.sleep(0.005)
            events.send_multipart([b"", b"two", b"noise\0"])
            events.send(b"oversized\0" + bytes(MAX_MESSAGE_BYTES))
            assert await start_in_lock_step(address, started)
    assert "oversized" not in {line["side"] for line in logs}


async def test_games_that_end_together_do_not_hold_up_one_in_play(
    address, started, nth_observation
):
    order = []

    class Noting(Policy):
        def on_observation(self, observation):
            order.append("observation")

        def on_end(self, ended):
            order.append("end")

    async with serving(Noting, address), asyncio.timeout(30):
        with GameEnd(address, lock_step=False) as playing:
            with ExitStack() as abandoned:
                links = [abandoned.enter_context(GameEnd(address, False)) for _ in range(10)]
                for link in (*links, playing):
                    link.start(started)
                    while not link.is_answered:
                        await asyncio.sleep(0.002)
                        link.poll()
            playing.observe(nth_observation(1))
            time.sleep(0.2)  # all arrive while the agent's loop is held
            while len(order) < 11:
                await asyncio.sleep(0.002)
    assert order[:11] == ["observation"] + ["end"] * 10


async def test_a_finished_game_is_let_go(address, diarist, started):
    def play():
        with GameEnd(address, lock_step=True) as link:
            link.start(started)
            link.end(Ended("draw", 1.0))

    async with serving(diarist, address) as agent:
        await asyncio.to_thread(play)
        assert (len(agent.switchboard), diarist.diaries[0][-1]) == (0, Ended("draw", 1.0))
