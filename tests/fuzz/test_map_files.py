"""A damaged map is refused, or else is read as one that can be analysed."""

import numpy as np
import pytest

from hairspring.game.errors import BadInputError
from hairspring.game.maps.metal import metal_sites
from hairspring.game.maps.reading import read_map
from hairspring.game.maps.smf import SMF_HEADER, SMF_MAGIC

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # numpy's, of an overflow

SQUARES = 32
HEIGHTS = np.arange((SQUARES + 1) ** 2, dtype="<u2").tobytes()
METAL = bytes(100) + b"\xff" * 3 + bytes(SQUARES**2 // 4 - 103)
METAL_AT = SMF_HEADER.size + len(HEIGHTS)
FEATURES_AT = METAL_AT + len(METAL)
HEADER = SMF_HEADER.pack(
    SMF_MAGIC, 1, 0, SQUARES, SQUARES, 8, 8, 32, 10, 200,
    SMF_HEADER.size, 0, 0, 0, METAL_AT, FEATURES_AT, 0,
)  # fmt: skip
SMF = HEADER + HEIGHTS + METAL + bytes(8)
SMD = b"""[MAP] { Description="a; b"; MaxMetal=0.5; ExtractorRadius=90; // remark
  [ATMOSPHERE] { MinWind=3; MaxWind=12; } /* remark */ [SMF] { MinHeight=5; }
  [TEAM0] { StartPosX=20; StartPosZ=30; } [TEAM1] { StartPosX=200; StartPosZ=190; } }"""
SMD_WORDS = (
    *b'{ } [ ] ; = " // /* */ - . e99 e-99 nan inf 0 000000 \0 \xb2 \xef\xbb\xbf'.split(b" "),
    *b"[MAP] [TEAM] [TEAMS]{} [VERSION]{} [MAXMETAL]{} [TEAM\xb2]{} SMF=1; TEAM0=1; \r".split(b" "),
)


@pytest.mark.parametrize("victim", ["smf", "smd"])
def test_a_damaged_map_is_refused_or_sound(victim, damaged, rounds, tmp_path):
    (tmp_path / "maps").mkdir()
    outcomes = set()
    for _ in rounds(300):
        smf = damaged(SMF, within=SMF_HEADER.size) if victim == "smf" else SMF
        (tmp_path / "maps/a.smf").write_bytes(smf)
        (tmp_path / "maps/a.smd").write_bytes(damaged(SMD, SMD_WORDS) if victim == "smd" else SMD)
        try:
            game_map = read_map(tmp_path)
        except BadInputError as error:
            assert str(error).isprintable()
            outcomes.add("refused")
            continue
        outcomes.add("read")
        assert np.isfinite(game_map.slopes).all()
        assert np.isfinite(metal_sites(game_map)).all()
        assert 0 <= game_map.min_wind <= game_map.max_wind
        assert all(
            0 <= x <= game_map.width and 0 <= z <= game_map.depth for x, z in game_map.starts
        )
    assert outcomes == {"refused", "read"}
