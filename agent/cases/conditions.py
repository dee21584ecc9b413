"""When two games count as played under the same conditions, and how two conditions differ."""

import hashlib
from dataclasses import astuple, dataclass
from typing import Self

from hairspring.game.result import Provenance


@dataclass(frozen=True)
class Conditions:
    """What in a provenance shapes play. Experience is exact when its conditions are equal.

    The fields are in the order of how much a difference in them spoils experience.
    """

    ruleset: str
    map: str
    setup: str
    behaviour_version: int
    engine: str

    @classmethod
    def of(cls, provenance: Provenance) -> Self:
        # Names change nothing, the enemy's start is hidden, and factions are learned together.
        # Defaults are left out, so that a new optional field does not orphan stored cases.
        setup = provenance.setup.model_dump_json(
            exclude={"teams": {"__all__": {"name", "start", "faction"}}}, exclude_defaults=True
        )
        return cls(
            ruleset=provenance.ruleset_hash,
            map=provenance.map_hash,
            setup=setup,
            behaviour_version=provenance.behaviour_version,
            engine=provenance.engine,
        )

    @property
    def key(self) -> str:
        return hashlib.sha256(repr(astuple(self)).encode()).hexdigest()[:16]

    def mismatches(self, other: "Conditions") -> dict[str, bool]:
        return {name: value != vars(other)[name] for name, value in vars(self).items()}

    def differences(self, other: "Conditions") -> list[str]:
        """In words, such as `["map", "behaviour version"]`."""
        return [name.replace("_", " ") for name, odd in self.mismatches(other).items() if odd]
