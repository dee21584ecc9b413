import subprocess
import sys

from hypothesis import given, settings
from hypothesis import strategies as st

from hairspring.agent.adaptive.acquaintance import Acquaintances, Encounter, habits_of, opponent_of
from hairspring.game.setup import MatchSetup, Team

WRITER = """
import sys
from pathlib import Path
from hairspring.agent.adaptive.acquaintance import Acquaintances, Encounter
for number in range(200):
    habits = {"writer": int(sys.argv[2]), "number": number}
    Acquaintances(Path(sys.argv[1])).add(Encounter(opponent="ann", points=1, habits=habits))
"""


def test_agents_that_share_a_folder_lose_no_game(tmp_path):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, n]) for n in "012"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert (
        len({tuple(each.habits.values()) for each in Acquaintances(tmp_path).recall("ann")}) == 600
    )


def test_the_first_format_opens_and_a_line_cut_short_costs_only_itself(tmp_path):
    known = Acquaintances(tmp_path)
    known.add(Encounter(opponent="ann", points=0, habits={}))
    (path,) = tmp_path.iterdir()
    line = '{"format":1,"opponent":"ann","points":0.5,"mark":-1.5,"habits":{"aircraft":2.0}}'
    path.write_text(f"{line}\n{line[:30]}")
    known.add(Encounter(opponent="ann", points=1, habits={}))
    assert [(each.points, each.mark) for each in known.recall("ann")] == [(0.5, -1.5), (1, None)]
    assert habits_of(known.recall("ann"))[0] == 0.75


@settings(derandomize=True, max_examples=25)
@given(name=st.text(min_size=1) | st.sampled_from(["../../x", "a\nb", "/", "x" * 5000]))
def test_any_name_stays_a_name(tmp_path_factory, name):
    known = Acquaintances(tmp_path_factory.mktemp("opponents"))
    known.add(Encounter(opponent=name, points=1, habits={}))
    assert [each.opponent for each in known.recall(name)] == [name]
    assert known.recall(name + "2") == []
    assert len(list(known.folder.iterdir())) == 1


def test_an_opponent_is_all_the_enemy_teams():
    teams = [
        Team(name=name, alliance=side) for name, side in zip("zyxw", (0, 1, 1, 0), strict=True)
    ]
    assert opponent_of(MatchSetup(teams=teams), 0) == "x & y"


def test_a_game_that_is_reported_again_is_remembered_once(tmp_path):
    known = Acquaintances(tmp_path)
    for game in ("a", "b", "a"):
        known.add(Encounter(opponent="ann", game=game, points=1, habits={}))
    assert [each.game for each in known.recall("ann")] == ["a", "b"]
