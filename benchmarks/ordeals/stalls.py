"""Peers that stop without going away."""

import subprocess
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from hairspring.agent.direct import Direct
from hairspring.arena.bench.wire_games import Tape
from hairspring.bridge.address import private_address
from hairspring.bridge.game_end import GameEnd
from hairspring.bridge.sockets import connect_game
from ordeals.command import running, wait_until
from ordeals.witness import (
    WITNESS,
    Witness,
    answers,
    last_decision,
    match_number,
    play_in_lock_step,
)

# The log's queue and the subscriber's, both full, take about half of this.
MOST_GROWTH_BYTES = 32 << 20


def stall_readers(tapes: Sequence[Tape], folder: Path, matches: int) -> dict[str, float]:
    """Nobody reads the agent's log, and a subscriber to every topic reads no answer."""
    line = f"agent --policy {WITNESS} --address"
    with (
        private_address() as address,
        running(f"{line} {address}", folder, stderr=subprocess.PIPE) as agent,
        ExitStack() as cleanup,
    ):
        _, subscriber = connect_game(address, b"", cleanup)
        play_in_lock_step(address, match_number(tapes, 0))
        before = agent.memory_info().rss
        for number in range(1, matches + 1):
            play_in_lock_step(address, match_number(tapes, number))
        growth = agent.memory_info().rss - before
        assert subscriber.poll(0), "the subscriber was never connected"
    assert growth < MOST_GROWTH_BYTES, f"the agent grew by {growth >> 20} MB"
    return {"matches": matches, "agent_growth_mb": round(growth / 2**20, 1)}


def pause_a_game(tapes: Sequence[Tape], folder: Path, seconds: float) -> dict[str, object]:
    """A real-time game falls silent half way, and then plays on."""
    tape, log = match_number(tapes, 20), folder / "agent.log"
    half = len(tape.observations) // 2
    with (
        private_address() as address,
        log.open("wb") as output,
        running(f"agent --policy {WITNESS} --address {address}", folder, stderr=output),
        GameEnd(address, lock_step=False) as link,
    ):
        heard = [link.start(tape.started)]

        def is_answered() -> bool:
            heard.append(link.poll())
            return link.is_answered

        for number, observation in enumerate(tape.observations):
            time.sleep(seconds if number == half else 0)
            heard.append(link.observe(observation))
            wait_until(is_answered, "the agent answers")
        link.end(tape.ended)
        assert link.is_answered, "the agent never took the result"
    assert last_decision(heard) == last_decision(answers(Direct(Witness()), tape))
    return {"paused_seconds": seconds, "was_forgotten": "match forgotten" in log.read_text()}
