"""Pictures for build menus, and the icons that stand for units on the minimap and from afar."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hairspring.bridge.spring.export.models import Model
from hairspring.bridge.spring.export.shapes import rotation
from hairspring.game import roles

PICTURE_PIXELS = 128
OVERSAMPLING = 2
BACKDROP = (74, 88, 78)
VIEW = rotation("x", 32) @ rotation("y", -35)
LIGHT = np.array([-0.35, 0.7, 0.62])

ICON_PIXELS = 64
# Corners, degrees turned, and size against the engine's own icon.
BUILDING_ICON = (4, 0, 0.9)
ICONS = {
    roles.COMMANDER: (5, 0, 2.0),
    roles.BUILDER: (6, 0, 1.0),
    roles.FACTORY: (4, 0, 1.6),
    roles.EXTRACTOR: (8, 0, 0.9),
    **dict.fromkeys((roles.TOWER, roles.ANTI_AIR_TOWER, roles.STATIC_ARTILLERY), (4, 45, 1.1)),
    **dict.fromkeys((roles.SCOUT, roles.RAIDER), (24, 0, 0.7)),
    **dict.fromkeys((roles.ASSAULT, roles.LONG_RANGE, roles.ANTI_AIR), (24, 0, 1.0)),
    roles.ARTILLERY: (3, 180, 1.2),
    **dict.fromkeys((roles.FIGHTER, roles.BOMBER), (3, 0, 1.2)),
}


def png_file(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def build_picture(model: Model, title: str, metal: float) -> Image.Image:
    """The model from above and in front, under its name and over its cost."""
    picture = _portrait(model).resize((PICTURE_PIXELS, PICTURE_PIXELS), Image.Resampling.LANCZOS)
    draw = ImageDraw.Draw(picture)
    for text, place, anchor, colour in (
        (title, (PICTURE_PIXELS / 2, 2), "ma", "white"),
        (f"{metal:.0f}", (4, PICTURE_PIXELS - 2), "ld", "#ffe896"),
    ):
        font = ImageFont.load_default(min(22, 230 / max(len(text), 1)))
        draw.text(
            place, " ".join(text.split()), colour, font, anchor, stroke_width=2, stroke_fill=0
        )
    return picture


def _portrait(model: Model) -> Image.Image:
    side = PICTURE_PIXELS * OVERSAMPLING
    corners = np.concatenate([solid.triangles for solid in model.solids]) @ VIEW.T
    normals = np.concatenate([solid.normals for solid in model.solids]) @ VIEW.T
    paints = np.array([solid.paint.value for solid in model.solids for _ in solid.triangles])
    colours = paints * (0.45 + 0.65 * np.maximum(normals @ LIGHT, 0))[:, None]
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    corners = (corners - (low + high) / 2) * (0.74 * side / (high - low)[:2].max())
    corners = corners * (1, -1, 1) + (0.5 * side, 0.56 * side, 0)

    pixels = np.full((side, side, 3), BACKDROP, np.float64)
    nearest = np.full((side, side), -np.inf)
    facing_us = normals[:, 2] > 0.01
    for triangle, colour in zip(corners[facing_us], colours[facing_us], strict=True):
        (left, top, _), (right, bottom, _) = triangle.min(axis=0), triangle.max(axis=0)
        window = np.s_[int(top) : int(bottom) + 1, int(left) : int(right) + 1]
        y, x = np.mgrid[window]
        to_weights = np.linalg.inv(np.column_stack([triangle[:, :2], np.ones(3)]))
        weights = np.stack([x, y, np.ones_like(x)], axis=-1) @ to_weights
        depth = weights @ triangle[:, 2]
        shown = (weights.min(axis=-1) >= -1e-6) & (depth > nearest[window])
        nearest[window][shown] = depth[shown]
        pixels[window][shown] = colour
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def role_icon(role: int) -> tuple[Image.Image, float]:
    """In white, which the engine tints with the team's colour; and its size."""
    corners, degrees, size = ICONS.get(role, BUILDING_ICON)
    icon = Image.new("RGBA", (ICON_PIXELS, ICON_PIXELS))
    middle = ICON_PIXELS / 2
    for radius, colour in ((middle, "black"), (0.8 * middle, "white")):
        ImageDraw.Draw(icon).regular_polygon((middle, middle, radius), corners, degrees, colour)
    return icon, size
