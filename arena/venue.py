"""Where matches are played: an engine, a ruleset and a map."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from hairspring.game.gamemap import GameMap
from hairspring.game.result import Engine
from hairspring.game.ruleset import Ruleset, bundled_ruleset, read_ruleset
from hairspring.game.setup import MatchSetup, duel
from hairspring.sim.maps.catalogue import load_map


@dataclass(frozen=True)
class Venue:
    ruleset: Ruleset
    game_map: GameMap
    engine: Engine = "sim"
    setup: MatchSetup = field(default_factory=duel)
    """Its teams have no names yet."""

    @cached_property
    def map_features(self) -> dict[str, str]:
        """Between the map's first two starts whoever has them, so they give nobody's away."""
        from hairspring.game.maps.features import map_features

        return map_features(self.game_map, *self.game_map.starts[:2])


def open_venue(map_name: str, game: Path | None = None, engine: Engine = "sim") -> Venue:
    ruleset = bundled_ruleset() if game is None else read_ruleset(game)
    return Venue(ruleset, load_map(map_name), engine)
