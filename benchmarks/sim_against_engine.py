"""The simulator's speed beside the engine's, on the same game, map and strategies.

python benchmarks/sim_against_engine.py [--game GAME] [--map M] [--games 4]

They take turns on one core. The engine has no limit on its speed, and only its own process counts,
from frame 0: not our player, which the simulator's figure includes.
"""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

from hairspring.arena import in_spring
from hairspring.arena.engines import Spectator, engine_of
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Pairing
from hairspring.arena.venue import open_venue
from hairspring.cli.output import log_to_stderr

NO_LIMIT = 9999
SIM_REPEATS = 25


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", type=Path)
    parser.add_argument("--map", default="divide")
    parser.add_argument("--games", type=int, default=4, help="in the engine")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    log_to_stderr()
    in_spring.HEADLESS_SPEED = NO_LIMIT
    venues = {name: open_venue(given.map, given.game, name) for name in ("sim", "spring")}
    control = parse_entrant("random").control(venues["sim"])
    pairing = Pairing(("a", "b"), (control, control), given.seed)
    game_seconds, cpu_seconds = Counter(), Counter()
    for game in range(given.games):
        fixture = pairing.fixture(2 * game)
        for name, venue in venues.items():
            for repeat in range(SIM_REPEATS if name == "sim" else 1):
                again = replace(fixture, seed=fixture.seed + 4 * repeat)  # the same factions
                played = engine_of(venue).play(venue, again, Spectator())
                game_seconds[name] += played.result.game_seconds
                cpu_seconds[name] += played.cpu_seconds
    sim, spring = (game_seconds[name] / cpu_seconds[name] for name in venues)
    print(f"Game seconds a CPU second: {sim:,.0f} against {spring:,.0f}, {sim / spring:.0f} times")


if __name__ == "__main__":
    main()
