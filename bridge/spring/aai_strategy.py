"""A strategy in the words of the stock AAI's .cfg files, to write and to read."""

import math
import re
from pathlib import Path

from hairspring.game.errors import BadInputError, naming, suggestion
from hairspring.game.files import read_text
from hairspring.game.strategy import PARAMETERS, Strategy

MAX_CFG_BYTES = 1 << 20

# Of the 27 parameters, those on which AAI 0.9 still acts. It has these under the same names:
KEPT_PARAMETERS = (
    "max_air_group_size",
    "max_anti_air_group_size",
    "max_assistants",
    "max_base_size",
    "max_builders_per_type",
    "max_defences",
    "max_factories_per_type",
    "max_group_size",
    "max_mex_distance",
    "max_mex_defence_distance",
    "max_scouts",
    "max_stat_arty",
    "max_storage",
    "min_air_support_efficiency",
    "min_factories_for_defences",
    "min_factories_for_storage",
)
# ...and these "one in N" rates as shares.
RATIO_KEYWORDS = {
    "aircraft_rate": "AIRCRAFT_RATIO",
    "fast_units_rate": "FAST_UNITS_RATIO",
    "high_range_units_rate": "HIGH_RANGE_UNITS_RATIO",
}
# What AAI of any version reads besides. None of it has a counterpart in our player.
_OTHER_KEYWORDS = re.compile(
    "SIDES|SIDE_NAMES|START_UNITS|SCOUTS|TRANSPORTERS|METAL_MAKERS|BOMBERS|MELEE|DONT_BUILD"
    "|(GROUND|HOVER|SEA|STATIONARY)_ARTY_RANGE|MAX_(ARTY|NAVAL|SUBMARINE)_GROUP_SIZE"
    "|MAX_[XY]ROW|[XY]_SPACE|SECTOR_SIZE|SCOUT_SPEED|AIR_ONLY_MOD|NON_AMPHIB_MAX_WATERDEPTH"
    "|MAX_(UNITS|AIR_BASE|BUILDQUE_SIZE|SECTOR_IMPORTANCE|NANO_TURRETS_PER_SECTOR)"
    "|MIN_(ENERGY|EFFICIENCY|METAL_MAKER_ENERGY|AIR_ATTACK_COST|ASSISTANCE_BUILDTIME)"
    "|MIN_FALLBACK_(RANGE|TURNRATE)|(METAL_ENERGY|FALLBACK_DIST|(LAND_)?WATER_MAP)_RATIO|LEARN_RATE"
)
_RATE_OF_RATIO = {keyword: name for name, keyword in RATIO_KEYWORDS.items()}


def strategy_cfg(strategy: Strategy) -> str:
    """Lines to put after a game's own."""
    lines = [f"{name.upper()} {strategy[name]}" for name in KEPT_PARAMETERS]
    lines += [f"{keyword} {1 / strategy[name]:.4f}" for name, keyword in RATIO_KEYWORDS.items()]
    return "".join(f"{line}\n" for line in lines)


def read_strategy_cfg(path: Path) -> Strategy:
    """Lines of `KEYWORD value`. As in AAI, the last for a keyword counts."""
    values: dict[str, float] = {}
    for number, line in enumerate(read_text(path, MAX_CFG_BYTES).split("\n"), 1):
        keyword, *rest = re.split("#|//", line)[0].upper().split() or [""]
        if keyword and not _OTHER_KEYWORDS.fullmatch(keyword):
            with naming(f"{path}: line {number}"):
                values |= _parameter(keyword, " ".join(rest))
    if not values:
        raise BadInputError(f"{path}: sets no parameter of a strategy; give a file from cfg/mod")
    return Strategy(values)


def _parameter(keyword: str, text: str) -> dict[str, float]:
    name = _RATE_OF_RATIO.get(keyword, keyword.lower())
    if name not in PARAMETERS:
        raise BadInputError(f"unknown keyword {keyword!r:.40}{suggestion(name[:40], PARAMETERS)}")
    try:
        value = float(text)
    except ValueError:
        raise BadInputError(f"{keyword} must be one number, not {text!r:.40}") from None
    if keyword in _RATE_OF_RATIO:
        value = round(1 / value, 0) if value else math.inf
    return {name: PARAMETERS[name].checked(value)}
