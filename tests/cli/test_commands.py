"""The commands as a user runs them."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from hairspring.game.strategy import PARAMETERS

HAIRSPRING = [sys.executable, "-m", "hairspring.cli"]
DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(autouse=True)
def _users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def report(run_here):
    def report(line, run=run_here):
        done = run(f"{line} --json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return report


@contextmanager
def running(*command):
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def example(page):
    return re.search(r"```python\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)[1]


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *HAIRSPRING[1:], "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "play" in done.stdout
    assert not re.findall(r"\| +(numpy|numba|pydantic|zmq|structlog|rich)$", done.stderr, re.M)


def test_help_cuts_no_summary_short(run_here):
    for line in ("--help", "spring --help"):
        assert "..." not in run_here(line).stdout.partition("Commands:")[2]


def test_the_version_is_the_changelogs_latest(run_here):
    latest = re.search(r"^## (\S+)", (DOCS.parent / "CHANGELOG.md").read_text(), re.M)[1]
    assert run_here("--version").stdout == f"hairspring {latest}\n"


def test_play_is_the_first_game_of_match_with_or_without_a_separate_agent(report, address):
    alone = report("play --policy random --opponent rush --seed 5")
    agent = f"agent --policy random --address {address} --json-logs".split()
    with running(*HAIRSPRING, *agent) as process:
        served = report(f"play --policy {address} --opponent rush --seed 5")
        process.terminate()
        logs = [json.loads(line) for line in process.stderr]
        assert process.wait() == 0
    assert (served["digest"], served["decisions"]) == (alone["digest"], alone["decisions"])
    assert [line["reason"] for line in logs if "reason" in line] == ["A random strategy."]
    (decision,) = alone["decisions"]
    assert list(decision["parameters"]) == list(PARAMETERS)
    assert (decision["game_seconds"], decision["phase"], decision["plan"]) == (0, 0, None)

    match = report("match random rush --seed 5 --games 1 --jobs 1")
    assert match["game_seconds"] == alone["game_seconds"]
    assert match["score"] == {"agent": 1, None: 0.5, "opponent": 0}[alone["winner"]]
    assert match["interval"][0] <= match["score"] <= match["interval"][1]
    assert min(match["cpu_seconds"], match["unit_ticks"], match["even_minutes"]) > 0


def test_play_shows_phases_changes_and_the_result_and_names_stay_text(run_here):
    Path("[red]x.toml").write_text("max_scouts = 1")
    shown = run_here("play --policy [red]x.toml --seed 1").stdout
    assert "[red]x.toml against default on divide" in shown
    assert re.search(r"max_scouts +4 -> 1", shown)
    assert "Phase 1: first-tier army" in shown
    assert re.search("wins|A draw", shown)


def test_the_manuals_policy_plays_and_its_printing_spoils_no_report(report, run):
    noise = "\nimport os\nprint('loaded')\nos.write(1, b'as a C library would')\n"
    Path("wary.py").write_text(example("policies.md") + noise)
    match = report("match wary:Wary,losses=300 default --games 2 --jobs 2", run)
    assert (match["games"], match["failures"]) == (2, 0)


def test_the_manuals_agent_plays(report, loopback):
    program = example("protocol.md")
    for default, ours in zip(("8452", "8453"), loopback.endpoints, strict=True):
        program = program.replace(f"tcp://127.0.0.1:{default}", ours)
    with running(sys.executable, "-c", program):
        (decision,) = report(f"play --policy {loopback} --seed 1")["decisions"]
    assert decision["parameters"]["aircraft_rate"] == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play --policy default --map divde", "divde"),
        ("play --policy default --game absent.toml", "absent.toml: No such file"),
        ("play --human", "add --engine spring"),
        ("play --speed nan", "--speed"),
        ("match rush default --games 0", "--games"),
        ("match rush rush --elo1 5", "add --sprt"),
        ("match rush rush --sprt --series", "independent games"),
        ("gather --games 1 --scheduler nonsense://", "cannot reach a Dask scheduler"),
        ("match rush spring:AAI", "--engine spring"),
        ("match rush rush --engine unreal", "unknown engine"),
        ("agent --address nowhere", "not an address"),
        ("match rush", "See `hairspring match --help`"),
        ("train --priors /dev/null/priors", "set --priors"),
        ("refine --out /dev/null/plans.csv", "set --out"),
        ("bench mapps", "did you mean 'maps'"),
    ],
)
def test_bad_input_is_one_line_and_exit_code_2(refusal, line, cause):
    assert cause in refusal(line)


def test_a_match_with_no_result_is_exit_code_1(run_here, address):
    done = run_here(f"play --policy {address} --deadline 0.05 --json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "no answer from an agent" in done.stderr.splitlines()[-1]


def test_ctrl_c_leaves_no_traceback_and_no_worker():
    Path("talker.py").write_text(
        "from hairspring.agent.policy import Policy\n"
        "class Talker(Policy):\n"
        "    def __init__(self): print('begun')\n"
    )
    line = "match talker:Talker default --games 100000 --jobs 2"
    with running(*HAIRSPRING, *line.split()) as process:
        assert any("begun" in line for line in process.stderr)
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children()]
        os.killpg(process.pid, signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
        assert process.wait() == 130
    assert len(family) >= 3
    assert all(p.status() == psutil.STATUS_ZOMBIE for p in psutil.wait_procs(family, 1)[1])
