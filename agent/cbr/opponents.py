"""Opponent models: classes of opponent, clustered from what scouting saw early in each game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.cases.case import Case, Columns
from hairspring.agent.cases.shelves import Shelf
from hairspring.agent.cbr.clustering import centres_of, cluster
from hairspring.agent.cbr.experience import (
    INDICES_KEPT_IN_MEMORY,
    cached_arrays,
    index_path,
    observed_cases,
)
from hairspring.game.clock import FRAMES_PER_MINUTE

# Late enough for scouts to have seen an army, and early enough for a new strategy to matter.
CLASSIFIED_AT_FRAME = 10 * FRAMES_PER_MINUTE
NO_CLASS = -1
# In a trait's own units. Otherwise an attack that hardly ever happens gives one game a class.
MIN_SPREAD = 1.0

# Each is the most that was ever known at once: a sum of the fields, with these signs.
_SIGHTINGS = {
    "bots": {"seen_bots": 1},
    "vehicles": {"seen_vehicles": 1},
    "aircraft": {"seen_aircraft": 1},
    "advanced_buildings": {"seen_tier2_buildings": 1, "seen_tier3_buildings": 1},
    "extractors": {"seen_extractor_count": 1},
    "wind_power": {"seen_wind_power": 1},
    "other_power": {"seen_power": 1, "seen_wind_power": -1},
}
_ATTACKS = {
    "minutes_before_extractor_attack": "first_extractor_attack_frame",
    "minutes_before_power_attack": "first_power_attack_frame",
}
TRAITS = (*_SIGHTINGS, *_ATTACKS)
PROFILE_FIELDS = (
    "frame",
    *dict.fromkeys(field for terms in _SIGHTINGS.values() for field in terms),
    *_ATTACKS.values(),
)

Profile = NDArray[np.float64]
"""A value for each of `TRAITS`."""


def profile_of(observations: Columns) -> Profile:
    """From the observations up to the first one after minute ten, which must be among them."""
    last = int(np.searchsorted(observations["frame"], CLASSIFIED_AT_FRAME))
    peaks = [
        np.max(sum(sign * observations[field][: last + 1] for field, sign in terms.items()))
        for terms in _SIGHTINGS.values()
    ]
    attacks = np.array([observations[field][last] for field in _ATTACKS.values()])
    peace = np.where(attacks < 0, CLASSIFIED_AT_FRAME, np.minimum(attacks, CLASSIFIED_AT_FRAME))
    return np.array([*peaks, *peace / FRAMES_PER_MINUTE], np.float64)


@dataclass(frozen=True)
class OpponentModels:
    means: Profile
    spreads: Profile
    centres: NDArray[np.float64]
    """A row for each class, in standard deviations from the mean opponent."""
    classes: NDArray[np.int64]
    """Of each game's opponent, by row of the case index. `NO_CLASS` if it ended too soon."""

    def distances(self, profile: Profile) -> NDArray[np.float64]:
        """To each class."""
        scaled = (profile - self.means) / self.spreads
        return np.asarray(np.linalg.norm(self.centres - scaled, axis=1))

    def remoteness(self, profile: Profile) -> NDArray[np.float64]:
        """For each game, the distance to its opponent's class."""
        return np.where(self.classes == NO_CLASS, np.inf, self.distances(profile)[self.classes])

    def hallmarks(self, opponent_class: int, count: int) -> str:
        """What most sets a class apart, such as "high in aircraft and low in bots"."""
        centre = self.centres[opponent_class]
        return " and ".join(
            f"{'high' if centre[trait] > 0 else 'low'} in {TRAITS[trait].replace('_', ' ')}"
            for trait in np.argsort(-np.abs(centre), kind="stable")[:count]
        )


def build_models(cases: Sequence[Case], count: int) -> OpponentModels | None:
    """At most `count` classes. None if no game lasted long enough to show its opponent."""
    from scipy.cluster.vq import kmeans, vq  # slow to import, and a cached model does without

    lasted = [case.observations["frame"][-1] >= CLASSIFIED_AT_FRAME for case in cases]
    if not any(lasted):
        return None
    known = np.array([profile_of(case.observations) for case in compress(cases, lasted)])
    means, spreads = known.mean(axis=0), np.maximum(known.std(axis=0), MIN_SPREAD)
    scaled = (known - means) / spreads
    # Started from the hierarchical clusters, so that it needs no seed. It drops empty classes.
    points = scaled.T.astype(np.float32)
    guess = centres_of(points, cluster(points, min(count, len(known))))
    centres, _ = kmeans(scaled, guess.T.astype(np.float64))
    classes = np.full(len(cases), NO_CLASS)
    classes[lasted] = vq(scaled, centres)[0]
    return OpponentModels(means, spreads, centres, classes)


@lru_cache(maxsize=INDICES_KEPT_IN_MEMORY)
def models_of(shelf: Shelf, count: int) -> OpponentModels | None:
    return cached_arrays(
        OpponentModels,
        index_path(shelf).with_suffix(".opponents.npz"),
        f"{shelf.fingerprint} {count}",
        lambda: build_models(observed_cases(shelf, PROFILE_FIELDS), count),
    )
