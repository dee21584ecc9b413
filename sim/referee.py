"""Sees everything and tells no player: ends the match, times how even it is, and digests it."""

from hairspring.game.compiled import compiled
from hairspring.game.geometry import mix
from hairspring.sim.world import NOBODY, TICK_SECONDS, TICKS_PER_OBSERVATION, World

EVEN_LOW, EVEN_HIGH = 0.4, 0.6


@compiled
def judge(world: World) -> None:
    standing, is_contested = NOBODY, False
    for team in range(world.team_count):
        side = world.sides[team]
        if side.alive:
            is_contested |= standing != NOBODY and standing != side.alliance
            standing = side.alliance
    world.out_of_time = is_contested and world.tick >= world.tick_limit
    world.is_over = world.out_of_time or not is_contested
    world.winner = NOBODY if is_contested else standing


@compiled
def take_stock(world: World) -> None:
    digest, first, total = mix(world.digest, world.tick), 0.0, 0.0
    for index in range(world.living.count):
        unit = world.units[world.living.ids[index]]
        value = world.rules.kinds[unit.type].value * unit.progress
        total += value
        first += value if unit.alliance == world.sides[0].alliance else 0.0
        place = int(unit.x * 16) << 20 | int(unit.z * 16)
        digest = mix(digest, place ^ int(unit.health) << 40 ^ unit.type << 52)
    for team in range(world.team_count):
        digest = mix(digest, int(world.sides[team].metal.stored * 16))
    world.digest = digest
    world.peak_units = max(world.peak_units, world.living.count)
    if EVEN_LOW * total <= first <= EVEN_HIGH * total and not world.is_over:
        world.even_seconds += TICKS_PER_OBSERVATION * TICK_SECONDS
