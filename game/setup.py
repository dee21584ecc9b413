"""Who plays a match, from where, and how it ends."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

MAX_TEAMS = 16
MAX_UNITS_PER_TEAM = 2000

Position = tuple[float, float]
"""x and z, in elmos."""


class Team(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    name: str = ""
    alliance: int = Field(ge=0, lt=MAX_TEAMS)
    faction: str | None = None
    """With None, the teams take the ruleset's factions in turn."""
    start: Position | None = None
    start_box: tuple[float, float, float, float] | None = None
    """Left, top, right and bottom, in elmos. With no start and no box, the map's start is used."""
    income_multiplier: float = Field(default=1.0, gt=0)


class MatchSetup(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    teams: tuple[Team, ...] = Field(min_length=2, max_length=MAX_TEAMS)
    unit_limit: int = Field(default=500, ge=1)
    """For each team."""
    end_condition: Literal["commander", "annihilation"] = "commander"
    time_limit_seconds: float | None = Field(default=3600.0, gt=0)

    @model_validator(mode="after")
    def _has_two_alliances(self) -> Self:
        if len({team.alliance for team in self.teams}) < 2:
            raise ValueError("a match needs at least two alliances")
        return self

    def as_known_to(self, team: int) -> "MatchSetup":
        """The set-up without the enemies' starts, which a side has to find by scouting."""
        ours = self.teams[team].alliance
        teams = [
            t if t.alliance == ours else t.model_copy(update={"start": None}) for t in self.teams
        ]
        return self.model_copy(update={"teams": tuple(teams)})


def duel(first: str = "", second: str = "") -> MatchSetup:
    """One against one, on the map's first two starts."""
    return MatchSetup(teams=(Team(name=first, alliance=0), Team(name=second, alliance=1)))
