from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hairspring.arena.engines import Spectator, engine_of
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.replay.film import (
    HIDDEN,
    IN_SIGHT,
    MAX_STILLS,
    MAX_UNIT_ROWS,
    UNIT_COLUMNS,
    Film,
    Still,
)
from hairspring.arena.replay.spring_camera import SpringCamera
from hairspring.game.ruleset import bundled_ruleset

TYPE_NAMES = list(bundled_ruleset().units)


def side(name):
    return name, parse_entrant(name).control(None)


def columns_of(still):
    return dict(zip(UNIT_COLUMNS, still.units.T, strict=True))


def finished_units(still, team):
    units = columns_of(still)
    kept = (units["team"] == team) & (units["progress"] == 100)
    return Counter(TYPE_NAMES[number] for number in units["type"][kept])


def standing_by_the_tallies(result, team):
    tallies = result.tallies[team].items()
    return Counter({name: each.built - each.lost for name, each in tallies}) | Counter(keeper=1)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(stills=st.integers(1, 9000), units=st.integers(0, 4000))
def test_a_film_stays_bounded_and_even_and_keeps_both_ends(stills, units):
    film, rows = Film(), np.zeros((units, len(UNIT_COLUMNS)), np.int16)
    for number in range(stills):
        film.add(Still(number, rows, []))
    kept = [still.game_seconds for still in film.stills]
    assert (kept[0], kept[-1]) == (0, stills - 1)
    assert len(set(np.diff(kept[:-1]))) <= 1
    room = min(MAX_STILLS, MAX_UNIT_ROWS // max(units, 1))
    assert min(stills, room // 2) <= len(kept) <= room


@pytest.mark.parametrize("names", [("random", "rush"), ("map", "air")])
def test_filming_changes_nothing_in_the_match(recording_of, names):
    recording = recording_of(*map(side, names))
    unfilmed = engine_of(recording.venue).play(recording.venue, recording.fixture, Spectator())
    assert recording.play().result == unfilmed.result
    assert recording.recorder.film.stills[-1].game_seconds == pytest.approx(
        unfilmed.result.game_seconds, abs=0.01
    )


@pytest.mark.parametrize("engine_name", ["sim", "spring"])
def test_the_film_agrees_with_the_result_on_either_engine(recording_of, engine_name, request):
    if engine_name == "spring":
        request.getfixturevalue("engine")
    recording = recording_of(side("rush"), side("default"), 300, engine_name)
    played = recording.play()
    stills = recording.recorder.film.stills
    assert len(stills) == pytest.approx(300 / 4.23, abs=2)
    first = columns_of(stills[0])
    starts = [played.result.provenance.setup.teams[team].start for team in first["team"]]
    assert np.column_stack([first["x"], first["z"]]) == pytest.approx(np.array(starts), abs=40)
    assert first["exposure"].tolist() == [HIDDEN, HIDDEN]
    assert first["health"].tolist() == [100, 100]
    for team in (0, 1):
        assert finished_units(stills[-1], team) == standing_by_the_tallies(played.result, team)
        told = [n["metal_income_per_minute"] for n in recording.recorder.diaries[team].observations]
        filmed = [60 * still.incomes[team][0] for still in stills]
        assert np.mean(filmed) == pytest.approx(np.mean(told), rel=0.15)
    everything = np.concatenate([still.units for still in stills])
    assert IN_SIGHT in everything[:, UNIT_COLUMNS.index("exposure")]
    assert (everything[:, UNIT_COLUMNS.index("target")] >= 0).any()
    if log := played.details.get("log"):  # which is what a person's console shows
        assert b"camera 1" not in Path(log).read_bytes()


def test_the_losers_base_is_still_standing_in_the_last_still(recording_of):
    recording = recording_of(side("rush"), side("boom"))
    result = recording.play().result
    assert result.ended_by == "kill"
    left = finished_units(recording.recorder.film.stills[-1], 1 - result.winning_alliance)
    assert left and "keeper" not in left


def test_only_whole_lines_of_the_gadget_become_stills():
    film = Film()
    camera = SpringCamera(bundled_ruleset(), film)
    line = "camera 1 60 1.5 20.0 2.0 25.0\t7 1 640 320 90 100 2 -1 tap\t8 0 1 1 1 1 0 7 a rock\tcut"
    for heard in (line[:40] + "Warning: late", line[40:], f"[f=1] <human> {line}", line):
        camera.hear(heard)
    (still,) = film.stills
    assert (still.game_seconds, still.incomes) == (2, [[1.5, 20], [2, 25]])
    assert still.units.tolist() == [[7, TYPE_NAMES.index("tap"), 1, 640, 320, 90, 100, 2, -1]]
