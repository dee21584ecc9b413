import json
import subprocess
import sys
from pathlib import Path


def gather(*arguments):
    command = [sys.executable, "-m", "hairspring.cli", "gather", "--jobs", "1", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_gather_adds_games_reports_them_and_names_a_broken_file():
    report = json.loads(gather("--games", "5", "--json").stdout)
    assert (report["added"], report["games"]) == (5, 5)
    assert abs(report["clusters"] - report["observations"] / 10) < 3
    assert "Added 0 games on divide. It has 5:" in gather("--games", "0").stdout

    broken = next(Path(report["folder"]).iterdir())
    broken.write_text("not Parquet")
    refusal = gather()
    assert (refusal.returncode, refusal.stderr.count("\n")) == (2, 1)
    assert broken.name in refusal.stderr
