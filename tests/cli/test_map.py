import json

import pytest
from PIL import Image, ImageColor

from hairspring.cli.map_legend import HOLD, OWN


def test_json_and_picture(run_here, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = json.loads(run_here("map sierra --json --picture a.png").stdout)
    assert (report["width"], report["depth"], report["water_share"]) == (6144, 6144, 0)
    assert report["features"] == {"RN": "Few", "RD": "High", "NR": "Yes", "CL": "None", "DE": "Far"}
    assert (report["plan"], len(report["metal_spots"])) == ("1,3", 32)
    with Image.open(tmp_path / "a.png") as picture:
        for symbol, (x, z) in ((OWN, report["starts"][0]), (HOLD, report["positions"]["holds"][0])):
            beside_the_letter = round(x * 1200 / 6144) - 9, round(z * 1200 / 6144)
            assert picture.getpixel(beside_the_letter) == ImageColor.getrgb(symbol.colour)


def test_text_draws_the_map_and_explains_the_plan(run):
    text = run("map causeway").stdout
    assert any(line.replace(" ", "").strip("^~") == "AB" for line in text.splitlines())
    assert "RN Few > RD Low > NR Yes > DE Far > CL None > 1-2,3 (X10)" in text
    assert "3,makers: hold the narrow roads" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("sirra", "did you mean 'sierra'"),
        ("ring --table absent.csv", "absent.csv"),
        ("ring --picture a.txt", ".png"),
    ],
)
def test_bad_input_is_one_line(refusal, arguments, cause):
    assert cause in refusal(f"map {arguments}")
