"""Tells a new player the rules, its start, where the enemy may be, and its strategy."""

import math
from collections.abc import Sequence

from hairspring.game.gamemap import GameMap
from hairspring.game.maps.candidates import SAME_BASE_ELMOS, candidate_starts, own_start
from hairspring.game.maps.plan import Action, Plan
from hairspring.game.records import as_array
from hairspring.game.restraint import Restraint
from hairspring.game.rules import load_rules
from hairspring.game.ruleset import Ruleset
from hairspring.game.setup import MatchSetup
from hairspring.game.strategy import Strategy
from hairspring.player.mind import Mind, Places

_PLACED = (Action.HOLD_ROADS, Action.GUARD_BASE, Action.CLIFF_ARTILLERY)


def brief(
    mind: Mind, setup: MatchSetup, team: int, ruleset: Ruleset, game_map: GameMap, seed: int
) -> None:
    known = setup.as_known_to(team)
    allies = [t.start for number, t in enumerate(known.teams) if t.start and number != team]
    candidates = candidate_starts(known, team, game_map)
    briefing = mind.briefing
    briefing.seed, briefing.unit_limit = seed % (1 << 63), setup.unit_limit
    briefing.home.x, briefing.home.z = own_start(known, team)
    _fill(briefing.candidates, candidates)
    _fill(briefing.allies, allies)
    mind.enemy.home.x, mind.enemy.home.z = candidates[0]
    load_rules(mind.rules, ruleset)
    steer(mind, Strategy())


def steer(mind: Mind, strategy: Strategy) -> None:
    steering = mind.steering
    for name, value in strategy.items():
        setattr(steering, name, value)


def restrain(mind: Mind, restraint: Restraint) -> None:
    mind.thrift, mind.mercy = restraint.thrift, restraint.mercy


def give_plan(mind: Mind, plan: Plan, game_map: GameMap) -> None:
    """Lays the plan out between our start and where the enemy's base is now believed to be."""
    state, waits = mind.plan, plan.as_array()
    actions = sum(1 << action for action in Action if action in plan)
    state.achieved &= actions
    state.actions = actions
    as_array(state.waits)[:] = waits
    if any(action in plan for action in _PLACED):
        from hairspring.game.maps.positions import planned_positions  # scipy is slow to import

        candidates = mind.briefing.candidates
        believed = float(mind.enemy.home.x), float(mind.enemy.home.z)
        # Snapped to a start if one is close, since each new pair of ends is analysed afresh.
        listed = as_array(candidates.rows)[: candidates.count].tolist()
        starts = [start for start in listed if math.dist(start, believed) < SAME_BASE_ELMOS]
        enemy = min(starts, key=lambda start: math.dist(start, believed), default=believed)
        home = float(mind.briefing.home.x), float(mind.briefing.home.z)
        places = planned_positions(game_map, home, enemy)
        _fill(state.holds, places.holds.tolist())
        _fill(state.cliffs, places.cliffs.tolist())
        _fill(state.bot_cliffs, places.bot_cliffs.tolist())
        post = state.posts[Action.GUARD_BASE]
        post.x, post.z = places.base_post


def _fill(places: Places, points: Sequence[Sequence[float]]) -> None:
    places.count = len(points)
    as_array(places.rows)[: len(points)] = [tuple(point) for point in points]
