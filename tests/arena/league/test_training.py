from dataclasses import replace
from itertools import islice

import pytest

from hairspring.agent.adaptive.library import nearest_source, own_model_path
from hairspring.agent.adaptive.model import Model
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.league import prior, search
from hairspring.arena.league.prior import train_priors
from hairspring.arena.league.schools import subject_of
from hairspring.arena.venue import open_venue
from hairspring.game.files import shipped
from hairspring.sim.maps.catalogue import BUNDLED


def short(map_name, seconds=240):
    venue = open_venue(map_name)
    return replace(venue, setup=venue.setup.model_copy(update={"time_limit_seconds": seconds}))


def contender(text="adaptive,plan=none"):
    return parse_entrant(text).source


def test_the_priors_are_small_and_cover_the_bundled_maps():
    assert sum(path.stat().st_size for path in shipped("priors").iterdir()) < 2_000_000
    for venue in map(open_venue, BUNDLED):
        assert contender("adaptive").games_lacking(venue) == 0
        assert contender("best-fixed,plan=none").games_lacking(venue) == 0


def test_a_new_map_starts_from_one_with_its_features():
    subject = subject_of(open_venue("random:7"), None)
    nearest = nearest_source(subject).nearest.subject
    assert nearest.map_features == subject.map_features
    assert subject.differences(nearest) == ["map"]


def test_training_serves_both_policies_but_only_under_its_plan():
    venue = short("random:7")
    assert len(list(contender().gather(venue, 10, jobs=1))) == 10
    assert contender().games_lacking(venue) == 590
    assert contender("best-fixed,plan=none").games_lacking(venue) == 590
    assert contender("adaptive,plan=1").games_lacking(venue) == 600
    assert contender().games_lacking(open_venue("divide")) == 0


def test_a_new_game_needs_more_and_its_next_map_builds_on_the_first():
    def dearer(venue):
        return replace(
            venue, ruleset=type(venue.ruleset)(**venue.ruleset.model_dump() | {"start_metal": 900})
        )

    first, second = dearer(short("divide")), dearer(short("ring"))
    assert contender().games_lacking(first) == 3000
    list(contender().gather(first, 4, jobs=1))
    assert contender().games_lacking(second) == 2996
    assert contender().policies(second).source.nearest.subject.map_name == "divide"


def test_the_model_does_not_depend_on_the_number_of_jobs():
    venue, learned = short("ring"), []
    path = own_model_path(subject_of(venue, None))
    before = contender().policies(venue).source.model.critic.layers[0].tobytes()
    for jobs in (1, 2):
        list(contender().gather(venue, 62, jobs))
        learned.append(Model.read(path).critic.layers[0].tobytes())
        path.unlink()
    assert before != learned[0] == learned[1]


@pytest.mark.parametrize(("method", "lacking"), [("train", 570), ("gather", 600)])
def test_broken_off_training_keeps_its_bouts_and_gathering_starts_again(method, lacking):
    venue = short("ring", 60)
    training = getattr(contender(), method)(venue, 100, jobs=1)
    list(islice(training, 25))  # a fifth of the work comes before the league
    training.close()
    assert contender().games_lacking(venue) == lacking


def test_best_fixed_searches_on_for_as_many_games_as_the_league_has(monkeypatch):
    played, merit = [], search._merit
    monkeypatch.setattr(search, "_merit", lambda *game: played.append(1) or merit(*game))
    venue = short("ring", 60)
    list(contender().gather(venue, 24, jobs=1))
    assert len(played) == 12 + 24


def test_refreshed_priors_keep_what_they_knew_and_add_to_it(tmp_path, monkeypatch):
    monkeypatch.setattr(prior, "RANDOM_MAP_SEEDS", range(2000, 2002))
    added = len(list(prior.refresh_priors(tmp_path, 4, jobs=1)))
    old, new = (
        sum(Model.read(folder / f"{name}.npz").schooling.games for name in ("plain", "planned"))
        for folder in (shipped("priors"), tmp_path)
    )
    assert new - old == added == 4


def test_the_priors_can_be_rebuilt_from_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(prior, "RANDOM_MAP_SEEDS", range(2000, 2002))
    games = 5
    assert len(list(train_priors(tmp_path, games, jobs=1))) == games
    plain, planned = (Model.read(tmp_path / f"{name}.npz") for name in ("plain", "planned"))
    assert {course.subject.plan for course in plain.schooling.courses} == {"none"}
    assert planned.schooling.games == games > plain.schooling.games
