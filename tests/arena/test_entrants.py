import sys

import pytest

from hairspring.arena.entrants import live_policies, parse_entrant
from hairspring.arena.fixture import Pairing, StockAi
from hairspring.bridge.address import Address
from hairspring.game.errors import BadInputError
from hairspring.game.strategy import Strategy, named_strategies, read_strategy

MINE = """
from hairspring.agent.policy import Policy

class Mine(Policy):
    def __init__(self, nerve, motto="none"):
        self.options = nerve, motto
"""


@pytest.fixture(autouse=True)
def _users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))
    (tmp_path / "my_entrant.py").write_text(MINE)
    (tmp_path / "my_broken.py").write_text("1 / 0")
    (tmp_path / "a,b=c.toml").write_text("max_scouts = 9")
    (tmp_path / "typo.toml").write_text("max_scout = 9")


def control(text):
    return parse_entrant(text).control(None)


def test_every_kind_of_entrant(tmp_path):
    rush = read_strategy(named_strategies()["rush"])
    assert control("default").strategy == Strategy()
    assert control("Rush, max_scouts = 0").strategy == rush.changed(max_scouts=0)
    assert control("a,b=c.toml").strategy == Strategy(max_scouts=9)
    assert control("my_entrant:Mine,nerve=0.5,motto=on, on")().options == (0.5, "on, on")
    assert control(f"tcp://127.0.0.1:7000,keys={tmp_path}") == Address("127.0.0.1", 7000, tmp_path)
    assert control("spring:AAI,strategy=rush") == StockAi("AAI", {"strategy": "rush"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "unknown entrant ''"),
        ("trutle", "did you mean 'turtle'"),
        ("x" * 1000, "unknown entrant"),
        ("rush,max_scouts=11", "outside its range"),
        ("rush,max_scouts=1,max_scouts=2", "given twice"),
        ("random,wild=1", "no option 'wild'"),
        ("absent.toml", "No such file"),
        ("typo.toml", "did you mean 'max_scouts'"),
        ("absent:Class", "No module named 'absent'"),
        ("my_broken:Class", r"ZeroDivisionError.*my_broken.py, line 1"),
        ("my_entrant:Yours", "no attribute 'Yours'"),
        ("pathlib:Path", "not a subclass"),
        ("my_entrant:Mine", "missing a required argument: 'nerve'"),
        ("my_entrant:Mine,nerv=1", "it takes nerve, motto"),
        ("ipc://agent", "not a policy"),
    ],
)
def test_a_bad_entrant_is_explained(text, cause):
    with pytest.raises(BadInputError, match=cause):
        live_policies(text)


def test_a_strategy_file_may_be_named_from_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "mine.toml").write_text("max_scouts = 9")
    assert control("~/mine.toml").strategy == Strategy(max_scouts=9)


def test_a_goal_is_refused_in_the_name_of_the_entrant_given():
    with pytest.raises(BadInputError, match=r"^map can only play to win"):
        parse_entrant("map", "draw")


def test_a_pair_of_games_differs_only_in_its_sides():
    pairing = Pairing(("a", "b"), (control("random"), control("random")), master_seed=1)
    first, second, third = (pairing.fixture(game) for game in range(3))
    assert (first.seed, first.sides) == (second.seed, second.sides[::-1])
    assert third.seed != first.seed
    assert len({side.fixed_strategy for side in first.sides + third.sides}) == 4


@pytest.mark.parametrize("reveal", [False, True])
def test_the_opponent_is_revealed_only_on_request(reveal):
    controls = control("my_entrant:Mine,nerve=1"), control("random")
    theirs, ours = Pairing(("a", "b"), controls, 1, reveal).fixture(1).sides
    assert ours.revealed_opponent == (theirs.fixed_strategy if reveal else None)
    assert theirs.revealed_opponent is None
