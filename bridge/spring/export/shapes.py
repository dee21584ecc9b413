"""Convex solids in a few paints, from which the models are put together.

Y is up, and a unit faces along z.
"""

from dataclasses import dataclass, replace
from enum import Enum

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float, float]


class Paint(Enum):
    TEAM = (40, 110, 235)  # as shown in build menus; in the game it is the owner's colour
    STEEL = (176, 182, 190)
    DARK = (58, 60, 68)
    BRASS = (214, 168, 70)
    COPPER = (186, 104, 62)
    GLASS = (28, 48, 104)
    GLOW = (255, 232, 130)
    GREEN = (110, 255, 130)


@dataclass(frozen=True)
class Solid:
    triangles: NDArray[np.float64]
    """[triangle, corner, axis], anticlockwise from outside."""
    paint: Paint

    def at(self, x: float, y: float, z: float) -> "Solid":
        return replace(self, triangles=self.triangles + np.array((x, y, z)))

    def scaled(self, factor: float) -> "Solid":
        return replace(self, triangles=self.triangles * factor)

    def turned(self, axis: str, degrees: float) -> "Solid":
        return replace(self, triangles=self.triangles @ rotation(axis, degrees).T)

    def pair(self, x: float, y: float, z: float) -> list["Solid"]:
        """One on each side."""
        return [self.at(x, y, z), self.at(-x, y, z)]

    @property
    def normals(self) -> NDArray[np.float64]:
        first, second, third = self.triangles.transpose(1, 0, 2)
        normals = np.cross(second - first, third - first)
        return np.asarray(normals / np.linalg.norm(normals, axis=1, keepdims=True))


def rotation(axis: str, degrees: float) -> NDArray[np.float64]:
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    about_x = np.array([[1, 0, 0], [0, cosine, -sine], [0, sine, cosine]])
    return np.roll(about_x, "xyz".index(axis), axis=(0, 1))


def box(paint: Paint, width: float, height: float, length: float, taper: float = 1) -> Solid:
    """Standing on the origin. Its top is `taper` times the size of its base."""
    corners = np.array([(1, 0, 1), (1, 0, -1), (-1, 0, -1), (-1, 0, 1)]) * (width, 0, length) / 2
    return _prism(paint, corners, height, taper)


def drum(paint: Paint, radius: float, height: float, taper: float = 1, sides: int = 10) -> Solid:
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    corners = radius * np.stack([np.sin(angles), 0 * angles, np.cos(angles)], axis=1)
    return _prism(paint, corners, height, taper)


def barrel(paint: Paint, radius: float, length: float, elevation_degrees: float = 0) -> Solid:
    """Pointing forwards from the origin."""
    return drum(paint, radius, length, 0.85, sides=6).turned("x", 90 - elevation_degrees)


def wing(paint: Paint, span: float, length: float) -> Solid:
    """A flat triangle with its point forwards."""
    corners = np.array([(0, 0, length), (span, 0, -length), (-span, 0, -length)]) / 2
    return _prism(paint, corners, 0.08, 0.9)


def gear(paint: Paint, radius: float, height: float, teeth: int = 8) -> list[Solid]:
    bar = box(paint, radius * 2.4 / teeth * 1.2, height * 0.9, 2 * radius)
    bars = [bar.turned("y", 360 * n / teeth) for n in range(teeth // 2)]
    return [*bars, drum(paint, 0.8 * radius, height)]


def _prism(paint: Paint, base: NDArray[np.float64], height: float, taper: float) -> Solid:
    top = base * taper + (0, height, 0)
    triangles = []
    for this in range(len(base)):
        following = (this + 1) % len(base)
        triangles += [(base[this], base[following], top[following])]
        triangles += [(base[this], top[following], top[this])]
        if 0 < this < len(base) - 1:
            triangles += [(top[0], top[this], top[following])]
            triangles += [(base[0], base[following], base[this])]
    return Solid(np.array(triangles), paint)
