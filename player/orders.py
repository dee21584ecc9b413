"""Giving orders that are scarce and land late."""

from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.compiled import compiled
from hairspring.game.geometry import chance
from hairspring.game.view import SeenUnit
from hairspring.player.mind import Mind

# The engine at top speed carries out an order 45 frames late, and now and then 80.
ORDER_LAG_FRAMES = 3 * FRAMES_PER_SECOND


@compiled
def issue(mind: Mind, unit: int, kind: int, target: int, x: float, z: float, facing: int) -> bool:
    """False if the budget is spent; the caller then changes nothing, and tries again next time."""
    if mind.orders.count >= mind.order_allowance:
        return False
    order = mind.orders.rows[mind.orders.count]
    mind.orders.count += 1
    order.kind, order.unit, order.target = kind, unit, target
    order.x, order.z, order.facing = x, z, facing
    mind.tasks[unit].ordered_frame = mind.now.frame
    return True


@compiled
def is_idle(mind: Mind, unit: SeenUnit) -> bool:
    """It has no orders, and none can still be on the way."""
    waited = mind.now.frame - mind.tasks[unit.id].ordered_frame
    return unit.queued_orders == 0 and waited >= ORDER_LAG_FRAMES


@compiled
def draw(mind: Mind) -> float:
    mind.draws += 1
    return chance(mind.briefing.seed, mind.draws, 0)
