"""Tournaments as a user runs them, and as they get broken off."""

import json
import os
import resource
import runpy
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from hairspring.arena.engines import Spectator, engine_of
from hairspring.arena.gather import gather
from hairspring.arena.tournament.file import read_tournament_file
from hairspring.arena.tournament.lineup import venue_of
from hairspring.arena.tournament.reopening import reopened
from hairspring.arena.tournament.store import reading
from hairspring.game.errors import BadInputError

LoopbackCluster = runpy.run_path(str(Path(__file__).parents[1] / "loopback_cluster.py"))[
    "LoopbackCluster"
]
GAMES = 48
CUP = """
entrants = ["cbr", { name = "[red]<script>", entrant = "own.toml" }, "paced:Paced"]
maps = ["divide"]
games = 16
time_limit_minutes = 5
files = ["scouts.txt"]
"""
# It needs a second module and a file, and is slow enough to be stopped in the middle.
PACED = """
import time
from pathlib import Path
from hairspring.agent.policy import Policy
from hairspring.bridge.events import Decision
from hairspring.game.strategy import Strategy
from pace import SECONDS

class Paced(Policy):
    def on_start(self, started, generator):
        time.sleep(SECONDS)
        return Decision(Strategy(max_scouts=int(Path("scouts.txt").read_text())), "As told.")
"""
ROGUES = """
import os, time
from hairspring.agent.policy import Policy

class Rogue(Policy):
    def __init__(self, deed): self.deed = deed
    def on_start(self, started, generator): self.is_due = started.team == 1
    def on_observation(self, observation): return eval(self.deed) if self.is_due else None
"""


@contextmanager
def running(*options, **popen):
    command = [sys.executable, "-m", "hairspring.cli", "tournament", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes, **popen) as process:
        try:
            yield process
        finally:
            process.kill()


def stored(folder):
    with suppress(BadInputError), reading(Path(folder)) as store:
        return store.count_decided()
    return 0


def wait_for_more(folder, process, games=3):
    wanted = stored(folder) + games
    while stored(folder) < wanted:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)


def exports(folder):
    return [Path(folder, name).read_text() for name in ("results.json", "games.csv")]


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    """A user's folder, with their data directory and a tournament that ran to its end."""
    folder = tmp_path_factory.mktemp("user")
    (folder / "learned").mkdir()
    for name, text in {
        "cup.toml": CUP,
        "own.toml": "max_scouts = 0",
        "paced.py": PACED,
        "pace.py": "SECONDS = 0.04",
        "scouts.txt": "9",
        "learned/settings.toml": "[gathering]\ngames_per_map = 12",
    }.items():
        (folder / name).write_text(text)
    environment = os.environ | {"HAIRSPRING_HOME": "learned", "PYTHONIOENCODING": "ascii"}
    with running(
        "cup.toml", "--out", "unbroken", "--jobs", "1", cwd=folder, env=environment
    ) as run:
        shown, said = run.communicate()
        assert run.returncode == 0, said
    (folder / "shown.txt").write_text(shown)
    return folder


@pytest.fixture
def user(unbroken, tmp_path, monkeypatch):
    shutil.copytree(unbroken, tmp_path / "user")
    monkeypatch.chdir(tmp_path / "user")
    monkeypatch.setenv("HAIRSPRING_HOME", "learned")


def test_it_gathers_plays_and_reports_with_names_as_text(user, run_here):
    assert " [red]<script> " in Path("shown.txt").read_text()
    assert "[red]&lt;script&gt;" in Path("unbroken/report.html").read_text()
    assert list(Path("unbroken/home/cases").rglob("*.parquet"))
    done = run_here("tournament cup.toml --out unbroken --json")
    assert f"{GAMES} of {GAMES} games are already stored" in done.stderr
    document = json.loads(done.stdout)
    assert document == json.loads(Path("unbroken/results.json").read_text())
    assert [(each["games"], each["forfeits"]) for each in document["standings"]] == [(32, 0)] * 3


def test_a_game_opens_again_with_the_experience_that_it_had(user):
    shutil.rmtree("learned")
    for number in (0, 1):
        with reopened(Path("unbroken"), number) as game:
            played = engine_of(game.venue).play(game.venue, game.fixture, Spectator())
        assert game.fixture.sides[number].name == "cbr"
        assert played.result.digest == game.stored.digest


def test_a_kill_ctrl_c_a_full_disk_and_new_experience_change_nothing(user, refusal):
    line = ["cup.toml", "--out", "broken", "--jobs", "1"]
    with running(*line) as process:
        wait_for_more("broken", process)
        process.send_signal(signal.SIGSTOP)
        assert "already running" in refusal(f"tournament {' '.join(line)}")
    assert 0 < stored("broken") < GAMES

    venue = venue_of(read_tournament_file(Path("cup.toml")), "divide")
    list(gather(venue, 30, jobs=1))
    Path("learned/settings.toml").write_text("[selection]\nshortlisted = 1")
    with running(*line) as process:
        wait_for_more("broken", process)
        os.killpg(process.pid, signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
        assert process.wait() == 130

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (80_000, 80_000))

    before = stored("broken")
    with running(*line, preexec_fn=fill_the_disk) as process:
        assert "the same command carries on" in process.stderr.readlines()[-1]
        assert process.wait() == 1
    assert before < stored("broken") < GAMES

    with running(*line[:-1], "2") as process:
        assert process.wait() == 0
    assert exports("broken") == exports("unbroken")


def test_a_cluster_that_shares_no_files_and_loses_a_worker_gives_the_same(user, tmp_path):
    (tmp_path / "cluster").mkdir()
    out, expected = tmp_path / "out", exports("unbroken")
    with LoopbackCluster(tmp_path / "cluster") as cluster:
        address = cluster.start_scheduler()
        with running("cup.toml", "--out", str(out), "--scheduler", address) as process:
            assert any("has no workers" in line for line in process.stderr)
            # What it needs is packed by now, so no worker can be reading it from here.
            for path in (*Path().glob("*.*"), Path("learned"), out / "home"):
                path.rename(path.with_name(f"hidden-{path.name}"))
            doomed = cluster.start_worker("--no-nanny")
            wait_for_more(out, process)
            doomed.kill()
            assert stored(out) < GAMES
            cluster.start_worker()
            assert process.wait() == 0, process.stderr.read()
        assert exports(out) == expected

        gathering = ["gather", "--games", "2", "--json", "--scheduler", address]
        done = subprocess.run([*process.args[:3], *gathering], capture_output=True, check=True)
        assert json.loads(done.stdout)["added"] == 2
    assert not (tmp_path / "cluster/home").exists()


def test_an_entrant_that_misbehaves_forfeits_that_game_and_the_rest_go_on(tmp_path):
    reasons = {
        "1/0": "the policy raised ZeroDivisionError",
        "exit(1)": "the policy raised SystemExit",
        "dict()": "the policy returned {}, not None or Decision",
        "time.sleep(99)": "the policy gave no answer within 1 s",
        "os._exit(7)": "its worker process died twice (exit code 7)",
    }
    entrants = ["default", *(f"rogues:Rogue,deed={deed}" for deed in reasons)]
    (tmp_path / "rogues.py").write_text(ROGUES)
    (tmp_path / "cup.toml").write_text(
        f"entrants = {entrants}\nmaps = 'divide'\ngames = 2\nkind = 'gauntlet'\n"
        "time_limit_minutes = 1\ndeadline_seconds = 1"
    )
    with running(str(tmp_path / "cup.toml"), "--out", str(tmp_path / "out"), "--json") as process:
        document = json.load(process.stdout)
        assert process.wait() == 0
    winner = document["standings"][0]
    assert (winner["name"], winner["wins"], winner["draws"]) == ("default", 5, 5)
    forfeits = zip(document["first_forfeits"], entrants[1:], reasons.values(), strict=True)
    for forfeit, name, reason in forfeits:
        assert (forfeit["entrant"], forfeit["reason"][: len(reason)]) == (name, reason)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"cbr"', '"cbrr"', "cup.toml: unknown entrant 'cbrr'"),
        ('"cbr"', '"spring:AAI"', 'add engine = "spring"'),
        ('"divide"', '"divide", "Divide"', "'Divide' is there twice"),
        ("scouts.txt", "absent.txt", "there is no file 'absent.txt'"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(user, refusal, old, new, cause):
    Path("cup.toml").write_text(CUP.replace(old, new))
    assert cause in refusal("tournament cup.toml --out new")
    assert not Path("new").exists()


def test_a_sequential_test_stops_a_match_and_counts_a_forfeit_as_lost(run_here, address):
    line = f"match default {address} --deadline 0.01 --jobs 1 --sprt --elo1 400 --json"
    match = json.loads(run_here(line).stdout)
    assert (match["sprt"]["accepted"], match["sprt"]["pentanomial"]) == ("H1", [0, 0, 0, 0, 5])
    assert match["games"] == 10
