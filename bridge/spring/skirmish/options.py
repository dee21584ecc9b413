"""The AI's options in a start script: three that lobbies show, and the rest for launchers."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import quote, unquote

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic_core import from_json

from hairspring.bridge.failure import DEADLINE_SECONDS
from hairspring.bridge.goal import WITH_GOALS, parse_goal
from hairspring.game.errors import BadInputError, first_problem
from hairspring.game.maps.candidates import EnemyStart

DEFAULT_POLICY = "adaptive"
# The goal of each difficulty that lobbies show. A start script may also give any other goal.
GOALS = {"gentle": "0.1", "easy": "0.25", "even": "0.5", "tough": "0.75", "hard": "win"}
_IN_JSON = ("revealed_opponent", "enemy_starts")


class AiOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    policy: str = DEFAULT_POLICY
    difficulty: str = "hard"
    learn: bool = True
    """Whether a game or map that the policy lacks is learned once the engine has exited."""
    agent: str | None = None
    """The address of a running agent. Without one, the bridge starts an agent for `policy`."""
    mode: Literal["realtime", "lockstep"] = "realtime"
    """In lock step the engine waits for the bridge, and the bridge for the agent."""
    seed: int | None = Field(default=None, ge=0, lt=2**63)
    deadline_seconds: float = Field(default=DEADLINE_SECONDS, gt=0, le=1e6)
    """For each answer of the agent, in lock step."""
    revealed_opponent: dict[str, float] | None = None
    """The opponent's true parameters, in experiments that ask for them."""
    enemy_starts: tuple[EnemyStart, ...] | None = None
    """From a launcher that has them already. Finding them is a third of the bridge's start-up."""
    report: Path | None = None
    """Where the bridge writes its `BridgeReport`."""

    @field_validator("difficulty")
    @classmethod
    def _is_a_level_or_a_goal(cls, given: str) -> str:
        try:
            parse_goal(GOALS.get(given, given))
        except BadInputError as error:
            raise ValueError(f"not one of {', '.join(GOALS)}, and {error}") from None
        return given

    @property
    def entrant(self) -> str:
        """The policy at its difficulty. A fixed strategy has no goal, so it has just one level."""
        takes_goals = self.policy.partition(",")[0].strip().lower() in WITH_GOALS
        if not takes_goals or self.difficulty == "hard":
            return self.policy
        return f"{self.policy},goal={GOALS.get(self.difficulty, self.difficulty)}"

    def as_script_options(self) -> dict[str, str]:
        """Percent-encoded, since a start script has no way to hold a `;`."""
        values = self.model_dump(exclude_defaults=True)
        values |= {key: json.dumps(values[key]) for key in _IN_JSON if values.get(key)}
        return {key: quote(str(value), safe="") for key, value in values.items()}

    @classmethod
    def from_script_options(cls, options: Mapping[str, str]) -> Self:
        values: dict[str, Any] = {k.lower(): unquote(text) for k, text in options.items() if text}
        for key in values.keys() & _IN_JSON:
            try:
                values[key] = from_json(values[key])
            except ValueError as error:
                raise BadInputError(f"AI option {key}: {error}") from None
        if "difficulty" in values:
            values["difficulty"] = values["difficulty"].lower()
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise BadInputError(f"AI option {first_problem(error)}") from None
