import csv
import json
import re
import sys
from pathlib import Path

import pytest

PLAY = "play --policy rush --opponent boom --seed 1"
FICKLE = """
from pathlib import Path
from hairspring.agent.policy import Policy
from hairspring.bridge.events import Decision
from hairspring.game.strategy import Strategy

class Fickle(Policy):
    def on_start(self, started, generator):
        return Decision(Strategy(max_scouts=int(Path("scouts").read_text())), "As told.")

class Faulty(Policy):
    def on_start(self, started, generator):
        assert not Path("early").exists()

    def on_observation(self, observation):
        assert observation.game_seconds < 60, "out of ideas"
"""


def match_in(page):
    text = Path(page).read_text(encoding="utf-8")
    return json.loads(re.search(r'id="match"[^>]*>(.*?)</script>', text)[1])


@pytest.fixture(autouse=True)
def _in_a_folder_of_policies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fickle.py").write_text(FICKLE)
    yield
    sys.modules.pop("fickle", None)


def test_play_writes_a_new_replay_each_time_unless_told_not_to(run_here, home):
    unfilmed = json.loads(run_here(f"{PLAY} --no-replay --json").stdout)
    assert (unfilmed["replay"], list(home.glob("replays/*"))) == (None, [])
    filmed = json.loads(run_here(f"{PLAY} --json").stdout)
    shown = run_here(PLAY).stdout.splitlines()[-1].removeprefix("Replay: ")
    assert sorted(map(str, home.glob("replays/*"))) == sorted([filmed["replay"], shown])
    assert filmed["digest"] == unfilmed["digest"]
    assert filmed["digest"] in Path(shown).read_text(encoding="utf-8")


def test_a_chosen_path_is_used_but_never_overwritten(run_here, refusal, tmp_path):
    report = json.loads(run_here(f"{PLAY} --replay mine.html --json").stdout)
    assert report["replay"] == str(tmp_path / "mine.html")
    written = Path("mine.html").read_bytes()
    assert "mine.html is already there" in refusal(f"{PLAY} --replay mine.html")
    assert Path("mine.html").read_bytes() == written
    assert "No such file" in refusal(f"{PLAY} --replay absent/mine.html")
    assert "No such file" in refusal(f"{PLAY} --replay ~nobody-here/mine.html")
    assert "ending in .html" in refusal(f"{PLAY} --replay mine")
    assert "contradict" in refusal(f"{PLAY} --replay . --no-replay")


def test_a_match_that_fails_is_kept_as_far_as_it_went(run_here):
    done = run_here("play --policy rush --opponent fickle:Faulty")
    assert done.returncode == 1
    cause, page = done.stderr.strip().split("; the replay so far is ")
    assert "out of ideas" in cause
    assert match_in(page)["film"]["seconds"][-1] == pytest.approx(62, abs=3)


def test_a_tournaments_games_open_again_only_as_they_were_played(run, run_here, refusal):
    Path("scouts").write_text("0")
    Path("cup.toml").write_text(
        'entrants = ["fickle:Fickle", "random", "fickle:Faulty"]\n'
        'maps = ["divide"]\ngames = 2\nseed = 4\n'
    )
    assert run("tournament cup.toml --out cup --jobs 1").returncode == 0
    games = list(csv.DictReader(Path("cup/games.csv").read_text("utf-8-sig").splitlines()))
    fair = [game for game in games if game["ended_by"] != "forfeit"][-1]
    forfeited = next(game for game in games if game["ended_by"] == "forfeit")

    report = json.loads(run_here(f"replay cup {fair['game']} --out again.html --json").stdout)
    assert report["digest"] == fair["digest"]
    names = [side["name"] for side in match_in("again.html")["sides"]]
    assert names == [fair["first"], fair["second"]]

    assert run_here(f"replay cup {forfeited['game']} --out forfeit.html").returncode == 0
    assert "out of ideas" in Path("forfeit.html").read_text(encoding="utf-8")

    Path("early").touch()
    done = run_here(f"replay cup {forfeited['game']}")
    assert (done.returncode, "nothing to see" in done.stderr) == (2, True)

    Path("scouts").write_text("10")
    done = run_here(f"replay cup {fair['game']} --out changed.html")
    assert (done.returncode, Path("changed.html").exists()) == (1, False)
    assert f"but it had {fair['digest']}" in done.stderr
    assert "numbered 0 to 5" in refusal("replay cup 6")
    assert "absent" in refusal("replay absent 0")
