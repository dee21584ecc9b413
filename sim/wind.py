"""The wind, which wanders as the engine's does: a vector that takes a random step at each gust."""

from hairspring.game.compiled import compiled
from hairspring.game.geometry import chance, distance
from hairspring.game.terrain import Terrain
from hairspring.sim.world import World

GUST_TICKS = 32  # 15 seconds


@compiled
def blow(world: World, terrain: Terrain) -> None:
    wind, since = world.wind, world.tick % GUST_TICKS
    if world.tick == 0:
        wind.next_x = (terrain.min_wind + terrain.max_wind) / 2
    if since == 0:
        wind.x, wind.z = wind.next_x, wind.next_z
        x = wind.x + (chance(world.seed, -1, world.tick) - 0.5) * terrain.max_wind
        z = wind.z + (chance(world.seed, -1, world.tick + 1) - 0.5) * terrain.max_wind
        scale = _strength(terrain, x, z) / (distance(x, z, 0.0, 0.0) + 1e-6)
        wind.next_x, wind.next_z = x * scale, z * scale
    share = since / GUST_TICKS
    x, z = wind.x + (wind.next_x - wind.x) * share, wind.z + (wind.next_z - wind.z) * share
    wind.strength = _strength(terrain, x, z)


@compiled
def _strength(terrain: Terrain, x: float, z: float) -> float:
    return min(max(distance(x, z, 0.0, 0.0), terrain.min_wind), terrain.max_wind)
