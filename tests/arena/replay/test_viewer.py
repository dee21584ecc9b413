"""The page, in Chromium."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from hairspring.agent.fixed import Unchanging
from hairspring.agent.policy import Policy
from hairspring.arena.replay.film import IN_SIGHT, UNIT_COLUMNS, Still
from hairspring.arena.replay.story import MAX_DECISIONS
from hairspring.bridge.events import Decision
from hairspring.bridge.failure import MatchFailedError
from hairspring.game.maps.plan import Plan
from hairspring.game.restraint import Restraint
from hairspring.game.strategy import Strategy, random_strategy

OURS, THEIRS, MAP = "<script>", "</script><img src=x onerror=alert(1)>", "<!--<script>=1+1"
REASON = "<b>Too</b> quiet & </script>"
DEFAULT = Unchanging(Strategy(), "The default.")
BLUE, ORANGE = (0x4D, 0xB8, 0xFF), (0xFF, 0x7A, 0x4D)
TEAM, EXPOSURE = UNIT_COLUMNS.index("team"), UNIT_COLUMNS.index("exposure")


class Restless(Policy):
    def on_start(self, started, generator):
        return Decision(Strategy(max_scouts=1), "To begin.", evidence={"win_chance": 0.5})

    def on_observation(self, observation):
        if observation.frame == 30 * 127:  # 2:07
            evidence = {"win_chance": 0.83, "<i>": {"deep": "</i>"}, "odds": [{"<td>": 1.5}] * 2}
            strategy = Strategy(max_scouts=9, aircraft_rate=3)
            return Decision(strategy, REASON, 0, evidence, Plan.parse("4"), Restraint(mercy=0.25))


@pytest.fixture(scope="module")
def match(recording_of, tmp_path_factory):
    recording = recording_of((OURS, Restless), (THEIRS, DEFAULT), 600, map_name=MAP)
    _, path = recording.play_and_save(tmp_path_factory.mktemp("replays"))
    return recording, path


@pytest.fixture
def open_paused(open_page):
    def open_paused(path, width=1280, height=720, **options):
        page = open_page(path, width, height, reduced_motion="reduce", **options)
        page.wait_for_selector("#play[aria-label]")
        return page

    return open_paused


def go_to(page, time):
    page.evaluate("time => location.hash = time", time)
    expect(page.locator("#clock")).to_have_text(time)


def places_of(colour, page):
    """Where the battlefield has that colour, as shares of its width and height."""
    picture = np.array(Image.open(io.BytesIO(page.locator("#field").screenshot())).convert("RGB"))
    rows, columns = np.nonzero(np.abs(picture.astype(int) - colour).max(axis=2) < 12)
    return np.column_stack([columns / picture.shape[1], rows / picture.shape[0]])


def test_it_plays_pauses_and_seeks(match, open_page):
    page = open_page(match[1])
    page.wait_for_selector("#play[aria-label=Pause]")
    clock, play = page.locator("#clock"), page.locator("#play")
    expect(clock).not_to_have_text("0:00")
    play.click()
    expect(play).to_have_attribute("aria-label", "Play")
    stopped_at = clock.inner_text()
    page.wait_for_timeout(200)
    assert clock.inner_text() == stopped_at
    page.locator("#seek").fill("300")
    for key, time in [("ArrowRight", "5:10"), ("j", "4:10"), ("End", "10:00"), ("Home", "0:00")]:
        page.keyboard.press(key)
        expect(clock).to_have_text(time)
    page.locator(".lead .plot").click()
    assert page.wait_for_selector("#clock:text-matches('^(4:59|5:00)$')")
    page.locator("#speed").select_option("120")
    page.keyboard.press(">")
    expect(page.locator("#speed")).to_have_value("240")
    page.keyboard.press("Space")
    expect(clock).to_have_text("10:00", timeout=30_000)
    expect(play).to_have_attribute("aria-label", "Play")


def test_units_stand_where_they_stood_and_fog_hides_what_was_hidden(match, open_paused):
    recording, path = match
    page, game_map = open_paused(path), recording.venue.game_map
    for colour, start in zip((BLUE, ORANGE), game_map.starts, strict=False):
        expected = np.divide(start, (game_map.width, game_map.depth))
        assert places_of(colour, page).mean(axis=0) == pytest.approx(expected, abs=0.02)
    page.keyboard.press("v")
    counts = page.locator("#census b")
    expect(counts).to_have_text(["1", "0"])
    assert len(places_of(BLUE, page)) and not len(places_of(ORANGE, page))

    still = max(recording.recorder.film.stills[:-1], key=lambda s: s.units[:, EXPOSURE].sum())
    teams, in_sight = still.units[:, TEAM], still.units[:, EXPOSURE] == IN_SIGHT
    assert in_sight.any()
    page.locator("#seek").fill(f"{still.game_seconds + 0.01:.2f}")
    for view, shown in [("referee", True), *((n, in_sight | (teams == n)) for n in (0, 1))]:
        page.locator(f"#views [value='{view}']").click()
        expect(counts).to_have_text([str((shown & (teams == team)).sum()) for team in (0, 1)])


def test_zooming_keeps_the_place_under_the_pointer_and_dragging_moves_it(match, open_paused):
    page = open_paused(match[1])
    box, before = page.locator("#field").bounding_box(), places_of(BLUE, page)
    size = np.array([box["width"], box["height"]])
    pointer = (box["x"], box["y"]) + before.mean(axis=0) * size
    page.mouse.dblclick(*pointer)
    page.mouse.down()
    page.mouse.move(*(pointer + 40))
    page.mouse.up()
    page.mouse.move(0, 0)  # or the unit's name would show, in its colour
    after = places_of(BLUE, page)
    assert (after.mean(axis=0) - before.mean(axis=0)) * size == pytest.approx([40, 40], abs=4)
    assert len(after) > 1.5 * len(before) and not len(places_of(ORANGE, page))


def test_units_move_smoothly_through_their_stills_and_vanish_when_they_die(
    recording_of, open_paused, tmp_path
):
    recording = recording_of(("a", DEFAULT), ("b", DEFAULT))
    for number, x in enumerate((1000, 2000, 3000, 3500)):
        rows = [[1, 0, 0, x, 2048, 100, 100, 0, -1], [2, 0, 1, 500, 500, 100, 100, 0, -1]]
        units = np.array(rows[: 2 if number < 2 else 1], np.int16)
        recording.recorder.film.add(Still(10.0 * number, units, [[0, 0], [0, 0]]))
    page, width = open_paused(recording.save(MatchFailedError("cut"), tmp_path)), 4096
    for time, x, enemies in [("0:10", 2000, "1"), ("0:15", 2540, None), ("0:20", 3000, "0")]:
        go_to(page, time)
        assert places_of(BLUE, page).mean(axis=0)[0] * width == pytest.approx(x, abs=30)
        if enemies:
            expect(page.locator("#census b")).to_have_text(["1", enemies])


def test_a_decision_shows_what_changed_and_why_and_users_words_stay_text(match, open_paused):
    page = open_paused(match[1])
    assert page.title() == f"{OURS} against {THEIRS} on {MAP} · Hairspring"
    expect(page.locator("h1")).to_have_text(f"{OURS} against {THEIRS} on {MAP}")
    expect(page.locator(".changes li")).to_have_text(["max scouts4 → 1"])
    page.locator("#later").click()
    expect(page.locator("#clock")).to_have_text("2:07")
    expect(page.locator(".reason")).to_have_text(REASON)
    expect(page.locator(".changes li")).to_have_text(["aircraft rate6 → 3", "max scouts1 → 9"])
    notes = ["New plankeep units at the base", "Restraintmercy 25%"]
    expect(page.locator(".note")).to_have_text(notes)
    expect(page.locator(".facts li")).to_have_text(["win chance 0.83", "<i> deep </i>"])
    expect(page.locator("#decision tr")).to_have_text(["<td>", "1.5", "1.5"])
    expect(page.locator("b.estimate")).to_have_text("83%")
    expect(page.locator("#phases span").nth(1)).to_have_text("1 first-tier army")
    page.locator("#deciders [value='1']").click()
    expect(page.locator(".reason")).to_have_text("The default.")
    expect(page.locator(".lead .top")).to_have_text(f"{THEIRS} ahead")
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)


def test_a_phone_needs_no_sideways_scrolling_and_a_tap_names_a_unit(match, open_paused):
    recording, path = match
    page = open_paused(path, width=360, height=740, has_touch=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    canvas, game_map = page.locator("#field canvas"), recording.venue.game_map
    x, y = np.multiply(game_map.starts[0], canvas.bounding_box()["width"] / game_map.width)
    canvas.tap(position={"x": x, "y": y})
    expect(page.locator("#tip")).to_have_text("Keeper commander, tier 1, 100% health")


def test_the_longest_and_largest_match_makes_a_bounded_page_that_opens(
    recording_of, open_paused, tmp_path
):
    """Two hours of 1,000 units that never keep still, and a long decision every four seconds."""
    recording, generator = recording_of(("a", DEFAULT), ("b", DEFAULT)), np.random.default_rng(0)
    units = generator.integers(0, 2, (1000, len(UNIT_COLUMNS)), np.int16)
    units[:, 0] = range(len(units))
    decision = Decision(Strategy(), "why " * 500, evidence={f"n{n}": "x" * 999 for n in range(60)})
    for number in range(1700):
        units[:, 3:5] = generator.integers(0, 4096, (len(units), 2))
        recording.recorder.film.add(Still(number * 4.25, units.copy(), [[1, 2], [3, 4]]))
        changed = replace(decision, strategy=random_strategy(generator))
        recording.recorder.on_decision(0, number * 4.25, changed)
    path = recording.save(MatchFailedError("it was closed; see /home/me/log"), tmp_path)
    assert path.stat().st_size < 2 << 20
    page = open_paused(path)
    go_to(page, "119:00")
    expect(page.locator("#place")).to_contain_text(f"of {MAX_DECISIONS} shown, out of 1700")
    expect(page.locator("#verdict")).to_have_text("Unfinished: it was closed")
