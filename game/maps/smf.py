"""The .smf file: a map's heights and metal."""

import struct
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hairspring.game.errors import BadInputError
from hairspring.game.gamemap import MAX_AREA_ELMOS, MAX_SIDE_ELMOS, SQUARE_ELMOS

SMF_HEADER = struct.Struct("<16s7i2f7i")
SMF_MAGIC = b"spring map file\0"
HEIGHT_STEPS = 65536
# The unit of a map's size: an 8x8 map has sides of eight blocks.
BLOCK_ELMOS = 512
# The engine's sides are multiples of 128 squares; anything that its metal grid fits is read.
SIDE_STEP_SQUARES = 32


@dataclass(frozen=True)
class Smf:
    samples: NDArray[np.uint16]
    metal: NDArray[np.uint8]
    low: float
    high: float

    def heights(self, low: float, high: float) -> NDArray[np.float32]:
        """The map's configuration may override the header's range, and even invert it."""
        step = np.float32((high - low) / HEIGHT_STEPS)
        return np.asarray(np.float32(low) + self.samples * step, np.float32)


def parse_smf(content: bytes) -> Smf:
    if len(content) < SMF_HEADER.size or not content.startswith(SMF_MAGIC):
        raise BadInputError("not a Spring map file")
    _, version, _, width, depth, _, _, _, low, high, heights_at, _, _, _, metal_at, _, _ = (
        SMF_HEADER.unpack_from(content)
    )
    if version != 1:
        raise BadInputError(f"version {version} is not known; the engine reads version 1")
    size = f"{width * SQUARE_ELMOS} x {depth * SQUARE_ELMOS} elmos"
    if min(width, depth) <= 0 or width % SIDE_STEP_SQUARES or depth % SIDE_STEP_SQUARES:
        raise BadInputError(f"{size} is not a possible size")
    too_long = max(width, depth) * SQUARE_ELMOS > MAX_SIDE_ELMOS
    if too_long or width * depth * SQUARE_ELMOS**2 > MAX_AREA_ELMOS:
        raise BadInputError(f"{size} is over the limit: the area of 48x48, and sides of 64")
    corners, cells = (width + 1) * (depth + 1), width * depth // 4
    for offset, length in ((heights_at, 2 * corners), (metal_at, cells)):
        if not SMF_HEADER.size <= offset <= len(content) - length:
            raise BadInputError("truncated or damaged; download it again")
    return Smf(
        samples=np.frombuffer(content, "<u2", corners, heights_at).reshape(depth + 1, -1),
        metal=np.frombuffer(content, np.uint8, cells, metal_at).reshape(depth // 2, -1).copy(),
        low=low,
        high=high,
    )
