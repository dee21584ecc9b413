"""What every part of a benchmark is given."""

from dataclasses import dataclass
from pathlib import Path

from hairspring.arena.seeds import derived_seed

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
