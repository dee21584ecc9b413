import json

import pytest

from hairspring.agent.maptree.table import load_tree, read_table
from hairspring.arena.refine import Course, refine


def test_a_table_is_written_and_then_played(run_here, home):
    report = json.loads(run_here("refine --map dial --games 1 --jobs 1 --json").stdout)
    table = home / "refined-plans.csv"
    assert (report["table"], report["games"], report["rows"]) == (str(table), 14, 65)
    assert table.read_text().startswith("# format 1\n# Written by: hairspring refine --map dial ")
    played = json.loads(run_here("play --map dial --policy map --json").stdout)
    decision = played["decisions"][0]
    (row,) = (e for e in read_table(table) if e.features == decision["evidence"]["map_features"])
    assert (decision["plan"] or "none") == str(row.plan)


def test_a_round_is_the_same_in_a_worker():
    course = Course(["dial"], 1, 1, 0, None)
    here, there = (next(refine(load_tree(), course, jobs)) for jobs in (1, 2))
    assert here.games > 0
    assert (here.mean_scores, here.tree.examples) == (there.mean_scores, there.tree.examples)


@pytest.mark.parametrize(
    ("arguments", "cause"), [("--map dail", "'dial'"), ("--out notes.txt", ".csv")]
)
def test_bad_input_is_one_line(refusal, arguments, cause):
    assert cause in refusal(f"refine {arguments}")
