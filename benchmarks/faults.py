"""Kills, full disks, stalls, pauses and bad messages. It stops at the first harm done.

python benchmarks/faults.py [--seed N] [ORDEAL ...]
"""

import argparse
import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random

from ordeals.batches import FULL_DISK, KILL, KILL_IN_A_WRITE, break_off, kill_workers
from ordeals.flood import flood
from ordeals.jobs import Gathering, Tournament, Training
from ordeals.live import fill_the_agents_disk, kill_agent_and_games
from ordeals.mangling import fuzz_parsers
from ordeals.stalls import pause_a_game, stall_readers

from hairspring.agent.switchboard import SILENT_SECONDS
from hairspring.arena.bench.wire_games import Tape, recorded_tapes
from hairspring.arena.venue import open_venue

MAPS = ("divide", "ring", "isthmus")
BLOWS = [KILL, KILL_IN_A_WRITE] * 5 + [FULL_DISK] * 2


def ordeals(tapes: list[Tape], chance: Random) -> dict[str, Callable[[Path], object]]:
    """200 kills in all."""
    return {
        "live": lambda folder: kill_agent_and_games(tapes, folder, 140, chance),
        "workers": lambda folder: kill_workers(Tournament(180), folder, 30, chance),
        "tournament": lambda folder: break_off(Tournament(120), folder, BLOWS, chance),
        "gather": lambda folder: break_off(Gathering(40), folder, BLOWS, chance),
        "train": lambda folder: break_off(Training(10), folder, BLOWS, chance),
        "disk": lambda folder: fill_the_agents_disk(tapes, folder, 50),
        "stall": lambda folder: stall_readers(tapes, folder, 1000),
        "flood": lambda folder: flood(tapes, folder, 100_000, 40, chance),
        "fuzz": lambda _: fuzz_parsers(tapes[0], 10_000, chance),
        # Long enough for the agent to forget the match.
        "pause": lambda folder: pause_a_game(tapes, folder, SILENT_SECONDS + 30),
    }


def main() -> None:
    known = list(ordeals([], Random()))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="ORDEAL", help=", ".join(known))
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if unknown := set(given.names).difference(known):
        parser.error(f"unknown ordeal {min(unknown)!r}")
    tapes = recorded_tapes(map(open_venue, MAPS))
    for name in given.names or known:
        with tempfile.TemporaryDirectory() as folder:
            report = ordeals(tapes, Random(f"{name} {given.seed}"))[name](Path(folder))
        print(name, json.dumps(report, sort_keys=True), flush=True)


if __name__ == "__main__":
    main()
