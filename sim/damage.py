"""Hits and blasts, and what a death sets off."""

from hairspring.game.compiled import compiled
from hairspring.game.geometry import distance
from hairspring.game.roles import AIR
from hairspring.sim.buckets import buckets_round, first_in
from hairspring.sim.world import NOBODY, Unit, World
from hairspring.sim.wrecks import leave_wreck

# Smaller blasts cannot reach a second unit.
LEAST_BLAST_ELMOS = 24.0
# Buckets may be a tick or two old.
DRIFT_ELMOS = 64.0


@compiled
def hurt(
    world: World, unit: Unit, other: Unit, damage: float, radius: float, x: float, z: float
) -> None:
    """Damage falls evenly from the unit's edge to nothing at the blast's radius."""
    miss = distance(x, z, other.x, other.z) - world.rules.kinds[other.type].radius
    share = 1.0 if miss <= 0 else 1 - miss / max(radius, 1e-6)
    if share > 0 and other.health > 0:
        damage = min(share * damage, other.health)
        other.health -= damage
        world.anyone_died |= other.health <= 0
        if other.alliance != unit.alliance:
            world.sides[unit.team].tallies[unit.type].damage_dealt += damage


@compiled
def blast(world: World, unit: Unit, damage: float, radius: float, x: float, z: float) -> None:
    """Hurts friends too."""
    left, top, right, bottom = buckets_round(world, x, z, radius + DRIFT_ELMOS)
    for alliance in range(world.alliance_count):
        for row in range(top, bottom):
            for column in range(left, right):
                other_id = first_in(world.camps[alliance], column, row)
                while other_id != NOBODY:
                    other = world.units[other_id]
                    other_id = other.next_in_bucket
                    is_aloft = world.rules.kinds[other.type].domain == AIR and other.progress >= 1
                    if other.alive and not is_aloft:
                        hurt(world, unit, other, damage, radius, x, z)


@compiled
def blow_up_the_dead(world: World) -> None:
    """Until no blast kills another."""
    goes_on = world.anyone_died
    while goes_on:
        goes_on = False
        for index in range(world.living.count):
            unit = world.units[world.living.ids[index]]
            if unit.health > 0 or unit.is_spent or unit.progress < 1:
                continue
            unit.is_spent, kind = True, world.rules.kinds[unit.type]
            if kind.wreck_metal > 0:
                leave_wreck(world, unit, kind.wreck_metal)
            if kind.blast_radius >= LEAST_BLAST_ELMOS and kind.domain != AIR:
                blast(world, unit, kind.blast_damage, kind.blast_radius, unit.x, unit.z)
                goes_on = True
