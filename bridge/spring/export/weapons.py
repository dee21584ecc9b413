"""A ruleset's weapons as Spring's weapon definitions."""

import math

from hairspring.bridge.spring.export.lua import Value
from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.ruleset import Blast, DGun, Weapon

TARGET_CATEGORIES = {"ground": "GROUND", "air": "AIR", "both": "GROUND AIR"}

# In elmos a second squared. Shells carry their own, so that a map's gravity changes no range.
SHELL_GRAVITY = 300
# How much farther than its range a shell could fly, so that it reaches targets on higher ground.
SHELL_RANGE_MARGIN = 1.6
MIN_SHELL_SPEED = 450
# Faster than any likely aircraft.
MISSILE_SPEED = 900
# A bomber lets go while it is within half of this long of the ideal point.
BOMB_WINDOW_SECONDS = 0.3
# The engine stretches a range over this many times its length in height.
CYLINDER_HEIGHT = 128


def weapon_def(weapon: Weapon) -> dict[str, Value]:
    """One shot is one salvo. Only shells gain range from height."""
    gains_from_height = weapon.kind == "cannon" and weapon.targets == "ground"
    return {
        "name": weapon.kind.title(),
        "range": weapon.range,
        "reloadtime": weapon.reload,
        "damage": {"default": weapon.damage},
        "areaofeffect": weapon.area,
        "impactonly": weapon.area == 0,
        "turret": True,
        **({} if gains_from_height else {"heightmod": 0, "cylindertargeting": CYLINDER_HEIGHT}),
        "canattackground": weapon.targets != "air",
        "predictboost": 1,
        "avoidfriendly": False,
        "avoidfeature": False,
        "collidefriendly": False,
        "collidefeature": False,
        "noselfdamage": True,
        "impulsefactor": 0,
        "cratermult": 0,
        "camerashake": 0,
        **_projectile(weapon),
    }


def dgun_def(dgun: DGun) -> dict[str, Value]:
    shot = Weapon(kind="laser", range=dgun.range, damage=dgun.damage, reload=dgun.reload)
    return weapon_def(shot) | {
        "name": "D-gun",
        "weapontype": "DGun",
        "weaponvelocity": MISSILE_SPEED,
        "commandfire": True,
        "energypershot": dgun.energy,
    }


def blast_def(blast: Blast) -> dict[str, Value]:
    return {
        "name": "Blast",
        "damage": {"default": blast.damage},
        "areaofeffect": blast.area,
        "impulsefactor": 0,
        "cratermult": 0,
    }


def _projectile(weapon: Weapon) -> dict[str, Value]:
    gravity_per_frame = SHELL_GRAVITY / FRAMES_PER_SECOND**2
    girth = math.log2(2 + weapon.damage / 25)
    match weapon.kind:
        case "laser":
            return {
                "weapontype": "BeamLaser",
                "beamtime": 0.1,
                "minintensity": 1,  # or damage would halve towards the end of the range
                "beamttl": 4,
                "thickness": 0.7 * girth,
                "laserflaresize": 6,
                "rgbcolor": "1 0.25 0.15",
            }
        case "cannon":
            speed = math.sqrt(SHELL_RANGE_MARGIN * weapon.range * SHELL_GRAVITY)
            return {
                "weapontype": "Cannon",
                "weaponvelocity": max(speed, MIN_SHELL_SPEED),
                "mygravity": gravity_per_frame,
                "size": girth,
                "rgbcolor": "1 0.7 0.2",
            }
        case "missile":
            return {
                "weapontype": "MissileLauncher",
                "weaponvelocity": MISSILE_SPEED,
                "startvelocity": MISSILE_SPEED,
                "tracks": True,
                "turnrate": 120000,
                "flighttime": 1 + 2 * weapon.range / MISSILE_SPEED,
                "smoketrail": True,
            }
        case "bomb":
            return {
                "weapontype": "AircraftBomb",
                "turret": False,
                "burstrate": BOMB_WINDOW_SECONDS,
                "mygravity": gravity_per_frame,
                "size": girth,
                "rgbcolor": "1 0.9 0.6",
            }
