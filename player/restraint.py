"""Holding back as a weaker player does: by spending slowly, and by not pressing an attack home."""

from hairspring.game.compiled import compiled
from hairspring.game.geometry import within
from hairspring.player.mind import Mind
from hairspring.player.sectors import from_home

# Even at full thrift it goes on building.
LEAST_SHARE_SPENT = 0.15
# At half thrift. Drawing on the store makes a little thrift a small handicap, and not a cliff.
STORE_LASTS_SECONDS = 100.0


@compiled
def is_saving(mind: Mind) -> bool:
    """Work under way goes on, but nothing new is started."""
    if mind.thrift == 0 or mind.census.factories.count == 0:
        return False
    allowed = (1 - (1 - LEAST_SHARE_SPENT) * mind.thrift) * mind.economy.income
    allowed += mind.now.metal.stored / STORE_LASTS_SECONDS * (1 - mind.thrift) / mind.thrift
    return mind.economy.usage > allowed


@compiled
def is_spared(mind: Mind, x: float, z: float) -> bool:
    if mind.mercy == 0:
        return False
    base = mind.enemy.home
    return within(x, z, base.x, base.z, mind.mercy * from_home(mind, base.x, base.z))


@compiled
def is_conceded(mind: Mind, x: float, z: float) -> bool:
    """Spared, and in the enemy's half: an extractor there would draw our army in to defend it."""
    base = mind.enemy.home
    return is_spared(mind, x, z) and within(x, z, base.x, base.z, from_home(mind, x, z))
