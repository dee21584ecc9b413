"""Metal and energy: income, upkeep, stalls, metal makers and storage."""

from hairspring.game.compiled import compiled
from hairspring.game.geometry import chance
from hairspring.game.terrain import Terrain
from hairspring.sim.world import TICK_SECONDS, Side, Store, World

# As in the engine, the wind drifts to a new strength every 15 seconds.
GUST_TICKS = 32


@compiled
def blow(world: World, terrain: Terrain) -> None:
    gust, since = world.tick // GUST_TICKS, world.tick % GUST_TICKS
    before, after = chance(world.seed, -1, gust), chance(world.seed, -1, gust + 1)
    strength = before + (after - before) * since / GUST_TICKS
    world.wind = terrain.min_wind + strength * (terrain.max_wind - terrain.min_wind)


@compiled
def _gain(side: Side, store: Store, per_second: float) -> None:
    amount = per_second * TICK_SECONDS * side.income_multiplier
    store.stored += amount
    store.gained += amount
    store.produced += amount


@compiled
def _pay(store: Store, per_second: float) -> float:
    """Pays what it can, and returns the share that it could."""
    due = per_second * TICK_SECONDS
    paid = min(due, store.stored)
    store.stored -= paid
    store.spent += paid
    return paid / due if due > 0 else 1.0


@compiled
def _ration(store: Store) -> None:
    store.supply = min(max(store.stored, 0.0) / store.pull, 1.0) if store.pull > 0 else 1.0
    store.pull = 0.0


@compiled
def collect_income(world: World, side: Side) -> None:
    """Extractors need their upkeep, and builders share what is left in proportion."""
    wind = min(side.wind_generators * world.wind, side.wind_capacity)
    _gain(side, side.energy, side.energy.steady_income + wind)
    powered = _pay(side.energy, side.upkeep)
    _gain(side, side.metal, side.metal.steady_income + powered * side.extraction)
    _ration(side.metal)
    _ration(side.energy)


@compiled
def _overflow(store: Store) -> None:
    if store.stored > store.storage:
        store.wasted += store.stored - store.storage
        store.stored = store.storage


@compiled
def settle_accounts(side: Side) -> None:
    """Makers that are switched on run on what the builders left, and stop when there is none."""
    _gain(side, side.metal, side.conversion * _pay(side.energy, side.conversion_upkeep))
    _overflow(side.metal)
    _overflow(side.energy)
