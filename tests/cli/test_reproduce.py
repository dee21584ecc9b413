import json
import re
from types import SimpleNamespace

import pytest

from hairspring.arena.reproduction.schedule import DISABLED, Cell

SEED = 5


@pytest.fixture(scope="module")
def reproduction(run, tmp_path_factory):
    """The smallest run, for a user whose own settings and tables cannot even be read."""
    home, scratch, out = (tmp_path_factory.mktemp(name) for name in ("home", "scratch", "out"))
    own = {"settings.toml", "map-features.toml", "map-plans.csv", "refined-plans.csv"}
    for name in own:
        (home / name).write_text("[nonsense")
    line = f"reproduce --scale 0.01 --seed {SEED} --jobs 2 --out {out} --json"
    done = run(line, HAIRSPRING_HOME=str(home), TMPDIR=str(scratch))
    assert done.returncode == 0, done.stderr
    assert {path.name for path in home.iterdir()} == own
    assert not list(scratch.iterdir())
    return SimpleNamespace(out=out, found=json.loads(done.stdout))


def test_it_prints_what_it_stores(reproduction):
    found = reproduction.found
    assert found == json.loads((reproduction.out / "results.json").read_text())
    assert [each["games"] for each in found["case_bases"]] == [4, 4, 4]
    pooled = [row["pooled"] for row in found["effectiveness"]]
    assert {each["ours"]["games"] for each in pooled} == {6 * 4}
    assert [each["published"]["wins"] for each in pooled if each["published"]] == [420, 610, 700]


def test_match_plays_the_same_games_with_one_job(reproduction, run_here):
    def match(entrant, opponent, map_name="divide"):
        seed = Cell(map_name, opponent, DISABLED).seed(SEED)
        options = f"--map {map_name} --games 4 --seed {seed} --jobs 1 --no-gather --json"
        return json.loads(
            run_here(f"match {entrant} {opponent} --reveal-opponent {options}").stdout
        )

    run_here("gather --map divide --games 4 --jobs 1")
    found = reproduction.found
    for row in found["draws"][1], found["draws"][3]:  # one that adapts, and one that is settled
        again = match(row["method"]["entrant"], row["opponent"])
        assert row["even"]["minutes"]["value"] == pytest.approx(again["even_minutes"])
    assert found["effectiveness"][0]["cells"]["divide"]["random"]["ours"]["wins"] == again["wins"]
    refined = found["map_adaptation"]["maps"][0]["trees"][1]
    again = match("map", "default", "dial")
    assert refined["record"] == {key: again[key] for key in ("wins", "draws", "losses")}


def test_the_stand_ins_are_classified_as_the_papers_maps_were(reproduction):
    for result in reproduction.found["map_adaptation"]["maps"]:
        assert next(iter(result["rows"])) in result["published"]["computer"]["rows"]


def test_the_markdown_page_has_its_figures_and_whole_tables(reproduction):
    page = (reproduction.out / "results.md").read_text()
    figures = re.findall(r"!\[.+\]\((.+)\)", page)
    assert {reproduction.out / name for name in figures} == set(reproduction.out.glob("*/*.svg"))
    tables = re.findall(r"(?m)(?:^\|.*\n)+", page)
    assert len(tables) > 10
    for table in tables:
        assert len({row.count("|") for row in table.splitlines()}) == 1, table


@pytest.mark.parametrize("width", [390, 1440])
def test_the_report_needs_no_other_file_and_says_what_it_is_not(reproduction, open_page, width):
    page = open_page(reproduction.out / "results.html", width)
    warning = page.inner_text("blockquote")
    for words in ("not the authors'", "against a person are not reproduced", "a trial run"):
        assert words in warning
    assert page.evaluate("[...document.images].map(each => each.naturalWidth > 0)") == [True] * 5
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert not re.search(r"\*|\||\bnan\b", page.inner_text("main"))


def test_redrawing_gives_the_same_files(reproduction, run_here, tmp_path):
    (tmp_path / "results.json").write_bytes((reproduction.out / "results.json").read_bytes())
    printed = run_here(f"reproduce --redraw --out {tmp_path}").stdout
    assert "The game is ours" in printed and str(tmp_path / "results.html") in printed
    for path in reproduction.out.rglob("*.*"):
        assert (tmp_path / path.relative_to(reproduction.out)).read_bytes() == path.read_bytes()


def test_bad_input_is_refused_before_any_game(refusal, tmp_path):
    (tmp_path / "results.json").write_text('{"format": 2}')
    assert "--scale" in refusal("reproduce --scale 0")
    assert "--scale" in refusal("reproduce --scale nan")
    assert "set --out to another folder" in refusal(f"reproduce --out {tmp_path}/results.json")
    assert "format" in refusal(f"reproduce --redraw --out {tmp_path}")
    assert "No such file" in refusal(f"reproduce --redraw --out {tmp_path}/elsewhere")
