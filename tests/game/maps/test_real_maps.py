import json
import math

import pytest

from hairspring.arena.survey import survey_map

TOLERANCES = {"min_height": 0.06, "max_height": 0.06, "mean_height": 0.02}
NAMES = [
    *("SmallDivide.sdd", "SmallSupremeBattlefieldV2.sdd", "ShoreToShoreX.sdd", "Maptest34.sdd"),
    *("red_comet.sd7", "duck.sd7", "blank_v1.sd7"),
]


@pytest.mark.parametrize("name", NAMES)
def test_a_real_map_agrees_with_the_engine(real_maps, name):
    engine = json.loads((real_maps / "engine-values.json").read_text())[name]
    ours = survey_map(str(real_maps / name)).as_json()
    assert ours["name"] == engine.pop("name")
    assert [list(start) for start in ours["starts"][:2]] == engine.pop("starts")
    if (spots := engine.pop("engine_spots")) < 1000:
        assert len(ours["metal_spots"]) == pytest.approx(spots, abs=2)
    for key, value in engine.items():
        assert ours[key] == pytest.approx(value, abs=TOLERANCES.get(key, 2e-4)), key
    assert math.dist(*ours["duel_starts"]) > ours["width"] / 2


def test_small_supreme_battlefield_gets_the_papers_row(real_maps):
    verdict = survey_map(str(real_maps / "SmallSupremeBattlefieldV2.sdd")).verdict
    assert (verdict.row, str(verdict.plan)) == ("X10", "1-2,3")


def test_shore_to_shore_is_played_from_the_air(real_maps):
    assert str(survey_map(str(real_maps / "ShoreToShoreX.sdd")).verdict.plan) == "1-2,air"
