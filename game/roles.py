"""The parts that unit types play. The numbers are those used in compiled code."""

from typing import Literal, get_args

RoleName = Literal[
    "commander",
    "builder",
    "factory",
    "extractor",
    "power",
    "maker",
    "storage",
    "radar",
    "jammer",
    "tower",
    "anti_air_tower",
    "static_artillery",
    "scout",
    "raider",
    "assault",
    "long_range",
    "artillery",
    "anti_air",
    "fighter",
    "bomber",
    "unused",
]

(
    COMMANDER,
    BUILDER,
    FACTORY,
    EXTRACTOR,
    POWER,
    MAKER,
    STORAGE,
    RADAR,
    JAMMER,
    TOWER,
    ANTI_AIR_TOWER,
    STATIC_ARTILLERY,
    SCOUT,
    RAIDER,
    ASSAULT,
    LONG_RANGE,
    ARTILLERY,
    ANTI_AIR,
    FIGHTER,
    BOMBER,
    UNUSED,
) = range(21)
ROLE_NAMES: tuple[RoleName, ...] = get_args(RoleName)
ROLE_COUNT = len(ROLE_NAMES)

# How a unit type gets about.
DOMAIN_NAMES = ("buildings", "bots", "vehicles", "aircraft")
STATIC, BOT, VEHICLE, AIR = range(4)
