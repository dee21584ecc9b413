import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from hairspring.agent.cbr.clustering import centres_of, cluster


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(1, 200), st.floats(0, 1), st.sampled_from([1, 2, 1000]))
def test_there_are_exactly_as_many_clusters_as_asked_even_of_equal_points(size, share, levels):
    points = np.random.default_rng(size).integers(levels, size=(5, size)).astype(np.float32)
    count = max(1, round(share * size))
    assert set(cluster(points, count)) == set(range(count))


def test_separate_blobs_are_found():
    generator = np.random.default_rng(0)
    corners = np.array([[0, 0, 9, 9], [0, 5, 0, 5]])
    blob = generator.permutation(np.repeat(range(4), 50))
    points = (corners[:, blob] + generator.normal(0, 0.2, (2, 200))).astype(np.float32)
    labels = cluster(points, 4)
    assert np.allclose(centres_of(points, labels)[:, labels], corners[:, blob], atol=0.1)
