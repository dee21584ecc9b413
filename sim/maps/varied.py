"""Stand-ins for the five maps of the map-adaptive paper, each with its row of Table 2."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from hairspring.game.gamemap import GameMap
from hairspring.sim.maps.canvas import Canvas, cluster_round, ramp

# The 45 cells under an extractor then pay 2 metal a second.
RICH_FIELD = 51


def dial() -> GameMap:
    """One open disc, rich in metal, with the bases close. X37."""
    canvas = Canvas(4096, 4096, seed=4)
    inland = 1900 - canvas.distance_to((2048, 2048))
    canvas.raise_land(inland, 50 + 8 * canvas.noise(900))
    canvas.add_field(inland > 60, RICH_FIELD)
    return canvas.finish("dial", [(1250, 1250)], wind=(5, 20))


def rosette() -> GameMap:
    """Eight discs round a ninth, joined by narrow roads. X16, or X40 from start 8 in the middle."""
    canvas = Canvas(6144, 6144, seed=5)
    middle = (3072.0, 3072.0)
    centres = [
        (round(3072 + 2290 * math.cos(angle)), round(3072 + 2290 * math.sin(angle)))
        for angle in np.radians([225, 270, 315, 0, 45])
    ]
    discs = 1180 - canvas.distance_to(middle)
    roads = np.full_like(discs, -np.inf)
    for centre, following in pairwise(centres):
        discs = np.maximum(discs, 740 - canvas.distance_to(centre))
        for end in (middle, following):
            roads = np.maximum(roads, 190 - canvas.distance_to_line(centre, end))
    canvas.raise_land(np.maximum(discs, roads), 50 + 8 * canvas.noise(900))
    canvas.add_field(discs > 0, RICH_FIELD)
    game_map = canvas.finish("rosette", centres[:4], wind=(5, 20))
    return replace(game_map, starts=(*game_map.starts, middle))


def sierra() -> GameMap:
    """Large, with a few clusters of metal, and ranges that are crossed only at passes. X4."""
    canvas = Canvas(6144, 6144, seed=6)
    start = (760.0, 900.0)
    canvas.heights += 80 + 36 * canvas.noise(1100)
    ranges = [
        [(0, 3500), (900, 3150), (1480, 3200)],
        [(2400, 3150), (3072, 3072)],
        [(2150, 0), (2250, 800), (2050, 1300)],
        [(3900, 1250), (4700, 1500)],
        [(700, 2150), (1250, 2100)],
    ]
    lines = [canvas.distance_to_line(*pair) for points in ranges for pair in pairwise(points)]
    canvas.raise_mountains(np.minimum.reduce(lines), half_width=250)
    canvas.level(start, 620, 300, 80)
    for cluster in (start, (3000, 620), (2900, 2150), (5450, 750), (5350, 2050)):
        canvas.add_spots(cluster_round(cluster, 200 if cluster == start else 120, count=3))
    canvas.add_spots([(1800, 2450)])
    return canvas.finish("sierra", [start], wind=(4, 18))


def isthmus() -> GameMap:
    """Two headlands, joined by a long neck between two seas. X10."""
    canvas = Canvas(6144, 6144, seed=7)
    start = (900.0, 5150.0)
    headland = 2350 - canvas.distance_to((500, 5650)) + 150 * canvas.noise(900)
    neck = 290 - canvas.distance_to_line((1700, 4450), (3072, 3072)) + 40 * canvas.noise(500)
    hills = 22 * canvas.noise(800) * ramp(canvas.distance_to(start), 620, 1000)
    canvas.raise_land(np.maximum(headland, neck), 48 + hills)
    canvas.add_spots(cluster_round(start, 220, count=3))
    canvas.add_spots([(300, 4350), (350, 5850), (1650, 5800), (850, 3800), (2350, 5400)])
    canvas.add_spots([(1350, 4400), (1750, 4950), (1100, 5850), (2150, 4000), (2800, 3350)])
    return canvas.finish("isthmus", [start], wind=(2, 20))


def causeway() -> GameMap:
    """A lane between two platforms, with no metal at all. The paper's tree reads it as X10."""
    canvas = Canvas(6144, 2048, seed=8)
    start = (800.0, 1024.0)
    platform = 800 - canvas.distance_to_line((850, 900), (850, 1148))
    lane = 270 - canvas.distance_to_line(start, (3072, 1024))
    canvas.raise_land(np.maximum(platform, lane), 50 + 4 * canvas.noise(900))
    return canvas.finish("causeway", [start], wind=(12, 25))
