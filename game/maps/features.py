"""The paper's five features: measured, scaled to the map's size, and banded."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, PositiveFloat
from scipy.spatial import KDTree

from hairspring.game.errors import validated
from hairspring.game.files import data_home, read_toml, shipped
from hairspring.game.gamemap import GameMap
from hairspring.game.maps.bands import THRESHOLDS_FILE
from hairspring.game.maps.smf import BLOCK_ELMOS
from hairspring.game.maps.terrain import Front, front_between
from hairspring.game.setup import Position

CLIFF_SCALE_ELMOS = 4096


class Thresholds(BaseModel):
    """Each is explained in config/map-features.toml."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    format: Literal[1] = 1
    many_sites_per_block: PositiveFloat
    cluster_elmos: PositiveFloat
    cluster_sides: PositiveFloat
    dense_share: PositiveFloat
    narrow_sides: PositiveFloat
    few_cliffs: PositiveFloat
    many_cliffs: PositiveFloat
    far_sides: PositiveFloat


def read_thresholds() -> Thresholds:
    """The shipped ones, overridden by any in the user's data directory."""
    own = data_home() / THRESHOLDS_FILE
    values = read_toml(shipped(THRESHOLDS_FILE)) | (read_toml(own) if own.exists() else {})
    return validated(Thresholds, values, own)


@dataclass(frozen=True)
class Measures:
    sites_per_block: float
    clustered_share: float
    bottleneck_sides: float
    scaled_cliffs: float
    distance_sides: float
    """Along the path, or as the crow flies where there is none."""
    has_land_route: bool

    def banded(self, limits: Thresholds) -> dict[str, str]:
        metal = "Many" if self.sites_per_block >= limits.many_sites_per_block else "Few"
        cliffs = "Many" if self.scaled_cliffs >= limits.many_cliffs else "Few"
        is_far = self.distance_sides >= limits.far_sides or not self.has_land_route
        return {
            "RN": metal if self.sites_per_block else "None",
            "RD": "High" if self.clustered_share >= limits.dense_share else "Low",
            "NR": "Yes" if self.bottleneck_sides < limits.narrow_sides else "No",
            "CL": cliffs if self.scaled_cliffs >= limits.few_cliffs else "None",
            "DE": "Far" if is_far else "Close",
            "LR": "Yes" if self.has_land_route else "No",
        }


def measure(front: Front, limits: Thresholds) -> Measures:
    side, sites = front.terrain.side_elmos, front.terrain.sites
    distance = front.path_elmos if front.has_land_route else math.dist(front.own, front.enemy)
    cluster_elmos = max(limits.cluster_elmos, limits.cluster_sides * side)
    return Measures(
        sites_per_block=len(sites) / (side / BLOCK_ELMOS) ** 2,
        clustered_share=_clustered_share(sites[:, :2], cluster_elmos),
        bottleneck_sides=front.bottleneck_elmos / side,
        # Cliffs line the routes, so their number grows with the side and not with the area.
        scaled_cliffs=len(front.cliffs(front.ground)) * CLIFF_SCALE_ELMOS / side,
        distance_sides=distance / side,
        has_land_route=front.has_land_route,
    )


def map_features(game_map: GameMap, own: Position, enemy: Position) -> dict[str, str]:
    """The band of each feature in `bands.BANDS`, for our base and the enemy's."""
    limits = read_thresholds()
    return measure(front_between(game_map, own, enemy), limits).banded(limits)


def _clustered_share(points: NDArray[np.float64], radius: float) -> float:
    if not len(points):
        return 0.0
    with_itself = KDTree(points).query_ball_point(points, radius, return_length=True)
    return float(np.mean(with_itself > 2))
