"""`Started` and `Decision` as the plain values that messages carry."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Annotated, Any

import msgpack
from pydantic import AfterValidator, BaseModel, Field, ValidationError
from pydantic_core import from_json, to_json

from hairspring.bridge.events import Decision, Started
from hairspring.bridge.messages import BadMessageError, Count
from hairspring.game.errors import BadInputError, first_problem
from hairspring.game.maps.candidates import MAX_CANDIDATES, EnemyStart
from hairspring.game.maps.plan import Plan
from hairspring.game.restraint import Restraint
from hairspring.game.result import Provenance
from hairspring.game.ruleset import Ruleset
from hairspring.game.strategy import PARAMETERS, Strategy

MAX_REASON_CHARACTERS = 2000
MAX_PLAN_CHARACTERS = 200
MAX_EVIDENCE_BYTES = 64 << 10
# Games that play by the same rules share one object, and what policies have cached for it.
RULESETS_KEPT = 8


def _plain(values: dict[str, Any]) -> Any:
    """As JSON would hold them, so that they are the same on every route and in every report."""
    text = to_json(values, inf_nan_mode="null", fallback=lambda numpy_value: numpy_value.tolist())
    if len(text) > MAX_EVIDENCE_BYTES:
        raise ValueError(f"larger than the limit of {MAX_EVIDENCE_BYTES >> 10} kB")
    plain = from_json(text)
    try:
        msgpack.packb(plain)
    except OverflowError:
        raise ValueError("a whole number has more than 64 bits") from None
    return plain


class _Match(BaseModel):
    provenance: Provenance
    team: Count
    ruleset: dict[str, Any]
    seed: int = Field(ge=0)
    enemy_starts: tuple[EnemyStart, ...] = Field(default=(), max_length=MAX_CANDIDATES)
    revealed_opponent: dict[str, Any] | None = None


class _Decision(BaseModel):
    parameters: dict[str, Any]
    plan: str | None = Field(default=None, max_length=MAX_PLAN_CHARACTERS)
    thrift: float = 0.0
    mercy: float = 0.0
    reason: str = Field(default="", max_length=MAX_REASON_CHARACTERS)
    phase: int = Field(default=0, ge=0, lt=1 << 31)
    evidence: Annotated[dict[str, Any], AfterValidator(_plain)] = {}


def started_as_payload(started: Started) -> dict[str, Any]:
    revealed = started.revealed_opponent
    return _Match(
        provenance=started.provenance,
        team=started.team,
        ruleset=started.ruleset.model_dump(mode="json", exclude_defaults=True),
        seed=started.seed,
        enemy_starts=started.enemy_starts,
        revealed_opponent=None if revealed is None else dict(revealed),
    ).model_dump(mode="json")


def started_from_payload(payload: dict[str, Any]) -> Started:
    with _reading("match"):
        match = _Match.model_validate(payload)
        if match.team >= len(match.provenance.setup.teams):
            raise BadInputError(f"team {match.team} is not in the set-up")
        revealed = None if match.revealed_opponent is None else _strategy(match.revealed_opponent)
    with _reading("ruleset"):
        ruleset = _ruleset(msgpack.packb(match.ruleset))
    return Started(match.provenance, match.team, ruleset, match.seed, match.enemy_starts, revealed)


def decision_as_payload(decision: Decision) -> dict[str, Any]:
    return {
        "parameters": dict(decision.strategy),
        "plan": str(decision.plan) if decision.plan else None,
        **vars(decision.restraint),
        "reason": decision.reason,
        "phase": decision.phase,
        "evidence": decision.evidence,
    }


def decision_from_payload(payload: dict[str, Any]) -> Decision:
    with _reading("decision"):
        read = _Decision.model_validate(payload)
        plan = Plan.parse(read.plan) if read.plan else Plan()
        strategy, restraint = _strategy(read.parameters), Restraint(read.thrift, read.mercy)
        return Decision(strategy, read.reason, read.phase, read.evidence, plan, restraint)


def _strategy(values: Mapping[str, Any]) -> Strategy:
    """Parameters that a later version added are dropped. A misspelt one shows as missing."""
    if missing := [name for name in PARAMETERS if name not in values]:
        raise BadInputError(f"parameter {missing[0]} is missing; a strategy is sent whole")
    return Strategy({name: values[name] for name in PARAMETERS})


@lru_cache(RULESETS_KEPT)
def _ruleset(packed: bytes) -> Ruleset:
    return Ruleset.model_validate(msgpack.unpackb(packed), extra="ignore")


@contextmanager
def _reading(part: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise BadMessageError(f"{part}: {first_problem(error)}") from None
    except (BadInputError, ValueError, AttributeError) as error:
        raise BadMessageError(f"{part}: {error}") from None
