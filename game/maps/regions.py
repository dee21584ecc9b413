"""Open regions and the roads between them, by a watershed of the distance to obstacles."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, maximum_flow
from skimage.segmentation import watershed

from hairspring.game.maps.ground import CELL_ELMOS, Cell, Ground, centre_of, without_specks
from hairspring.game.setup import Position

# Two basins are one region unless the gap between them is under this share of the smaller's width.
ROAD_SHARE = 0.75
# A basin with less room than this round its centre is a nook of its neighbour.
MIN_REGION_RADIUS_ELMOS = 220


@dataclass(frozen=True)
class Region:
    centre: Cell
    """Its most open place."""
    area_elmos: float


@dataclass(frozen=True)
class Road:
    """The narrowest place of a passage between two regions."""

    cell: Cell
    width_elmos: float
    regions: tuple[int, int]

    @property
    def position(self) -> Position:
        return centre_of(self.cell)


class Layout:
    def __init__(self, ground: Ground) -> None:
        open_ground = ~without_specks(~ground.passable, diagonals_join=True)
        distance = ndimage.distance_transform_edt(np.pad(open_ground, 1))[1:-1, 1:-1]
        self.clearance: NDArray[np.float32] = (distance * CELL_ELMOS).astype(np.float32)
        """Elmos from each cell to the nearest obstacle or edge."""
        basins = watershed(-self.clearance, connectivity=1, mask=open_ground)  # type: ignore[no-untyped-call]
        self.labels = _merged(basins, self.clearance) * ground.passable
        """The region of each cell, counted from 1; 0 is impassable."""
        centres = _highest_of_each(self.labels.ravel(), self.clearance.ravel())
        areas = np.bincount(self.labels.ravel()) * CELL_ELMOS**2
        self.regions = {
            label: Region(self._cell(index), float(areas[label]))
            for index in centres
            if (label := int(self.labels.flat[index]))
        }
        self.roads = self._roads()

    def _cell(self, index: int) -> Cell:
        return divmod(int(index), int(self.labels.shape[1]))

    def _roads(self) -> tuple[Road, ...]:
        here, there = _borders(self.labels)
        on_border = np.zeros(self.labels.shape, bool)
        on_border.flat[here] = on_border.flat[there] = True
        # Two regions can meet at several places, as they do on both sides of a lake.
        stretches = ndimage.label(on_border, np.ones((3, 3)))[0].flat[here].astype(np.int64)
        keys = _pair_keys(self.labels, here, there) * (stretches.max(initial=0) + 1) + stretches
        gaps = np.minimum(self.clearance.flat[here], self.clearance.flat[there])
        roads = [
            Road(
                self._cell(here[widest]),
                # Clearance runs to the middle of the first blocked cell, half a cell too far.
                float(self.clearance.flat[[here[widest], there[widest]]].sum()) - CELL_ELMOS / 2,
                (int(self.labels.flat[here[widest]]), int(self.labels.flat[there[widest]])),
            )
            for widest in _highest_of_each(keys, gaps)
        ]
        return _distinct(roads)

    def narrowest_cut(self, first: int, second: int, cost: Callable[[Road], float]) -> list[Road]:
        """The cheapest set of roads that parts two regions: a minimum cut, by maximum flow."""
        if first == second:
            return []
        ends = np.array([road.regions for road in self.roads], np.int32).reshape(-1, 2).T
        costs = np.array([math.ceil(cost(road)) for road in self.roads], np.int32)
        one_way = csr_array((costs, tuple(ends)), shape=(max(self.regions) + 1,) * 2)
        capacity = one_way + one_way.T
        spare = capacity - maximum_flow(capacity, first, second).flow
        near_side = set(breadth_first_order(spare > 0, first, return_predecessors=False).tolist())
        return [road for road in self.roads if len(near_side.intersection(road.regions)) == 1]


def _distinct(roads: list[Road]) -> tuple[Road, ...]:
    """A rock in a passage splits its border in two, but it is still one road."""
    between: dict[frozenset[int], list[Road]] = {}
    for road in sorted(roads, key=lambda road: -road.width_elmos):
        wider = between.setdefault(frozenset(road.regions), [])
        if all(math.dist(road.position, other.position) > other.width_elmos / 2 for other in wider):
            wider.append(road)
    return tuple(road for kept in between.values() for road in kept)


def _borders(labels: NDArray[np.int32]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Flat indices of the pairs of neighbouring cells that have different labels."""
    index = np.arange(labels.size).reshape(labels.shape)
    here, there = [], []
    for first, second in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        differ = (labels[first] != labels[second]) & (labels[first] > 0) & (labels[second] > 0)
        here.append(index[first][differ])
        there.append(index[second][differ])
    return np.concatenate(here), np.concatenate(there)


def _pair_keys(
    labels: NDArray[np.int32], here: NDArray[np.intp], there: NDArray[np.intp]
) -> NDArray[np.int64]:
    first, second = labels.flat[here].astype(np.int64), labels.flat[there].astype(np.int64)
    return np.asarray(np.minimum(first, second) * (labels.max() + 1) + np.maximum(first, second))


def _highest_of_each(keys: NDArray[np.integer], values: NDArray[np.float32]) -> NDArray[np.intp]:
    """For each distinct key, the index of its highest value."""
    distinct, group = np.unique(keys, return_inverse=True)
    highest = np.full(distinct.size, -np.inf, np.float32)
    np.maximum.at(highest, group, values)
    candidates = np.flatnonzero(values == highest[group])
    return candidates[np.unique(group[candidates], return_index=True)[1]]


def _merged(basins: NDArray[np.int32], clearance: NDArray[np.float32]) -> NDArray[np.int32]:
    """Joins basins across their widest gaps first, as far as `ROAD_SHARE` allows."""
    count = int(basins.max()) + 1
    peaks = np.zeros(count, np.float32)
    np.maximum.at(peaks, basins.ravel(), clearance.ravel())
    here, there = _borders(basins)
    gaps = np.minimum(clearance.flat[here], clearance.flat[there])
    widest = _highest_of_each(_pair_keys(basins, here, there), gaps)
    joined = DisjointSet(range(count))
    for border in widest[np.argsort(-gaps[widest], kind="stable")]:
        first, second = (joined[int(basins.flat[side[border]])] for side in (here, there))
        smaller, larger = sorted((peaks[first], peaks[second]))
        if gaps[border] > ROAD_SHARE * smaller or smaller < MIN_REGION_RADIUS_ELMOS:
            joined.merge(first, second)
            peaks[joined[first]] = larger
    numbers = np.unique([joined[basin] for basin in range(count)], return_inverse=True)[1]
    return np.asarray(numbers[basins], np.int32)
