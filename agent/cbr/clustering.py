"""Hierarchical k-means: halve every cluster with 2-means until there are enough.

Flat k-means with k a tenth of the points is quadratic. This is n log n, and all the clusters of a
level are split in the same few array operations.
"""

import numpy as np
from numpy.typing import NDArray

# Starting from a cut across the widest axis, more rounds move the centres very little.
LLOYD_ROUNDS = 3

Points = NDArray[np.float32]
"""One row for each axis, one column for each point."""
Counts = NDArray[np.int64]


def cluster(points: Points, count: int) -> Counts:
    """Each point's cluster, from 0 to `count` - 1. None is empty, given that many points."""
    labels = np.zeros(points.shape[1], np.int64)
    # The points still to be divided, node by node. A node owns `quota` labels, from `first` on.
    members = np.arange(len(labels))
    sizes, quotas, firsts = np.array([len(labels)]), np.array([count]), np.array([0])
    while True:
        labels[members] = np.repeat(firsts, sizes)
        divisible = quotas > 1
        if not divisible.any():
            return labels
        members = members[np.repeat(divisible, sizes)]
        sizes, quotas, firsts = sizes[divisible], quotas[divisible], firsts[divisible]

        upper = _two_means(points.take(members, axis=1), sizes)
        child = 2 * np.repeat(np.arange(len(sizes)), sizes) + upper
        members = members[np.argsort(child, kind="stable")]
        halves = np.bincount(child)
        lower_quotas = np.clip(np.rint(quotas * halves[::2] / sizes), 1, quotas - 1).astype(int)
        sizes = halves
        firsts = np.column_stack([firsts, firsts + lower_quotas]).ravel()
        quotas = np.column_stack([lower_quotas, quotas - lower_quotas]).ravel()


def centres_of(points: Points, labels: Counts) -> Points:
    sums = np.array([np.bincount(labels, axis) for axis in points])
    return np.asarray(sums / np.bincount(labels), np.float32)


def _two_means(points: Points, sizes: Counts) -> NDArray[np.bool_]:
    """Which half each point falls in, for consecutive runs of points. No half is empty."""
    starts = np.cumsum(sizes) - sizes
    first_half = np.arange(points.shape[1]) < np.repeat(starts + sizes // 2, sizes)

    def totals(values: Points) -> Points:
        return np.add.reduceat(values, starts, axis=-1)

    def beyond(normals: Points, offsets: Points) -> NDArray[np.bool_]:
        along = np.einsum("ij,ij->j", centred, np.repeat(normals, sizes, axis=1))
        upper = along > np.repeat(offsets, sizes)
        # No plane parts equal points, so they are halved as they come.
        unparted = totals(upper.astype(np.float32)) % sizes == 0
        return np.where(np.repeat(unparted, sizes), first_half, upper)

    centred = points - np.repeat(totals(points) / sizes.astype(np.float32), sizes, axis=1)
    widest = totals(centred * centred).argmax(axis=0)
    upper = beyond(np.eye(len(points), dtype=np.float32)[:, widest], np.zeros_like(sizes, "f4"))
    for _ in range(LLOYD_ROUNDS):
        upper_sizes, upper_sums = totals(upper.astype(np.float32)), totals(centred * upper)
        high, low = upper_sums / upper_sizes, upper_sums / (upper_sizes - sizes.astype(np.float32))
        upper = beyond(high - low, (high * high - low * low).sum(axis=0) / 2)
    return upper
