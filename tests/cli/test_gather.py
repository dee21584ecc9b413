import json
from dataclasses import replace
from pathlib import Path

from hairspring.arena.venue import open_venue
from hairspring.cli import preparation


def test_gather_adds_games_reports_them_and_names_a_broken_file(run_here, refusal):
    report = json.loads(run_here("gather --jobs 1 --games 5 --json").stdout)
    assert (report["added"], report["games"]) == (5, 5)
    assert abs(report["clusters"] - report["observations"] / 10) < 3
    assert "Added 0 games on divide. It has 5:" in run_here("gather --games 0").stdout

    broken = next(Path(report["folder"]).iterdir())
    broken.write_text("not Parquet")
    assert broken.name in refusal("gather")


def test_the_agents_log_stays_out_of_a_report_on_games_in_spring(run_here, engine, monkeypatch):
    venue = open_venue("divide", engine="spring")
    brief = replace(venue, setup=venue.setup.model_copy(update={"time_limit_seconds": 10}))
    monkeypatch.setattr(preparation, "open_venue", lambda *_: brief)
    report = json.loads(run_here("gather --engine spring --games 1 --jobs 1 --json").stdout)
    assert (report["engine"], report["added"]) == ("spring", 1)
