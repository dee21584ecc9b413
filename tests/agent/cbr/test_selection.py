from dataclasses import replace

import numpy as np
import pytest

from hairspring.agent.cbr.index import build_index
from hairspring.agent.cbr.selection import GameSoFar, Selector
from hairspring.agent.settings import read_settings
from hairspring.game.strategy import Strategy, random_strategy

LEADS = (-0.8, -0.6, -0.4, -0.2, -0.02, 0.2, 0.4, 0.6, 0.8)
COMEBACK = 2


def selector(cases, goal=100, **changes):
    settings = read_settings()
    index = build_index(cases, settings.indexing)
    return Selector(index, settings.selection.model_copy(update=changes), goal)


@pytest.fixture
def cases(toy_case):
    cases = [toy_case(str(n), lead, Strategy(max_scouts=n)) for n, lead in enumerate(LEADS)]
    cases[COMEBACK] = replace(cases[COMEBACK], outcome="won")
    return cases


@pytest.fixture
def so_far(toy_case):
    def make(lead, index):
        columns = toy_case(lead=lead).observations
        return GameSoFar.of({name: values[:31] for name, values in columns.items()}, index)

    return make


def test_step_one_keeps_the_games_that_ran_most_alike(cases, so_far):
    choose = selector(cases, fitness_tolerance=0)
    assert choose.closest_games(so_far(0.35, choose.index), count=3).tolist() == [6, 5, 7]


def test_games_within_the_tolerance_are_ordered_by_record_and_the_rest_come_after(cases, so_far):
    choose = selector(cases, fitness_tolerance=20)
    assert choose.closest_games(so_far(0.35, choose.index), count=3).tolist() == [8, 7, 6]
    assert 8 not in choose.closest_games(so_far(-0.7, choose.index), count=3)


def test_step_two_keeps_winners_or_losers_or_level_games_by_the_goal(cases):
    games = np.arange(len(cases))
    assert set(selector(cases).closest_to_goal(games, 30, 5)) == {COMEBACK, 5, 6, 7, 8}
    assert set(selector(cases, goal=-100).closest_to_goal(games, 30, 4)) == {0, 1, 3, 4}


def test_to_draw_from_ahead_it_takes_a_game_that_went_downhill(cases):
    choose, games = selector(cases, goal=0), np.arange(len(cases))
    assert LEADS[choose.closest_to_goal(games, 5, 1, fitness=40)[0]] < 0
    assert LEADS[choose.closest_to_goal(games, 5, 1, fitness=-40)[0]] > 0


def test_equal_winners_are_ordered_by_record_or_else_as_they_came(cases):
    winners = np.array([6, 5, 8, 7])
    assert selector(cases).closest_to_goal(winners, 30, 2).tolist() == [8, 7]
    as_they_came = selector(cases, tie_break="similarity").closest_to_goal(winners, 30, 2)
    assert as_they_came.tolist() == [6, 5]


def test_step_three_goes_through_the_nearest_cluster(cases, so_far):
    choose = selector(cases)
    game, shortlist = so_far(0.4, choose.index), np.array([0, 6])
    precedent = choose.most_similar_observation(shortlist, game)
    assert precedent.game == 6 and precedent.distance < 0.1

    centres = choose.index.centre_values.copy()
    centres[:, choose.index.clusters[39]] = game.latest.values[:, 0]
    misled = replace(choose, index=replace(choose.index, centre_values=centres))
    assert misled.most_similar_observation(shortlist, game).game == 0


def test_when_behind_it_follows_the_comeback_and_expects_less_if_further_behind(cases, so_far):
    choose = selector(cases, preselected=4, shortlisted=1)
    game = so_far(-0.8, choose.index)
    precedent = choose.select(game)
    then = float(choose.index.fitness[COMEBACK, precedent.frame // 127 - 1])
    assert precedent.game == COMEBACK
    assert precedent.expected_fitness == pytest.approx(100 + game.fitness[-1] - then)
    assert precedent.expected_fitness < 100


def test_it_opens_with_what_beat_the_opponent_nearest_in_bands(toy_case):
    flier, digger = Strategy(aircraft_rate=2, max_defences=0), Strategy(aircraft_rate=12)
    cases = [
        toy_case("live", 0.5),
        toy_case("lost to flier", -0.5, opponent=flier),
        toy_case("beat flier", 0.5, opponent=flier),
        toy_case("beat digger", 0.5, opponent=digger),
    ]
    choose = selector(cases, near_opponents=2, tie_break="similarity")
    same_bands = choose.initialise(flier.changed(aircraft_rate=3))
    assert (same_bands.game, same_bands.distance) == (2, 0)
    assert choose.initialise(digger).game == 3
    assert cases[choose.initialise(None).game].outcome == "won"


@pytest.mark.parametrize("tie_break", ["record", "similarity"])
@pytest.mark.parametrize("tolerance", [0, 20, 200])
def test_stopping_early_finds_the_same_games(toy_case, monkeypatch, tie_break, tolerance):
    generator = np.random.default_rng(3)
    strategies = [random_strategy(generator) for _ in range(12)]
    leads = generator.uniform(-0.9, 0.9, 60)
    cases = [toy_case(str(n), lead, strategies[n % 12]) for n, lead in enumerate(leads)]
    choose = selector(cases, tie_break=tie_break, fitness_tolerance=tolerance)
    game = GameSoFar.of(toy_case(lead=0.3).observations, choose.index)
    whole = choose.closest_games(game, 7)
    monkeypatch.setattr("hairspring.agent.cbr.selection.GAMES_AT_A_TIME", 4)
    assert choose.closest_games(game, 7).tolist() == whole.tolist()


@pytest.mark.parametrize("seen", [slice(0, 35), slice(0, 5), slice(3, 40, 2)])
@pytest.mark.parametrize("tolerance", [0, 20])
def test_step_ones_short_cuts_change_nothing(toy_case, monkeypatch, seen, tolerance):
    generator = np.random.default_rng(0)
    leads = generator.uniform(-0.9, 0.9, 60)
    cases = [toy_case(str(n), lead, random_strategy(generator)) for n, lead in enumerate(leads)]
    choose = selector(cases, fitness_tolerance=tolerance)
    columns = toy_case(lead=0.1).observations
    game = GameSoFar.of({name: values[seen] for name, values in columns.items()}, choose.index)
    in_one_sweep = choose.closest_games(game, count=5).tolist()
    monkeypatch.setattr("hairspring.agent.cbr.selection.GAMES_AT_A_TIME", 4)
    assert choose.closest_games(game, count=5).tolist() == in_one_sweep
