"""One measured number, and the target that it is held to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    cpu_seconds: float | None = None
    """Beside a time by the wall clock, which other work on the machine inflates."""

    @property
    def is_met(self) -> bool | None:
        """None without a target."""
        if self.at_most is not None:
            return self.value <= self.at_most
        return None if self.at_least is None else self.value >= self.at_least
