"""Where matches are played: an engine, a ruleset and a map."""

from dataclasses import dataclass, field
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


def open_venue(map_name: str, game: Path | None = None, engine: Engine = "sim") -> Venue:
    ruleset = bundled_ruleset() if game is None else read_ruleset(game)
    return Venue(ruleset, load_map(map_name), engine)
