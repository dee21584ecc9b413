"""Bad messages in both directions, from a meddler between a real agent and its games."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from random import Random

import msgpack
import zmq
from structlog.testing import capture_logs

from hairspring.agent.direct import Direct
from hairspring.arena.bench.wire_games import Tape
from hairspring.bridge.address import Address, private_address
from hairspring.bridge.game_end import GameEnd
from hairspring.bridge.messages import MAX_MESSAGE_BYTES, topic_of
from hairspring.bridge.sockets import bind_agent, connect_game
from ordeals.command import running, wait_until
from ordeals.mangling import malformed
from ordeals.witness import (
    WITNESS,
    Witness,
    answers,
    last_decision,
    match_number,
    play_in_lock_step,
)

BAD_PER_GOOD = 6
SHARE_HELD_BACK = 0.1
LOOK_MILLISECONDS = 5
_NOBODY = b"nobody\0"


def flood(
    tapes: Sequence[Tape], folder: Path, messages: int, oversized: int, chance: Random
) -> Counter[str]:
    """Matches are played until so many bad messages have gone by, and must come out right."""
    with (
        private_address() as agent,
        private_address() as front,
        running(f"agent --policy {WITNESS} --address {agent}", folder) as process,
        ExitStack() as cleanup,
        ThreadPoolExecutor(1) as thread,
        capture_logs(),
    ):
        play_in_lock_step(agent, match_number(tapes, 0))
        meddler = _Meddler(agent, front, chance, cleanup)
        meddling = thread.submit(meddler.run)
        try:
            for number in count(1):
                # A malformed message on its own topic rightly fails a match in lock step.
                meddler.spares_topics = number % 2 == 1
                meddler.oversized_due = -(
                    -oversized * min(meddler.sent.total(), messages) // messages
                )
                play = play_in_lock_step if meddler.spares_topics else _play_in_real_time
                play(front, match_number(tapes, number))
                if meddler.sent.total() >= messages and meddler.oversized_sent == oversized:
                    break
        finally:
            meddler.is_wanted = False
            meddling.result()
        assert process.poll() is None, "the agent died"
    return meddler.sent + Counter(matches=number)


def _play_in_real_time(address: Address, tape: Tape) -> None:
    expected = last_decision(answers(Direct(Witness()), tape))
    with GameEnd(address, lock_step=False) as link:
        heard = answers(link, tape)

        def is_up_to_date() -> bool:
            heard.append(link.poll())
            return last_decision(heard) == expected

        wait_until(is_up_to_date, f"match {tape.started.seed} has its strategy")
        link.end(tape.ended)


class _Meddler:
    def __init__(self, agent: Address, front: Address, chance: Random, cleanup: ExitStack) -> None:
        from_games, to_games = bind_agent(front, cleanup)
        to_agent, from_agent = connect_game(agent, b"", cleanup)
        self._routes = {from_games: ("agent", to_agent), from_agent: ("game", to_games)}
        self._chance = chance
        self._past: dict[tuple[str, bytes], deque[bytes]] = defaultdict(deque)
        self._held: dict[str, list[bytes]] = defaultdict(list)
        self._lock_step_topics: dict[bytes, bool] = {}
        self.sent = Counter[str]()
        self.is_wanted = self.spares_topics = True
        self.oversized_due = self.oversized_sent = 0

    def run(self) -> None:
        while self.is_wanted:
            for source in zmq.select(list(self._routes), [], [], LOOK_MILLISECONDS / 1000)[0]:
                self._pass_on(source.recv(), *self._routes[source])

    def _pass_on(self, frame: bytes, reader: str, socket: zmq.Socket) -> None:
        chance, topic = self._chance, topic_of(frame)
        if topic == _NOBODY:
            return
        is_lock_step = self._lock_step_topics.setdefault(topic, self.spares_topics)
        past, held = self._past[reader, topic], self._held[reader]
        if frame in past:  # or the answers to bad messages would bring more of them, without end
            socket.send(frame)
            return
        past.append(frame)
        if chance.random() < SHARE_HELD_BACK:
            held.append(frame)
            return
        socket.send(frame)
        bad = [("out of order", held.pop()) for _ in range(len(held))]
        for _ in range(BAD_PER_GOOD):
            kind = chance.choice(("malformed", "malformed", "stale", "duplicated"))
            if kind != "malformed":
                bad.append((kind, chance.choice(past) if kind == "stale" else frame))
            elif reader == "agent" or not is_lock_step:
                body = malformed(msgpack.unpackb(frame[len(topic) :]), chance)
                bad.append((kind, (_NOBODY if is_lock_step else topic) + body))
        takes_turn = reader == ("game", "agent")[self.oversized_sent % 2]
        if self.oversized_sent < self.oversized_due and takes_turn:
            self.oversized_sent += 1
            bad.append(("oversized", topic + bytes(MAX_MESSAGE_BYTES)))
        for kind, each in bad:
            socket.send(each)
            self.sent[f"{kind} to the {reader}"] += 1
