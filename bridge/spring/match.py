"""A match for the engine to play: who, where, and under what conditions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from hairspring.bridge.spring.content import SpringGame, SpringMap
from hairspring.game.setup import MatchSetup
from hairspring.game.strategy import Strategy

# Times real time: about what one core can do. Asking for more only makes every AI's orders late.
HEADLESS_SPEED = 120


@dataclass(frozen=True)
class SkirmishAi:
    short_name: str
    version: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    strategy: Strategy | None = None
    """For AAI only. None leaves it its own defaults."""
    must_build: bool = True
    """One that builds nothing, or no factory, is broken, and beating it is no win."""


@dataclass(frozen=True)
class Human:
    """Plays in the graphical client."""


@dataclass(frozen=True)
class EngineMatch:
    setup: MatchSetup
    players: tuple[SkirmishAi | Human, ...]
    """One for each team."""
    game: SpringGame
    map: SpringMap
    seed: int = 0
    speed: float = HEADLESS_SPEED
    data_dirs: tuple[Path, ...] = ()
    """Searched for AIs, before the engine's own."""
    environment: Mapping[str, str] = field(default_factory=dict)
    network_limits: bool = False
    """Keeps the engine's default limits on the rate of orders, as in a lobby game."""
    gadgets: Mapping[str, str] = field(default_factory=dict)
    """Lua sources to add to the game, by file name."""
    is_filmed: bool = False
    """The camera gadget prints where the units of the first two teams are."""

    @property
    def has_human(self) -> bool:
        return Human() in self.players
