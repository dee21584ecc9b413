"""Whose policy a process is running, kept where its parent can see it even after a crash.

A policy cannot be interrupted from inside its own process: it may be stuck in a C library, or catch
whatever is thrown at it. So the parent watches the turns, and ends the process.
"""

import math
from collections.abc import Callable
from itertools import count
from multiprocessing.sharedctypes import RawArray
from time import monotonic
from typing import Any, TypeVar

from hairspring.bridge.failure import MAX_SECONDS_PER_LOOK
from hairspring.game.setup import MAX_TEAMS

Answer = TypeVar("Answer")

LOOK_SECONDS = 0.1


class Turns:
    """For each team, the number of the call that its policy is in, or 0, and its deadline."""

    def __init__(self) -> None:
        self.calls: Any = RawArray("q", MAX_TEAMS)
        self.deadlines_seconds: Any = RawArray("d", MAX_TEAMS)
        self._waited_seconds: dict[tuple[int, int], float] = {}
        self._looked_at = -math.inf

    def teams_in_a_call(self) -> list[int]:
        return [team for team, call in enumerate(self.calls[:]) if call]

    def overdue_team(self) -> int | None:
        """A call is timed from when this first sees it, so ask every `LOOK_SECONDS`."""
        now = monotonic()
        passed, self._looked_at = min(now - self._looked_at, MAX_SECONDS_PER_LOOK), now
        self._waited_seconds = {
            turn: self._waited_seconds.get(turn, -passed) + passed
            for turn in enumerate(self.calls[:])
            if turn[1]
        }
        waits = self._waited_seconds.items()
        return next((t for (t, _), waited in waits if waited > self.deadlines_seconds[t]), None)


_shown: Turns | None = None
_call_numbers = count(1)


def show_turns(turns: Turns) -> None:
    """From now on, in this process."""
    global _shown
    _shown = turns


def take_turn(
    team: int, deadline_seconds: float, policy_code: Callable[..., Answer], *arguments: object
) -> Answer:
    if _shown is None:
        return policy_code(*arguments)
    _shown.deadlines_seconds[team], _shown.calls[team] = deadline_seconds, next(_call_numbers)
    try:
        answer = policy_code(*arguments)
    except Exception:  # anything graver ends the process, and the turn stays to show who did it
        _shown.calls[team] = 0
        raise
    _shown.calls[team] = 0
    return answer
