"""Where a side's enemy may have started, from what that side is allowed to know."""

import math
from dataclasses import dataclass

from hairspring.game.gamemap import GameMap
from hairspring.game.setup import MatchSetup, Position

MAX_CANDIDATES = 64
# A listed start this near to ours, or an ally's, is that one.
SAME_START_ELMOS = 300.0
# A building this near to a start belongs to the base that began there.
SAME_BASE_ELMOS = 1200.0


@dataclass(frozen=True)
class EnemyStart:
    """A place where the enemy may be, and the map's features if it is."""

    position: Position
    features: dict[str, str]


def candidate_starts(setup: MatchSetup, team: int, game_map: GameMap) -> list[Position]:
    """Start boxes, or else the map's starts: those most nearly opposite ours first."""
    home, ours = own_start(setup, team), setup.teams[team].alliance
    taken = [t.start for t in setup.teams if t.start and t.alliance == ours]
    opposite = (game_map.width - home[0], game_map.depth - home[1])
    boxes = [t.start_box for t in setup.teams if t.start_box and t.alliance != ours]
    places = [
        (left + (right - left) * across, top + (bottom - top) * down)
        for left, top, right, bottom in boxes
        for across, down in ((0.5, 0.5), (0.2, 0.2), (0.8, 0.2), (0.2, 0.8), (0.8, 0.8))
    ] or list(game_map.starts)
    free = [p for p in places if all(math.dist(p, start) > SAME_START_ELMOS for start in taken)]
    # Ties don't go by the map's order, in which the starts in use come first.
    free.sort(key=lambda place: (math.dist(place, opposite), place))
    return free[:MAX_CANDIDATES] or [opposite]


def enemy_starts(setup: MatchSetup, team: int, game_map: GameMap) -> tuple[EnemyStart, ...]:
    from hairspring.game.maps.features import map_features  # scipy is slow to import

    home = own_start(setup, team)
    return tuple(
        EnemyStart(place, map_features(game_map, home, place))
        for place in candidate_starts(setup, team, game_map)
    )


def own_start(setup: MatchSetup, team: int) -> Position:
    start = setup.teams[team].start
    if start is None:
        raise ValueError("a player must be told its own start")
    return start
