"""A map's colours, painted from its terrain so that they show where units can go."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hairspring.game.gamemap import METAL_CELL_ELMOS, SQUARE_ELMOS, GameMap, slope_limit
from hairspring.game.maps.footing import BOTS, VEHICLES

# One block of the engine's compressed texture.
TEXEL_ELMOS = 4

SAND, GRASS, HEATH, PEAK = (190, 174, 128), (92, 128, 66), (134, 136, 84), (176, 170, 150)
SCREE, ROCK, ORE, SEA = (138, 116, 86), (88, 82, 82), (176, 196, 214), (58, 122, 176)
# Where typical vehicles, and then typical bots, have to stop.
SCREE_SLOPE = slope_limit(VEHICLES.max_slope_degrees)
ROCK_SLOPE = slope_limit(BOTS.max_slope_degrees)
BEACH_HEIGHT = 8
# Low hills are not painted as mountains.
MIN_PEAK_HEIGHT = 300

Colours = NDArray[np.float32]


def ground_colours(game_map: GameMap) -> Colours:
    """[z, x, channel] up to 255, every `TEXEL_ELMOS`. The engine adds the light."""
    heights = _at_texels(game_map.heights[:-1, :-1], SQUARE_ELMOS)
    slopes = _at_texels(game_map.slopes, METAL_CELL_ELMOS)
    peak = max(float(heights.max()), MIN_PEAK_HEIGHT)
    levels = (0, BEACH_HEIGHT, 0.6 * peak, peak)
    by_height = np.transpose([SAND, GRASS, HEATH, PEAK])
    colours = np.stack([np.interp(heights, levels, c).astype("f4") for c in by_height], axis=-1)
    _paint(colours, SCREE, 4 * slopes / SCREE_SLOPE - 3)
    _paint(colours, ROCK, 4 * slopes / ROCK_SLOPE - 3)
    _paint(colours, SEA, np.minimum(-heights / BEACH_HEIGHT, 0.9))
    richness = game_map.metal / np.float32(max(game_map.metal.max(), 1))
    # Metal that lies everywhere is only a tint.
    _paint(colours, ORE, _at_texels(richness, METAL_CELL_ELMOS) * (1.3 - richness.mean()))
    noise = np.random.default_rng(0).standard_normal((game_map.depth // 64, game_map.width // 64))
    colours *= 1 + 0.045 * _at_texels(noise, 64)[..., None]
    return colours


def minimap_colours(game_map: GameMap, ground: Colours) -> Colours:
    """With the light that the engine does not add to a minimap."""
    heights = _at_texels(game_map.heights[:-1, :-1], SQUARE_ELMOS)
    south, east = np.gradient(heights, TEXEL_ELMOS)
    return np.asarray(ground * (1 + 0.3 * np.tanh(south + east))[..., None])


def _at_texels(grid: np.ndarray, cell_elmos: int) -> NDArray[np.float32]:
    zoom = cell_elmos / TEXEL_ELMOS
    return np.asarray(ndimage.zoom(grid, zoom, np.float32, order=1, mode="nearest", grid_mode=True))


def _paint(colours: Colours, colour: tuple[int, int, int], opacity: np.ndarray) -> None:
    colours += (np.array(colour, np.float32) - colours) * opacity.clip(0, 1)[..., None]
