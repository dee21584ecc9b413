"""Where matches are played: an engine, a ruleset and a map."""

from dataclasses import dataclass, field

from hairspring.game.gamemap import GameMap
from hairspring.game.result import Engine
from hairspring.game.ruleset import Ruleset
from hairspring.game.setup import MatchSetup, duel


@dataclass(frozen=True)
class Venue:
    ruleset: Ruleset
    game_map: GameMap
    engine: Engine = "sim"
    setup: MatchSetup = field(default_factory=duel)
    """Its teams have no names yet."""
