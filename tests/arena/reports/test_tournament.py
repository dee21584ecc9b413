import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hairspring.arena.reports.tournament import elo_axis, write_tournament_report
from hairspring.arena.tournament.file import TournamentFile
from hairspring.arena.tournament.results import Standing, read_results
from hairspring.arena.tournament.schedule import Schedule
from hairspring.arena.tournament.store import Heading, StoredGame, claimed

AWKWARD = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "=1+1",
    "$x$",
    "{{ 7 * 7 }} %s &amp; **b**",
    "W" * 200,
    "שלום 将棋",
]
UNITS = {name: (name, 100.0, 0.0) for name in ("tank", "<b>tower</b>", "dodo")}


def tournament(folder, names, maps=("divide",), games=4, played=None, units=UNITS, **keys):
    """Stores made-up games, in which the earlier entrant is the stronger, and reports them.

    Game 0 is a forfeit and game 1 is void. The last unit type is never built.
    """
    entrants = [{"entrant": "default", "name": name} for name in names]
    file = TournamentFile(entrants=entrants, maps=list(maps), games=games, title=names[0], **keys)
    schedule, generator = Schedule(file), np.random.default_rng(0)
    with claimed(folder) as store:
        store.set_heading(
            Heading(
                file=file,
                folder=folder,
                map_names=maps,
                ruleset_name=names[0],
                units=units,
                identity={},
            )
        )
        for number in range(schedule.games if played is None else played):
            first, second = schedule.slot(number).entrants_by_team
            winner = int(generator.logistic(4 * (first - second) / len(names)) > 0)
            tallies = [dict.fromkeys(list(units)[:-1], (3, 2, 500))] * 2
            failed = StoredGame(0, 0, "forfeit", 1, AWKWARD[0]), StoredGame(1, 0, "void", None, "?")
            game = StoredGame(number, 0, "kill", winner, tallies=tallies)
            store.add(failed[number] if number < len(failed) else game)
    results = read_results(folder)
    return results, write_tournament_report(results)


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    names = [*AWKWARD, *(f"entrant {n}" for n in range(30 - len(AWKWARD)))]
    return tournament(tmp_path_factory.mktemp("crowded"), names, maps=tuple(AWKWARD[:2]), games=2)


def test_every_name_stays_text(crowded, open_page):
    results, path = crowded
    page, names = open_page(path), [each.name for each in results.standings]
    assert page.locator("script, img").count() == 0
    assert page.title().startswith(AWKWARD[0])
    for place in ("#standings tbody th > .name", "#cross-table thead .name", "#maps tbody .name"):
        assert page.locator(place).all_text_contents() == names
    assert page.locator("#maps thead th").all_text_contents() == AWKWARD[:2]
    assert page.locator(".units tbody th").all_text_contents() == ["tank", "<b>tower</b>"]
    assert page.text_content(".unbuilt") == "Never built: dodo."
    assert page.locator(".forfeit code").all_text_contents() == [AWKWARD[0], "?"]


def test_each_cell_of_the_cross_table_is_its_rows_score(crowded, open_page):
    results, path = crowded
    read = "rows => rows.map(row => [...row.querySelectorAll('td')].map(td => td.textContent))"
    rows = open_page(path).locator("#cross-table tbody tr").evaluate_all(read)
    for records, row in zip(results.cross_table.values(), rows, strict=True):
        scores = [records[name].score if name in records else None for name in results.cross_table]
        assert row == ["" if score is None else f"{100 * score:.0f}" for score in scores]


def test_marks_stand_where_the_scales_say(crowded, open_page):
    results, path = crowded
    page, leader = open_page(path), results.standings[0]

    def values(chart, mark):
        """At the mark's two ends, read off the first and last labels of its scale."""
        labels = page.locator("#standings .scale").nth(chart).locator("span")
        ends = labels.first, labels.last
        places = [box["x"] + box["width"] / 2 for box in (end.bounding_box() for end in ends)]
        box = page.locator(f"#standings {mark}").nth(chart).bounding_box()
        ticks = [float(end.text_content().rstrip("%")) for end in ends]
        return np.interp([box["x"], box["x"] + box["width"]], places, ticks)

    assert values(0, ".dot").mean() == pytest.approx(100 * leader.record.score, abs=0.5)
    assert values(0, ".interval") / 100 == pytest.approx(leader.record.interval, abs=0.005)
    bar = leader.elo - leader.elo_error, leader.elo + leader.elo_error
    assert values(1, ".interval") == pytest.approx(bar, abs=5)


def test_thirty_entrants_fit_a_laptop_and_do_not_widen_a_phone(crowded, open_page):
    overflows = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
    page = open_page(crowded[1], 1280)
    assert page.locator("html, .scrolls").evaluate_all(overflows) == 0
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.locator("html").evaluate_all(overflows) == 0


def test_a_gauntlet_is_shown_from_the_side_of_the_one_who_runs_it(tmp_path, open_page):
    results, path = tournament(tmp_path, ["runner", "a", "b"], kind="gauntlet", engine="spring")
    page = open_page(path)
    assert page.locator("#gauntlet tbody b").all_text_contents() == [
        f"{record.score:.1%}" for record in results.cross_table["runner"].values()
    ]
    assert "hairspring replay" not in page.inner_text("main")


@pytest.mark.parametrize("played", [0, 2])
def test_a_tournament_with_hardly_a_result_says_so(tmp_path, open_page, played):
    results, path = tournament(tmp_path, ["a", "b", "c"], played=played)
    text = " ".join(open_page(path).inner_text("main").split())
    assert f"without a result: {12 - results.games_played} of 12." in text
    assert "None" not in text and "nan" not in text


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.tuples(st.floats(-3000, 3000), st.floats(0, 3000)), min_size=2, max_size=5))
def test_the_elo_axis_holds_every_bar_with_few_ticks(ratings):
    axis = elo_axis([Standing(1, "", "", elo, error, 0, None) for elo, error in ratings])
    assert 0 in axis.ticks and len(axis.ticks) <= 7
    for elo, error in ratings:
        assert 0 <= axis.percent_along(elo - error) <= axis.percent_along(elo + error) <= 100
