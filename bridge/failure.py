"""When a match has no result."""

# For one answer in lock step: long enough for an agent to be restarted and catch up.
DEADLINE_SECONDS = 30.0
# A longer gap between two looks means that we were suspended, which is not the policy's fault.
MAX_SECONDS_PER_LOOK = 1.0


class MatchFailedError(Exception):
    """An agent, a policy, an engine or a worker let the match down. One line says how."""

    def __init__(self, cause: str, team: int | None = None) -> None:
        super().__init__(cause)
        self.team = team
        """The one at fault, if that is known."""
