"""Gathering, training and tournaments: killed at any moment, or out of disk, and carried on."""

import math
import signal
import subprocess
import time
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import psutil

from ordeals.command import DIED_IN_A_WRITE, exit_code, kill, limit_files, running, wait_until
from ordeals.jobs import Job, Tournament

KILL, KILL_IN_A_WRITE, FULL_DISK = "killed", "killed in a write", "disk full"
SMALLEST_LIMIT_BYTES = 5000
GAME_SECONDS = 0.02


def break_off(job: Job, folder: Path, blows: list[str], chance: Random) -> Counter[str]:
    """A blow that comes too late is dealt again, to a run in a new folder."""
    began = time.monotonic()
    expected = _finish(job, folder / "unbroken")
    seconds, done, left = time.monotonic() - began, Counter[str](), list(blows)
    for attempt in count():
        place, stored = folder / str(attempt), 0
        while left and _deal(left[0], job, place, seconds, chance):
            done[left.pop(0)] += 1
            before, stored = stored, job.stored_games(place)
            assert stored >= before, f"{before - stored} stored games were lost"
        assert _finish(job, place) == expected, "the result differs from an unbroken run's"
        if not left:
            return done
        assert attempt < 3 * len(blows), "the blows never land"


def kill_workers(job: Tournament, folder: Path, kills: int, chance: Random) -> Counter[str]:
    """The run goes on by itself, with no game void or forfeited."""
    expected, done = _finish(job, folder / "unbroken"), Counter[str]()
    for attempt in range(kills):
        place = folder / str(attempt)
        with running(job.prepare(place), place) as process:
            while done["worker"] < kills and _await_games(job, place, process):
                time.sleep(chance.uniform(0, GAME_SECONDS))
                done["worker"] += _kill_worker(process)
            assert exit_code(process) == 0
        assert job.result(place) == expected, "the result differs from an unbroken run's"
        if done["worker"] == kills:
            return done
    raise AssertionError("the blows never land")


def _finish(job: Job, folder: Path) -> object:
    with running(job.prepare(folder), folder, stderr=None) as process:
        assert exit_code(process) == 0
    return job.result(folder)


def _deal(blow: str, job: Job, folder: Path, seconds: float, chance: Random) -> bool:
    """False if the run came to its end all the same."""
    with running(job.prepare(folder), folder, blow == KILL_IN_A_WRITE, subprocess.PIPE) as process:
        if blow == KILL:
            time.sleep(chance.uniform(0, seconds))
            kill(process)
        else:
            sizes = map(math.log, (SMALLEST_LIMIT_BYTES, job.largest_file_bytes))
            limit_files(process, round(math.exp(chance.uniform(*sizes))))
        code, said = exit_code(process), process.stderr.read().decode()
    assert "Traceback" not in said, said
    expected = {KILL: [-signal.SIGKILL], KILL_IN_A_WRITE: [DIED_IN_A_WRITE], FULL_DISK: [1, 2]}
    assert code in (0, *expected[blow]), f"exit code {code}: {said}"
    return code != 0


def _await_games(job: Tournament, folder: Path, process: psutil.Popen) -> bool:
    """Until a new worker has finished one, since a game that loses two workers is void."""
    wanted = job.games_so_far(folder) + 2
    wait_until(
        lambda: process.poll() is not None or job.games_so_far(folder) >= wanted, "a game is stored"
    )
    return process.poll() is None


def _kill_worker(process: psutil.Popen) -> bool:
    with suppress(psutil.NoSuchProcess):
        for child in process.children():
            if "--multiprocessing-fork" in child.cmdline():
                child.kill()
                return True
    return False
