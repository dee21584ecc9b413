import numpy as np
import pytest

from hairspring.arena.reproduction import significance
from hairspring.arena.reproduction.trials import upheld_minutes


def test_chi_square_of_the_papers_first_cell():
    # N (ad - bc)^2 / ((a + b)(c + d)(a + c)(b + d)), for 115 and 59 wins in 150.
    by_hand = 300 * (115 * 91 - 35 * 59) ** 2 / (150 * 150 * 174 * 126)
    assert significance.chi_square(115, 59, 150).statistic == pytest.approx(by_hand)
    assert significance.chi_square(93, 76, 150).p == pytest.approx(0.0478, abs=1e-4)


def test_the_t_test_is_welchs():
    # Means 3 and 6, variances 2.5 and 10: t = -3 / sqrt(2.5), with 5.88 degrees of freedom.
    test = significance.t_test([1, 2, 3, 4, 5], [2, 4, 6, 8, 10])
    assert (test.statistic, test.p) == pytest.approx((-1.8974, 0.1075), abs=1e-4)


def test_games_that_all_end_alike_have_no_test():
    assert significance.chi_square(4, 4, 4) is None
    assert significance.chi_square(0, 0, 4) is None
    assert significance.t_test([60.0] * 4, [20.0] * 4) is None
    assert significance.t_test([60.0] * 4, [20, 21, 22, 23]).p < 0.001


def test_three_wins_in_five_say_little():
    share = significance.published_share(3, 5)
    assert (share.low, share.value, share.high) == pytest.approx((0.2307, 0.6, 0.8824), abs=1e-4)


def test_intervals_cover_the_truth_though_pairs_and_methods_share_their_luck():
    generator, covered = np.random.default_rng(0), []
    for _ in range(600):
        luck = np.repeat(generator.gamma(8, 1 / 8, 40), 2)
        baseline, ours = (mean * luck + generator.normal(0, 2, 80) for mean in (20, 30))
        truths = [
            (significance.mean(ours), 30),
            (significance.gain(ours, baseline), 10),
            (significance.ratio(ours, baseline), 1.5),
        ]
        covered.append([each.low <= truth <= each.high for each, truth in truths])
    assert np.mean(covered, axis=0) == pytest.approx([0.95] * 3, abs=0.025)


@pytest.mark.parametrize(
    ("fitness", "minutes"),
    [([0, 40, -10, -80], 3), ([0, 1, 2, 3], 4), ([0, 11, 50, 100], 1), ([-20, -40, -60, -90], 1)],
)
def test_a_draw_is_upheld_until_the_game_is_last_even(fitness, minutes):
    assert upheld_minutes(np.array([1.0, 2, 3, 4]), np.array(fitness)) == minutes
