from dataclasses import replace

import numpy as np
import pytest

from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.cases.shelves import CaseBase
from hairspring.agent.cbr import opponents
from hairspring.agent.cbr.modelling import ModellingPolicy
from hairspring.agent.cbr.opponents import NO_CLASS, TRAITS, build_models, models_of, profile_of
from hairspring.agent.cbr.policy import CaseBasedPolicy
from hairspring.agent.settings import read_settings
from hairspring.bridge.events import Started
from hairspring.game.clock import FRAMES_PER_MINUTE
from hairspring.game.observation import FIELDS, Observation
from hairspring.game.ruleset import bundled_ruleset
from hairspring.game.strategy import Strategy

FLAK, TANKS = Strategy(air_defence=16), Strategy(air_defence=0)
MINUTE_TEN = 24  # the number of its observation, from 0


@pytest.fixture
def against(toy_case):
    """Makes a case of 16 minutes against an opponent whose army is all of one kind."""

    def make(kind, *arguments):
        case = toy_case(*arguments)
        columns = dict(case.observations)
        columns["frame"] = np.arange(1, 41, dtype=np.int32) * FRAMES_PER_MINUTE * 2 // 5
        columns["seen_bots"], columns[f"seen_{kind}"] = (
            columns[f"seen_{kind}"],
            columns["seen_bots"],
        )
        return replace(case, observations=columns)

    return make


@pytest.fixture
def shelf(against, toy_provenance, home):
    """Flak beats aircraft and loses to vehicles. Tanks do the opposite."""
    (home / "settings.toml").write_text("[selection]\npreselected = 2\nshortlisted = 1\n")
    CaseBase().add(
        [
            against("aircraft", "a", 0.5, FLAK),
            against("aircraft", "b", -0.5, TANKS),
            against("vehicles", "c", -0.5, FLAK),
            against("vehicles", "d", 0.5, TANKS),
        ]
    )
    return CaseBase().shelf(Conditions.of(toy_provenance))


def decisions(kind, case):
    """By the number of the observation that led to each. The opening is -1."""
    policy = kind(read_settings())
    made = [policy.on_start(Started(case.provenance, 0, bundled_ruleset(), 0), None)]
    for row in np.transpose([case.observations[name] for name in FIELDS]).tolist():
        made.append(policy.on_observation(Observation(zip(FIELDS, row, strict=True))))
    return {number: decision for number, decision in enumerate(made, -1) if decision}


def test_a_profile_is_the_most_seen_and_the_first_attacks_by_minute_ten(against):
    seen = against("bots").observations
    seen["seen_aircraft"][3] = 700  # and then shot down
    seen["seen_vehicles"][MINUTE_TEN + 1 :] = 900
    seen["seen_power"][5:], seen["seen_wind_power"][5:] = 500, 200
    seen["seen_tier2_buildings"][20:], seen["seen_extractor_count"][9:] = 2000, 4
    for name, first in (("extractor", 9), ("power", 30)):
        seen[f"first_{name}_attack_frame"][:] = -1
        seen[f"first_{name}_attack_frame"][first:] = seen["frame"][first]
    assert dict(zip(TRAITS, profile_of(seen), strict=True)) == {
        "bots": 4400,
        "vehicles": 0,
        "aircraft": 700,
        "advanced_buildings": 2000,
        "extractors": 4,
        "wind_power": 200,
        "other_power": 300,
        "minutes_before_extractor_attack": 4,
        "minutes_before_power_attack": 10,
    }


def test_like_opponents_share_a_class_and_a_short_game_has_none(against, toy_case):
    cases = [against("bots"), toy_case(), against("aircraft"), against("bots")]
    models = build_models(cases, count=5)
    bots, short, aircraft, more_bots = models.classes
    assert (len(models.centres), short) == (2, NO_CLASS)
    assert bots == more_bots != aircraft
    assert set(models.hallmarks(aircraft, 2).split(" and ")) == {"high in aircraft", "low in bots"}
    remoteness = models.remoteness(profile_of(cases[2].observations))
    assert remoteness.argsort(kind="stable").tolist() == [2, 0, 3, 1]


@pytest.mark.parametrize(("kind", "answer"), [("aircraft", FLAK), ("vehicles", TANKS)])
def test_from_minute_ten_it_plays_what_beat_that_class_and_says_so(kind, answer, against, shelf):
    basic, modelled = (
        decisions(each, against(kind)) for each in (CaseBasedPolicy, ModellingPolicy)
    )
    assert (list(basic), list(modelled)) == ([-1, 10, 20, 30], [-1, 10, 20, MINUTE_TEN, 30])
    assert all(modelled[number] == basic[number] for number in (-1, 10, 20))
    assert basic[30].strategy == FLAK  # it cannot tell the two apart
    for decision in (modelled[MINUTE_TEN], modelled[30]):
        assert decision.strategy == answer
        assert f"high in {kind}" in decision.reason
        assert "which it won" in decision.reason
        assert decision.evidence["opponent"]["cases"] == 2
        assert decision.evidence["opponent"]["seen"][kind] == 4400


@pytest.mark.parametrize("short_games", [0, 2])
def test_with_no_game_long_enough_it_plays_as_cbr(short_games, against, toy_case):
    CaseBase().add([toy_case(str(game), 0.5, FLAK) for game in range(short_games)])
    game = against("bots")
    assert decisions(ModellingPolicy, game) == decisions(CaseBasedPolicy, game)


def test_models_are_built_once_for_a_shelf_and_a_count(shelf, against, monkeypatch):
    built = models_of(shelf, 5)
    models_of.cache_clear()
    with monkeypatch.context() as patch:
        patch.setattr(opponents, "build_models", None)
        np.testing.assert_equal(vars(models_of(shelf, 5)), vars(built))
    assert len(models_of(shelf, 1).centres) == 1
    CaseBase().add([against("bots", "e")])
    assert len(models_of(type(shelf).at(shelf.folder), 1).classes) == 5
