"""Stand-ins for the three maps of the case-based paper. The ruleset is balanced on them."""

import numpy as np

from hairspring.game.gamemap import GameMap
from hairspring.sim.maps.canvas import Canvas, ramp

SIDE = 4096
MIDDLE = SIDE / 2


def divide() -> GameMap:
    """A ridge with one pass for vehicles, and two saddles that only bots can climb."""
    canvas = Canvas(SIDE, SIDE, seed=1)
    start = (600.0, 600.0)
    east = canvas.x - MIDDLE
    from_crest = np.abs(canvas.z - MIDDLE + 130 * np.sin(east / 520))
    canvas.heights += 70 + 34 * canvas.noise(900) * ramp(from_crest, 300, 700)
    cliffs = 210 * ramp(from_crest + 45 * canvas.noise(300), 310, 200)
    crags = ramp(from_crest, 230, 40) * (60 + 50 * canvas.noise(260))
    saddle = ramp(np.abs(np.abs(east) - 1450), 190, 120)
    climb = np.clip((370 - from_crest) * 0.72, 0, 235)
    ridge = (cliffs + crags) * (1 - saddle) + climb * saddle
    canvas.heights += ridge * ramp(np.abs(east), 135, 245)
    canvas.level(start, 680, 350, 70)
    canvas.add_spots([(376, 600), (616, 360), (808, 808)])
    canvas.add_spots([(1720, 440), (600, 1480), (2760, 600), (3560, 520), (3400, 1240)])
    canvas.add_spots([(1560, 1320), (2328, 1336), (1960, 1592)])
    return canvas.finish("divide", [start], wind=(5, 20))


def ring() -> GameMap:
    """A ring of land round a lake, so there are two routes."""
    canvas = Canvas(SIDE, SIDE, seed=2)
    start = (760.0, 760.0)
    radius = canvas.distance_to((MIDDLE, MIDDLE))
    inland = np.minimum(radius - 1010, 2010 - radius) + 45 * canvas.noise(420)
    inland = np.maximum(inland, 770 - canvas.distance_to(start) + 20 * canvas.noise(300))
    land = 46 + 20 * canvas.noise(700) * ramp(canvas.distance_to(start), 660, 1000)
    canvas.heights += -70 + 14 * canvas.noise(500)
    canvas.blend(land, ramp(inland, -140, 130))
    canvas.add_spots([(536, 760), (760, 536), (968, 968)])
    for degrees, reach in zip(range(250, 381, 14), [1650, 1330] * 5, strict=True):
        angle = np.radians(degrees + 2)
        canvas.add_spots([(MIDDLE + reach * np.cos(angle), MIDDLE + reach * np.sin(angle))])
    return canvas.finish("ring", [start], wind=(1, 8))


def foundry() -> GameMap:
    """An open floor of metal with a few blocks on it."""
    canvas = Canvas(SIDE, SIDE, seed=3)
    canvas.heights += 60 + 5 * canvas.noise(1000, octaves=2)
    blocks = [(2048, 2048, 90, 90), (1664, 896, 100, 290), (896, 1664, 290, 100)]
    blocks += [(2816, 1280, 290, 100), (3200, 512, 100, 100)]
    for x, z, half_width, half_depth in blocks:
        outside = np.maximum(np.abs(canvas.x - x) - half_width, np.abs(canvas.z - z) - half_depth)
        outside = np.minimum(outside, outside[::-1, ::-1])
        canvas.heights += 100 * ramp(outside, 24, -24) + 24 * ramp(outside, -44, -68)
    canvas.metal[:] = 31  # the 45 cells under an extractor then pay 1.2 metal a second
    return canvas.finish("foundry", [(600.0, 600.0)], wind=(8, 22))
