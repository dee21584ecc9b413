"""The one exception that means "this match has no result"."""


class MatchFailedError(Exception):
    """An agent, a policy, an engine or a worker let the match down. One line says how."""
