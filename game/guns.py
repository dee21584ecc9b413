"""A unit type's weapons as compiled code sees them, and what they are worth in a fight."""

import math

from hairspring.game.classify import damage_per_second, main_weapon, weapons_against
from hairspring.game.records import Record
from hairspring.game.ruleset import UnitType, Weapon

# Lanchester's square law ignores range. Twice the range is counted as a quarter more strength.
RANGE_WORTH = 0.35
USUAL_RANGE_ELMOS = 300.0
# A D-gun kills whatever comes near, but only while there is energy and someone is watching.
DGUN_WORTH = 1.6
SHELL_ELMOS_PER_SECOND = 360.0
# Fitted to staged fights in the engine. Where only the front rank can fire, what counts is how
# much of the army's value stands in it, and a blast finds the enemy bunched.
HALF_MISSED_FLIGHT_SECONDS = 3.0
FRONT_RANK_VALUE, FRONT_RANK_EXPONENT, MOST_FRONT_RANK_GAIN = 200.0, 0.7, 1.3
DOUBLING_BLAST_ELMOS, MOST_BLAST_GAIN = 150.0, 1.8
# The part of the front rank's exponent that the simulator's own crowding does not produce.
MASKING = 0.3


class Gun(Record):
    """All of a type's weapons against ground, or against air, as one."""

    range_elmos: float  # 0 if it has none
    damage: float
    reload_seconds: float
    blast_radius: float
    lobbed: bool  # clears hills, gains range from height, and can miss what moves
    dropped: bool
    share_firing: float  # of the time, while friends are in the way
    shot_speed: float  # in elmos a second; 0 if it cannot miss
    effect: float  # on its damage in a battle, of missing, of friends in the way and of blast
    power: float  # fighting strength: it adds up over an army


def arm(gun: Gun, unit: UnitType, targets: str, value: float) -> None:
    weapon = main_weapon(unit, targets)
    if weapon is None:
        return
    rate = damage_per_second(*weapons_against(unit, targets))
    gun.range_elmos = weapon.range
    gun.reload_seconds = weapon.reload
    gun.damage = rate * weapon.reload
    gun.blast_radius = weapon.area / 2
    gun.lobbed = weapon.kind == "cannon"
    gun.dropped = weapon.kind == "bomb"
    reach = 1.0 if gun.dropped else weapon.range / USUAL_RANGE_ELMOS
    gun.effect = _effect(weapon, value)
    gun.share_firing = min(value / FRONT_RANK_VALUE, 1) ** (MASKING * weapon.needs_clear_shot)
    usual_speed = SHELL_ELMOS_PER_SECOND if gun.lobbed else 0.0
    gun.shot_speed = weapon.range / weapon.flight if weapon.flight else usual_speed
    gun.power = math.sqrt(rate * gun.effect * unit.health) * reach**RANGE_WORTH


def _effect(weapon: Weapon, value: float) -> float:
    effect = 1 / (1 + weapon.flight / HALF_MISSED_FLIGHT_SECONDS)
    if weapon.needs_clear_shot:
        effect *= min((value / FRONT_RANK_VALUE) ** FRONT_RANK_EXPONENT, MOST_FRONT_RANK_GAIN)
        effect *= min(1 + weapon.area / DOUBLING_BLAST_ELMOS, MOST_BLAST_GAIN)
    return effect
