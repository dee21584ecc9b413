import numpy as np
import pytest

from hairspring.agent.cases.case import as_columns
from hairspring.agent.cbr.features import Features, distances, features_of, usual_holdings
from hairspring.game.observation import FIELDS


def moment(**values):
    return as_columns([dict.fromkeys(FIELDS, 0) | {"frame": 9000} | values])


@pytest.mark.parametrize(
    ("changes", "enemy"),
    [
        ({"coverage_permille": 1000}, 1000),
        ({"coverage_permille": 500}, 1000 + 4000 * 15 / 16),
        ({}, 5000),
        ({"killed_value": 3000, "lost_value": 1000}, 3000),
        ({"seen_aircraft": 8000}, 9000),
    ],
)
def test_the_unseen_enemy_is_what_is_usual_as_far_as_the_map_is_hidden(changes, enemy):
    usual = usual_holdings([moment(own_bots=4000), moment(own_buildings=6000)])
    material = features_of(moment(own_bots=3000, seen_bots=1000, **changes), usual).values[0, 0]
    assert material == pytest.approx((3000 - enemy) / (3000 + enemy), abs=1e-3)


def test_a_hurt_and_outnumbered_commander_is_less_safe():
    besieged = moment(
        own_commander=2000,
        own_commander_health_permille=500,
        own_commander_guard=1000,
        own_commander_threat=3000,
        seen_commander_health_permille=1000,
    )
    assert features_of(besieged, usual_holdings([besieged])).values[1, 0] == 0.5 * 0.5 - 1


def test_equation_1_weighs_only_the_unit_count_by_phase():
    here = Features(np.array([1], np.int8), np.zeros((5, 1), np.float32))
    there = Features(np.array([1, 3], np.int8), np.array([[1, -2, 3, -4, 10]] * 2, np.float32).T)
    assert distances(here, there).tolist() == [10 + 0.5 * 10, 10 + 3 * 0.5 * 10]
