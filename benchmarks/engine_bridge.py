"""What Hairspring costs the Spring engine, and how late its orders are.

Run `python benchmarks/engine_bridge.py speed|snapshots|network`. One engine runs at a time.
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil

from hairspring.agent.background import agent_in_background
from hairspring.arena.entrants import live_policies
from hairspring.arena.venue import open_venue
from hairspring.bridge.spring import content
from hairspring.bridge.spring.launch import EngineReport, run_match
from hairspring.bridge.spring.match import EngineMatch, SkirmishAi
from hairspring.bridge.spring.process import EngineProcess
from hairspring.bridge.spring.skirmish.install import SHORT_NAME, install_ai
from hairspring.bridge.spring.skirmish.options import AiOptions
from hairspring.bridge.spring.skirmish.report import BridgeReport, read_report
from hairspring.cli.output import log_to_stderr
from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.setup import duel
from hairspring.player.seat import compile_player

VENUE = open_venue("divide")
ARMY = 500
# More than the engine can reach, so that no limit hides the difference.
FULL_SPEED = 1000
# Gives team 0 an army and team 1 a fifth of one. Nothing dies, so the fight goes on at full size.
ARMIES = """
function gadget:GetInfo() return {name = "Armies", layer = 9, enabled = true} end
if not gadgetHandler:IsSyncedCode() then return end
local kinds = {"ratchet", "barrel", "pendulum", "chime", "gnomon"}
function gadget:GameFrame(frame)
  if frame ~= 150 then return end
  for team, count in pairs({[0] = ARMY, [1] = ARMY / 5}) do
    local x, _, z = Spring.GetTeamStartPosition(team)
    for n = 0, count - 1 do
      local at_x, at_z = x - 400 + 36 * (n % 23), z - 400 + 36 * math.floor(n / 23)
      local y = Spring.GetGroundHeight(at_x, at_z)
      Spring.CreateUnit(kinds[n % #kinds + 1], at_x, y, at_z, 0, team)
    end
  end
end
function gadget:UnitPreDamaged() return 0 end
""".replace("ARMY", str(ARMY))


def play(
    first: AiOptions | str,
    second: str,
    seconds: float,
    on_line: Callable[[EngineProcess, str], None] = lambda engine, line: None,
    **changes: Any,
) -> tuple[EngineReport, BridgeReport]:
    with TemporaryDirectory() as scratch, agent_in_background(live_policies("default")) as agent:
        folder = Path(scratch)
        install_ai(folder)
        report = folder / "report.json"
        if isinstance(first, AiOptions):
            options = first.model_copy(
                update={
                    "agent": str(agent),
                    "report": report,
                    "enemy_starts": VENUE.enemy_starts(0),
                }
            )
            player = SkirmishAi(SHORT_NAME, options=options.as_script_options())
        else:
            player = SkirmishAi(first)
        match = EngineMatch(
            duel().model_copy(update={"time_limit_seconds": seconds, "unit_limit": 2 * ARMY}),
            (player, SkirmishAi(second, must_build=False)),
            content.exported_game(VENUE.ruleset),
            content.exported_map(VENUE.game_map),
            data_dirs=(folder,),
            **changes,
        )
        played = run_match(match, folder / "match", on_line)
        return played, read_report(report) if isinstance(first, AiOptions) else BridgeReport()


def speed(games: int) -> None:
    """Against AAI for up to 20 game minutes, taking turns so that both meet the same load."""
    rows: dict[str, list[dict[str, float]]] = {SHORT_NAME: [], "KAIK": []}
    for seed in range(games):
        rows[SHORT_NAME].append(timed_match(AiOptions(mode="lockstep", seed=seed), seed))
        rows["KAIK"].append(timed_match("KAIK", seed))
    for name, matches in rows.items():
        print(f"{name}, {games} games: mean ± standard error")
        for measure in matches[0]:
            values = [match[measure] for match in matches]
            print(f"  {measure:<46}{mean(values):8.1f} ± {stdev(values) / games**0.5:.1f}")


def timed_match(first: AiOptions | str, seed: int) -> dict[str, float]:
    python_seconds = 0.0

    def count_python(engine: EngineProcess, line: str) -> None:
        nonlocal python_seconds
        if "referee 1 frame" in line:
            children = psutil.Process(engine.pid).children(recursive=True)
            python_seconds = max(python_seconds, sum(sum(c.cpu_times()[:2]) for c in children))

    played, report = play(first, "AAI", 1200, count_python, seed=seed, speed=FULL_SPEED)
    game_seconds = played.result.game_seconds
    return {
        "game seconds": game_seconds,
        "units alive": played.result.unit_ticks / FRAMES_PER_SECOND / game_seconds,
        "game s / wall s": game_seconds / played.wall_seconds,
        "game s / engine CPU s": game_seconds / played.cpu_seconds,
        "game s / CPU s with Python, start-up included": game_seconds
        / (played.cpu_seconds + python_seconds),
        "order lag, frames": report.order_lag_frames,
        "worst order lag, frames": report.worst_order_lag_frames,
        "snapshots dropped": report.snapshots_dropped,
    }


def snapshots() -> None:
    _, report = play(AiOptions(mode="lockstep"), "NullAI", 600, gadgets={"armies.lua": ARMIES})
    units, microseconds = np.array(report.snapshot_costs).T
    costs = microseconds[units >= ARMY] / 1000
    print(f"{len(costs)} snapshots of {ARMY} to {units.max()} units")
    print(f"dropped: {report.snapshots_dropped}")
    print(
        "CPU ms: median {:.2f}, p99 {:.2f}, most {:.2f}".format(
            *np.percentile(costs, [50, 99, 100])
        )
    )
    print(f"a tenth of a frame: {100 / FRAMES_PER_SECOND:.2f} ms")


def network() -> None:
    lines: list[str] = []
    _, report = play(
        *(AiOptions(), "NullAI", 90, lambda _, line: lines.append(line)),
        speed=1,
        network_limits=True,
        gadgets={"armies.lua": ARMIES},
    )
    print(f"orders given: {report.orders_given}; found in their queues: {report.orders_arrived}")
    print(f"lag, frames: mean {report.order_lag_frames:.1f}, worst {report.worst_order_lag_frames}")
    print(f"server warnings of delay or loss: {sum('limit was reached' in s for s in lines)}")
    print(f"snapshots dropped: {report.snapshots_dropped} of {report.snapshots}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["speed", "snapshots", "network"])
    parser.add_argument("--games", type=int, default=6, help="for speed: two or more")
    arguments = parser.parse_args()
    log_to_stderr()
    compile_player()
    measures = {"speed": lambda: speed(arguments.games), "snapshots": snapshots, "network": network}
    measures[arguments.measure]()
