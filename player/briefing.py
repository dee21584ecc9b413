"""Tells a new player the rules, its start, where the enemy may be, and its strategy."""

import math

from hairspring.game.gamemap import GameMap
from hairspring.game.records import as_array
from hairspring.game.rules import load_rules
from hairspring.game.ruleset import Ruleset
from hairspring.game.setup import MatchSetup, Position
from hairspring.game.strategy import Strategy
from hairspring.player.mind import MAX_PLACES, Mind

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
    briefing.candidate_count, briefing.ally_count = len(candidates), len(allies)
    as_array(briefing.candidates)[: len(candidates)] = candidates
    as_array(briefing.allies)[: len(allies)] = allies
    load_rules(mind.rules, ruleset)
    steer(mind, Strategy())


def steer(mind: Mind, strategy: Strategy) -> None:
    steering = mind.steering
    for name, value in strategy.items():
        setattr(steering, name, value)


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
