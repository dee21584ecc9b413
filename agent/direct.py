"""A policy called in process. The asyncio agent feeds its policies through this too."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from hairspring.agent.policy import Policy
from hairspring.bridge.events import Decision, Ended, Started
from hairspring.bridge.failure import MatchFailedError
from hairspring.bridge.messages import BadMessageError
from hairspring.bridge.payloads import decision_as_payload, decision_from_payload
from hairspring.game.observation import Observation
from hairspring.game.strategy import Strategy

MAX_ERROR_CHARACTERS = 500


class Direct:
    """A lock-step `Link`. A policy that raises or answers nonsense fails the match."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    @property
    def is_settled(self) -> bool:
        return bool(guarded(lambda: bool(self._policy.is_settled)))

    def start(self, started: Started) -> Decision | None:
        generator = np.random.default_rng(started.seed)
        return _checked(guarded(self._policy.on_start, started, generator))

    def observe(self, observation: Observation) -> Decision | None:
        return _checked(guarded(self._policy.on_observation, observation))

    def poll(self) -> Decision | None:
        return None

    def end(self, ended: Ended) -> None:
        guarded(self._policy.on_end, ended)


def guarded(policy_code: Callable[..., Any], *arguments: object) -> Any:
    try:
        return policy_code(*arguments)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise MatchFailedError(f"the policy raised {describe(error)}") from error


def describe(error: BaseException) -> str:
    """One line, with the place where it was raised."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    text = ""
    with suppress(Exception):  # its `__str__` is the policy's code too
        text = " ".join(str(error).split())[:MAX_ERROR_CHARACTERS]
    return f"{type(error).__name__}: {text} ({Path(place.filename).name}, line {place.lineno})"


def _checked(answer: object) -> Decision | None:
    """Read as the game would read it from the wire, so that both routes accept the same."""
    if answer is None:
        return None
    if not isinstance(answer, Decision) or not isinstance(answer.strategy, Strategy):
        shown = guarded(repr, answer)
        raise MatchFailedError(
            f"the policy returned {shown:.60}, not None or Decision(Strategy(...), reason)"
        )
    try:
        return decision_from_payload(decision_as_payload(answer))
    except BadMessageError as error:
        raise MatchFailedError(f"the policy made a bad {error}") from None
    except Exception as error:
        raise MatchFailedError(f"the policy made a bad decision: {describe(error)}") from None
