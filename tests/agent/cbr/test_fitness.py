import numpy as np
import pytest

from hairspring.agent.cbr.features import Features
from hairspring.agent.cbr.fitness import fit_weights, fitness_of, share_called_correctly


def test_each_phase_gets_its_own_weights_and_an_unseen_phase_the_overall_ones():
    generator = np.random.default_rng(0)
    phases = generator.integers(2, size=40_000).astype(np.int8)
    values = generator.normal(size=(5, len(phases))).astype(np.float32)
    log_odds = np.where(phases == 0, 2 * values[0], values[1])
    won = generator.random(len(phases)) < 1 / (1 + np.exp(-log_odds))
    weights = fit_weights(Features(phases, values), won)
    assert np.allclose(weights[:2], [[0, 2, 0], [0, 0, 1]], atol=0.08)
    assert 0 < weights[4, 1] < 2 and 0 < weights[4, 2] < 1


def test_zero_is_even_and_a_hundred_a_sure_win():
    values = np.zeros((5, 4), np.float32)
    values[0] = [0, np.log(3), 50, -50]
    fitness = fitness_of(Features(np.zeros(4, np.int8), values), np.array([[0.0, 1, 0]]))
    assert fitness == pytest.approx([0, 50, 100, -100])


def test_accuracy_is_by_share_of_each_games_own_length():
    turns_at_a_quarter, always_ahead = np.linspace(-1, 3, 101), np.ones(7)
    accuracy = share_called_correctly([turns_at_a_quarter, always_ahead], [True, False])
    assert accuracy.tolist() == [0, 0] + [0.5] * 8
