"""What the bridge reads from a running engine."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from hairspring.agent.background import agent_in_background
from hairspring.agent.policy import Policy
from hairspring.arena.venue import open_venue
from hairspring.bridge.spring import content
from hairspring.bridge.spring.launch import run_match
from hairspring.bridge.spring.skirmish.options import AiOptions
from hairspring.bridge.spring.skirmish.report import read_report
from hairspring.game.maps.reading import read_map
from hairspring.game.observation import FIELDS
from hairspring.game.ruleset import bundled_ruleset
from hairspring.game.setup import MatchSetup, Team
from hairspring.sim.maps.catalogue import load_map

REAL_MAP = Path(__file__).parents[5] / "shared/maps/SmallDivide.sdd"
NORTH, SOUTH = (0.0, 0.0, 4096.0, 1024.0), (0.0, 3072.0, 4096.0, 4096.0)
ODD_UNITS = """
local units = VFS.Include("units/units.lua")
local function like(name, changes)
  local unit = {}
  for key, value in pairs(units[name]) do unit[key] = value end
  for key, value in pairs(changes) do unit[key] = value end
  return unit
end
local function armed(weapon)
  return like("pin", {weapondefs = {gun = weapon}, weapons = {{def = "gun"}}})
end
return {
  collector = like("sunplate", {energymake = 0, energyuse = -20}),
  well = like("sunplate", {yardmap = string.rep("g", 16)}),
  boat = like("barrel", {movementclass = "boat", minwaterdepth = 8}),
  decoy = armed({weapontype = "Cannon", range = 300, damage = {default = 0}}),
  silo = armed({weapontype = "StarburstLauncher", stockpile = true, damage = {default = 9000}}),
  battery = armed({weapontype = "LaserCannon", range = 250, burst = 3, projectiles = 2,
                   reloadtime = 2, damage = {default = 10}}),
}
"""


def started_events(make_match, directory):
    """Plays the match that `make_match` makes for an agent's address. By team."""
    heard = {}

    class Listener(Policy):
        def on_start(self, started, generator):
            heard[started.team] = started

    with agent_in_background(Listener) as address:
        report = run_match(make_match(str(address)), directory)
    return heard, report


@pytest.fixture(scope="module")
def team_game(live_match, tmp_path_factory):
    """Two instances as allies, in a start box, against two idle teams in another."""
    directory = tmp_path_factory.mktemp("teams")
    teams = [
        Team(name="Ann", alliance=0, start_box=NORTH),
        Team(name="Zoë 100%", alliance=1, start_box=SOUTH, income_multiplier=1.5),
        Team(name="Bo", alliance=0, start_box=NORTH),
        Team(name="Cy", alliance=1, start_box=SOUTH),
    ]
    paths = [directory / f"report; {team}.json" for team in (0, 2)]

    def make(address):
        first, second = (AiOptions(agent=address, mode="lockstep", report=path) for path in paths)
        setup = MatchSetup(teams=teams, unit_limit=300)
        return live_match(first, None, second, None, seconds=180, setup=setup)

    heard, played = started_events(make, directory / "match")
    return heard, played, [read_report(path) for path in paths]


def test_the_bundled_game_and_map_are_recognised(team_game):
    started = team_game[0][0]
    assert started.ruleset == bundled_ruleset()
    assert started.provenance.ruleset_hash == bundled_ruleset().content_hash
    assert started.provenance.map_name == "divide"
    assert started.map_features == open_venue("divide").map_features
    assert started.provenance.map_hash == load_map("divide").content_hash


def test_the_set_up_holds_all_but_the_enemies_starts(team_game):
    heard, played, _ = team_game
    true_teams = played.result.provenance.setup.teams
    assert sorted(heard) == [0, 2]
    for started in heard.values():
        setup = started.provenance.setup
        assert (setup.unit_limit, setup.time_limit_seconds) == (300, 180)
        for team, true in zip(setup.teams, true_teams, strict=True):
            assert (team.name, team.alliance) == (true.name, true.alliance)
            assert team.start_box == true.start_box
            assert team.income_multiplier == true.income_multiplier
            assert team.start == (pytest.approx(true.start, abs=16) if team.alliance == 0 else None)


def test_allied_instances_each_play_their_own_team(team_game):
    _, played, reports = team_game
    for team, report in zip((0, 2), reports, strict=True):
        built = sum(tally.built for tally in played.result.tallies[team].values())
        last = dict(zip(FIELDS, report.observations[-1], strict=True))
        assert (report.error, report.snapshots_dropped) == (None, 0)
        assert built >= 5
        assert last["own_units"] == pytest.approx(built + 1, abs=3)
        assert report.orders_arrived >= built
        assert 0 < report.order_lag_frames <= report.worst_order_lag_frames


@pytest.fixture(scope="module")
def foreign_game(live_match, tmp_path_factory):
    """The bundled game with odd units added and its list of starts withheld."""
    directory = tmp_path_factory.mktemp("foreign")
    exported = content.exported_game(bundled_ruleset())
    archive = shutil.copytree(exported.archive, directory / exported.archive.name)
    (archive / "units/odd.lua").write_text(ODD_UNITS)
    moves = archive / "gamedata/movedefs.lua"
    boat = 'table.insert(moves, {name = "boat", footprintx = 2, minwaterdepth = 8})'
    moves.write_text(f"local moves = (function() {moves.read_text()} end)() {boat} return moves")
    referee = archive / "LuaRules/Gadgets/hairspring_referee.lua"
    referee.write_text(referee.read_text().replace("start_count", "withheld"))

    def play(**changes):
        def make(address):
            options = AiOptions(agent=address, mode="lockstep")
            game = replace(exported, archive=archive)
            return live_match(options, None, seconds=5, game=game, **changes)

        return started_events(make, tmp_path_factory.mktemp("match"))[0][0]

    return play


def test_another_game_is_read_from_the_engine_alone(foreign_game):
    started = foreign_game()
    ruleset, units = started.ruleset, started.ruleset.units
    assert ruleset.content_hash != bundled_ruleset().content_hash
    assert ruleset.factions == bundled_ruleset().factions
    assert units["barrel"] == bundled_ruleset().units["barrel"]
    assert (units["collector"].energy_income, units["collector"].energy_upkeep) == (20, 0)
    assert units["well"].role == "unused"
    assert ruleset.move_classes[units["boat"].move_class].min_water_depth == 8
    assert units["decoy"].weapons == units["silo"].weapons == ()
    (salvo,) = units["battery"].weapons
    assert (salvo.kind, salvo.damage, salvo.reload, salvo.targets) == ("laser", 60, 2, "both")
    # The hash covers the starts, which here can only have come from the map's Lua.
    assert started.provenance.map_hash == load_map("divide").content_hash


@pytest.mark.skipif(not REAL_MAP.exists(), reason=f"no real map at {REAL_MAP}")
def test_a_real_map_is_the_one_that_its_file_gives(foreign_game):
    started = foreign_game(map=content.map_at(REAL_MAP, read_map(REAL_MAP)))
    assert started.provenance.map_hash == load_map(str(REAL_MAP)).content_hash
