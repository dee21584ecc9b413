"""What the engine cannot tell about a game, as a small file that is laid over its ruleset."""

import re
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, PositiveInt

from hairspring.game.errors import BadInputError, validated
from hairspring.game.files import data_home, read_toml, shipped
from hairspring.game.ruleset import Ruleset


class _Changes(BaseModel):
    """Any other key is one of the unit type's own."""

    model_config = ConfigDict(extra="allow")

    idle_weapons: list[PositiveInt] = []


class _Corrections(BaseModel):
    """Any other key is one of the ruleset's own."""

    model_config = ConfigDict(extra="allow")

    format: Literal[1] = 1
    units: dict[str, _Changes] = {}


def users_corrections(short_name: str) -> Path:
    stem = re.sub(r"[^a-z0-9]", "", short_name.lower())[:40] or "unnamed"
    return data_home() / "corrections" / f"{stem}.toml"


def corrections_files(short_name: str) -> list[Path]:
    """Ours, and then the user's, as far as they exist."""
    own = users_corrections(short_name)
    return [path for path in (shipped("corrections") / own.name, own) if path.is_file()]


def corrected(ruleset: Ruleset, short_name: str) -> Ruleset:
    """Types that the game lacks are passed over, since one file serves all its versions."""
    for path in corrections_files(short_name):
        corrections = _read(path)
        fields = ruleset.model_dump() | (corrections.model_extra or {})
        for name in corrections.units.keys() & ruleset.units.keys():
            unit, changes = fields["units"][name], corrections.units[name]
            idle, weapons = changes.idle_weapons, unit["weapons"]
            # Ours must not stop a version of the game that has dropped a weapon.
            if max(idle, default=0) > len(weapons) and path == users_corrections(short_name):
                raise BadInputError(f"{path}: units.{name}.idle_weapons: it has {len(weapons)}")
            unit["weapons"] = [each for n, each in enumerate(weapons, 1) if n not in idle]
            unit.update(changes.model_extra or {})
        ruleset = validated(Ruleset, fields, path)
    return ruleset


def check_corrections(short_name: str) -> None:
    """As far as can be done before the game's ruleset is known."""
    for path in corrections_files(short_name):
        _read(path)


def types_not_in(ruleset: Ruleset, path: Path) -> list[str]:
    return [name for name in _read(path).units if name not in ruleset.units]


def _read(path: Path) -> _Corrections:
    return validated(_Corrections, read_toml(path), path)
