"""What the agent is told every four seconds: named raw values, all whole numbers.

`own_*` and `seen_*` values are sums of unit value, a type's cost with energy converted to metal.
`seen_*` covers the enemies that this side has seen and believes to be alive.
"""

from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.roles import DOMAIN_NAMES, ROLE_NAMES

# The last tier stands for itself and any above it.
OBSERVED_TIERS = 3

# Measured for both our units and the enemy's, in this order.
FORCE_FIELDS = (
    "units",  # how many
    "extractor_count",
    "sectors",  # 800-elmo sectors that hold a building
    "metal_per_minute",  # what the counted units would make; see `metal_income_per_minute`
    "energy_per_minute",
    "wind_power",  # the part of `power` that is wind generators
    "commander_health_permille",  # the enemy's is as last seen; 1000 until then
    "commander_threat",  # value of hostile armed units near the commander
    "commander_guard",  # value of its own armed units near it
    *ROLE_NAMES,
    *DOMAIN_NAMES,
    *(f"tier{tier + 1}_buildings" for tier in range(OBSERVED_TIERS)),
    *(f"tier{tier + 1}_army" for tier in range(OBSERVED_TIERS)),
)

SIDE_FIELDS = (
    "frame",
    "metal_stored",
    "energy_stored",
    "metal_income_per_minute",
    "energy_income_per_minute",
    "lost_value",  # since this side's memory began
    "killed_value",  # of the enemies that it saw die
    "radar_contacts",  # enemies of unknown type
    "coverage_permille",  # share of the map seen in the last two minutes
    "explored_permille",  # share ever seen
    "map_sectors",
    "map_metal_sites",
    "first_extractor_attack_frame",  # -1 until one of ours is damaged
    "first_power_attack_frame",
    "enemy_base_x",  # of an enemy factory, in elmos; -1 while none is known
    "enemy_base_z",
)

FIELDS = (
    *SIDE_FIELDS,
    *(f"own_{name}" for name in FORCE_FIELDS),
    *(f"seen_{name}" for name in FORCE_FIELDS),
)


class Observation(dict[str, int]):
    """Holds at least every name in `FIELDS`."""

    @property
    def frame(self) -> int:
        return self["frame"]

    @property
    def game_seconds(self) -> float:
        return self["frame"] / FRAMES_PER_SECOND
