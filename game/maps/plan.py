"""A map plan: the paper's compound actions, in its notation."""

import re
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from hairspring.game.errors import BadInputError

NOT_PLANNED = -1


class Action(IntEnum):
    """The first seven are the paper's, with its numbers."""

    NEAR_EXTRACTORS = 1
    FAR_EXTRACTORS = 2
    HOLD_ROADS = 3
    GUARD_BASE = 4
    CLIFF_ARTILLERY = 5
    GUARD_EXTRACTORS = 6
    GUARD_ARTILLERY = 7
    MAKERS = 8
    AIR = 9

    @property
    def symbol(self) -> str:
        return str(self.value) if self <= Action.GUARD_ARTILLERY else self.name.lower()


_BY_SYMBOL = {action.symbol: action for action in Action}
_MEANINGS = {
    Action.NEAR_EXTRACTORS: "build extractors nearby",
    Action.FAR_EXTRACTORS: "build extractors far away",
    Action.HOLD_ROADS: "hold the narrow roads",
    Action.GUARD_BASE: "keep units at the base",
    Action.CLIFF_ARTILLERY: "put artillery on cliffs",
    Action.GUARD_EXTRACTORS: "protect the extractors",
    Action.GUARD_ARTILLERY: "protect the artillery",
    Action.MAKERS: "live on metal makers",
    Action.AIR: "fight from the air",
}

Chain = tuple[tuple[Action, ...], ...]
"""Steps taken in sequence. The actions of one step are taken at once."""


@dataclass(frozen=True)
class Plan:
    """Chains that run side by side. `Plan()` is no plan, and is false.

    >>> plan = Plan.parse("3, 1-2")
    >>> str(plan), Action.HOLD_ROADS in plan, plan.waits_for(Action.FAR_EXTRACTORS)
    ('1-2,3', True, (<Action.NEAR_EXTRACTORS: 1>,))
    """

    chains: tuple[Chain, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Plan":
        # The paper prints its dash as an en dash, and people copy from it.
        written = re.sub(r"\s*([-+,])\s*", r"\1", text.replace("\N{EN DASH}", "-")).strip().lower()
        if written == "none":
            return cls()
        symbols = re.split("[-+,]", written)
        for place, symbol in enumerate(symbols):
            if symbol not in _BY_SYMBOL:
                raise BadInputError(
                    f"plan {text[:40]!r}: {symbol[:20]!r} is not an action; "
                    "use 1 to 7, makers and air, as in '1-2,3', or 'none'"
                )
            if symbol in symbols[:place]:
                raise BadInputError(f"plan {text[:40]!r}: action {symbol} is given twice")
        chains = (
            tuple(
                tuple(sorted(_BY_SYMBOL[symbol] for symbol in step.split("+")))
                for step in chain.split("-")
            )
            for chain in written.split(",")
        )
        return cls(tuple(sorted(chains)))

    def __str__(self) -> str:
        return self._joined({action: action.symbol for action in Action}, "+", "-", ",") or "none"

    def __bool__(self) -> bool:
        return bool(self.chains)

    def __contains__(self, action: Action) -> bool:
        return any(action in step for chain in self.chains for step in chain)

    def in_words(self) -> str:
        return self._joined(_MEANINGS, " and ", ", then ", "; ") or "no plan"

    def waits_for(self, action: Action) -> tuple[Action, ...]:
        """The actions that come before this one in its chain."""
        for chain in self.chains:
            for place, step in enumerate(chain):
                if action in step:
                    return tuple(earlier for before in chain[:place] for earlier in before)
        return ()

    def adding(self, action: Action) -> "Plan":
        return self if action in self else self.beside(Plan((((action,),),)))

    def beside(self, other: "Plan") -> "Plan":
        """Both side by side. They must share no action."""
        return Plan(tuple(sorted((*self.chains, *other.chains))))

    def without(self, *actions: Action) -> "Plan":
        chains = (
            tuple(kept for step in chain if (kept := tuple(a for a in step if a not in actions)))
            for chain in self.chains
        )
        return Plan(tuple(sorted(chain for chain in chains if chain)))

    def as_array(self) -> NDArray[np.int32]:
        """For compiled code, by action: `NOT_PLANNED`, or a bit for each action it waits for."""
        waits = np.full(max(Action) + 1, NOT_PLANNED, np.int32)
        for action in filter(self.__contains__, Action):
            waits[action] = sum(1 << earlier for earlier in self.waits_for(action))
        return waits

    def _joined(self, words: dict[Action, str], at_once: str, then: str, beside: str) -> str:
        return beside.join(
            then.join(at_once.join(words[action] for action in step) for step in chain)
            for chain in self.chains
        )
