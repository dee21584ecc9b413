"""The ruleset, map and set-up of the running match."""

import re
from dataclasses import dataclass

import numpy as np
import structlog
from pydantic import ValidationError

from hairspring.bridge.spring.corrections import corrected
from hairspring.bridge.spring.skirmish.archives import FileReader, map_starts, start_units
from hairspring.bridge.spring.skirmish.definitions import Terrain, World
from hairspring.bridge.spring.skirmish.rulesets import disagreements, engine_ruleset
from hairspring.bridge.spring.skirmish.setups import match_setup
from hairspring.game.errors import BadInputError, first_problem
from hairspring.game.gamemap import MAX_AREA_ELMOS, MAX_SIDE_ELMOS, SQUARE_ELMOS, GameMap
from hairspring.game.maps.settings import MAX_HEIGHT_ELMOS
from hairspring.game.maps.starts import duel_starts, with_duel_starts
from hairspring.game.result import Provenance
from hairspring.game.ruleset import Ruleset
from hairspring.game.setup import MatchSetup

# In a game that Hairspring exported: the ruleset that it was made from.
DECLARED_RULESET = "ruleset.json"
_EXPORT_VERSION = re.compile(r" [0-9a-f]{8}$")
log = structlog.get_logger()


@dataclass(frozen=True)
class Scene:
    ruleset: Ruleset
    game_map: GameMap
    setup: MatchSetup

    @property
    def provenance(self) -> Provenance:
        return Provenance(
            "spring",
            self.setup,
            self.game_map.name,
            self.game_map.content_hash,
            self.ruleset.name,
            self.ruleset.content_hash,
        )


def read_scene(world: World, read_file: FileReader) -> Scene:
    ruleset = _ruleset(world, read_file)
    return Scene(ruleset, _game_map(world.terrain, read_file), match_setup(world, ruleset))


def _ruleset(world: World, read_file: FileReader) -> Ruleset:
    if declaration := read_file(DECLARED_RULESET):
        try:
            declared = Ruleset.model_validate_json(declaration)
            sides = {side: faction.commander for side, faction in declared.factions.items()}
            changes = disagreements(declared, engine_ruleset(world, sides))
        except ValidationError as error:
            changes = [first_problem(error)]
        if not changes:
            return declared
        log.warning("the game differs from the ruleset that it declares", changes=changes[:5])
    return corrected(engine_ruleset(world, start_units(read_file)), world.game_short_name)


def _game_map(terrain: Terrain, read_file: FileReader) -> GameMap:
    across, down = terrain.width_squares, terrain.depth_squares
    width, depth = across * SQUARE_ELMOS, down * SQUARE_ELMOS
    if max(width, depth) > MAX_SIDE_ELMOS or width * depth > MAX_AREA_ELMOS:
        raise BadInputError(f"the map is {width} by {depth} elmos, which is too large")
    heights = np.frombuffer(terrain.heights, np.float32).reshape(down + 1, across + 1)
    if not np.abs(heights).max() < MAX_HEIGHT_ELMOS:
        raise BadInputError("the map has heights that are not possible")
    game_map = GameMap(
        name=_EXPORT_VERSION.sub("", terrain.name),
        heights=heights,
        metal=np.frombuffer(terrain.metal, np.int16).astype(np.uint8).reshape(down // 2, -1),
        max_metal=terrain.max_metal,
        extractor_radius=terrain.extractor_radius,
        min_wind=terrain.min_wind,
        max_wind=terrain.max_wind,
        starts=map_starts(terrain, read_file),
    )
    # As the simulator takes a map, so that its cases on this one are recognised.
    return with_duel_starts(game_map, duel_starts(game_map))
