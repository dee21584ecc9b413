import json
from pathlib import Path


def test_gather_adds_games_reports_them_and_names_a_broken_file(run, refusal):
    report = json.loads(run("gather --jobs 1 --games 5 --json").stdout)
    assert (report["added"], report["games"]) == (5, 5)
    assert abs(report["clusters"] - report["observations"] / 10) < 3
    assert "Added 0 games on divide. It has 5:" in run("gather --games 0").stdout

    broken = next(Path(report["folder"]).iterdir())
    broken.write_text("not Parquet")
    assert broken.name in refusal("gather")
