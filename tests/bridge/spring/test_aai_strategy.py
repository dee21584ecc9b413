import pytest

from hairspring.arena.entrants import parse_entrant
from hairspring.bridge.spring.aai_strategy import read_strategy_cfg, strategy_cfg
from hairspring.game.errors import BadInputError
from hairspring.game.strategy import Strategy


def test_a_cfg_is_an_entrant_however_it_was_saved(tmp_path):
    text = (
        "\ufeffSIDES 2\r\nSCOUTS flea\r\n\r\nmax_scouts\t7 \r\n// MAX_SCOUTS 1\r\nAIRCRAFT_RATIO .3"
    )
    (path := tmp_path / "Mine.CFG").write_bytes(text.encode())
    played = parse_entrant(f"{path},max_storage=1").source.strategy
    assert played == Strategy(max_scouts=7, aircraft_rate=3, max_storage=1)


def test_what_is_written_for_aai_reads_back(tmp_path):
    strategy = Strategy(aircraft_rate=7, max_group_size=5, min_air_support_efficiency=1.25)
    (path := tmp_path / "a.cfg").write_text(strategy_cfg(strategy))
    assert read_strategy_cfg(path) == strategy


def test_the_engines_own_cfgs_are_strategies(engine):
    paths = [p for top in engine.data_dirs for p in top.glob("AI/Skirmish/AAI/*/cfg/mod/*.cfg")]
    strategies = {path.stem: read_strategy_cfg(path) for path in paths}
    assert (strategies["BA"]["max_builders"], strategies["XTA"]["air_defence"]) == (30, 6)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SIDES 2\nMAX_SCOUT 3", "line 2: unknown keyword 'MAX_SCOUT' .did you mean 'max_scouts'"),
        ("MAX_SCOUTS 11", "line 1: max_scouts is 11.0, outside its range"),
        ("MAX_SCOUTS 3 MAX_STORAGE 1", "must be one number"),
        ("AIRCRAFT_RATIO 0", "aircraft_rate is inf, outside its range"),
        ("AIRCRAFT_RATIO nan", "outside its range"),
        ("LEARN_RATE 5", "sets no parameter"),
    ],
)
def test_a_bad_cfg_is_refused_with_its_cause(tmp_path, text, cause):
    (path := tmp_path / "a.cfg").write_text(text)
    with pytest.raises(BadInputError, match=f"a.cfg: .*{cause}"):
        read_strategy_cfg(path)
