"""A map, the same whether it came from a file, a generator or the running engine."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hairspring.game.setup import Position

SQUARE_ELMOS = 8
METAL_CELL_ELMOS = 16
# 48 x 48 in Spring's map sizes, in any proportions.
MAX_AREA_ELMOS = 24576 * 24576
MAX_SIDE_ELMOS = 32768


@dataclass(frozen=True, eq=False)
class GameMap:
    """Grids are indexed `[z, x]`. Water is wherever the height is below 0."""

    name: str
    heights: NDArray[np.float32]
    """At the corners of the 8-elmo squares."""
    metal: NDArray[np.uint8]
    """In 16-elmo cells. A cell pays its value x `max_metal` x an extractor's depth, each second."""
    max_metal: float
    extractor_radius: float
    min_wind: float
    max_wind: float
    starts: tuple[Position, ...]
    notes: tuple[str, ...] = ()
    """Sentences that its user should see, such as why other starts were chosen."""

    @property
    def width(self) -> int:
        return int(self.heights.shape[1] - 1) * SQUARE_ELMOS

    @property
    def depth(self) -> int:
        return int(self.heights.shape[0] - 1) * SQUARE_ELMOS

    @property
    def mean_wind(self) -> float:
        """A fit, within 2%, to the engine's random walk, which stays near its upper limit."""
        return self.max_wind and self.max_wind * (
            0.74 + 0.26 * (self.min_wind / self.max_wind) ** 2
        )

    @cached_property
    def slopes(self) -> NDArray[np.float32]:
        """The engine's slope of each 16-elmo cell: 0 is flat and 1 is a wall."""
        corners = self.heights
        top_left, top_right = corners[:-1, :-1], corners[:-1, 1:]
        bottom_left, bottom_right = corners[1:, :-1], corners[1:, 1:]
        upward = [
            SQUARE_ELMOS / np.sqrt(along_x**2 + along_z**2 + SQUARE_ELMOS**2)
            for along_x, along_z in (
                (top_right - top_left, bottom_left - top_left),
                (bottom_right - bottom_left, bottom_right - top_right),
            )
        ]
        triangles = np.stack([half[z::2, x::2] for half in upward for z in (0, 1) for x in (0, 1)])
        least, mean = triangles.min(axis=0), triangles.mean(axis=0)
        return np.asarray(1 - (least + (mean - least) * least / mean), np.float32)

    @cached_property
    def content_hash(self) -> str:
        """Of everything that affects play, so a renamed map keeps its hash."""
        numbers = [self.max_metal, self.extractor_radius, self.min_wind, self.max_wind]
        numbers += [self.width, *(value for start in self.starts for value in start)]
        digest = hashlib.sha256(np.array(numbers, np.float32).tobytes())
        digest.update(self.heights.tobytes())
        digest.update(self.metal.tobytes())
        return digest.hexdigest()[:16]


def slope_limit(max_slope_degrees: float) -> float:
    """The largest value in `GameMap.slopes` that a move class can cross."""
    return float(1 - np.cos(np.radians(1.5 * max_slope_degrees)))
