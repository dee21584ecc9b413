"""What is exported reads back as what it was made from."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hairspring.bridge.spring.aai import game_cfg
from hairspring.bridge.spring.content import exported_game, exported_map, install_content
from hairspring.bridge.spring.export.lua import lua_file
from hairspring.bridge.spring.launch import run_match
from hairspring.game.errors import BadInputError
from hairspring.game.maps.lua import run_lua
from hairspring.game.maps.reading import read_map
from hairspring.game.ruleset import Ruleset, bundled_ruleset
from hairspring.sim.maps.catalogue import load_map


@pytest.fixture(autouse=True)
def _fresh_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("HAIRSPRING_CACHE", str(tmp_path / "cache"))


def test_a_map_reads_back_the_same():
    ring = load_map("ring")
    again = read_map(exported_map(ring).archive)
    assert np.abs(again.heights - ring.heights).max() < 0.01
    assert replace(again, heights=ring.heights).content_hash == ring.content_hash


def test_an_export_follows_its_content_and_its_name_stays_a_name(meadow):
    richer = replace(meadow, name="../a;b", max_metal=2.0)
    first, second = exported_map(meadow).archive, exported_map(richer).archive
    assert first == exported_map(replace(meadow)).archive
    assert first.parent == second.parent
    assert read_map(second).max_metal == 2


def test_a_map_of_a_size_that_the_engine_cannot_draw_is_refused(meadow):
    with pytest.raises(BadInputError, match="multiples of 1024"):
        exported_map(
            replace(meadow, heights=meadow.heights[:65, :65], metal=meadow.metal[:32, :32])
        )


@settings(derandomize=True, deadline=None, max_examples=5)
@given(st.lists(st.text(st.sampled_from('a1"\\\n\r]-é')), min_size=20, max_size=20))
def test_text_stays_text_in_lua(texts):
    table = {f"key{number}": text for number, text in enumerate(texts)}
    assert run_lua("a.lua", {"a.lua": lua_file(table)}, {}) == table


def test_a_lobby_gets_the_game_the_maps_and_aais_settings(engine, meadow, tmp_path):
    game, game_map = install_content(tmp_path, bundled_ruleset(), [meadow])
    assert (game / "modinfo.lua").is_file() and game.parent == tmp_path / "games"
    assert read_map(game_map).content_hash == meadow.content_hash
    (cfg,) = tmp_path.glob("AI/Skirmish/AAI/*/cfg/mod/Escapement.cfg")
    assert "START_UNITS keeper\n" in cfg.read_text()


def test_the_engine_loads_every_type_of_an_odd_ruleset(engine, quiet_match, gadget, tmp_path):
    basic = {"metal": 10, "energy": 0, "build_time": 10, "health": 10}
    gun = {"kind": "cannon", "range": 300, "damage": 5, "reload": 1, "targets": "both"}
    builder = {**basic, "build_speed": 9, "builds": ["yard", "crane", "spire"]}
    units = {
        'chief "x"': {**builder, "title": "]] é\n<b>", "speed": 30, "move_class": "legs"},
        "queen": {**builder, "speed": 90, "flies": True, "weapons": [gun]},
        "yard": {**builder, "builds": ["boat"], "footprint": (3, 7), "min_water_depth": 9},
        "boat": {**basic, "speed": 50, "move_class": "hull", "tier": 40},
        "crane": {**basic, "build_speed": 5},
        "spire": {**basic, "role": "static_artillery", "footprint": (64, 1)},
    }
    ruleset = Ruleset(
        name="../Odd; game",
        factions={"up": {"commander": "queen"}, "down": {"commander": 'chief "x"'}},
        move_classes={"legs": {"max_slope": 40}, "hull": {"max_slope": 9, "min_water_depth": 9}},
        units=units,
    )
    script = """function gadget:GameFrame(frame)
      for id in ipairs(frame == 9 and UnitDefs or {}) do
        pcall(Spring.CreateUnit, id, 999, 40, 99 * id, 0, 0)
      end
    end"""
    game = exported_game(ruleset)
    report = run_match(quiet_match(game=game, gadgets=gadget(script)), tmp_path / "match")
    assert report.result.tallies[0].keys() == units.keys()
    assert "LUA_ERR" not in report.log.read_text()
    assert "START_UNITS" in game_cfg(ruleset)
