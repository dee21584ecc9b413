"""Tells a new player the rules, its start, where the enemy may be, and its strategy."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from hairspring.game.gamemap import GameMap
from hairspring.game.maps.plan import Action, Plan
from hairspring.game.records import as_array
from hairspring.game.rules import load_rules
from hairspring.game.ruleset import Ruleset
from hairspring.game.setup import MatchSetup, Position
from hairspring.game.strategy import Strategy
from hairspring.player.mind import MAX_PLACES, Mind, Places

if TYPE_CHECKING:
    from hairspring.game.maps.positions import PlannedPositions

_PLACED = (Action.HOLD_ROADS, Action.GUARD_BASE, Action.CLIFF_ARTILLERY)
SAME_BASE_ELMOS = 1200.0
# A listed start this near to ours, or an ally's, is that one.
SAME_START_ELMOS = 300.0


def brief(
    mind: Mind, setup: MatchSetup, team: int, ruleset: Ruleset, game_map: GameMap, seed: int
) -> None:
    known = setup.as_known_to(team)
    home = known.teams[team].start
    if home is None:
        raise ValueError("a player must be told its own start")
    allies = [t.start for number, t in enumerate(known.teams) if t.start and number != team]
    candidates = _candidate_starts(known, team, game_map, [home, *allies])[:MAX_PLACES]
    briefing = mind.briefing
    briefing.seed, briefing.unit_limit = seed % (1 << 63), setup.unit_limit
    briefing.home.x, briefing.home.z = home
    _fill(briefing.candidates, candidates)
    _fill(briefing.allies, allies)
    mind.enemy.home.x, mind.enemy.home.z = candidates[0]
    load_rules(mind.rules, ruleset)
    steer(mind, Strategy())


def steer(mind: Mind, strategy: Strategy) -> None:
    steering = mind.steering
    for name, value in strategy.items():
        setattr(steering, name, value)


def give_plan(mind: Mind, plan: Plan, game_map: GameMap) -> None:
    """Lays the plan out between our start and where the enemy's base is now believed to be."""
    state, waits = mind.plan, plan.as_array()
    actions = sum(1 << action for action in Action if action in plan)
    state.achieved &= actions
    state.actions = actions
    as_array(state.waits)[:] = waits
    if any(action in plan for action in _PLACED):
        believed = float(mind.enemy.home.x), float(mind.enemy.home.z)
        # Snapped to a start if one is close, since each new pair of ends is analysed afresh.
        starts = [s for s in game_map.starts if math.dist(s, believed) < SAME_BASE_ELMOS]
        enemy = min(starts, key=lambda start: math.dist(start, believed), default=believed)
        home = float(mind.briefing.home.x), float(mind.briefing.home.z)
        places = _positions(game_map, home, enemy)
        _fill(state.holds, places.holds.tolist())
        _fill(state.cliffs, places.cliffs.tolist())
        _fill(state.bot_cliffs, places.bot_cliffs.tolist())
        post = state.posts[Action.GUARD_BASE]
        post.x, post.z = places.base_post


@lru_cache(maxsize=16)
def _positions(game_map: GameMap, home: Position, enemy: Position) -> "PlannedPositions":
    from hairspring.game.maps.positions import planned_positions

    return planned_positions(game_map, home, enemy)


def _fill(places: Places, points: Sequence[Sequence[float]]) -> None:
    places.count = len(points)
    as_array(places.rows)[: len(points)] = [tuple(point) for point in points]


def _candidate_starts(
    setup: MatchSetup, team: int, game_map: GameMap, taken: list[Position]
) -> list[Position]:
    """Start boxes, or else the map's starts: those most nearly opposite ours first."""
    opposite = (game_map.width - taken[0][0], game_map.depth - taken[0][1])
    ours = setup.teams[team].alliance
    boxes = [t.start_box for t in setup.teams if t.start_box and t.alliance != ours]
    places = [
        (left + (right - left) * across, top + (bottom - top) * down)
        for left, top, right, bottom in boxes
        for across, down in ((0.5, 0.5), (0.2, 0.2), (0.8, 0.2), (0.2, 0.8), (0.8, 0.8))
    ] or list(game_map.starts)
    free = [p for p in places if all(math.dist(p, start) > SAME_START_ELMOS for start in taken)]
    return sorted(free, key=lambda place: math.dist(place, opposite)) or [opposite]
