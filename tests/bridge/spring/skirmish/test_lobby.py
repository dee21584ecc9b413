"""A game in real time, with nothing launched by hand, while things go wrong."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from hairspring.bridge.spring.launch import run_match
from hairspring.bridge.spring.process import running
from hairspring.bridge.spring.skirmish.install import ENTRY_POINT
from hairspring.bridge.spring.skirmish.options import AiOptions
from hairspring.bridge.spring.skirmish.report import read_report
from hairspring.bridge.spring.staging import stage
from hairspring.game.observation import FIELDS

WAIT_SECONDS = 45
SAVER = """
function gadget:GetInfo() return {name = "Saver", enabled = true} end
if gadgetHandler:IsSyncedCode() then return end
local done
function gadget:Update()
  if not done and Spring.GetGameFrame() > 3600 then
    done = true
    Spring.SendCommands("save halfway", "setminspeed 200") -- a loaded game starts at speed 1
  end
end
"""


def read_until(process, pattern):
    deadline = time.monotonic() + WAIT_SECONDS
    while (line := process.next_line(max(deadline - time.monotonic(), 0))) is not None:
        if found := re.search(pattern, line):
            return found
    pytest.fail(f"the engine exited without printing {pattern!r}")


def our_child(parent):
    (child,) = (each for each in parent.children() if ENTRY_POINT in each.cmdline())
    return child


def has_exited(process):
    deadline = time.monotonic() + 15
    try:
        while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
            time.sleep(0.05)
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_an_installed_ai_outlives_its_agent_and_bridge_but_not_the_engine(
    live_match, tmp_path, home
):
    data_dir = tmp_path / "my spring"
    arguments = ["spring", "install", "--no-gather", "--json", "--data-dir", data_dir]
    output = subprocess.check_output([sys.executable, "-m", "hairspring.cli", *arguments])
    installed = json.loads(output)
    assert Path(installed["game"]).parent == data_dir / "games"
    assert len(installed["maps"]) == len(list(data_dir.glob("maps/*.sdd"))) >= 3

    options = AiOptions(difficulty="even")
    match = live_match(options, None, seconds=3600, speed=10, data_dirs=(data_dir,))
    command = stage(match, tmp_path / "match")
    for staged in ("games", "maps"):
        next((tmp_path / "match" / staged).iterdir()).unlink()
    # A lobby knows nothing of our environment, and does not clear up after the engine.
    bare = ["env", "-i", f"HOME={tmp_path / 'match'}", *command]
    with running(["sh", "-c", '"$@"; sleep 60', "lobby", *bare], tmp_path / "match") as lobby:
        read_until(lobby, r"\[host\] Hairspring \(team 0\): (It goes by|No exact experience)")
        (engine,) = psutil.Process(lobby.pid).children()
        bridge = our_child(engine)
        assert our_child(bridge).cmdline()[-1] == "adaptive,goal=0.5"

        our_child(bridge).kill()
        read_until(lobby, r"\[host\] .* the agent stopped")
        read_until(lobby, "match joined")

        orphan = our_child(bridge)
        bridge.kill()
        read_until(lobby, r"\[host\] .* starting again: the bridge stopped")
        read_until(lobby, "match (joined|started)")
        assert has_exited(orphan)

        bridge = our_child(engine)
        bridge.suspend()
        frames = [int(read_until(lobby, r"referee 1 frame (\d+)")[1]) for _ in range(3)]
        assert frames[2] - frames[0] == 600
        bridge.resume()

        agent = our_child(bridge)
        socket_folder = Path(agent.cmdline()[-2]).parent
        engine.kill()
        assert has_exited(bridge)
        assert has_exited(agent)
        assert not socket_folder.exists()
    assert not (home / "homework.log").exists()  # it lacks nothing here


def test_it_starts_afresh_in_a_loaded_game(live_match, tmp_path):
    options = AiOptions(policy="default", mode="lockstep", report=tmp_path / "report.json")
    match = live_match(options, None, seconds=240, gadgets={"saver.lua": SAVER})
    run_match(match, tmp_path / "first")
    options.report.unlink()
    (saved,) = (tmp_path / "first").glob("Saves/halfway.*")

    command = stage(match, tmp_path / "second")
    script = command[-1]
    script.write_text(script.read_text().replace("{", f"{{ SaveFile={saved};", 1))
    with running(command, tmp_path / "second") as engine:
        while engine.next_line(WAIT_SECONDS) is not None:
            pass
    report = read_report(options.report)
    first, *_, last = (dict(zip(FIELDS, row, strict=True)) for row in report.observations)
    assert report.error is None
    assert first["frame"] > 3600
    assert 5 < first["own_units"] < last["own_units"]
