import json
from dataclasses import replace

import numpy as np
import pytest

from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.cases.shelves import CaseBase
from hairspring.agent.cbr.policy import CaseBasedPolicy
from hairspring.agent.settings import read_settings
from hairspring.bridge.events import Started
from hairspring.game.observation import FIELDS, Observation
from hairspring.game.ruleset import bundled_ruleset
from hairspring.game.strategy import Strategy

WINNER = Strategy(max_scouts=9)


@pytest.fixture
def play(toy_case, toy_provenance):
    """The policy's decisions over a toy game, from observation `since` on."""

    def decisions(shelf=None, provenance=toy_provenance, since=0):
        policy = CaseBasedPolicy(read_settings(), shelf)
        made = [policy.on_start(Started(provenance, 0, bundled_ruleset(), 0), None)]
        for row in np.transpose(list(toy_case().observations.values()))[since:].tolist():
            made.append(policy.on_observation(Observation(zip(FIELDS, row, strict=True))))
        return [decision for decision in made if decision]

    return decisions


@pytest.fixture
def gathered(toy_case):
    CaseBase().add([toy_case("good", 0.5, WINNER), toy_case("bad", -0.5)])


def test_it_decides_at_the_start_and_at_each_transition_and_says_why(play, gathered):
    decisions = play()
    assert [decision.phase for decision in decisions] == [0, 1, 2, 3]
    for decision in (decisions[0], decisions[-1]):
        assert decision.strategy == WINNER
        assert "game good, which it won; expected fitness +" in decision.reason
        assert decision.evidence["precedent"]["game"] == "good"
        assert decision.evidence["expected_fitness"] > 90
        assert json.loads(json.dumps(decision.evidence)) == decision.evidence


def test_the_fitness_over_a_game_is_what_its_decisions_went_by(
    play, gathered, toy_case, toy_provenance
):
    shelf = CaseBase().shelf(Conditions.of(toy_provenance))
    rows = np.transpose(list(toy_case().observations.values())).tolist()
    observations = [Observation(zip(FIELDS, row, strict=True)) for row in rows]
    curve = CaseBasedPolicy(read_settings(), shelf).fitness_over(observations)
    assert len(curve) == len(observations)
    stated = {decision.evidence["fitness"] for decision in play(shelf)[1:]}
    assert stated and stated <= {round(fitness, 1) for fitness in curve}


def test_it_can_begin_in_the_middle_of_a_game(play, gathered):
    assert [(each.phase, each.strategy) for each in play(since=35)] == [(0, WINNER), (3, WINNER)]


def test_with_no_cases_it_plays_the_default_and_says_so(play):
    decisions = play()
    assert [decision.strategy for decision in decisions] == [Strategy()] * 4
    assert "No cases" in decisions[0].reason


def test_live_play_takes_inexact_experience_and_says_so(play, gathered, toy_provenance):
    opening = play(provenance=replace(toy_provenance, map_hash="new", engine="spring"))[0]
    assert opening.strategy == WINNER
    assert "the nearest is from toy, and differs in map, engine" in opening.reason
    assert "nearest" not in play()[0].reason


def test_a_measured_run_takes_nothing_but_its_own_shelf(play, gathered, toy_provenance):
    elsewhere = replace(toy_provenance, map_hash="new")
    assert "No cases" in play(CaseBase().shelf(Conditions.of(elsewhere)), elsewhere)[0].reason


@pytest.mark.parametrize("length", [0, 1])
def test_games_that_ended_at_once_do_no_harm(play, toy_case, length):
    observations = {name: each[:length] for name, each in toy_case().observations.items()}
    CaseBase().add([toy_case(outcome="draw", strategy=WINNER, observations=observations)])
    assert play()[-1].strategy == (WINNER if length else Strategy())
