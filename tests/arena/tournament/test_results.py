"""From stored games to tables and files."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hairspring.arena.tournament.export import export
from hairspring.arena.tournament.results import Forfeit, read_results
from hairspring.arena.tournament.store import StoredGame, claimed
from hairspring.game.errors import BadInputError

OUT = Path("out")
SCRIPT, FORMULA = "<script>", "=1+1"
CUP = """
entrants = [{ name = "<script>", entrant = "rush" }, { name = "=1+1", entrant = "boom" }, "air"]
maps = ["divide", "ring"]
games = 2
"""


@pytest.fixture
def results(enrolled):
    """On divide, <script> beats =1+1 twice and splits with air, which draws once with =1+1."""
    Path("cup.toml").write_text(CUP)
    tallies = [{"pin": [4, 1, 600]}, {"pin": [2, 2, 0], "anchor": [0, 1, 5]}]
    with enrolled() as (tournament, store):
        for game in (
            tournament.failed(6, "-1 is no strategy\ud800", team=0),
            StoredGame(1, 0, "kill", 1, tallies=tallies),
            StoredGame(0, 0, "kill", 0, tallies=tallies),
            StoredGame(2, 0, "kill", 0),
            StoredGame(3, 0, "kill", 0),
            StoredGame(4, 0, "time"),
            tournament.failed(5, "the engine crashed"),
        ):
            store.add(game)
    return read_results(OUT)


def outcomes(record):
    return record.wins, record.draws, record.losses, record.score


def test_games_are_credited_to_entrants_whichever_side_they_took(results):
    assert [(s.rank, s.name, s.forfeits, *outcomes(s.record)) for s in results.standings] == [
        (1, SCRIPT, 1, 3, 0, 2, 0.6),
        (2, "air", 0, 1, 1, 1, 0.5),
        (3, FORMULA, 0, 1, 1, 2, 0.375),
    ]
    assert outcomes(results.cross_table[FORMULA][SCRIPT]) == (1, 0, 2, 1 / 3)
    assert {name: record.score for name, record in results.by_map["ring"].items()} == {
        SCRIPT: 0,
        "air": None,
        FORMULA: 1,
    }
    assert (results.games_scheduled, results.games_played, results.void_count) == (12, 6, 1)
    assert results.first_forfeits == (
        Forfeit(5, "divide", None, "air against =1+1", "the engine crashed"),
        Forfeit(6, "ring", SCRIPT, FORMULA, "-1 is no strategy "),
    )


def test_unit_types_are_summed_over_sides(results):
    pin, anchor, unbuilt, *_ = results.units
    assert (pin.name, pin.built, pin.lost, pin.damage_dealt) == ("pin", 12, 6, 1200)
    assert (pin.damage_per_metal, pin.built_in_share) == (100 / pin.metal, 1)
    assert (pin.builders_score, anchor.builders_score, unbuilt.built) == (0.5, None, 0)


def test_no_exported_name_or_reason_is_a_formula(results):
    export(results)
    tables = {p.stem: list(csv.DictReader(p.read_text().splitlines())) for p in OUT.glob("*.csv")}
    assert [row["name"] for row in tables["standings"]] == [SCRIPT, "air", "'=1+1"]
    assert float(tables["standings"][-1]["elo"]) < 0
    assert tables["games"][-1]["reason"].startswith("'-1")
    cells = [cell for rows in tables.values() for row in rows for cell in row.values()]
    assert FORMULA not in cells
    assert json.loads((OUT / "results.json").read_text())["standings"][2]["name"] == FORMULA
    games = json.loads((OUT / "games.json").read_text())
    assert [game["winner"] for game in games] == [SCRIPT] * 3 + ["air", None, None, FORMULA]


def test_void_games_are_played_again_and_forfeits_are_not(results, enrolled):
    with enrolled() as (_, store):
        assert (store.holds(5), store.holds(6)) == (False, True)


def test_one_writer_at_a_time_and_any_reader(results):
    with claimed(OUT):
        with pytest.raises(BadInputError, match="already running"), claimed(OUT):
            pass
        assert read_results(OUT) == results


@pytest.mark.parametrize("tallies", ["'[{'", "CAST(x'ff' AS TEXT)"])
def test_a_damaged_row_names_the_store(results, tallies):
    with closing(sqlite3.connect(OUT / "results.sqlite")) as connection, connection:
        connection.execute(f"UPDATE games SET tallies = {tallies}")
    with pytest.raises(BadInputError, match=r"results\.sqlite is damaged"):
        read_results(OUT)


def test_a_store_that_is_newer_or_damaged_is_refused_and_left_alone(results):
    path = OUT / "results.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 2")
    for content, cause in ((path.read_bytes(), "has format 2"), (b"junk" * 99, "is damaged")):
        path.write_bytes(content)
        with pytest.raises(BadInputError, match=cause), claimed(OUT):
            pass
        assert path.read_bytes() == content


@pytest.mark.parametrize("is_the_data_directory", [False, True])
def test_a_folder_called_home_that_is_not_ours_is_never_replaced(
    tmp_path, monkeypatch, is_the_data_directory
):
    if is_the_data_directory:
        monkeypatch.setenv("HAIRSPRING_HOME", str(tmp_path / "home"))
    else:
        (tmp_path / "home").mkdir()
    with pytest.raises(BadInputError, match="in the way"), claimed(tmp_path):
        pass


def test_a_store_of_format_1_still_opens(tmp_path):
    shutil.copy(Path(__file__).with_name("format-1.sqlite"), tmp_path / "results.sqlite")
    results = read_results(tmp_path)
    assert [(s.name, *outcomes(s.record)) for s in results.standings] == [
        ("rush", 4, 0, 0, 1),
        ("boom", 0, 0, 4, 0),
    ]
    assert results.units[0].built > 0
