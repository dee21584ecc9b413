"""What every part of a benchmark is given."""

from dataclasses import dataclass
from pathlib import Path

from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Pairing
from hairspring.arena.seeds import derived_seed
from hairspring.arena.venue import Venue, open_venue

# Far above the seeds of the random maps that anything was trained or tuned on.
FRESH_MAP_SEEDS = range(10**6, 10**9)


@dataclass(frozen=True)
class Trial:
    seed: int
    folder: Path
    """Empty, and deleted afterwards. The data directory is inside it."""
    scale: float = 1.0
    chosen_map: str | None = None
    game: Path | None = None

    def scaled(self, count: int, least: int = 1) -> int:
        return max(round(count * self.scale), least)

    def map_name(self, number: int = 0) -> str:
        """The user's choice, or else a different random map for each number."""
        return self.chosen_map or self.random_map_name(number)

    def random_map_name(self, number: int = 0) -> str:
        place = derived_seed(self.seed, "map", number) % len(FRESH_MAP_SEEDS)
        return f"random:{FRESH_MAP_SEEDS[place]}"

    def venue(self, number: int = 0) -> Venue:
        return open_venue(self.map_name(number), self.game)

    def pairing(self, venue: Venue, entrant: str) -> Pairing:
        """Against random strategies."""
        first, second = (parse_entrant(name).control(venue) for name in (entrant, "random"))
        return Pairing(("a", "b"), (first, second), self.seed)
