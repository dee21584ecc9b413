import numpy as np
import pytest

from hairspring.game.errors import BadInputError
from hairspring.game.strategy import (
    PARAMETERS,
    Strategy,
    named_strategies,
    random_strategy,
    read_strategy,
)
from hairspring.player.mind import Steering


def test_the_player_is_steered_by_exactly_the_27_parameters():
    assert len(PARAMETERS) == 27
    assert Steering.dtype.names == tuple(PARAMETERS)


def test_random_strategies_reach_all_three_bands_of_every_parameter():
    generator = np.random.default_rng(0)
    bands = np.array([random_strategy(generator).bands() for _ in range(325)])
    assert all(set(column) == {0, 1, 2} for column in bands.T)


def test_the_named_strategies_are_valid_and_differ():
    strategies = {name: read_strategy(path) for name, path in named_strategies().items()}
    assert set(strategies) >= {"rush", "boom", "turtle", "air", "artillery"}
    assert len({Strategy(), *strategies.values()}) == len(strategies) + 1


@pytest.mark.parametrize(
    "content",
    [
        b"max_scouts = 7\naircraft_rate = 3\n",
        b"\xef\xbb\xbfmax_scouts = 7\r\n\r\naircraft_rate = 3\r\n",
        b"# Mine\nMAX_SCOUTS=7.0\n  Aircraft_Rate = 3  # more planes",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    (path := tmp_path / "mine.toml").write_bytes(content)
    assert read_strategy(path) == Strategy(max_scouts=7, aircraft_rate=3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("max_scout = 3", "unknown parameter 'max_scout' .did you mean 'max_scouts'"),
        ("max_scouts = 11", "max_scouts is 11, outside its range 0-10"),
        ("max_scouts = nan", "outside its range"),
        ("max_scouts = 2.5", "whole number"),
        ("max_scouts = true", "must be a number"),
        ("max_scouts = 1\nMax_Scouts = 2", "given twice"),
        ("max_scouts: 3", "not valid TOML.*line 1"),
        ("format = 2", "format 2 is not known"),
    ],
)
def test_a_bad_file_is_refused_in_one_line_with_its_cause(tmp_path, content, cause):
    (path := tmp_path / "mine.toml").write_text(content)
    with pytest.raises(BadInputError, match=f"^.*mine.toml: .*{cause}.*$"):
        read_strategy(path)
