import struct
import zipfile
from pathlib import Path

import numpy as np
import py7zr
import pytest

from hairspring.game.gamemap import GameMap

SMD = """[MAP] {
  MaxMetal=0.5; ExtractorRadius=90; // MaxMetal=9;
  [ATMOSPHERE] { MinWind=3; MaxWind=12; }
  [TEAM0] { StartPosX=200; StartPosZ=300; }
  [TEAM1] { StartPosX=800; StartPosZ=9000; }
}"""


@pytest.fixture
def smf():
    """A 1024 x 1024 map whose height samples rise by 256 a square eastwards, from 0 to 100."""

    def build(metal=255, squares=128):
        header = struct.pack(
            "<16s7i2f7i", b"spring map file\0", 1, 0, squares, squares, 8, 8, 32, 0, 200,
            80, 0, 0, 0, 80 + 2 * 129 * 129, 0, 0,
        )  # fmt: skip
        cells = np.zeros((64, 64), np.uint8)
        cells[10, 20] = metal
        return header + np.tile(np.arange(129, dtype="<u2") * 256, 129).tobytes() + cells.tobytes()

    return build


@pytest.fixture
def old_map(smf):
    return {"maps/Old Hill.smf": smf(), "maps/Old Hill.smd": SMD}


@pytest.fixture
def pack(tmp_path):
    def write(members, name="test.sdd"):
        path = tmp_path / name
        members = {k: v.encode() if isinstance(v, str) else v for k, v in members.items()}
        if path.suffix.lower() == ".sdd":
            for member, content in members.items():
                (path / member).parent.mkdir(parents=True, exist_ok=True)
                (path / member).write_bytes(content)
        elif path.suffix.lower() == ".sdz":
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for member, content in members.items():
                    archive.writestr(member, content)
        else:
            with py7zr.SevenZipFile(path, "w") as archive:
                for member, content in members.items():
                    archive.writestr(content, member)
        return path

    return write


@pytest.fixture
def plain():
    """A level map at height 50, with boxes of (left, top, right, bottom, height) set into it."""

    def build(boxes=(), size=(4096, 4096), starts=(), metal=None, radius=60):
        heights = np.full((size[1] // 8 + 1, size[0] // 8 + 1), 50, np.float32)
        for left, top, right, bottom, height in boxes:
            heights[top // 8 : bottom // 8 + 1, left // 8 : right // 8 + 1] = height
        if metal is None:
            metal = np.zeros((size[1] // 16, size[0] // 16), np.uint8)
        return GameMap("plain", heights, metal, 1.0, radius, 5, 20, tuple(starts))

    return build


@pytest.fixture
def real_maps():
    folder = Path(__file__).parents[4] / "shared" / "maps"
    if not folder.is_dir():
        pytest.skip(f"real maps are not distributed with the project; none at {folder}")
    return folder
