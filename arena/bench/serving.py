"""One agent under many real-time games: how late it answers."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import count, cycle
from random import Random
from statistics import quantiles
from time import perf_counter, sleep

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.trial import Trial
from hairspring.arena.bench.wire_agent import running_agent
from hairspring.arena.bench.wire_games import Tape, recorded_tapes
from hairspring.bridge.address import Address
from hairspring.bridge.failure import DEADLINE_SECONDS, MatchFailedError
from hairspring.bridge.game_end import GameEnd
from hairspring.bridge.sockets import raise_descriptor_limit
from hairspring.game.clock import FRAMES_PER_SECOND, OBSERVATION_FRAMES

GAMES, MAPS, SECONDS = 500, 3, 30
POLL_SECONDS = 0.0005


@dataclass(frozen=True)
class Lateness:
    """From a game's event to its answer."""

    answers: int
    matches_ended: int
    p99_seconds: float
    worst_seconds: float
    worst_opening_seconds: float
    """For a new game's first answer, which also takes connecting. It is not among the others."""
    agent_share_of_a_core: float


def measure(trial: Trial) -> Iterator[Figure]:
    tapes = recorded_tapes(map(trial.venue, range(trial.scaled(MAPS))), trial.seed)
    games = trial.scaled(GAMES, least=20)
    late = real_time_lateness(tapes, games, trial.scaled(SECONDS))
    frame_ms = 1000 / FRAMES_PER_SECOND
    yield Figure(f"Answers to {games} real-time games", late.answers, "answers")
    yield Figure("Games that ended and were replaced meanwhile", late.matches_ended, "games")
    yield Figure("An answer at the 99th percentile", 1000 * late.p99_seconds, "ms")
    yield Figure("The latest answer", 1000 * late.worst_seconds, "ms", at_most=frame_ms)
    opening_ms = 1000 * late.worst_opening_seconds
    yield Figure("The latest opening, with connecting", opening_ms, "ms", at_most=frame_ms)
    yield Figure("The agent's use of a core", 100 * late.agent_share_of_a_core, "%")


def real_time_lateness(
    tapes: Sequence[Tape], games: int, seconds: float, policy: str = "adaptive"
) -> Lateness:
    """The games are at every stage and observe at random moments. One that ends is replaced."""
    raise_descriptor_limit()
    chance, interval = Random(0), OBSERVATION_FRAMES / FRAMES_PER_SECOND
    matches = (tape.as_match(number) for number, tape in zip(count(), cycle(tapes)))
    with running_agent(policy) as (address, agent), closing(_Hall(address, matches)) as hall:
        for _ in range(games):
            hall.seat_game(chance.random())
        offsets = sorted(chance.uniform(0, interval) for _ in range(games))
        began, cpu_before = perf_counter(), sum(agent.cpu_times()[:2])
        for turn in range(round(games * seconds / interval)):
            hall.listen_until(began + turn // games * interval + offsets[turn % games])
            hall.advance(turn % games)
        hall.hear_everyone()
        share = (sum(agent.cpu_times()[:2]) - cpu_before) / (perf_counter() - began)
    return Lateness(
        len(hall.waits),
        len(hall.opening_waits),
        quantiles(hall.waits, n=100, method="inclusive")[-1],
        max(hall.waits),
        max(hall.opening_waits, default=0.0),
        share,
    )


class _Game:
    def __init__(self, address: Address, tape: Tape, observations: int) -> None:
        self._tape, self._cleanup = tape, ExitStack()
        self.link = self._cleanup.enter_context(GameEnd(address, lock_step=False))
        self.link.start(tape.started)
        self.observations = observations
        for observation in tape.observations[:observations]:
            self.link.observe(observation)

    def observe(self) -> bool:
        """False if it is over."""
        if self.observations == len(self._tape.observations):
            return False
        self.link.observe(self._tape.observations[self.observations])
        self.observations += 1
        return True

    def end(self) -> None:
        with self._cleanup:
            self.link.end(self._tape.ended)

    def abandon(self) -> None:
        self._cleanup.close()


class _Hall:
    """Real-time games, and the times that they have waited."""

    def __init__(self, address: Address, matches: Iterator[Tape]) -> None:
        self._address, self._matches = address, matches
        self._games: list[_Game] = []
        self._asked_at: dict[_Game, float] = {}
        # Ending waits for the agent, and the other games must go on asking meanwhile.
        self._endings = ThreadPoolExecutor()
        self.waits: list[float] = []
        self.opening_waits: list[float] = []

    def seat_game(self, share_played: float) -> None:
        tape = next(self._matches)
        game = _Game(self._address, tape, round(share_played * len(tape.observations)))
        self._games.append(game)
        self._asked_at[game] = perf_counter()
        self.hear_everyone()
        self.waits, self.opening_waits = [], []

    def advance(self, seat: int) -> None:
        game, now = self._games[seat], perf_counter()
        if not game.observe():
            self._asked_at.pop(game, None)
            self._endings.submit(game.end)
            game = self._games[seat] = _Game(self._address, next(self._matches), 0)
        self._asked_at.setdefault(game, now)

    def listen_until(self, due: float) -> None:
        self._listen()
        while (left := due - perf_counter()) > 0:
            sleep(min(left, POLL_SECONDS) if self._asked_at else left)
            self._listen()

    def hear_everyone(self) -> None:
        while self._asked_at:
            self.listen_until(perf_counter() + POLL_SECONDS)

    def close(self) -> None:
        self._endings.shutdown()
        for game in self._games:
            game.abandon()

    def _listen(self) -> None:
        for game, asked_at in list(self._asked_at.items()):
            game.link.poll()
            waited = perf_counter() - asked_at
            if game.link.is_answered:
                (self.waits if game.observations else self.opening_waits).append(waited)
                del self._asked_at[game]
            elif waited > DEADLINE_SECONDS:
                raise MatchFailedError(f"the agent gave no answer within {DEADLINE_SECONDS:g} s")
