"""Whether an agent's memory grows with the matches that it has served."""

from collections.abc import Iterator, Sequence

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.trial import Trial
from hairspring.arena.bench.wire_agent import running_agent
from hairspring.arena.bench.wire_games import Tape, recorded_tapes
from hairspring.bridge.game_end import GameEnd

MATCHES, MAPS, READINGS = 10_000, 3, 10
OBSERVATIONS_PER_SHORT_MATCH = 4
# In the first half, the agent's bounded record of finished matches is still filling.
GROWTH_TARGET_MB = 2.0


def measure(trial: Trial) -> Iterator[Figure]:
    tapes = recorded_tapes(map(trial.venue, range(trial.scaled(MAPS))), trial.seed)
    resident = resident_bytes_by_match(tapes, READINGS * trial.scaled(MATCHES // READINGS))
    counts = list(resident)
    first, middle, last = counts[0], counts[READINGS // 2 - 1], counts[-1]
    for count in (first, middle, last):
        yield Figure(f"The agent after {count:,} matches", resident[count] / 2**20, "MB")
    growth = (resident[last] - resident[middle]) / 2**20
    yield Figure("Its growth in the second half", growth, "MB", at_most=GROWTH_TARGET_MB)


def resident_bytes_by_match(
    tapes: Sequence[Tape], matches: int, policy: str = "adaptive"
) -> dict[int, int]:
    """The agent's, after so many matches. They are cut short, and each has its own connections."""
    short, resident = [tape.thinned(OBSERVATIONS_PER_SHORT_MATCH) for tape in tapes], {}
    with running_agent(policy) as (address, agent):
        for number in range(1, matches + 1):
            tape = short[number % len(short)].as_match(number, opponents=matches)
            with GameEnd(address, lock_step=True) as link:
                link.start(tape.started)
                for observation in tape.observations:
                    link.observe(observation)
                link.end(tape.ended)
            if number % (matches // READINGS) == 0:
                resident[number] = agent.memory_info().rss
    return resident
