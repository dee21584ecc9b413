"""A game that Hairspring has never seen, from importing it to a lobby game, in the real engine."""

import json
import shutil
import time
from dataclasses import replace
from pathlib import Path

import pytest

from hairspring.arena.entrants import parse_entrant
from hairspring.arena.venue import open_venue
from hairspring.bridge.spring import content
from hairspring.bridge.spring.launch import run_match
from hairspring.bridge.spring.listing import install_mutator
from hairspring.bridge.spring.match import EngineMatch, Human, SkirmishAi
from hairspring.bridge.spring.skirmish.options import AiOptions
from hairspring.bridge.spring.staging import stage
from hairspring.game.maps.lua import run_lua
from hairspring.game.ruleset import read_ruleset
from hairspring.game.setup import duel

BATTLEFIELD = """
function gadget:GetInfo() return {name = "Battlefield", layer = 9, enabled = true} end
if not gadgetHandler:IsSyncedCode() then return end
local commander, tank
function gadget:GameFrame(frame)
  commander = commander or Spring.GetTeamUnits(0)[1]
  if not commander then return end
  local x, y, z = Spring.GetUnitPosition(commander)
  if frame == 60 then tank = Spring.CreateUnit("anchor", x + 200, y, z, 0, 1) end
  if frame == 3600 then
    for n = 1, 8 do Spring.DestroyUnit(Spring.CreateUnit("barrel", x + 9 * n, y, z + 99, 0, 1)) end
  end
  if frame == 3660 or frame == 7000 then Spring.Echo("wrecks " .. #Spring.GetAllFeatures()) end
  if frame == 400 and not Spring.ValidUnitID(tank) then Spring.Echo("the tank is gone") end
end
"""


@pytest.fixture(scope="module")
def game(engine, rough_ruleset, tmp_path_factory):
    """It does not say what it was exported from, and offers lobbies only the AIs that it knows."""
    archive = tmp_path_factory.mktemp("games") / "rough game.sdd"
    shutil.copytree(content.exported_game(rough_ruleset).archive, archive)
    (archive / "ruleset.json").unlink()
    (archive / "ValidAIs.lua").write_text("return {{name = 'AAI.*', desc = 'the \"old\" one'}}")
    (archive / "LuaRules/Gadgets/bonus.lua").write_text("Spring.Echo('AIs get more') return false")
    link = archive.with_name("rough.sdd")
    link.symlink_to(archive)
    return link


def test_an_import_gives_the_ruleset_that_live_games_have(game, rough_ruleset, run_here, home):
    (home / "corrections").mkdir()
    (home / "corrections/rough.toml").write_text("units.vane.role = 'unused'\nunits.nil.tier = 1")
    report = json.loads(run_here(f"spring import {game} --json").stdout)
    saved = read_ruleset(Path(report["path"]))
    assert saved == open_venue("divide", game).ruleset
    assert saved.content_hash == report["hash"]
    for field in ("dgun", "death_blast", "wreck_metal"):
        for name, unit in rough_ruleset.units.items():
            assert getattr(saved.units[name], field) == getattr(unit, field)
    assert report["used"]["league"]["commander"] == {"1": ["warden"]}
    assert report["used"]["guild"]["power"] == {"1": ["sunplate"], "2": ["dynamo"]}
    assert list(report["unused"].values()) == [["vane"]]
    assert list(report["corrections"].values()) == [["nil"]]
    words = run_here(f"spring import {game}").stdout
    assert "It will not use" in words
    assert "the game lacks: nil" in words

    Path(report["path"]).write_text("# edited")
    assert "is there already" in run_here(f"spring import {game}").stderr
    assert Path(report["path"]).read_text() == "# edited"


def test_a_lobby_gets_a_mutator_plays_at_once_and_learns_afterwards(game, run_here, home, tmp_path):
    def doctors_word():
        done = run_here(f"doctor --game {game} --data-dir {tmp_path}/spring --json")
        return json.loads(done.stdout)["checks"]["games"]

    untouched = {path: path.stat().st_mtime_ns for path in game.resolve().rglob("*")}
    assert f"spring install --game {game}" in doctors_word()["detail"]
    done = run_here(f"spring install --game {game} --data-dir {tmp_path}/spring --json")
    mutator = Path(json.loads(done.stdout)["game"])
    listed = run_lua("v.lua", {"v.lua": (mutator / "validais.lua").read_bytes()}, {}).values()
    assert sorted(each["name"] for each in listed) == ["AAI.*", "Hairspring.*"]
    assert doctors_word()["ok"]
    assert untouched == {path: path.stat().st_mtime_ns for path in game.resolve().rglob("*")}

    (home / "settings.toml").write_text("[training]\ngames_per_map = 4\ngames_per_ruleset = 4")
    venue, adaptive = open_venue("divide", game), parse_entrant("adaptive").source
    assert adaptive.games_lacking(venue) == 4
    ours = SkirmishAi("Hairspring", options=AiOptions(mode="lockstep").as_script_options())
    match = EngineMatch(
        duel().model_copy(update={"time_limit_seconds": 240}),
        (ours, SkirmishAi("NullAI", must_build=False)),
        replace(content.spring_game(venue.ruleset, game), archive=mutator),
        content.exported_map(venue.game_map),
        data_dirs=(tmp_path / "spring",),
        gadgets={"battlefield.lua": BATTLEFIELD},
    )
    log = run_match(match, tmp_path / "match").log.read_text()
    for event in ("differ in ruleset", "the tank is gone", "wrecks 8", "wrecks 0"):
        assert event in log

    deadline = time.monotonic() + 120
    while "learned" not in (home / "homework.log").read_text() and time.monotonic() < deadline:
        time.sleep(0.2)
    assert adaptive.games_lacking(venue) == 0
    assert [read_ruleset(path) for path in home.glob("rulesets/*.toml")] == [venue.ruleset]


def test_a_games_bonus_for_ais_is_left_out_where_a_person_may_play(
    game, home, tmp_path, monkeypatch
):
    (home / "corrections").mkdir()
    bonus = "[ai_bonus]\nshare_per_minute = 0.1\ngadget = 'bonus.lua'"
    (home / "corrections/rough.toml").write_text(bonus)
    venue, idle = open_venue("divide", game), SkirmishAi("NullAI", must_build=False)
    between_ais = EngineMatch(
        duel().model_copy(update={"time_limit_seconds": 2}),
        (idle, idle),
        content.spring_game(venue.ruleset, game),
        content.exported_map(venue.game_map),
    )
    mutator = install_mutator(game, venue.ruleset, tmp_path)
    in_lobby = replace(
        between_ais, game=replace(between_ais.game, archive=mutator), data_dirs=(tmp_path,)
    )
    assert "AIs get more" in run_match(between_ais, tmp_path / "ais").log.read_text()
    assert "AIs get more" not in run_match(in_lobby, tmp_path / "lobby").log.read_text()
    monkeypatch.setenv("DISPLAY", ":9")  # it is staged, and not started
    stage(replace(between_ais, players=(Human(), idle)), tmp_path / "person")
    (ours,) = (tmp_path / "person/games").glob("Hairspring*/LuaRules/Gadgets/bonus.lua")
    assert ours.read_bytes() == (mutator / "LuaRules/Gadgets/bonus.lua").read_bytes()


def test_a_game_is_found_by_the_start_of_its_name(game, refusal, tmp_path, monkeypatch):
    monkeypatch.setenv("SPRING_DATADIR", str(tmp_path))
    (tmp_path / "games").mkdir()
    for name in ("Rough-v1.sdd", "rogue.sdd"):
        (tmp_path / "games" / name).symlink_to(game)
    assert "several games: Rough-v1.sdd, rogue.sdd" in refusal("play --game ro")
    assert "nor one of the installed games" in refusal("spring import smooth")
    assert "did you mean 'league'" in refusal("play --game rough --faction leage")


def test_the_simulator_foretells_the_engine_on_the_bundled_game(engine, run_here):
    pair = "rush,max_builders=2,max_scouts=0,min_factories_for_defences=4 boom,max_defences=0"
    report = json.loads(run_here(f"compare {pair} --games 2 --json").stdout)
    assert report["games"] == {"sim": 40, "spring": 2}
    curves = {(row["measure"], row["minute"]): row for row in report["curves"]}
    for key in (("metal_income", 2.5), ("metal_income", 5), ("energy_income", 5)):
        assert curves[key]["sim"] == pytest.approx(curves[key]["spring"], rel=0.25)
    # The engine does not repeat, so one upset is allowed.
    assert (report["clear_games"], report["agreement"]) in [(2, 1), (2, 0.5)]


def test_only_fixed_strategies_are_compared(refusal):
    assert "not one fixed strategy" in refusal("compare rush adaptive")
    assert "give two strategies" in refusal("compare rush")
