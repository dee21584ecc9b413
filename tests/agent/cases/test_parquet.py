import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from hairspring.agent.cases.case import Adoption
from hairspring.agent.cases.parquet import read_cases, write_cases
from hairspring.game.errors import BadInputError
from hairspring.game.maps.plan import Plan
from hairspring.game.observation import FIELDS
from hairspring.game.strategy import Strategy


def written(path, *cases):
    with path.open("wb") as file:
        write_cases(cases, file)
    return path


def plain(case):
    return vars(case) | {"observations": {k: v.tolist() for k, v in case.observations.items()}}


def with_column(path, name, values):
    table = pq.read_table(path)
    pq.write_table(table.set_column(table.column_names.index(name), name, pa.array(values)), path)


def test_a_switching_game_and_a_live_game_come_back_as_they_were(tmp_path, toy_case):
    extremes = np.random.default_rng(0).integers(-(2**31), 2**31, (len(FIELDS), 7), np.int32)
    cases = [
        toy_case(
            adoptions=(Adoption(0, Strategy()), Adoption(900, Strategy(min_sector_threat=2.25))),
            opponent=Strategy(max_scouts=0),
            seed=2**63 - 1,
        ),
        toy_case(
            "live",
            outcome="draw",
            map_features={"RN": "Few"},
            observations=dict(zip(FIELDS, extremes, strict=True)),
        ),
    ]
    read = read_cases(written(tmp_path / "a.parquet", *cases))
    assert [plain(case) for case in read] == [plain(case) for case in cases]


def test_missing_fields_read_as_zero_and_extra_ones_are_kept(tmp_path, toy_case):
    frames = np.array([127, 254], np.int32)
    odd = toy_case("odd", observations={"frame": frames, "own_ships": frames * 2})
    first, second = read_cases(written(tmp_path / "a.parquet", odd, toy_case()))
    assert first.observations["own_ships"].tolist() == [254, 508]
    assert first.observations["own_bots"].tolist() == [0, 0]
    assert second.observations["own_ships"].tolist() == [0] * 40
    (alone,) = read_cases(written(tmp_path / "b.parquet", odd), ["own_bots"])
    assert plain(alone)["observations"] == {"frame": [127, 254], "own_bots": [0, 0]}


def test_parameters_of_another_version_become_legal_ones(tmp_path, toy_case):
    path = written(tmp_path / "a.parquet", toy_case())
    old = [{"frame": 0, "parameters": {"max_scouts": 99, "retired": 1}, "plan": "1-2"}]
    with_column(path, "adoptions", [json.dumps(old)])
    assert read_cases(path)[0].adoptions == (
        Adoption(0, Strategy(max_scouts=10), Plan.parse("1-2")),
    )


def test_a_file_of_format_1_opens():
    (case,) = read_cases(Path(__file__).with_name("format-1.parquet"))
    assert (case.game, case.outcome, case.provenance.map_name) == ("0", "won", "toy")
    assert case.adoptions[0].strategy["max_scouts"] == 7
    assert case.observations["seen_bots"][[0, -1]].tolist() == [2000, 5900]


def test_a_newer_format_asks_for_an_upgrade(tmp_path, toy_case):
    path = written(tmp_path / "a.parquet", toy_case())
    newer = pq.read_table(path).replace_schema_metadata({"hairspring.case_format": "2"})
    pq.write_table(newer, path)
    with pytest.raises(BadInputError, match=r"a\.parquet: case format 2 is newer"):
        read_cases(path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-100]),
        lambda path: path.write_bytes(path.read_bytes()[:60] + bytes(99) + path.read_bytes()[159:]),
        lambda path: pq.write_table(pa.table({"price": [1]}), path),
        lambda path: with_column(path, "outcome", ["maybe"]),
        lambda path: with_column(path, "provenance", ["{}"]),
        lambda path: with_column(path, "adoptions", ["[]"]),
        lambda path: with_column(path, "opponent", ['{"max_scouts": 1.5}']),
        lambda path: with_column(path, "change_in_own_bots", [[1, 2]]),
    ],
)
def test_a_broken_file_is_named_in_one_line(tmp_path, toy_case, damage):
    path = written(tmp_path / "a.parquet", toy_case())
    damage(path)
    with pytest.raises(BadInputError, match=r"a\.parquet: not a readable case file") as error:
        read_cases(path)
    assert "\n" not in str(error.value)
