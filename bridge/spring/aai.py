"""Settings for the stock AAI, which plays no game without them."""

import math
import re
from pathlib import Path

from hairspring.game import roles
from hairspring.game.classify import classify
from hairspring.game.ruleset import Ruleset

SHORT_NAME = "AAI"
OWN_MIN_ENERGY = 18
NO_SUCH_SPEED_OR_RANGE = 100_000


def cfg_path(version: str, game_short_name: str) -> str:
    """Within a data directory."""
    file_name = re.sub(r"[^A-Za-z0-9._-]", "_", game_short_name)
    return f"AI/Skirmish/{SHORT_NAME}/{version}/cfg/mod/{file_name}.cfg"


def game_cfg(ruleset: Ruleset) -> str:
    """What AAI would misjudge from the numbers. One unknown word, even a comment, stops it."""

    def named(role: int) -> list[str]:
        return [kind.name for kind in classify(ruleset) if kind.role == role]

    units = ruleset.units
    outputs = [units[name].energy_income for name in named(roles.POWER)]
    gun_ranges = [
        max(weapon.range for weapon in units[name].weapons)
        for name in named(roles.STATIC_ARTILLERY)
        if units[name].weapons
    ]
    lists = {
        "SIDE_NAMES": list(ruleset.factions),
        "START_UNITS": [faction.commander for faction in ruleset.factions.values()],
        "SCOUTS": named(roles.SCOUT),
        "METAL_MAKERS": named(roles.MAKER),
        "BOMBERS": named(roles.BOMBER),
    }
    lines = [f"SIDES {len(ruleset.factions)}"]
    for keyword, names in lists.items():
        if words := [re.sub(r"\s", "_", name) for name in names]:
            lines.append(f"{keyword} {' '.join(words)}")
    lines += [
        f"SCOUT_SPEED {NO_SUCH_SPEED_OR_RANGE}",  # or it takes quick fighters for scouts
        f"STATIONARY_ARTY_RANGE {min(gun_ranges, default=NO_SUCH_SPEED_OR_RANGE) - 1:.0f}",
        f"MIN_ENERGY {min([OWN_MIN_ENERGY, *(math.ceil(made) - 1 for made in outputs if made)])}",
    ]
    return "".join(f"{line}\n" for line in lines)


def own_copy(stock: Path, data_dirs: tuple[Path, ...], version: str) -> dict[str, bytes]:
    """The files of a further AAI. Instances of one library would share one cfg."""
    general_cfg = _stock_file(data_dirs, f"AI/Skirmish/{SHORT_NAME}/{stock.name}/cfg/general.cfg")
    info = (stock / "AIInfo.lua").read_bytes()
    folder = f"AI/Skirmish/{SHORT_NAME}/{version}"
    return {
        **{f"{folder}/{path.name}": path.read_bytes() for path in stock.glob("lib*")},
        f"{folder}/AIInfo.lua": re.sub(
            rb"(['\"])%b\1" % re.escape(stock.name.encode()), b"'%b'" % version.encode(), info
        ),
        f"{folder}/cfg/general.cfg": general_cfg,
    }


def stock_cfg(stock: Path, data_dirs: tuple[Path, ...], game_short_name: str) -> str:
    """What AAI's makers wrote for a real game, if anything."""
    return _stock_file(data_dirs, cfg_path(stock.name, game_short_name)).decode("latin-1")


def _stock_file(data_dirs: tuple[Path, ...], name: str) -> bytes:
    return next(((top / name).read_bytes() for top in data_dirs if (top / name).is_file()), b"")
