"""A survey as a picture."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from hairspring.arena.survey import Survey
from hairspring.cli.map_legend import GROUNDS, METAL, ROAD, Symbol, ground_kinds, marks
from hairspring.game.errors import BadInputError
from hairspring.game.gamemap import METAL_CELL_ELMOS

LONG_SIDE_PIXELS = 1200
LEGEND_PIXELS = 280
LINE_PIXELS = 30
INK = "#1d1f21"
FONT = ImageFont.load_default(16)


def save_picture(survey: Survey, path: Path) -> None:
    game_map = survey.game_map
    scale = LONG_SIDE_PIXELS / max(game_map.width, game_map.depth)
    size = round(game_map.width * scale), round(game_map.depth * scale)
    marked = marks(survey)
    symbols = [*GROUNDS, *marked]
    height = max(size[1], (len(symbols) + 5) * LINE_PIXELS)
    picture = Image.new("RGB", (size[0] + LEGEND_PIXELS, height), INK)
    picture.paste(_relief(survey).resize(size, Image.Resampling.BICUBIC))
    draw = ImageDraw.Draw(picture)
    for road in survey.narrow_roads:
        x, y, radius = (elmos * scale for elmos in (*road.position, road.width_elmos / 2))
        weight = 3 if road in survey.front.bottleneck else 1
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), None, ROAD.colour, weight)
        draw.text((x, y), f"{road.width_elmos:.0f}", ROAD.colour, FONT, "mm")
    for symbol, places in marked.items():
        for x, y in (places * scale).tolist() if symbol is not ROAD else ():
            _badge(draw, x, y, symbol)
    left = size[0] + 16
    for line, text in enumerate((game_map.name, f"plan {survey.verdict.plan}"), 1):
        draw.text((left, line * LINE_PIXELS), text, "white", FONT, "lm")
    for line, symbol in enumerate(symbols, 4):
        _badge(draw, left + 12, line * LINE_PIXELS, symbol)
        draw.text((left + 34, line * LINE_PIXELS), symbol.meaning, "white", FONT, "lm")
    try:
        picture.save(path)
    except ValueError:
        raise BadInputError(f"{path}: not a known kind of picture; end the name in .png") from None
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror or error}") from None


def _relief(survey: Survey) -> Image.Image:
    """Lit from the north-west, and paler where it is high."""
    heights = survey.game_map.heights[1::2, 1::2]
    south, east = np.gradient(np.maximum(heights, 0), METAL_CELL_ELMOS)
    light = 0.9 + 0.35 * np.tanh(south + east) + 0.3 * np.tanh((heights - heights.mean()) / 250)
    colours = np.array([ImageColor.getrgb(ground.colour) for ground in GROUNDS])
    shaded = colours[ground_kinds(survey)] * light[..., None]
    return Image.fromarray(shaded.clip(0, 255).astype(np.uint8))


def _badge(draw: ImageDraw.ImageDraw, x: float, y: float, symbol: Symbol) -> None:
    radius = 5 if symbol is METAL else 12
    draw.ellipse((x - radius, y - radius, x + radius, y + radius), symbol.colour, INK)
    if symbol.character.isalpha():
        draw.text((x, y), symbol.character, INK, FONT, "mm")
