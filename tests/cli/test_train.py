import json
from pathlib import Path


def test_training_adds_to_the_model_of_a_map(run_here):
    done = json.loads(run_here("train --map random:7 --games 2 --jobs 1 --json").stdout)
    assert (done["map"], done["added"], Path(done["path"]).exists()) == ("random:7", 2, True)
    played = json.loads(run_here("play --map random:7 --seed 1 --no-gather --json").stdout)
    assert "2 on this map" in played["decisions"][0]["reason"]
    assert "lacks nothing" in run_here("train --map ring").stdout


def test_a_series_carries_something_over_but_only_within_itself(run_here, home):
    line = "match adaptive rush --goal 0.3 --games 6 --jobs 1 --json"
    alone, series, again = (
        json.loads(run_here(line + more).stdout)["digest"]
        for more in ("", " --series", " --series")
    )
    assert alone != series == again
    assert not list(home.iterdir())


def test_what_cannot_be_trained_or_aimed_at_is_refused(refusal):
    assert "only adaptive and best-fixed" in refusal("train --policy cbr")
    assert "--priors has its own maps" in refusal("train --priors out --map ring")
    assert "goes with --priors" in refusal("train --refresh")
    assert "a goal is win, draw" in refusal("play --goal 30")
    assert "can only play to win" in refusal("match default random --goal draw")
