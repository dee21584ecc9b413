import numpy as np
import pytest

from hairspring.arena.head_to_head import Summary
from hairspring.arena.score import PairedScore
from hairspring.arena.seeds import measured_seed, training_seed


def scored(pairs):
    score = PairedScore()
    for pair in pairs:
        score.add_pair(list(pair))
    return score


def test_pairs_that_always_agree_give_the_textbook_interval_of_a_proportion():
    score = scored([(1, 1)] * 81 + [(0, 0)] * 182)
    assert score.score == 81 / 263
    assert score.interval == pytest.approx((0.2552, 0.3663), abs=1e-4)


def test_pairs_decided_by_the_start_say_more_than_as_many_single_games():
    low, high = scored([(1, 0)] * 100).interval
    assert (low, high) == pytest.approx((0.5 - 0.0185, 0.5 + 0.0185), abs=1e-3)


@pytest.mark.parametrize("pairs", [[(1,)], [(1, 1)] * 3, [(0, 0), (0.5,)], [(0.5, 0.5)]])
def test_a_few_games_claim_no_certainty(pairs):
    score = scored(pairs)
    low, high = score.interval
    assert 0 <= low <= score.score <= high <= 1
    assert high - low > 0.5


@pytest.mark.parametrize("pairs", [10, 100])
@pytest.mark.parametrize("chances", [(0.25, 0.5, 0.25), (0.45, 0, 0.55), (0.02, 0.1, 0.88)])
def test_the_interval_covers_the_truth(pairs, chances):
    generator, outcomes = np.random.default_rng(0), [(0, 0), (1, 0), (1, 1)]
    truth = chances[1] / 2 + chances[2]
    intervals = [
        scored(outcomes[n] for n in trial).interval
        for trial in generator.choice(3, (1000, pairs), p=chances)
    ]
    assert np.mean([low <= truth <= high for low, high in intervals]) > 0.93


def summed(pairs):
    summary = Summary()
    for pair in pairs:
        summary.add_pair(list(pair))
    return summary


def test_failures_look_the_same_from_both_sides_and_the_interval_allows_for_any_end():
    def games(ours, theirs, last):
        return summed([(ours, ours)] * 50 + [(theirs, "draw")] * 30 + [(last, last)] * 20)

    a, b = games("won", "lost", "failed"), games("lost", "won", "failed")
    assert (a.paired.score, a.opponent.score) == (0.575, 0.225)
    assert (b.paired.score, b.opponent.score) == (0.225, 0.575)
    assert b.interval == pytest.approx((1 - a.interval[1], 1 - a.interval[0]))
    worst, best = games("won", "lost", "lost"), games("won", "lost", "won")
    assert best.interval == pytest.approx(best.paired.interval)
    assert a.interval == pytest.approx((worst.interval[0], best.interval[1]))


def test_no_measured_game_is_a_training_game():
    grid = [(master, index) for master in range(30) for index in range(30)]
    measured, training = ({seed(*at) for at in grid} for seed in (measured_seed, training_seed))
    assert len(measured) == len(training) == len(grid)
    assert ({seed % 2 for seed in measured}, {seed % 2 for seed in training}) == ({0}, {1})
