"""How well a unit type would fare, for its price, against what we have seen."""

import math

from hairspring.game.compiled import compiled
from hairspring.game.roles import AIR, COMMANDER
from hairspring.game.rules import Kind
from hairspring.player.mind import Mind

# Even a tower is answered in the end, so outranging it is worth much but not everything.
SLOWEST_APPROACH = 12.0
GREATEST_EDGE = 2.5


@compiled
def _edge(ours: Kind, theirs: Kind) -> float:
    """Strength in a fight between equal values of each; free shots come with longer range."""
    our_rate = ours.ground.effect * ours.ground.damage / ours.ground.reload_seconds / ours.value
    their_rate = (
        theirs.ground.effect * theirs.ground.damage / theirs.ground.reload_seconds / theirs.value
    )
    we_need = theirs.health / theirs.value / our_rate
    they_need = ours.health / ours.value / their_rate
    gap = ours.ground.range_elmos - theirs.ground.range_elmos
    if gap > 0:
        they_need += gap / max(theirs.speed, SLOWEST_APPROACH)
    else:
        we_need -= gap / max(ours.speed, SLOWEST_APPROACH)
    return min(max(they_need / we_need, 1 / GREATEST_EDGE), GREATEST_EDGE)


@compiled
def worth(mind: Mind, kind: Kind) -> float:
    """About 1 for an even match. Until much has been seen, plain strength for price counts."""
    rules = mind.rules
    if kind.ground.power == 0:
        return kind.air.power / kind.value
    weight = 5 * rules.soldier_value
    total = weight * kind.ground.power / kind.value * rules.soldier_value / rules.soldier_power
    for unit_type in range(rules.kind_count):
        seen, theirs = mind.enemy.value_of_type[unit_type], rules.kinds[unit_type]
        if (
            seen > 0
            and theirs.ground.power > 0
            and theirs.domain != AIR
            and theirs.role != COMMANDER
        ):
            total += seen * math.sqrt(_edge(kind, theirs))
            weight += seen
    return total / weight
