import pytest

from hairspring.agent.maptree.id3 import entropy, gain
from hairspring.agent.maptree.table import load_tree, read_table
from hairspring.game.errors import BadInputError
from hairspring.game.files import shipped

TABLE = shipped("map-plans.csv").read_text()
X10 = {"RN": "Few", "RD": "Low", "NR": "Yes", "CL": "None", "DE": "Far", "LR": "Yes"}


def test_the_tree_reproduces_all_48_rows():
    tree = load_tree()
    assert len({tuple(example.features.values()) for example in tree.examples}) == 48
    for example in tree.examples:
        verdict = tree.decide(example.features)
        assert (verdict.plan, verdict.row) == (example.plan, example.name)


def test_entropy_and_gains_are_those_of_table_2():
    examples = load_tree().examples
    assert len({example.plan for example in examples}) == 24
    assert entropy(examples) == pytest.approx(4.4387, abs=1e-4)
    gains = [gain(examples, feature) for feature in ("RN", "RD", "NR", "CL", "DE")]
    assert gains == pytest.approx([1, 0.5204, 1, 0.8554, 1], abs=1e-4)


def test_the_tree_has_the_published_shape():
    tree = load_tree()
    assert (tree.root.feature, tree.root.branches["Few"].feature) == ("RN", "RD")
    paths = [tree.decide(e.features).path for e in tree.examples if e.features["RN"] == "Many"]
    places_of_density = {place for path in paths for place, (f, _) in enumerate(path) if f == "RD"}
    assert places_of_density == {4}


def test_bands_beyond_the_paper_amend_its_plan():
    tree = load_tree()
    verdict = tree.decide(X10 | {"RN": "None"})
    assert (verdict.row, str(verdict.table_plan), str(verdict.plan)) == ("X10", "1-2,3", "3,makers")
    assert verdict.reason.endswith("but there is no metal, so the plan is 3,makers.")
    assert str(tree.decide(X10 | {"LR": "No"}).plan) == "1-2,air"


def test_a_users_table_replaces_the_papers_and_its_amendments(home):
    rows = ["RN,LR,plan", "None,Yes,4", "Few,No,1", "Few,Yes,2", "Few,Yes,2", "Few,Yes,3"]
    (home / "map-plans.csv").write_text("\n".join(rows))
    changes = [{"RN": "None"}, {"LR": "No"}, {}, {"RN": "Many"}]
    assert [str(load_tree().decide(X10 | each).plan) for each in changes] == ["4", "1", "2", "2"]


def with_separator(separator):
    lines = (line.replace('"', "").split(",", 6) for line in TABLE.splitlines())
    return "\n".join(map(separator.join, lines))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        "My plans\n\n" + TABLE.replace("\n", "\n,,,\n"),
        TABLE.replace("Few", "FEW").replace("RN,RD", "rn, rd").replace("plan\n", "Action(s)\n"),
        TABLE.replace('"', ""),
        with_separator(";"),
        with_separator("\t"),
    ],
    ids=["windows", "title", "case", "unquoted", "semicolons", "tabs"],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    (tmp_path / "t.csv").write_bytes(text.encode())
    assert read_table(tmp_path / "t.csv") == list(load_tree().examples)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"RN,plan\nMay,1", "line 2: RN is 'May'"),
        (b"RN,plan\nFew,02-Jan", "line 2: plan"),
        (b"RN,plan\nFew", "line 2: plan"),
        (b"plan,RN\n1,3,Few", "put the plan in quotes"),
        (b"RN,RF,plan\nFew,Low,1", "column 'RF'"),
        (b"RN,RN,plan\nFew,Few,1", "twice"),
        (b"RN,plan\n", "no examples"),
        (b"Few,1", "no header"),
        (b"# format 2\nRN,plan\nFew,1", "format 2"),
        ("RN,plan".encode("utf-16"), "UTF-8"),
        pytest.param(bytes(2 << 20), "limit", id="huge"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, content, cause):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(BadInputError, match=cause):
        read_table(tmp_path / "t.csv")
