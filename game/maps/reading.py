"""Reading a Spring map."""

import re
import struct
from pathlib import Path

import numpy as np

from hairspring.game.errors import BadInputError
from hairspring.game.gamemap import GameMap

SMF_HEADER = struct.Struct("<16s7i2f7i")


def read_map(path: Path) -> GameMap:
    smf = next(path.glob("maps/*.smf"), None)
    if smf is None:
        raise BadInputError(f"{path}: no maps/*.smf in it, so it is not a Spring map")
    data = smf.read_bytes()
    header = SMF_HEADER.unpack_from(data)
    width, depth = header[3:5]
    text = re.sub(r"//.*", "", smf.with_suffix(".smd").read_text("latin-1").lower())

    def numbers(key: str) -> list[float]:
        return [float(value) for value in re.findall(rf"\b{key}\s*=\s*([-\d.]+)", text)]

    low, high = [*numbers("minheight"), header[8]][0], [*numbers("maxheight"), header[9]][0]
    samples = np.frombuffer(data, "<u2", (width + 1) * (depth + 1), header[10])
    metal = np.frombuffer(data, np.uint8, width * depth // 4, header[14])
    return GameMap(
        name=smf.stem,
        heights=(low + samples * ((high - low) / 65536)).astype(np.float32).reshape(depth + 1, -1),
        metal=metal.reshape(depth // 2, -1).copy(),
        max_metal=[*numbers("maxmetal"), 0.02][0],
        extractor_radius=[*numbers("extractorradius"), 500.0][0],
        min_wind=[*numbers("minwind"), 5.0][0],
        max_wind=[*numbers("maxwind"), 25.0][0],
        starts=tuple(
            (min(x, width * 8), min(z, depth * 8))
            for x, z in zip(numbers("startposx"), numbers("startposz"), strict=True)
        ),
    )
