import math
from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest

from hairspring.arena.score import PairedScore
from hairspring.arena.sprt import expected_score
from hairspring.arena.tournament.elo import ratings


def scored(won=0, split=0, lost=0):
    score = PairedScore()
    for points in [[1, 1]] * won + [[1, 0]] * split + [[0, 0]] * lost:
        score.add_pair(points)
    return score


def test_three_wins_in_four_is_191_elo_with_the_binomial_error():
    first, second = ratings({(0, 1): scored(won=7500, lost=2500)})
    assert first.elo == pytest.approx(-second.elo)
    assert first.elo - second.elo == pytest.approx(400 * math.log10(3), abs=0.05)
    error = 1.96 * 400 / math.log(10) / math.sqrt(10_000 * 0.75 * 0.25)
    assert 2 * first.error == pytest.approx(error, rel=1e-3)


def test_pairs_that_split_are_surer_than_pairs_that_go_one_way():
    (split, _), (swept, _) = (ratings({(0, 1): s}) for s in (scored(5, 90, 5), scored(50, 0, 50)))
    assert split.elo == swept.elo == 0
    assert swept.error / split.error == pytest.approx(math.sqrt(101 / 11))


def test_ratings_add_up_along_a_gauntlet():
    rated = ratings({(0, 1): scored(9000, 0, 900), (0, 2): scored(900, 0, 9000)})
    assert [each.elo for each in rated] == pytest.approx([0, -400, 400], abs=0.5)


@pytest.mark.parametrize("pairs", [0, 1, 50, 20_000])
def test_winning_everything_is_finite(pairs):
    rated = ratings({meeting: scored(won=pairs) for meeting in combinations(range(5), 2)})
    elos = [round(each.elo, 6) for each in rated]
    assert elos == sorted(elos, reverse=True)
    assert (elos[0] > 0) == (pairs > 0)
    assert all(abs(each.elo) < 4000 and 0 < each.error < 2000 for each in rated)


@pytest.mark.parametrize("shared_luck", [0.0, 0.8])
@pytest.mark.parametrize("is_gauntlet", [False, True])
@pytest.mark.parametrize("pairs", [2, 30])
def test_the_error_bars_hold_the_truth_19_times_in_20(pairs, is_gauntlet, shared_luck):
    generator, truth = np.random.default_rng(1), np.array([150, 50, 0, -200])
    meetings = [(a, b) for a, b in combinations(range(4), 2) if a == 0 or not is_gauntlet]
    hits = []
    for _ in range(200):
        scores = defaultdict(PairedScore)
        for a, b in meetings:
            wins = generator.random((pairs, 2)) < expected_score(truth[a] - truth[b])
            alike = generator.random(pairs) < shared_luck
            wins[alike, 1] = wins[alike, 0]
            for pair in wins.tolist():
                scores[a, b].add_pair(pair)
        hits += [abs(r.elo - elo) < r.error for r, elo in zip(ratings(scores), truth, strict=True)]
    # Two pairs say so little that the bars are cautious.
    assert 0.93 < np.mean(hits) <= (0.975 if pairs > 2 else 1)
