"""The two starts of a duel: the map's first two if they make sense, or others that do."""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from hairspring.game.errors import BadInputError
from hairspring.game.gamemap import METAL_CELL_ELMOS, GameMap
from hairspring.game.maps.footing import BOTS, BUILDINGS, footing, square_sums
from hairspring.game.setup import Position

# Starts are neighbours if nearer than this share of the map's longer side, or this share of the
# distance between its farthest two.
NEIGHBOUR_SIDE_SHARE = 0.2
NEIGHBOUR_SPREAD_SHARE = 0.4
SAME_PLACE_ELMOS = 256
EDGE_MARGIN_ELMOS = 64
# A start in water, on a wall or at the edge is moved to room for a base, if there is any this near.
MAX_MOVE_ELMOS = 640
ROOM_REACH_CELLS = 8
ROOM_SHARE = 0.85
# Starts of our own are picked from a lattice with this many points a side, inset from the edges.
LATTICE_POINTS = 16
INSET_ELMOS = 600
INSET_SHARE = 0.2
# A start on an island under this share of another start's would be an unfair one.
ISLET_SHARE = 0.25

Pair = tuple[Position, Position]


@dataclass(frozen=True)
class DuelStarts:
    first: Position
    second: Position
    sentence: str
    """Names them, and says why if they are not the map's first two."""


def duel_starts(game_map: GameMap, choice: str | None = None) -> DuelStarts:
    """`choice` is two of the map's start numbers or places, such as `0,3` or `600:600,2`."""
    room = _Room(game_map)
    if choice is not None:
        return _named(game_map, _chosen(choice, room), "as chosen")
    placed = [room.placed(start) for start in game_map.starts]
    usable = [start for start in placed if start is not None]
    spread = max((math.dist(*pair) for pair in combinations(usable, 2)), default=0)
    least = NEIGHBOUR_SIDE_SHARE * max(game_map.width, game_map.depth)
    if len(placed) < 2:
        why = "the map gives fewer than two"
    elif placed[0] is None or placed[1] is None:
        why = "there is no room for a base at one of the map's first two"
    elif math.dist(placed[0], placed[1]) < max(least, NEIGHBOUR_SPREAD_SHARE * spread):
        why = "the map's first two are neighbours"
    else:
        moved = tuple(placed[:2]) != game_map.starts[:2]
        why = "the map's first two, moved to where a base fits" if moved else "the map's first two"
        return _named(game_map, (placed[0], placed[1]), why)
    pair = _farthest(usable, game_map, least) or _farthest(room.lattice(), game_map, least)
    return _named(game_map, pair or room.corners(), f"because {why}")


def with_duel_starts(game_map: GameMap, starts: DuelStarts) -> GameMap:
    """The map with those two first, followed by its others that can be played from."""
    room = _Room(game_map)
    kept = [starts.first, starts.second]
    unchanged = tuple(kept) == game_map.starts[:2]
    for start in filter(None, map(room.placed, game_map.starts)):
        if all(math.dist(start, other) >= SAME_PLACE_ELMOS for other in kept):
            kept.append(start)
    notes = game_map.notes if unchanged else (*game_map.notes, starts.sentence)
    return replace(game_map, starts=tuple(kept), notes=notes)


class _Room:
    def __init__(self, game_map: GameMap) -> None:
        self.game_map = game_map
        self.standing = footing(game_map, BOTS)

    def placed(self, start: Position) -> Position | None:
        x, z = start
        to_edge = min(x, z, self.game_map.width - x, self.game_map.depth - z)
        row, column = int(z // METAL_CELL_ELMOS), int(x // METAL_CELL_ELMOS)
        if to_edge >= EDGE_MARGIN_ELMOS and self.standing[row, column]:
            return start
        return self.nearest_room(start, MAX_MOVE_ELMOS)

    def nearest_room(self, point: Position, within_elmos: float) -> Position | None:
        corner = np.maximum((np.array(point) - within_elmos) // METAL_CELL_ELMOS, 0).astype(int)
        span = math.ceil(2 * within_elmos / METAL_CELL_ELMOS) + 1
        nearby = self.roomy[corner[1] : corner[1] + span, corner[0] : corner[0] + span]
        places = (np.argwhere(nearby)[:, ::-1] + corner + 0.5) * METAL_CELL_ELMOS
        distances = np.hypot(*(places - point).T)
        if distances.min(initial=math.inf) > within_elmos:
            return None
        x, z = places[distances.argmin()].tolist()
        return x, z

    @cached_property
    def roomy(self) -> NDArray[np.bool_]:
        level = footing(self.game_map, BUILDINGS)
        enough = ROOM_SHARE * (2 * ROOM_REACH_CELLS + 1) ** 2
        return level & (square_sums(level, ROOM_REACH_CELLS) >= enough)

    def corners(self) -> Pair:
        width, depth = self.game_map.width, self.game_map.depth
        inset = float(round(min(INSET_ELMOS, INSET_SHARE * min(width, depth))))
        return (inset, inset), (width - inset, depth - inset)

    def lattice(self) -> list[Position]:
        """Places all over the map with room for a base."""
        xs, zs = np.linspace(*self.corners(), LATTICE_POINTS).round().T.tolist()
        places = (self.nearest_room((x, z), MAX_MOVE_ELMOS) for z in zs for x in xs)
        return list(dict.fromkeys(filter(None, places)))


def _farthest(candidates: list[Position], game_map: GameMap, least_elmos: float) -> Pair | None:
    """The farthest two that are joined by land, or else with like amounts of it, if far enough."""
    from hairspring.game.maps.ground import Ground  # scipy is slow to import, and rarely needed

    ground = Ground(game_map, BOTS)
    island = {point: ground.island_at(point) for point in candidates}
    areas = np.bincount(ground.islands.ravel())
    areas[0] = 0
    largest = max((areas[number] for number in island.values()), default=0)
    on_mainland = [point for point in candidates if areas[island[point]] >= ISLET_SHARE * largest]

    def merit(pair: Pair) -> tuple[bool, float]:
        return island[pair[0]] == island[pair[1]], math.dist(*pair)

    apart = (pair for pair in combinations(on_mainland, 2) if math.dist(*pair) >= least_elmos)
    return max(apart, key=merit, default=None)


def _chosen(choice: str, room: _Room) -> Pair:
    game_map = room.game_map

    def one(text: str) -> Position:
        if re.fullmatch(r"\d{1,9}", text):
            if int(text) >= len(game_map.starts):
                count = len(game_map.starts)
                raise BadInputError(f"no start {text}: {game_map.name} has {count}, counted from 0")
            point = game_map.starts[int(text)]
        elif place := re.fullmatch(r"(\d+(?:\.\d+)?):(\d+(?:\.\d+)?)", text):
            point = float(place[1]), float(place[2])
        else:
            raise BadInputError(f"start {text[:20]!r} is neither a number nor a place like 600:900")
        if point[0] > game_map.width or point[1] > game_map.depth:
            raise BadInputError(f"start {text} is off the map, {game_map.width} x {game_map.depth}")
        if (placed := room.placed(point)) is None:
            raise BadInputError(f"start {text} has no dry, level ground near it; choose another")
        return placed

    texts = choice.replace(" ", "").split(",")
    if len(texts) != 2:
        raise BadInputError(f"starts {choice[:40]!r}: give two, as in @0,3 or @600:600,3400:3400")
    first, second = map(one, texts)
    if math.dist(first, second) < SAME_PLACE_ELMOS:
        raise BadInputError(f"starts {choice!r} are in the same place; choose two that are apart")
    return first, second


def _named(game_map: GameMap, pair: Pair, why: str) -> DuelStarts:
    def name(point: Position) -> str:
        place = f"({point[0]:.0f}, {point[1]:.0f})"
        return f"{game_map.starts.index(point)} {place}" if point in game_map.starts else place

    return DuelStarts(*pair, f"The starts are {name(pair[0])} and {name(pair[1])}, {why}.")
