"""What a unit type looks like: a body for the way it moves, and a head for its role.

Designs fill a footprint from -1 to 1. Brass studs on the body count the tiers above the first.
"""

from dataclasses import dataclass, field, replace

from hairspring.bridge.spring.export.shapes import Paint, Solid, barrel, box, drum, gear, wing
from hairspring.game import roles
from hairspring.game.classify import Classified, classify
from hairspring.game.ruleset import FOOTPRINT_CELL_ELMOS, Ruleset, UnitType

TEAM, STEEL, DARK, BRASS, COPPER, GLASS, GLOW, GREEN = Paint

# Against the footprint, so that a commander stands out and a scout looks slight.
ROLE_SIZES = {roles.COMMANDER: 1.5, roles.SCOUT: 0.7, roles.RAIDER: 0.85}
# Moving units overhang their footprints a little, to be told apart from a distance.
MOBILE_SIZE = 1.2


@dataclass(frozen=True)
class Model:
    """The head stands `neck` above the ground. It aims if the unit is armed, or else may spin."""

    body: list[Solid]
    neck: float
    head: list[Solid] = field(default_factory=list)
    spins: bool = False

    @property
    def solids(self) -> list[Solid]:
        return self.body + [solid.at(0, self.neck, 0) for solid in self.head]


def unit_model(ruleset: Ruleset, kind: Classified) -> Model:
    """In elmos."""
    unit = ruleset.units[kind.name]
    design = _factory(ruleset, unit) if kind.role == roles.FACTORY else _design(unit, kind)
    studs = [
        drum(BRASS, 0.09, 0.5, sides=5).at(-0.75 + 0.22 * n, 0.1, -0.8)
        for n in range(min(kind.tier - 1, 7))
    ]
    size = min(unit.footprint) * FOOTPRINT_CELL_ELMOS / 2 * ROLE_SIZES.get(kind.role, 1)
    size *= MOBILE_SIZE if unit.speed > 0 else 1
    return Model(
        [solid.scaled(size) for solid in design.body + studs],
        design.neck * size,
        [solid.scaled(size) for solid in design.head],
        design.spins,
    )


def _design(unit: UnitType, kind: Classified) -> Model:
    if kind.domain == roles.STATIC:
        return _building(unit, kind.role)
    if kind.domain == roles.AIR:
        return _aircraft(kind.role)
    if kind.domain == roles.VEHICLE:
        tracks = box(DARK, 0.42, 0.42, 1.8, 0.9).pair(0.64, 0, 0)
        return Model(
            [*tracks, box(TEAM, 1.2, 0.42, 1.7, 0.82).at(0, 0.2, 0)], 0.62, _head(kind.role)
        )
    feet = box(DARK, 0.36, 0.16, 0.85).pair(0.42, 0, 0.1)
    legs = box(STEEL, 0.24, 0.7, 0.3).pair(0.42, 0.1, 0)
    return Model([*feet, *legs, drum(TEAM, 0.5, 0.5, 1.45, 8).at(0, 0.6, 0)], 1.1, _head(kind.role))


def _head(role: int) -> list[Solid]:
    cap = drum(STEEL, 0.42, 0.34, 0.7, 8)
    match role:
        case roles.COMMANDER:
            crown = [solid.at(0, 0.62, 0) for solid in gear(BRASS, 0.42, 0.14)]
            gun = barrel(DARK, 0.13, 1).at(0.7, 0.1, -0.1)
            lathe = barrel(GREEN, 0.13, 0.8).at(-0.7, 0.1, 0)
            visor = box(GLOW, 0.4, 0.1, 0.2).at(0, 0.36, 0.26)
            return [drum(TEAM, 0.42, 0.62, 0.7), visor, gun, lathe, *crown]
        case roles.BUILDER:
            boom = barrel(BRASS, 0.14, 0.9, 20).at(0, 0.25, 0)
            return [box(BRASS, 0.7, 0.4, 0.7, 0.8), boom, drum(GREEN, 0.17, 0.25).at(0, 0.42, 0.85)]
        case roles.SCOUT | roles.RADAR | roles.JAMMER | roles.UNUSED:
            return [drum(GLOW, 0.3, 0.25, 0.6), drum(DARK, 0.04, 1).at(0.2, 0, -0.3)]
        case roles.RAIDER:
            return [cap, *barrel(DARK, 0.07, 0.8).pair(0.2, 0.16, 0.1)]
        case roles.LONG_RANGE | roles.TOWER:
            return [cap, barrel(COPPER, 0.1, 1.5).at(0, 0.2, -0.2)]
        case roles.ARTILLERY | roles.STATIC_ARTILLERY:
            return [box(STEEL, 0.7, 0.4, 0.8, 0.7), barrel(COPPER, 0.19, 1.5, 35).at(0, 0.15, -0.2)]
        case roles.ANTI_AIR | roles.ANTI_AIR_TOWER:
            rack = box(STEEL, 0.34, 0.85, 0.34).turned("x", 35)
            tip = drum(GLOW, 0.15, 0.3, 0.1).turned("x", 35)
            return [cap, *rack.pair(0.4, 0.1, -0.2), *tip.pair(0.4, 0.8, 0.29)]
        case _:
            return [box(STEEL, 0.85, 0.4, 0.95, 0.75), barrel(DARK, 0.16, 1.1).at(0, 0.22, 0.1)]


def _aircraft(role: int) -> Model:
    hull = drum(STEEL, 0.26, 2, 0.25, 6).turned("x", 90).at(0, 0.3, -0.9)
    fin = box(TEAM, 0.06, 0.45, 0.45, 0.5).at(0, 0.45, -0.7)
    if role == roles.FIGHTER:
        return Model([hull, fin, wing(TEAM, 1.8, 1.6).at(0, 0.3, -0.1)], 0.3)
    wings = [box(TEAM, 2.8, 0.1, 0.65, 0.9).at(0, 0.42, 0.1), wing(TEAM, 1.2, 0.5).at(0, 0.4, -0.7)]
    return Model([hull, fin, *wings, *barrel(DARK, 0.16, 0.9).pair(0.65, 0.3, -0.25)], 0.3)


def _building(unit: UnitType, role: int) -> Model:
    slab = box(DARK, 1.9, 0.12, 1.9, 0.95)
    match role:
        case roles.EXTRACTOR:
            body = [slab, drum(TEAM, 0.85, 0.4, 0.75)]
            return Model(body, 0.42, [*gear(STEEL, 0.7, 0.14), drum(DARK, 0.16, 0.4)], spins=True)
        case roles.POWER:
            return _power_plant(unit, slab)
        case roles.MAKER:
            pot = [drum(TEAM, 0.8, 0.3), drum(COPPER, 0.45, 0.9, 1.5), drum(GLOW, 0.5, 0.93)]
            return Model([slab, *pot], 1)
        case roles.STORAGE:
            lid = STEEL if unit.metal_storage > 0 else GLOW
            tanks = [drum(TEAM, 0.42, 0.7), drum(lid, 0.36, 0.8, 0.9)]
            rows = [each for z in (-0.45, 0.45) for tank in tanks for each in tank.pair(0.45, 0, z)]
            return Model([slab, *rows], 0.8)
        case roles.RADAR:
            dish = drum(STEEL, 0.15, 0.3, 5).turned("x", 60).at(0, 0.2, 0)
            return Model([slab, box(TEAM, 1, 1.9, 1, 0.25)], 1.9, [dish], spins=True)
        case roles.JAMMER:
            rings = [drum(GLASS, 0.7 - 0.18 * n, 0.1).at(0, 0.3 * n, 0) for n in range(3)]
            return Model([slab, drum(TEAM, 0.7, 2, 0.1)], 1, rings, spins=True)
        case roles.STATIC_ARTILLERY:
            return Model([slab, drum(TEAM, 0.9, 0.6, 0.7)], 0.6, _head(role))
        case _:
            return Model([slab, drum(TEAM, 0.8, 1.5, 0.55, 8)], 1.5, _head(role))


def _factory(ruleset: Ruleset, unit: UnitType) -> Model:
    """With a typical product, in brass, turning on the gantry as a shop sign."""
    floor = box(DARK, 2, 0.02, 2)
    stripes = [box(BRASS, 0.9, 0.03, 0.06).at(0, 0, z) for z in (0.6, 0.75, 0.9)]
    halls = box(TEAM, 0.36, 0.5, 1.9, 0.85).pair(0.8, 0, 0)
    chimneys = drum(STEEL, 0.1, 0.8, 0.8).pair(0.8, 0, -0.65)
    gantry = box(STEEL, 1.7, 0.08, 0.16).at(0, 0.62, 0)
    posts = box(STEEL, 0.12, 0.62, 0.16).pair(0.8, 0, 0)
    products = [kind for kind in classify(ruleset) if kind.name in unit.builds]
    domains = [kind.domain for kind in products]
    typical = max(products[::-1], key=lambda kind: domains.count(kind.domain), default=None)
    sign = _design(ruleset.units[typical.name], typical).solids if typical else []
    body = [floor, *stripes, *halls, *chimneys, gantry, *posts]
    return Model(body, 0.7, [replace(solid, paint=BRASS).scaled(0.3) for solid in sign], True)


def _power_plant(unit: UnitType, slab: Solid) -> Model:
    if unit.wind_energy > 0:
        sail = box(STEEL, 0.5, 0.9, 0.06, 0.7).at(0.5, -0.6, 0)
        sails = [sail.turned("y", 120 * n) for n in range(3)]
        return Model([drum(TEAM, 0.7, 0.25, 0.7), drum(TEAM, 0.18, 1.9, 0.5)], 1.6, sails, True)
    if unit.energy_income < 100:
        panel = box(GLASS, 1.6, 0.05, 0.62).turned("x", 20)
        panels = [panel.at(0, 0.42, z) for z in (-0.42, 0.42)]
        return Model([box(TEAM, 1.9, 0.25, 1.9, 0.92), *panels], 0.5)
    body = [slab, drum(TEAM, 0.9, 0.55, 0.8), drum(GLOW, 0.55, 0.85)]
    return Model(body, 0.85, gear(COPPER, 0.75, 0.16, 12), spins=True)
