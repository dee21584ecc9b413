"""An agent that serves `adaptive`, and its games: killed at any moment, or out of disk."""

import multiprocessing
import os
import time
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from random import Random
from threading import Thread

from hairspring.agent.adaptive.acquaintance import Acquaintances, opponent_of
from hairspring.agent.cases.shelves import Shelf
from hairspring.arena.bench.wire_games import Tape
from hairspring.arena.entrants import parse_entrant
from hairspring.bridge.address import Address, private_address
from ordeals.command import DIED_IN_A_WRITE, exit_code, limit_files, running, wait_until
from ordeals.witness import match_number, play_in_lock_step

GAMES_AT_ONCE = 2
NUMBERS_PER_LIFE = 1_000_000
# A little longer than a match takes, and than an agent takes to start.
MATCH_SECONDS, START_SECONDS = 0.1, 1.0
# Of an opponent's line, and of the smallest case file.
LINE_BYTES, CASE_BYTES = 200, 20_000


def kill_agent_and_games(
    tapes: Sequence[Tape], folder: Path, kills: int, chance: Random
) -> Counter[str]:
    """Lock-step games go on throughout. Each must get the decisions of an unbroken match."""
    done, journal = Counter[str](), folder / "finished.txt"
    journal.touch()
    blows = [("game", "agent in a write", "game", "agent")[n % 4] for n in range(kills)]
    chance.shuffle(blows)
    with private_address() as address, ExitStack() as agent_life, ExitStack() as games_life:
        line, lives = f"agent --address {address}", count(step=NUMBERS_PER_LIFE)
        agent = agent_life.enter_context(running(line, folder, dies_in_writes=True))
        games = games_life.enter_context(_playing(address, tapes, next(lives), journal))
        for blow in blows:
            if blow == "agent" and chance.random() < 1 / 2:  # perhaps while it starts or catches up
                time.sleep(chance.uniform(0, START_SECONDS))
            else:
                _await_a_match(games, journal)
                time.sleep(chance.uniform(0, MATCH_SECONDS))
            if blow == "game":
                games_life.close()
                games = games_life.enter_context(_playing(address, tapes, next(lives), journal))
            else:
                if blow == "agent in a write":
                    limit_files(agent, chance.randrange(chance.choice((LINE_BYTES, CASE_BYTES))))
                    assert exit_code(agent) == DIED_IN_A_WRITE
                assert blow != "agent" or agent.poll() is None, "the agent died by itself"
                agent_life.close()
                agent = agent_life.enter_context(running(line, folder, dies_in_writes=True))
            done[blow] += 1
        _await_a_match(games, journal)
    finished = [match_number(tapes, int(number)) for number in journal.read_text().split()]
    _check_cases(folder, finished)
    known = Acquaintances(folder / "home/opponents")
    for tape in finished:
        times = len(known.recall(opponent_of(tape.started.provenance.setup, 0)))
        assert times == 1, f"match {tape.started.seed} is remembered {times} times"
    return done + Counter(matches_finished=len(finished))


def fill_the_agents_disk(tapes: Sequence[Tape], folder: Path, matches: int) -> dict[str, int]:
    """Its log is there too. It must serve on, and store the games once there is room again."""
    policies, played = _adaptive(), [match_number(tapes, n) for n in range(matches + 2)]
    with (
        private_address() as address,
        (folder / "agent.log").open("wb") as log,
        running(f"agent --address {address}", folder, stderr=log) as agent,
    ):
        play_in_lock_step(address, played[0], policies)
        limit_files(agent, 0)
        for tape in played[1:-1]:
            play_in_lock_step(address, tape, policies)
        limit_files(agent)
        play_in_lock_step(address, played[-1], policies)
        wait_until(lambda: b"log lines lost" in Path(log.name).read_bytes(), "the log owns up")
    _check_cases(folder, played)
    return {"matches_on_a_full_disk": matches}


def _adaptive():
    return parse_entrant("adaptive").control(None)


def _check_cases(folder: Path, finished: Iterable[Tape]) -> None:
    """Reading checks every file's hash."""
    shelves = map(Shelf.at, folder.glob("home/cases/live/*"))
    stored = {c.provenance.setup.teams[1].name: c for s in shelves for c in s.cases(["frame"])}
    for tape in finished:
        case = stored.get(tape.started.provenance.setup.teams[1].name)
        assert case, f"match {tape.started.seed} was lost"
        assert case.observations["frame"].tolist() == [each.frame for each in tape.observations]


def _await_a_match(games: multiprocessing.Process, journal: Path) -> None:
    before = journal.stat().st_size
    wait_until(lambda: journal.stat().st_size > before or not games.is_alive(), "a match ends")
    assert games.is_alive(), "a match failed"


@contextmanager
def _playing(
    address: Address, tapes: Sequence[Tape], first: int, journal: Path
) -> Iterator[multiprocessing.Process]:
    context = multiprocessing.get_context("forkserver")  # which starts them in no time
    context.set_forkserver_preload(["hairspring.arena.league.contenders", Tape.__module__])
    games = context.Process(target=_play_for_ever, args=(address, tapes, first, journal))
    games.start()
    try:
        yield games
        assert games.is_alive(), "a match failed"
    finally:
        games.kill()
        games.join()


def _play_for_ever(address: Address, tapes: Sequence[Tape], first: int, journal: Path) -> None:
    numbers, policies = count(first), _adaptive()

    def play() -> None:
        try:
            for number in numbers:
                play_in_lock_step(address, match_number(tapes, number), policies)
                with journal.open("a") as finished:
                    finished.write(f"{number}\n")
        except Exception:
            traceback.print_exc()
            os._exit(1)

    for _ in range(GAMES_AT_ONCE - 1):
        Thread(target=play).start()
    play()
