import numpy as np
import pytest
from scipy.optimize import minimize

from hairspring.arena.sprt import PAIR_SCORES, SequentialTest, expected_score
from hairspring.game.errors import BadInputError


def test_walds_bounds():
    assert SequentialTest(0, 5, 0.05, 0.05).bounds == pytest.approx((-2.944, 2.944), abs=1e-3)
    assert SequentialTest(0, 5, 0.05, 0.1).bounds == pytest.approx((-2.251, 2.890), abs=1e-3)


@pytest.mark.parametrize(
    ("pairs", "elo0", "elo1", "ratio"),
    [
        ([223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07),
        ([871, 26175, 55983, 26678, 821], 0, 2, -4.98),
    ],
)
def test_the_ratios_that_fastchess_gives(pairs, elo0, elo1, ratio):
    test = SequentialTest(elo0, elo1, 0.05, 0.05, pairs)
    assert test.log_likelihood_ratio == pytest.approx(ratio, abs=0.01)
    assert test.accepted == "H0"


def test_a_small_sample_agrees_with_a_general_optimiser():
    pairs = np.array([3, 1, 9, 2, 11])

    def best_log_likelihood(elo):
        def constraints(shares):
            return [shares.sum() - 1, shares @ PAIR_SCORES - expected_score(elo)]

        return -minimize(
            lambda shares: -pairs @ np.log(shares),
            np.full(5, 0.2),
            bounds=[(1e-6, 1)] * 5,
            constraints={"type": "eq", "fun": constraints},
            tol=1e-12,
        ).fun

    ratio = SequentialTest(-20, 100, 0.05, 0.05, list(pairs)).log_likelihood_ratio
    assert ratio == pytest.approx(best_log_likelihood(100) - best_log_likelihood(-20), abs=1e-4)


@pytest.mark.parametrize(("points", "accepted"), [(0, "H0"), (1, "H0"), (2, "H1")])
def test_pairs_that_all_end_alike_settle_it_but_not_at_once(points, accepted):
    test = SequentialTest(0, 20, 0.05, 0.05)
    while not test.accepted:
        test.add_pair(points)
    assert test.accepted == accepted
    assert 40 < sum(test.pentanomial) < 70


@pytest.mark.parametrize("shared_luck", [0.0, 0.7])
@pytest.mark.parametrize(("elo", "wrong"), [(0, "H1"), (150, "H0")])
def test_it_errs_no_more_often_than_it_is_told_to(elo, wrong, shared_luck):
    """A test that took the games as independent would err far more with shared luck."""
    generator, runs = np.random.default_rng(1), 200

    def verdict():
        test = SequentialTest(0, 150, 0.1, 0.1)
        while not (accepted := test.accepted):
            first, second = generator.random(2) < expected_score(elo)
            test.add_pair(int(first) + int(first if generator.random() < shared_luck else second))
        return accepted

    assert 0.03 < sum(verdict() == wrong for _ in range(runs)) / runs < 0.135


@pytest.mark.parametrize(
    "settings",
    [(5, 5, 0.05, 0.05), (0, 1e9, 0.05, 0.05), (0, 5, 0, 0.05), (0, 5, 0.05, float("nan"))],
)
def test_senseless_settings_are_refused(settings):
    with pytest.raises(BadInputError):
        SequentialTest(*settings)
