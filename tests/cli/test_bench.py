"""What `bench` reports. How fast this machine is decides no test."""

import json
import math
import os
from functools import partial

import numpy as np
import pytest

from hairspring.arena.bench import cases, growth, maps, units
from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.stopwatch import Timing, timed, timed_command
from hairspring.bridge.failure import MatchFailedError


@pytest.fixture
def _growth_is_measured_here(monkeypatch):
    """A new process for each size takes longer than all the rest."""

    def cost_here(prepare, *arguments):
        return growth.Cost(timed(prepare(*arguments)), megabytes=1)

    for part in (cases, maps, units):
        monkeypatch.setattr(part, "cost_alone", cost_here)
    monkeypatch.setattr(maps, "LARGE", (12, 14))


@pytest.mark.usefixtures("_growth_is_measured_here")
@pytest.mark.parametrize("part", ["matches", "units", "maps", "cases", "tournament"])
def test_a_part_reports_figures_and_leaves_the_users_data_alone(part, run_here, home):
    done = run_here(f"bench {part} --scale 0.01 --seed 3 --json")
    figures = json.loads(done.stdout)["figures"]
    assert len({figure["name"] for figure in figures}) == len(figures) > 3
    assert all(f["part"] == part and 0 < f["value"] < math.inf for f in figures)
    assert all((f["met"] is None) == (f["at_most"] is None) for f in figures)
    assert (os.environ["HAIRSPRING_HOME"], list(home.iterdir())) == (str(home), [])


def test_each_target_is_shown_beside_its_figure(run_here, monkeypatch):
    figures = [
        Figure("Quick", 0.25, "s", at_most=0.3, cpu_seconds=0.125),
        Figure("Slow", 1930.4, "times", at_least=4000),
    ]
    monkeypatch.setattr(units, "measure", lambda trial: figures)
    lines = [" ".join(line.split()) for line in run_here("bench units").stdout.splitlines()]
    assert lines[-2:] == [
        "Quick 0.25 s (CPU 0.125) at most 0.3: met",
        "Slow 1,930 times at least 4,000: MISSED",
    ]


def test_growth_is_the_ratio_of_cpu_time_and_of_memory():
    small, large = growth.Cost(Timing(9, 2), 10), growth.Cost(Timing(9, 32), 120)
    *_, time, memory = growth.growth_figures("Work", "units", small, large)
    assert (time.value, time.is_met, memory.value, memory.is_met) == (16, False, 12, True)


def test_the_memory_that_work_takes_is_seen():
    work = partial(np.random.default_rng(0).random, 25_000_000)
    assert 100 < growth.cost_alone(partial, work).megabytes < 250


def test_a_command_that_fails_is_not_timed():
    with pytest.raises(MatchFailedError, match="--no-such-option"):
        timed_command("play", "--no-such-option")


@pytest.mark.parametrize("part", ["wire", "serving", "serving_memory"])
def test_a_part_that_runs_an_agent_holds_it_to_a_target(part, run_here, home):
    done = run_here(f"bench {part} --scale 0.01 --map divide --seed 3 --json")
    figures = json.loads(done.stdout)["figures"]
    assert figures[0]["value"] > 0 and any(f["met"] is not None for f in figures)
    assert list(home.iterdir()) == []
