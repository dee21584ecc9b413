import os
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.cases.shelves import CaseBase
from hairspring.game.atomic import written_atomically
from hairspring.game.errors import BadInputError
from hairspring.game.setup import MatchSetup, Team, duel

WRITER = """
import dataclasses, itertools, pathlib, sys
from hairspring.agent.cases.parquet import read_cases
from hairspring.agent.cases.shelves import CaseBase
(case,) = read_cases(pathlib.Path(sys.argv[1]))
for number in itertools.count():
    name = f"{sys.argv[2]}{number}"
    CaseBase().add([dataclasses.replace(case, game=name, team=team) for team in (0, 1)])
    print(name, flush=True)
"""


def test_writers_that_share_a_folder_and_are_killed_lose_no_stored_game(toy_case, toy_provenance):
    conditions = Conditions.of(toy_provenance)
    CaseBase().add([toy_case("first")])
    (sample,) = CaseBase().shelf(conditions).files
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, sample, name], stdout=subprocess.PIPE)
        for name in "ab"
    ]
    try:
        stored = [writer.stdout.readline() for _ in range(5) for writer in writers]
    finally:
        for writer in writers:
            writer.kill()
    for writer in writers:
        stored += writer.communicate()[0].splitlines()
    found = {(case.game, case.team) for case in CaseBase().shelf(conditions).cases(())}
    assert found >= {(name.decode().strip(), team) for name in stored for team in (0, 1)}


def test_an_unfinished_write_is_never_seen_and_is_swept_up_later(
    toy_case, toy_provenance, monkeypatch
):
    folder = CaseBase().shelf(Conditions.of(toy_provenance)).folder
    with pytest.raises(KeyboardInterrupt), written_atomically(folder / "a.parquet") as file:
        file.write(b"PAR1")
        assert not CaseBase().shelf(Conditions.of(toy_provenance)).files
        raise KeyboardInterrupt
    assert not list(folder.iterdir())
    abandoned, in_progress = folder / ".a.unfinished", folder / ".b.unfinished"
    abandoned.touch()
    in_progress.touch()
    in_two_hours = time.time() + 7200
    os.utime(in_progress, (in_two_hours, in_two_hours))
    monkeypatch.setattr(time, "time", lambda: in_two_hours)
    CaseBase().add([toy_case()])
    assert (abandoned.exists(), in_progress.exists()) == (False, True)


def test_a_flipped_bit_anywhere_in_a_stored_file_is_an_error(toy_case, toy_provenance):
    CaseBase().add([toy_case()])
    shelf = CaseBase().shelf(Conditions.of(toy_provenance))
    (path,) = shelf.files
    whole = path.read_bytes()
    # A column whose name is damaged would otherwise read as zeros.
    in_a_name = whole.index(b"change_in_own_bots") + 12
    for place in (in_a_name, *range(0, len(whole), len(whole) // 200)):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        for read in (shelf.cases, shelf.game_names):
            with pytest.raises(BadInputError, match="changed since it was stored"):
                read()


def test_a_shelf_is_frozen_sorted_and_counts_a_game_once(toy_case, toy_provenance):
    CaseBase().add([toy_case("2"), toy_case("1")])
    CaseBase().add([toy_case("1")])
    before = CaseBase().shelf(Conditions.of(toy_provenance))
    CaseBase().add([toy_case("0")])
    CaseBase().add([toy_case("3")], source="live")
    assert [case.game for case in before.cases()] == ["1", "2"]
    assert CaseBase().shelf(Conditions.of(toy_provenance)).game_names() == {"0", "1", "2"}


@pytest.mark.parametrize(
    ("change", "differences"),
    [
        ({"map_name": "renamed", "setup": duel("ann", "bob")}, []),
        ({"setup": MatchSetup(teams=(Team(alliance=0, start=(1, 2)), Team(alliance=1)))}, []),
        ({"setup": duel().model_copy(update={"unit_limit": 9})}, ["setup"]),
        ({"engine": "spring"}, ["engine"]),
        ({"map_hash": "x", "ruleset_hash": "y"}, ["ruleset", "map"]),
        ({"behaviour_version": 0}, ["behaviour version"]),
    ],
)
def test_only_equal_conditions_share_a_shelf(toy_case, toy_provenance, change, differences):
    CaseBase().add([toy_case()])
    asked = Conditions.of(replace(toy_provenance, **change))
    assert asked.differences(Conditions.of(toy_provenance)) == differences
    assert bool(CaseBase().shelf(asked).files) == (not differences)


def test_each_shelf_added_is_nearer_than_those_before(toy_case, toy_provenance):
    asked, features = Conditions.of(toy_provenance), {"RN": "Few"}
    assert CaseBase().nearest_shelf(asked, features) is None
    for name, change, map_features in (
        ("other game", {"ruleset_hash": "x"}, features),
        ("unlike map", {"map_hash": "x"}, {"RN": "Many"}),
        ("like map", {"map_hash": "y"}, features),
        ("old player", {"behaviour_version": 0}, {}),
        ("other engine", {"engine": "spring"}, {}),
        ("exact", {}, {}),
    ):
        provenance = replace(toy_provenance, **change)
        CaseBase().add([toy_case(name, provenance=provenance, map_features=map_features)])
        assert CaseBase().nearest_shelf(asked, features).game_names() == {name}
