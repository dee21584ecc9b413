"""Small fights between equal values of two unit types, on flat ground, in both engines.

    python benchmarks/staged_fights.py [--game GAME] [--fights 96] [--tier 1] [--seed 0]

A fight's margin is the share of the first side's health that is left, less the second's. A type's
bias is how much better the simulator's margins are for it than the engine's.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from hairspring.arena.understanding import understand
from hairspring.arena.venue import Venue, open_venue
from hairspring.bridge.spring import content
from hairspring.bridge.spring.export.lua import Value, lua_file
from hairspring.bridge.spring.launch import new_match_directory, run_match
from hairspring.bridge.spring.match import EngineMatch, SkirmishAi
from hairspring.cli.output import log_to_stderr
from hairspring.game.classify import classify
from hairspring.game.clock import FRAMES_PER_SECOND, OBSERVATION_FRAMES
from hairspring.game.gamemap import GameMap
from hairspring.game.ruleset import Ruleset
from hairspring.game.setup import duel
from hairspring.game.view import FIGHT
from hairspring.sim.match import SimMatch

ROLES = ("raider", "assault", "long_range", "artillery", "tower")
VALUE_BY_TIER = {1: 1500, 2: 5000}
FIGHT_SECONDS, GAP_ELMOS, SPACING_ELMOS, ABREAST = 60, 900, 56, 5
LANES = [(1500 + 2600 * across, 1400 + 1800 * down) for across in range(3) for down in range(4)]
FIELD = GameMap(
    "field",
    np.full((1025, 1025), 50, np.float32),
    np.zeros((512, 512), np.uint8),
    *(1.0, 60.0, 10.0, 10.0),
    ((100.0, 100.0), (8100.0, 8100.0)),
)
GADGET = """
function gadget:GetInfo() return {name = "Fights", layer = 9, enabled = true} end
if not gadgetHandler:IsSyncedCode() then return end
local waves, frames = (function() %s end)(), %d
local fighting = {}
function gadget:GameFrame(frame)
  for team = 0, 1 do Spring.SetTeamResource(team, "e", 1000) end
  if frame %% frames == frames - 1 then
    for unit, fight in pairs(fighting) do
      local health, full = Spring.GetUnitHealth(unit)
      Spring.Echo("left", fight, Spring.GetUnitTeam(unit), math.max(health, 0) / full)
      Spring.DestroyUnit(unit, false, true)
    end
  elseif frame %% frames == 90 then
    for _, feature in ipairs(Spring.GetAllFeatures()) do Spring.DestroyFeature(feature) end
    for _, each in ipairs(waves[math.floor(frame / frames) + 1] or {}) do
      local fight, team, name, x, z, goal_x, goal_z = unpack(each)
      local unit = Spring.CreateUnit(name, x, 50, z, team == 0 and "e" or "w", team)
      fighting[unit] = fight
      Spring.GiveOrderToUnit(unit, CMD.FIGHT, {goal_x, 50, goal_z}, 0)
    end
  end
end
function gadget:UnitDestroyed(unit) fighting[unit] = nil end
"""

Fight = tuple[str, str]
Row = tuple[int, str, float, float, float, float]
"""A unit's team, type, place and goal."""


def line_up(ruleset: Ruleset, fight: Fight, lane: tuple[int, int], value: float) -> Iterator[Row]:
    values = {kind.name: kind.value for kind in classify(ruleset)}
    for team, name in enumerate(fight):
        way = 2 * team - 1
        for number in range(max(round(value / values[name]), 1)):
            x = lane[0] + way * (GAP_ELMOS / 2 + number // ABREAST * SPACING_ELMOS)
            z = lane[1] + (number % ABREAST - ABREAST // 2) * SPACING_ELMOS
            yield team, name, x, z, lane[0] - way * GAP_ELMOS / 2, z


def margin(rows: list[Row], left: Sequence[float]) -> float:
    return left[0] / sum(row[0] == 0 for row in rows) - left[1] / sum(row[0] for row in rows)


def in_simulator(ruleset: Ruleset, rows: list[Row], seed: int) -> float:
    match = SimMatch(duel(), ruleset, FIELD, seed)
    ids = [match.add_unit(team, name, x, z) for team, name, x, z, _, _ in rows]
    for team in (0, 1):
        own = [(unit, row) for unit, row in zip(ids, rows, strict=True) if row[0] == team]
        match.script(team, *((FIGHT, unit, 0, x, z, 0) for unit, (*_, x, z) in own))
    match.step(round(FIGHT_SECONDS * FRAMES_PER_SECOND / OBSERVATION_FRAMES))
    left = [0.0, 0.0]
    for unit, (team, name, *_) in zip(ids, rows, strict=True):
        left[team] += max(match.world.units[unit].health, 0) / ruleset.units[name].health
    return margin(rows, left)


def in_engine(venue: Venue, lineups: list[list[Row]]) -> np.ndarray:
    waves: dict[int, list[Value]] = defaultdict(list)
    for fight, rows in enumerate(lineups):
        waves[fight // len(LANES)] += [[fight, *row] for row in rows]
    frames = FRAMES_PER_SECOND * (FIGHT_SECONDS + 3)
    seconds = len(waves) * frames / FRAMES_PER_SECOND + 1
    match = EngineMatch(
        duel().model_copy(update={"time_limit_seconds": seconds}),
        (SkirmishAi("NullAI", must_build=False),) * 2,
        content.spring_game(venue.ruleset, venue.game_path),
        content.exported_map(FIELD),
        speed=1000,
        gadgets={"fights.lua": GADGET % (lua_file(list(waves.values())).decode(), frames)},
    )
    left = np.zeros((len(lineups), 2))

    def hear(_: object, line: str) -> None:
        if found := re.search(r"left, (\d+), (\d), (\S+)", line):
            left[int(found[1]), int(found[2])] += float(found[3])

    run_match(match, new_match_directory(), hear)
    return np.array([margin(rows, each) for rows, each in zip(lineups, left.tolist(), strict=True)])


def drawn_fights(ruleset: Ruleset, tier: int, count: int, seed: int) -> list[Fight]:
    used = understand(ruleset).used.values()
    names = sorted({n for side in used for role in ROLES for n in side.get(role, {}).get(tier, [])})
    pairs = [p for p in combinations(names, 2) if any(ruleset.units[n].speed for n in p)]
    return [pairs[n] for n in np.random.default_rng(seed).permutation(len(pairs))[:count]]


def report(fights: list[Fight], sim: np.ndarray, engine: np.ndarray) -> None:
    clear = abs(engine) > 0.1
    print(f"{len(fights)} fights. Mean error of the margin: {abs(sim - engine).mean():.2f}.")
    print(f"Same winner in {np.mean(sim[clear] * engine[clear] > 0):.0%} of {clear.sum()} clear.")
    biases = defaultdict(list)
    for (first, second), error in zip(fights, sim - engine, strict=True):
        biases[first].append(error)
        biases[second].append(-error)
    for name in sorted(biases, key=lambda name: np.mean(biases[name])):
        print(f"{name} {np.mean(biases[name]):+.2f} ({len(biases[name])})", end="; ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", type=Path)
    parser.add_argument("--fights", type=int, default=96)
    parser.add_argument("--tier", type=int, default=1, choices=VALUE_BY_TIER)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    log_to_stderr()
    venue, value = open_venue("divide", given.game), VALUE_BY_TIER[given.tier]
    fights = drawn_fights(venue.ruleset, given.tier, given.fights, given.seed)
    lanes = (LANES[number % len(LANES)] for number in range(len(fights)))
    lineups = [
        list(line_up(venue.ruleset, *each, value)) for each in zip(fights, lanes, strict=True)
    ]
    sim = [
        np.mean([in_simulator(venue.ruleset, rows, seed) for seed in range(4)]) for rows in lineups
    ]
    report(fights, np.array(sim), in_engine(venue, lineups))


if __name__ == "__main__":
    main()
