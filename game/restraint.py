"""How far a player holds back, so that a game can be kept close without cheating."""

from dataclasses import dataclass

from hairspring.game.errors import BadInputError


@dataclass(frozen=True)
class Restraint:
    """Both run from 0, which is full strength, to 1. A player defends itself at any level."""

    thrift: float = 0.0
    """It starts nothing new while it is spending too fast: at 1, over 15% of its income."""
    mercy: float = 0.0
    """It spares the commander, and all within this share of the way from the enemy's base."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
                raise BadInputError(f"{name} must be a number from 0 to 1, not {value!r:.40}")

    def __bool__(self) -> bool:
        return bool(self.thrift or self.mercy)
