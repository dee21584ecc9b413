"""What the tournament harness costs, how it scales, and whether it loses anything.

python benchmarks/harness.py overhead | cores | memory | survival
"""

import argparse
import hashlib
import json
import resource
import runpy
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from hairspring.arena.entrants import parse_entrant
from hairspring.arena.tournament.file import read_tournament_file
from hairspring.arena.tournament.lineup import venue_of
from hairspring.arena.tournament.running import fixture_of
from hairspring.arena.tournament.schedule import Schedule
from hairspring.arena.tournament.store import reading
from hairspring.game.errors import BadInputError
from hairspring.sim.match import SimMatch, compile_simulator

# Five entrants make ten meetings.
FIXED = ["default", "random", "rush", "boom", "turtle"]
MIXED = ["cbr", "random", "rush", "boom", "map"]
MEETINGS = 10
SHORT_GAME_MINUTES = 0.1
LOOK_SECONDS = 0.5


def written(folder: Path, entrants: list[str], games: int, minutes: float = 60) -> Path:
    path = folder / f"{games}.toml"
    path.write_text(
        f"entrants = {entrants}\nmaps = ['divide']\ngames = {games // MEETINGS}\nseed = 1\n"
        f"time_limit_minutes = {minutes}\n"
    )
    return path


def start(path: Path, out: Path, *options: str) -> psutil.Popen:
    command = [sys.executable, "-m", "hairspring.cli", "tournament", str(path), "--out", str(out)]
    return psutil.Popen([*command, *options], stdout=subprocess.DEVNULL)


def finish(process: psutil.Popen) -> None:
    if process.wait():
        sys.exit("the tournament failed")


def childrens_cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def overhead(folder: Path, games: int) -> dict[str, object]:
    """The whole command, start-up and reports included, against a loop over the same games.

    The start-up is what a tournament of a few very short games takes. Command and loop
    run at the same time, so that whatever else the machine is doing slows both alike.
    """
    path = written(folder, FIXED, games)
    file = read_tournament_file(path)
    schedule, venue = Schedule(file), venue_of(file, "divide")
    controls = [parse_entrant(name).control(venue) for name in FIXED]
    plans = []
    for slot in map(schedule.slot, range(schedule.games)):
        fixture = fixture_of(file, slot, (controls[slot.entrants[0]], controls[slot.entrants[1]]))
        plans.append((fixture.seed, [side.fixed_strategy for side in fixture.sides]))
    compile_simulator()

    before = childrens_cpu_seconds()
    finish(
        start(written(folder, FIXED, 2 * MEETINGS, SHORT_GAME_MINUTES), folder / "0", "--jobs", "1")
    )
    start_up = childrens_cpu_seconds() - before

    before, process = childrens_cpu_seconds(), start(path, folder / "out", "--jobs", "1")
    began, digests = time.process_time(), []
    for seed, strategies in plans:
        match = SimMatch(venue.setup, venue.ruleset, venue.game_map, seed)
        for team, strategy in enumerate(strategies):
            assert strategy
            match.set_strategy(team, strategy)
        digests.append(match.run().digest)
    bare = time.process_time() - began
    finish(process)
    whole = childrens_cpu_seconds() - before
    with reading(folder / "out") as store:
        assert [game.digest for game in store.games()] == digests
    return {
        "bare_cpu_seconds": bare,
        "command_cpu_seconds": whole,
        "added": whole / bare - 1,
        "start_up_cpu_seconds": start_up,
        "added_without_start_up": (whole - start_up) / bare - 1,
    }


def cores(folder: Path, games: int) -> dict[str, object]:
    """By the wall clock, start-up included. It needs an idle machine."""
    path, seconds = written(folder, FIXED, games), []
    compile_simulator()
    for jobs in ("1", "2"):
        began = time.monotonic()
        finish(start(path, folder / jobs, "--jobs", jobs))
        seconds.append(time.monotonic() - began)
    return {"wall_seconds": seconds, "speed_up": seconds[0] / seconds[1]}


def memory(folder: Path, games: int) -> dict[str, object]:
    """The peak of each process, with games cut very short so that there can be many."""
    report: dict[str, object] = {}
    for count in (games // 100, games):
        out = folder / str(count)
        process = start(written(folder, FIXED, count, SHORT_GAME_MINUTES), out, "--jobs", "2")
        peaks: dict[int, int] = {}
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                for each in (process, *process.children()):
                    peaks[each.pid] = max(peaks.get(each.pid, 0), each.memory_info().rss >> 20)
            time.sleep(LOOK_SECONDS / 5)
        finish(process)
        report[str(count)] = {
            "main_mb": peaks.pop(process.pid),
            "largest_worker_mb": max(peaks.values()),
            "store_mb": (out / "results.sqlite").stat().st_size / 2**20,
        }
    return report


def survival(folder: Path, games: int) -> dict[str, object]:
    """Unbroken; killed three times; and on Dask, with one of two workers killed."""
    path = written(folder, MIXED, games)
    finish(start(path, folder / "unbroken"))

    killed_at = []
    for quarter in (1, 2, 3):
        process = start(path, folder / "killed")
        killed_at.append(wait_until(folder / "killed", games * quarter // 4, process))
        process.kill()
        process.wait()
    finish(start(path, folder / "killed"))

    (folder / "cluster").mkdir()
    module = runpy.run_path(str(Path(__file__).parents[1] / "tests/loopback_cluster.py"))
    with module["LoopbackCluster"](folder / "cluster") as cluster:
        address = cluster.start_scheduler()
        doomed, _ = cluster.start_worker("--no-nanny"), cluster.start_worker()
        process = start(path, folder / "dask", "--scheduler", address)
        worker_killed_at = wait_until(folder / "dask", games // 2, process)
        doomed.kill()
        finish(process)

    hashes = {name: exports_hash(folder / name) for name in ("unbroken", "killed", "dask")}
    return {
        "killed_at": killed_at,
        "worker_killed_at": worker_killed_at,
        "hashes": hashes,
        "identical": len(set(hashes.values())) == 1,
    }


def wait_until(out: Path, games: int, process: psutil.Popen) -> int:
    while process.poll() is None:
        with suppress(BadInputError), reading(out) as store:
            if (held := store.count_decided()) >= games:
                return held
        time.sleep(LOOK_SECONDS)
    sys.exit("the tournament ended before it could be broken off")


def exports_hash(out: Path) -> str:
    """They hold the standings, and every game's digest."""
    paths = sorted([*out.glob("*.csv"), *out.glob("*.json")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]


def main() -> None:
    usual_games = {overhead: 3000, cores: 3000, memory: 100_000, survival: 10_000}
    by_name = {measure.__name__: measure for measure in usual_games}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=by_name)
    parser.add_argument("--games", type=int, help="a multiple of 20")
    given = parser.parse_args()
    measure = by_name[given.measure]
    games = given.games or usual_games[measure]
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps({"games": games} | measure(Path(folder), games), indent=1))


if __name__ == "__main__":
    main()
