"""Painting a map whose halves are equal: whatever is drawn is also drawn half a turn away."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from hairspring.game.gamemap import METAL_CELL_ELMOS, SQUARE_ELMOS, GameMap
from hairspring.game.setup import Position

Field = NDArray[np.float32]

# Nine full cells then pay 2 metal a second to an extractor of depth 0.001.
MAX_METAL = 0.8715
EXTRACTOR_RADIUS = 60.0
# Heights are rounded, so that a map's hash does not depend on a processor's last digit.
HEIGHT_STEPS_PER_ELMO = 8


def ramp(values: Field, zero_at: float, one_at: float) -> Field:
    """A smooth step from 0 to 1, whose steepest gradient is 1.5 times the mean."""
    share = np.clip((values - zero_at) / (one_at - zero_at), 0, 1)
    return np.asarray(share * share * (3 - 2 * share), np.float32)


def cluster_round(centre: Position, radius: float, count: int) -> list[Position]:
    angles = (2 * math.pi * place / count for place in range(count))
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]


class Canvas:
    def __init__(self, width: int, depth: int, seed: int) -> None:
        self.width, self.depth = width, depth
        self.generator = np.random.default_rng(seed)
        self.x = np.arange(0, width + 1, SQUARE_ELMOS, dtype=np.float32)[None, :]
        self.z = np.arange(0, depth + 1, SQUARE_ELMOS, dtype=np.float32)[:, None]
        self.heights: Field = np.zeros((self.z.size, self.x.size), np.float32)
        self.metal = np.zeros((depth // METAL_CELL_ELMOS, width // METAL_CELL_ELMOS), np.uint8)

    def opposite(self, point: Position) -> Position:
        return self.width - point[0], self.depth - point[1]

    def noise(self, wavelength: float, octaves: int = 3) -> Field:
        """Smooth and symmetric, mostly between -1 and 1."""
        total = np.zeros_like(self.heights)
        for octave in range(octaves):
            step = wavelength / 2**octave
            shape = int(self.depth / step) + 2, int(self.width / step) + 2
            knots = self.generator.uniform(-1, 1, shape).astype(np.float32) / 2**octave
            total += _between(_between(knots.T, self.x[0] / step).T, self.z[:, 0] / step)
        return (total + total[::-1, ::-1]) * np.float32(0.7)

    def distance_to(self, point: Position) -> Field:
        """To the point or its opposite, whichever is nearer."""
        return _nearer_half(np.sqrt((self.x - point[0]) ** 2 + (self.z - point[1]) ** 2))

    def distance_to_line(self, start: Position, end: Position) -> Field:
        east, south = end[0] - start[0], end[1] - start[1]
        x, z = self.x - start[0], self.z - start[1]
        share = np.clip((x * east + z * south) / (east**2 + south**2), 0, 1)
        return _nearer_half(np.sqrt((x - share * east) ** 2 + (z - share * south) ** 2))

    def blend(self, heights: Field | float, weight: Field) -> None:
        self.heights += (heights - self.heights) * weight

    def level(self, centre: Position, radius: float, skirt: float, height: float) -> None:
        self.blend(height, ramp(self.distance_to(centre), radius + skirt, radius))

    def raise_land(self, inland: Field, heights: Field) -> None:
        """Sea everywhere but where `inland`, the distance from the shore, is positive."""
        self.heights[:] = -70 + 14 * self.noise(500)
        self.blend(heights, ramp(inland, -90, 70))

    def raise_mountains(self, from_crest: Field, half_width: float) -> None:
        """With walls that nothing climbs."""
        rough = from_crest + 0.16 * half_width * self.noise(300)
        crags = ramp(rough, half_width - 50, 0) * (110 + 70 * self.noise(240))
        self.heights += 170 * ramp(rough, half_width + 10, half_width - 70) + crags

    def add_field(self, covered: NDArray[np.bool_], value: int) -> None:
        self.metal[covered[1::2, 1::2]] = value
        self.metal = np.maximum(self.metal, self.metal[::-1, ::-1])

    def add_spots(self, points: Iterable[Position]) -> None:
        for x, z in points:
            row, column = int(z) // METAL_CELL_ELMOS, int(x) // METAL_CELL_ELMOS
            self.metal[row - 1 : row + 2, column - 1 : column + 2] = 255
        self.metal = np.maximum(self.metal, self.metal[::-1, ::-1])

    def finish(self, name: str, starts: Iterable[Position], wind: tuple[float, float]) -> GameMap:
        """Each start is followed by its opposite."""
        symmetric = (self.heights + self.heights[::-1, ::-1]) / 2
        both = [each for start in starts for each in (start, self.opposite(start))]
        return GameMap(
            name=name,
            heights=np.round(symmetric * HEIGHT_STEPS_PER_ELMO) / np.float32(HEIGHT_STEPS_PER_ELMO),
            metal=self.metal,
            max_metal=MAX_METAL,
            extractor_radius=EXTRACTOR_RADIUS,
            min_wind=wind[0],
            max_wind=wind[1],
            starts=tuple((float(x), float(z)) for x, z in both),
        )


def _nearer_half(distance: NDArray[np.floating]) -> Field:
    return np.asarray(np.minimum(distance, distance[::-1, ::-1]), np.float32)


def _between(knots: Field, positions: Field) -> Field:
    """Rows at fractional positions between the rows of `knots`."""
    below = positions.astype(np.intp)
    weight = ramp(positions - below.astype(np.float32), 0, 1)[:, None]
    return np.asarray(knots[below] * (1 - weight) + knots[below + 1] * weight, np.float32)
