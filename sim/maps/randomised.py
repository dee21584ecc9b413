"""`random:SEED` maps. Any 48 seeds in a row are drawn for the 48 combinations of features."""

import math
from itertools import product

import numpy as np

from hairspring.game.gamemap import SQUARE_ELMOS, GameMap
from hairspring.game.maps.bands import PAPER_BANDS
from hairspring.game.maps.smf import BLOCK_ELMOS
from hairspring.game.setup import Position
from hairspring.sim.maps.canvas import Canvas, Field, cluster_round, ramp

COMBINATIONS = [
    dict(zip(PAPER_BANDS, bands, strict=True)) for bands in product(*PAPER_BANDS.values())
]
# It shares no factor with 48, and makes neighbouring seeds differ in most features.
COMBINATION_STRIDE = 31

# Each range lies well inside its band of config/map-features.toml.
DISTANCE_SIDES = {"Close": (0.56, 0.61), "Far": (0.78, 0.84)}
SITES_PER_BLOCK = {"Few": (0.3, 0.4), "Many": (0.58, 0.68)}
MESAS_A_SIDE = {"None": 0, "Few": 1, "Many": 2}
SITE_SPACING_ELMOS, CLUSTER_SPACING_ELMOS = 450, 650

GROUND_HEIGHT = 70
BASE_RADIUS_ELMOS = 520
MESA_RADIUS_ELMOS = 170
MESA_HEIGHT = 110
MESA_RAMP_ELMOS = 330


def intended_features(seed: int) -> dict[str, str]:
    return COMBINATIONS[seed * COMBINATION_STRIDE % len(COMBINATIONS)]


def random_map(seed: int) -> GameMap:
    wanted = intended_features(seed)
    draft = _Draft(seed, DISTANCE_SIDES[wanted["DE"]])
    if wanted["NR"] == "Yes":
        draft.add_barrier()
    draft.add_landmark()
    for flank in draft.generator.permutation([-1, 1])[: MESAS_A_SIDE[wanted["CL"]]]:
        draft.add_mesa(int(flank))
    draft.add_metal(SITES_PER_BLOCK[wanted["RN"]], clustered=wanted["RD"] == "High")
    least_wind = int(draft.generator.integers(0, 9))
    wind = least_wind, least_wind + int(draft.generator.integers(6, 18))
    return draft.canvas.finish(f"random:{seed}", [draft.start], wind)


class _Draft:
    """Laid out along the line between the bases: `along` it from the middle, and `across` it."""

    def __init__(self, seed: int, distance_sides: tuple[float, float]) -> None:
        self.generator = np.random.default_rng([seed, 1])
        self.side = int(self.generator.choice([4096, 5120]))
        self.canvas = canvas = Canvas(self.side, self.side, seed)
        # Near a diagonal, where there is room behind the bases.
        self.angle = math.radians(
            self.generator.choice([225, 315]) + self.generator.uniform(-14, 14)
        )
        self.base_elmos = self.generator.uniform(*distance_sides) * self.side / 2
        self.start = self.point(self.base_elmos, 0)
        east, south = canvas.x - self.side / 2, canvas.z - self.side / 2
        self.along = east * math.cos(self.angle) + south * math.sin(self.angle)
        self.across = south * math.cos(self.angle) - east * math.sin(self.angle)
        canvas.heights += GROUND_HEIGHT + 22 * canvas.noise(1000)
        canvas.level(self.start, BASE_RADIUS_ELMOS, 300, GROUND_HEIGHT)
        self.room: Field = canvas.distance_to(self.start) - BASE_RADIUS_ELMOS
        """Elmos from each place to the nearest thing that metal must keep off."""

    def point(self, along: float, across: float) -> Position:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        middle = self.side / 2
        x, z = middle + along * cos - across * sin, middle + along * sin + across * cos
        return round(x), round(z)

    def add_barrier(self) -> None:
        """Across the whole map, with a gap in the middle and perhaps one on each flank."""
        sway = self.generator.uniform(-70, 70)
        bend = sway * np.sin(self.across / self.generator.uniform(350, 600))
        from_gap = abs(self.across) - self.generator.uniform(170, 195)
        if self.generator.random() < 0.5:
            flank = self.generator.uniform(0.3, 0.4) * self.side
            from_gap = np.minimum(from_gap, abs(abs(self.across) - flank) - 150)
        half_width = 170
        from_crest = np.hypot(self.along + bend, np.maximum(half_width - from_gap, 0))
        self._obstruct(from_crest, half_width)

    def add_landmark(self) -> None:
        """A mountain or a lake on a flank, clear of the routes."""
        across = self.generator.choice([-1, 1]) * self.generator.uniform(0.33, 0.37) * self.side
        centre = self.point(self.generator.uniform(0.2, 0.24) * self.side, across)
        self._obstruct(self.canvas.distance_to(centre), self.generator.uniform(170, 250))

    def add_mesa(self, flank: int) -> None:
        """Beside the route, with a ramp on the side away from it."""
        along = self.base_elmos * self.generator.uniform(0.48, 0.52)
        across = flank * self.generator.uniform(500, 540)
        canvas, centre = self.canvas, self.point(along, across)
        foot = self.point(along, across + flank * (MESA_RADIUS_ELMOS + MESA_RAMP_ELMOS))
        from_centre, from_ramp = canvas.distance_to(centre), canvas.distance_to_line(centre, foot)
        fallen = np.clip((from_centre - MESA_RADIUS_ELMOS) / MESA_RAMP_ELMOS, 0, 1)
        outside = np.minimum(from_centre - MESA_RADIUS_ELMOS, from_ramp - 100)
        top = canvas.heights * fallen + (GROUND_HEIGHT + MESA_HEIGHT) * (1 - fallen)
        canvas.blend(top.astype(np.float32), ramp(outside + 22 * canvas.noise(220), 48, 0))
        self.room = np.minimum(self.room, outside - 48)

    def add_metal(self, sites_per_block: tuple[float, float], clustered: bool) -> None:
        blocks = (self.side / BLOCK_ELMOS) ** 2
        each_side = round(self.generator.uniform(*sites_per_block) * blocks / 2)
        spots = cluster_round(self.start, 220, count=3)
        margin = 220 if clustered else 90
        spacing = CLUSTER_SPACING_ELMOS if clustered else SITE_SPACING_ELMOS
        for x, z in self.generator.uniform(margin, self.side - margin, (4000, 2)).tolist():
            if len(spots) >= each_side:
                break
            if self.room[int(z) // SQUARE_ELMOS, int(x) // SQUARE_ELMOS] < margin:
                continue
            taken = [*spots, *map(self.canvas.opposite, [*spots, (x, z)])]
            if all(math.dist((x, z), other) >= spacing for other in taken):
                spots += cluster_round((x, z), 120, count=3) if clustered else [(x, z)]
        self.canvas.add_spots(spots)

    def _obstruct(self, distance: Field, half_width: float) -> None:
        if self.generator.random() < 0.5:
            self.canvas.raise_mountains(distance, half_width)
        else:
            shore = distance + 30 * self.canvas.noise(400)
            self.canvas.blend(-50, ramp(shore, half_width + 60, half_width - 90))
        self.room = np.minimum(self.room, distance - half_width - 70)
