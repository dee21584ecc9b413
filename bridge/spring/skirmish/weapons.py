"""The engine's weapon definitions as a ruleset's weapons, D-guns and death blasts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mode
from typing import Any, Self

from hairspring.bridge.spring.skirmish.definitions import SMALLEST, UnitDef, WeaponDef, amount
from hairspring.game.clock import FRAMES_PER_SECOND

# A weapon is not for aircraft, or for the rest, if it does them less than this share of its best.
USEFUL_DAMAGE_SHARE = 0.3
# Games give this much to dummies that only aim, and the engine to a death with no blast.
TOKEN_DAMAGE = 1.0
# A beam fades to half at the end of its range, and units mostly fire from near there.
USUAL_BEAM_INTENSITY = 0.65
ALWAYS_HIGH = 1  # among the engine's trajectories
# Over the ground, in elmos a second.
HIGH_SHOT_SPEED = 90.0
WEAPON_KINDS = {
    "BeamLaser": "laser",
    "LaserCannon": "laser",
    "LightningCannon": "laser",
    "EmgCannon": "laser",
    "Flame": "laser",
    "Rifle": "laser",
    "Melee": "laser",
    "Cannon": "cannon",
    "MissileLauncher": "missile",
    "StarburstLauncher": "missile",
    "AircraftBomb": "bomb",
}


@dataclass(frozen=True)
class Targets:
    """Categories are free words, so what a weapon can hit is judged on the game's own units."""

    ground_categories: tuple[int, ...]
    air_categories: tuple[int, ...]
    air_armour: int

    @classmethod
    def among(cls, definitions: Sequence[UnitDef]) -> Self:
        aircraft = [each for each in definitions if each.flies]
        ground = [each for each in definitions if not each.flies and each.min_water_depth <= 0]
        return cls(
            tuple(each.categories for each in ground),
            tuple(each.categories for each in aircraft),
            mode(each.armour for each in aircraft) if aircraft else 0,
        )

    def damages(self, weapon: WeaponDef) -> dict[str, float]:
        """Of one projectile. What shuns only aircraft is too slow to hit them."""
        hits_ground = _covers(weapon.target_categories, self.ground_categories)
        hits_air = _covers(weapon.target_categories, self.air_categories)
        if not _covers(weapon.shunned_categories, self.ground_categories):
            hits_air &= not _covers(weapon.shunned_categories, self.air_categories)
        hits_air &= weapon.type != "AircraftBomb"
        return {
            "ground": hits_ground * amount(weapon.damages[0]),
            "air": hits_air * amount(weapon.damages[self.air_armour]),
        }


def _covers(mask: int, categories: tuple[int, ...]) -> bool:
    return 2 * sum(bool(each & mask) for each in categories) > len(categories)


def armament(unit: UnitDef, targets: Targets) -> dict[str, Any]:
    weapons = [fields for weapon in unit.weapons for fields in _weapons(unit, weapon, targets)]
    dguns = (_dgun(weapon) for weapon in unit.weapons if weapon.manual and weapon.type == "DGun")
    fields: dict[str, Any] = {"weapons": weapons, "dgun": next(dguns, None)}
    if (blast := unit.death_blast) and blast.damages[0] > TOKEN_DAMAGE:
        area = amount(2 * blast.blast_radius, least=1)
        fields["death_blast"] = {"damage": amount(blast.damages[0]), "area": area}
    return fields


def special_purpose(weapon: WeaponDef) -> str:
    """Empty for a weapon that picks its own targets and damages them."""
    purposes = {
        "shield": weapon.shield,
        "missile launcher or interceptor": weapon.stockpiled or weapon.intercepts,
        "paralyser": weapon.paralyses,
        "torpedo launcher": weapon.underwater,
        "weapon fired by hand": weapon.manual,
    }
    return next((purpose for purpose, holds in purposes.items() if holds), "")


def _weapons(unit: UnitDef, weapon: WeaponDef, targets: Targets) -> Iterator[dict[str, Any]]:
    """Two, if it hurts aircraft and the rest by different amounts."""
    if special_purpose(weapon) or weapon.type not in WEAPON_KINDS:
        return
    damages = targets.damages(weapon)
    best = max(damages.values())
    if damages["ground"] == damages["air"]:
        damages = {"both": best}
    reload, intensity = weapon.reload, 1.0
    if weapon.type == "BeamLaser":
        # A beam deals its damage over its whole time, however short its reload.
        reload = max(reload, weapon.beam_seconds)
        intensity = min(max(weapon.least_intensity, USUAL_BEAM_INTENSITY), 1)
    for against, damage in damages.items():
        salvo = amount(damage * intensity * weapon.salvo * weapon.projectiles)
        if salvo > TOKEN_DAMAGE and damage >= USEFUL_DAMAGE_SHARE * best:
            yield {
                "kind": WEAPON_KINDS[weapon.type],
                "range": amount(weapon.range, least=1),
                "damage": salvo,
                "reload": amount(reload, least=SMALLEST),
                "area": amount(2 * weapon.blast_radius),
                "targets": against,
                **({} if against == "air" or unit.flies else _trajectory(unit, weapon)),
            }


def _trajectory(unit: UnitDef, weapon: WeaponDef) -> dict[str, Any]:
    """The game that we export has neither slow shots nor friends in the way."""
    if not weapon.avoids_friends:
        return {}
    is_high = unit.trajectory == ALWAYS_HIGH or weapon.type == "StarburstLauncher"
    is_sure = WEAPON_KINDS[weapon.type] == "laser" or (weapon.guided and not is_high)
    speed = amount(weapon.elmos_a_frame * FRAMES_PER_SECOND, least=1)
    speed = min(speed, HIGH_SHOT_SPEED) if is_high else speed
    return {
        "flight": 0 if is_sure else round(amount(weapon.range) / speed, 2),
        "needs_clear_shot": not is_high and amount(unit.speed) > 0,  # towers fire over heads
    }


def _dgun(weapon: WeaponDef) -> dict[str, float]:
    return {
        "range": amount(weapon.range, least=1),
        "damage": amount(weapon.damages[0], least=SMALLEST),
        "reload": amount(weapon.reload, least=SMALLEST),
        "energy": amount(weapon.energy),
    }
