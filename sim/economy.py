"""Metal and energy: income, upkeep, stalls, metal makers and storage."""

from hairspring.game.compiled import compiled
from hairspring.sim.world import TICK_SECONDS, Side, Store, World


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
    wind = min(side.wind_generators * world.wind.strength, side.wind_capacity)
    with_bonus = 1 + world.bonus_per_tick * world.tick
    _gain(side, side.energy, with_bonus * (side.energy.steady_income + wind))
    powered = _pay(side.energy, side.upkeep)
    _gain(side, side.metal, with_bonus * (side.metal.steady_income + powered * side.extraction))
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
