import json
import subprocess
import sys

import pytest

from hairspring.agent.maptree.table import read_table


def hairspring(*arguments):
    command = [sys.executable, "-m", "hairspring.cli", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_table_is_written_and_then_played(home):
    course = "refine", "--map", "dial", "--games", 1, "--json"
    report = json.loads(hairspring(*course, "--jobs", 2).stdout)
    table = home / "refined-plans.csv"
    assert (report["table"], report["games"], report["rows"]) == (str(table), 14, 65)
    assert table.read_text().startswith("# format 1\n# Written by: hairspring refine --map dial ")
    played = json.loads(hairspring("play", "--map", "dial", "--policy", "map", "--json").stdout)
    decision = played["decisions"][0]
    (row,) = (e for e in read_table(table) if e.features == decision["evidence"]["map_features"])
    assert (decision["plan"] or "none") == str(row.plan)


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--map", "dail"], "'dial'"), (["--out", "notes.txt"], ".csv")]
)
def test_bad_input_is_one_line(arguments, cause):
    process = hairspring("refine", *arguments)
    assert (process.returncode, process.stderr.count("\n")) == (2, 1)
    assert cause in process.stderr
