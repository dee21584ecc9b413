"""Matches on the real engine: true results, honest failures, and nothing left behind."""

import gzip
import os
import re
import signal
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

from hairspring.bridge.failure import MatchFailedError
from hairspring.bridge.spring.content import (
    SpringGame,
    exported_map,
    map_at,
    spring_game,
    write_files,
)
from hairspring.bridge.spring.export.terrain import map_files
from hairspring.bridge.spring.launch import Deadlines, run_match
from hairspring.bridge.spring.match import SkirmishAi
from hairspring.bridge.spring.process import running
from hairspring.bridge.spring.referee import Referee
from hairspring.bridge.spring.staging import stage
from hairspring.game.errors import BadInputError
from hairspring.game.maps.reading import read_map
from hairspring.game.ruleset import bundled_ruleset
from hairspring.game.setup import MatchSetup, Team
from hairspring.game.strategy import Strategy
from hairspring.sim.maps.catalogue import load_map

pytestmark = pytest.mark.usefixtures("engine")

KILL = """
local function kill(team)
  Spring.DestroyUnit(Spring.GetTeamUnitsByDefs(team, UnitDefNames.keeper.id)[1])
end
"""


def said(report):
    lines = report.log.read_text().splitlines()
    return [line.partition("] said ")[2] for line in lines if "] said " in line]


def as_from_a_lobby(match, directory, edits):
    command, referee, script = stage(match, directory), Referee(match), directory / "script.txt"
    for pattern, replacement in edits.items():
        script.write_text(re.sub(pattern, replacement, script.read_text()))
    with running(command, directory) as engine:
        while referee.result is None:
            referee.hear(engine.next_line(60))
    return referee.result


def built(result, team):
    return {name: tally.built for name, tally in result.tallies[team].items() if tally.built}


def test_the_stock_ais_play_and_open_no_network_socket(quiet_match, tmp_path):
    sockets = []
    match = quiet_match(300, players=(SkirmishAi("aai"), SkirmishAi("KAIK")))

    def look(engine, line):
        if "referee 1 end" not in line and not sockets.count("ended"):
            sockets.extend(psutil.Process(engine.pid).net_connections("inet"))
        else:
            sockets.append("ended")

    report = run_match(match, tmp_path / "it's a $match", look)
    assert set(sockets) == {"ended"}
    assert "springrts.com" not in report.log.read_text()
    for team in (0, 1):
        assert built(report.result, team)["tap"] >= 2
        assert any(bundled_ruleset().units[name].speed for name in built(report.result, team))
    assert gzip.decompress(report.demo.read_bytes()).startswith(b"spring demofile")
    assert 0 < report.cpu_seconds < 2 * report.wall_seconds + 1
    assert report.result.provenance.map_hash == match.map.game_map.content_hash


def test_aai_with_no_room_to_build_is_a_failure_but_no_crash(quiet_match, tmp_path):
    all_metal = exported_map(load_map("foundry"))
    players = SkirmishAi("AAI"), SkirmishAi("NullAI", must_build=False)
    with pytest.raises(MatchFailedError, match=r"AAI \(team 0\) never built a factory"):
        run_match(quiet_match(360, players=players, map=all_metal), tmp_path)


def test_two_aais_each_obey_their_own_strategy(quiet_match, tmp_path):
    players = tuple(SkirmishAi("AAI", strategy=Strategy(max_scouts=count)) for count in (0, 10))
    result = run_match(quiet_match(420, players=players), tmp_path).result
    assert ["tick" in built(result, team) for team in (0, 1)] == [False, True]


def test_a_team_game_in_boxes_lasts_until_an_alliance_has_no_commander(
    quiet_match, gadget, tmp_path
):
    west, east = (0, 0, 512, 2048), (1536, 0, 2048, 1024)
    teams = (
        Team(name='a";]] [x]{', alliance=7, start_box=west, income_multiplier=2),
        Team(alliance=7, start_box=west),
        Team(alliance=2, start_box=east),
        Team(alliance=2, start_box=east),
    )
    script = f"""{KILL}
    function gadget:GameFrame(frame)
      for team = 0, frame == 100 and 1 or -1 do
        Spring.Echo("said " .. select(4, Spring.GetTeamResources(team, "metal")))
      end
      if frame == 150 then kill(0) kill(2) elseif frame == 300 then kill(3) end
    end"""
    report = run_match(quiet_match(60, MatchSetup(teams=teams), gadgets=gadget(script)), tmp_path)
    result = report.result
    assert (result.winning_alliance, result.ended_by) == (7, "kill")
    assert 10 <= result.game_seconds < 10.5
    assert result.even_seconds == 10
    assert [tally["keeper"].lost if tally else 0 for tally in result.tallies] == [1, 0, 1, 1]
    doubled, plain = map(float, said(report))
    assert doubled == 2 * plain > 0
    starts = [team.start for team in result.provenance.setup.teams]
    assert starts == [(300, 300), (256, 1536), (1792, 256), (1792, 768)]


def test_annihilation_outlasts_the_commander_and_time_is_a_draw(quiet_match, gadget, tmp_path):
    teams = (Team(alliance=0, start=(900, 500)), Team(alliance=1))
    script = f"""{KILL}
    function gadget:GameFrame(frame)
      if frame == 30 then Spring.CreateUnit("tap", 99, 40, 99, 0, 0) kill(0) end
    end"""
    setup = MatchSetup(teams=teams, end_condition="annihilation")
    result = run_match(quiet_match(8, setup, gadgets=gadget(script)), tmp_path).result
    assert (result.winning_alliance, result.ended_by, result.game_seconds) == (None, "time", 8)
    assert [team.start for team in result.provenance.setup.teams] == [(900, 500), (1748, 1748)]


@pytest.mark.parametrize("start_type", [0, 1])
def test_a_lobbys_fixed_or_shuffled_starts_and_unknown_side(quiet_match, tmp_path, start_type):
    edits = {"StartPos[XZ]=.*": "", "PosType=3": f"PosType={start_type}", "=guild": "=random"}
    result = as_from_a_lobby(quiet_match(), tmp_path, edits)
    starts = {team.start for team in result.provenance.setup.teams}
    assert starts == set(quiet_match().map.game_map.starts)


def test_a_person_who_resigns_loses(quiet_match, tmp_path):
    resign = """function gadget:GetInfo() return {name = "Resign", enabled = true} end
    function gadget:GameFrame(frame)
      if frame == 9 and Spring.SendCommands then Spring.SendCommands("spectator") end
    end"""
    match = quiet_match(600, gadgets={"resign.lua": resign})
    edits = {"Spectator=1;": "Team=0;", r"(?s)\[AI0\].*?(?=\[AI1\])": ""}
    assert as_from_a_lobby(match, tmp_path, edits).winning_alliance == 1


def test_the_referee_reports_without_a_word_on_a_persons_screen(quiet_match, tmp_path):
    match = quiet_match(seconds=20)
    quiet = replace(match, game=replace(match.game, options={"hairspring_quiet": "1"}))
    report = run_match(quiet, tmp_path)
    assert (report.result.ended_by, report.result.game_seconds) == ("time", 20)
    assert "referee 1" not in report.log.read_text()  # the screen shows the log


def test_commanders_that_die_together_draw(quiet_match, gadget, tmp_path):
    script = KILL + "function gadget:GameFrame(frame) if frame == 33 then kill(0) kill(1) end end"
    result = run_match(quiet_match(gadgets=gadget(script)), tmp_path).result
    assert (result.winning_alliance, result.ended_by) == (None, "kill")


def test_beating_an_ai_that_built_nothing_is_a_failure(quiet_match, gadget, tmp_path):
    script = KILL + "function gadget:GameFrame(frame) if frame == 33 then kill(1) end end"
    players = SkirmishAi("NullAI", must_build=False), SkirmishAi("NullAI")
    with pytest.raises(
        MatchFailedError, match=r"NullAI \(team 1\) never built anything"
    ) as failure:
        run_match(quiet_match(players=players, gadgets=gadget(script)), tmp_path)
    assert failure.value.team == 1


@pytest.mark.parametrize(
    ("mishap", "words"),
    [(signal.SIGKILL, "stopped after 0 game seconds with exit code -9"), (signal.SIGSTOP, "hung")],
)
def test_a_crash_or_a_hang_is_a_failure(quiet_match, tmp_path, mishap, words):
    engines = []

    def meddle(engine, line):
        if line.endswith("referee 1 frame 0"):
            engines.append(psutil.Process(engine.pid))
            os.kill(engine.pid, mishap)

    with pytest.raises(MatchFailedError, match=words):
        run_match(quiet_match(600, speed=20), tmp_path, meddle, Deadlines(silence=0.2))
    assert not engines[0].is_running()


def test_a_game_that_cannot_load_fails_with_the_engines_reason(quiet_match, tmp_path):
    info = b'return {name = "Broken", shortname = "B", modtype = 1, depend = {"Absent v9"}}'
    write_files(tmp_path / "broken.sdd", {"modinfo.lua": info})
    game = SpringGame(tmp_path / "broken.sdd", "B", bundled_ruleset(), is_exported=False)
    with pytest.raises(MatchFailedError, match=r"(?i)while loading .*absent v9"):
        run_match(quiet_match(game=game), tmp_path / "match")


def test_a_game_and_a_map_given_by_path_play_with_the_maps_listed_metal(
    quiet_match, meadow, gadget, tmp_path
):
    layout = b"return {spots = {{x = 1000, z = 1000, metal = 2.1}}}"
    files = map_files(replace(meadow, metal=0 * meadow.metal), "Listed", "v2")
    folder = tmp_path / "some map.sdd"
    write_files(folder, files | {"mapconfig/map_metal_layout.lua": layout})
    script = """function gadget:GameFrame(frame)
      if frame == 1 then tap = Spring.CreateUnit("tap", 1000, 40, 1000, 0, 0) end
      if frame == 99 then Spring.Echo("said " .. Spring.GetUnitResources(tap)) end
    end"""
    game = spring_game(bundled_ruleset(), quiet_match().game.archive)
    match = quiet_match(map=map_at(folder, read_map(folder)), game=game, gadgets=gadget(script))
    assert (match.map.name, game.short_name) == ("Listed v2", "Escapement")
    assert (game.options["endcondition"], game.options["maxunits"]) == ("commander", "500")
    assert float(said(run_match(match, tmp_path / "match"))[0]) == pytest.approx(2.1, rel=0.02)


def test_what_is_missing_is_named(quiet_match, meadow, tmp_path):
    (tmp_path / "empty.sdd").mkdir()
    with pytest.raises(BadInputError, match="finds no map"):
        map_at(tmp_path / "empty.sdd", meadow)
    with pytest.raises(BadInputError, match="no such file"):
        spring_game(bundled_ruleset(), tmp_path / "absent.sdz")
    with pytest.raises(BadInputError, match=r"no AI called 'Nobody'; it has .*KAIK"):
        run_match(quiet_match(players=(SkirmishAi("Nobody"),) * 2), tmp_path / "match")


LAUNCHER = """
import sys
from pathlib import Path
from hairspring.bridge.spring.process import running

with running(["/bin/sh", "-c", "sleep 600 & echo $$ $!; wait"], Path(sys.argv[1])) as engine:
    print(engine.next_line(30), flush=True)
    engine.next_line(600)
"""


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_the_launcher(how, tmp_path):
    command = [sys.executable, "-c", LAUNCHER, tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as launcher:
        launcher.stdout.readline()
        family = psutil.Process(launcher.pid).children(recursive=True)
        launcher.send_signal(how)
    assert len(family) == 3  # the guard, the program and the program's child
    _, alive = psutil.wait_procs(family, timeout=5)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
