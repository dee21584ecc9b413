"""Everything that can be said of a map before a match: terrain, features, plan and positions."""

import math
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from hairspring.agent.maptree.table import load_tree, refined_tree
from hairspring.agent.maptree.tree import Verdict
from hairspring.game.gamemap import GameMap
from hairspring.game.maps.bands import PAPER_BANDS
from hairspring.game.maps.features import Measures, measure, read_thresholds
from hairspring.game.maps.footing import BOTS, VEHICLES
from hairspring.game.maps.ground import centre_of
from hairspring.game.maps.positions import PlannedPositions, planned_positions
from hairspring.game.maps.regions import Road
from hairspring.game.maps.starts import DuelStarts, duel_starts
from hairspring.game.maps.terrain import Front, front_between
from hairspring.sim.maps.catalogue import original_map, split_starts


@dataclass(frozen=True)
class Survey:
    """As seen from the first of the two starts."""

    game_map: GameMap
    starts: DuelStarts
    front: Front
    measures: Measures
    features: dict[str, str]
    narrow_roads: list[Road]
    verdict: Verdict
    refined: Verdict
    positions: PlannedPositions

    def as_json(self) -> dict[str, Any]:
        game_map, front, verdict = self.game_map, self.front, self.verdict
        return {
            "name": game_map.name,
            "hash": game_map.content_hash,
            "width": game_map.width,
            "depth": game_map.depth,
            "min_height": round(float(game_map.heights.min()), 2),
            "max_height": round(float(game_map.heights.max()), 2),
            "mean_height": round(float(game_map.heights.mean(dtype=float)), 2),
            "water_share": round(float((game_map.heights < 0).mean()), 4),
            "bot_slope_share": round(float(BOTS.climbs(game_map).mean()), 4),
            "tank_slope_share": round(float(VEHICLES.climbs(game_map).mean()), 4),
            "metal_sum": int(game_map.metal.sum()),
            "max_metal": game_map.max_metal,
            "extractor_radius": game_map.extractor_radius,
            "wind": [game_map.min_wind, game_map.max_wind],
            "starts": game_map.starts,
            "duel_starts": [self.starts.first, self.starts.second],
            "notes": [*game_map.notes, self.starts.sentence],
            "metal_spots": front.terrain.sites.round(1).tolist(),
            "regions": [
                {
                    "centre": centre_of(region.centre),
                    "area_elmos": region.area_elmos,
                    "reached_by": front.reached_by(region.centre),
                }
                for region in front.layout.regions.values()
            ],
            "narrow_roads": [
                {
                    "position": road.position,
                    "width_elmos": round(road.width_elmos),
                    "bottleneck": road in front.bottleneck,
                }
                for road in self.narrow_roads
            ],
            "cliffs": [
                {"position": cliff.position, "drop_elmos": round(cliff.drop_elmos)}
                for cliff in front.cliffs(front.ground)
            ],
            "land_route": front.has_land_route,
            "path_elmos": round(front.path_elmos) if front.has_land_route else None,
            "measures": {
                name: value if math.isfinite(value) else None
                for name, value in asdict(self.measures).items()
            },
            "features": {feature: self.features[feature] for feature in PAPER_BANDS},
            "tree_path": verdict.path,
            "row": verdict.row,
            "table_plan": str(verdict.table_plan),
            "plan": str(verdict.plan),
            "refined_plan": str(self.refined.plan),
            "positions": {
                "holds": self.positions.holds.tolist(),
                "cliffs": self.positions.cliffs.tolist(),
                "bot_cliffs": self.positions.bot_cliffs.tolist(),
                "base_post": self.positions.base_post,
            },
        }


def survey_map(name_or_path: str, table: Path | None = None) -> Survey:
    tree, limits = load_tree(table), read_thresholds()
    name, choice = split_starts(name_or_path)
    game_map = original_map(name)
    starts = duel_starts(game_map, choice)
    front = front_between(game_map, starts.first, starts.second)
    measures = measure(front, limits)
    features = measures.banded(limits)
    widest = limits.narrow_sides * front.terrain.side_elmos
    return Survey(
        game_map=game_map,
        starts=starts,
        front=front,
        measures=measures,
        features=features,
        narrow_roads=[road for road in front.layout.roads if road.width_elmos < widest],
        verdict=tree.decide(features),
        refined=refined_tree().decide(features),
        positions=planned_positions(game_map, starts.first, starts.second),
    )
