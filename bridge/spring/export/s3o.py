"""A model in Spring's `.s3o` format, and the two textures that all models share."""

import struct

import numpy as np
from PIL import Image

from hairspring.bridge.spring.export.models import Model
from hairspring.bridge.spring.export.shapes import Paint, Solid

HEADER = struct.Struct("<12si5f4i")
PIECE = struct.Struct("<10i3f")
TEXTURE_NAMES = ("paints.png", "finishes.png")
SWATCH_PIXELS = 32
# Above any head's neck, so that small rises do not block its shots.
MUZZLE_HEIGHT = 8


def s3o_file(model: Model, radius: float) -> bytes:
    """Three pieces, each the child of the last: `body`, `head` or `rotor`, and `muzzle`.

    `radius` is that of the sphere which shots hit.
    """
    data = bytearray(HEADER.size)

    def append(part: bytes) -> int:
        data.extend(part)
        return len(data) - len(part)

    def piece(name: str, solids: list[Solid], height: float, children: list[int]) -> int:
        vertices = np.concatenate([np.zeros((0, 8)), *map(_vertices, solids)]).astype("<f4")
        indices = np.arange(len(vertices), dtype="<i4")
        return append(
            PIECE.pack(
                append(name.encode() + b"\0"),
                *(len(children), append(np.array(children, "<i4").tobytes())),
                *(len(vertices), append(vertices.tobytes()), 0, 0),
                *(len(indices), append(indices.tobytes()), 0),
                *(0, height, 0),
            )
        )

    muzzle = piece("muzzle", [], MUZZLE_HEIGHT, [])
    head = piece("rotor" if model.spins else "head", model.head, model.neck, [muzzle])
    body = piece("body", model.body, 0, [head])
    textures = [append(name.encode() + b"\0") for name in TEXTURE_NAMES]
    top = max(float(solid.triangles[..., 1].max()) for solid in model.solids)
    HEADER.pack_into(data, 0, b"Spring unit", 0, radius, top, 0, top / 2, 0, body, 0, *textures)
    return bytes(data)


def textures() -> dict[str, Image.Image]:
    """A swatch for each paint. Opaque in the first is team colour; red in the second glows."""
    paints = [(*paint.value, 255 * (paint is Paint.TEAM)) for paint in Paint]
    finishes = [(160 * (paint in (Paint.GLOW, Paint.GREEN)), 0, 0, 255) for paint in Paint]
    return {
        name: Image.fromarray(np.tile(np.repeat(colours, SWATCH_PIXELS, 0), (4, 1, 1)).astype("u1"))
        for name, colours in zip(TEXTURE_NAMES, (paints, finishes), strict=True)
    }


def _vertices(solid: Solid) -> np.ndarray:
    positions = solid.triangles.reshape(-1, 3)
    swatch = ((list(Paint).index(solid.paint) + 0.5) / len(Paint), 0.5)
    return np.hstack([positions, solid.normals.repeat(3, 0), np.tile(swatch, (len(positions), 1))])
