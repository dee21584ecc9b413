"""Which game each number is."""

from dataclasses import dataclass
from itertools import combinations

from hairspring.arena.seeds import derived_seed
from hairspring.arena.tournament.file import TournamentFile


@dataclass(frozen=True)
class Slot:
    """Maps and entrants are known by their place in the file."""

    map: int
    entrants: tuple[int, int]
    master_seed: int
    """Each meeting on each map has its own, so that the pairs of games are independent."""
    game: int
    """Counted within that meeting, as `Pairing` counts."""

    @property
    def entrants_by_team(self) -> tuple[int, int]:
        first, second = self.entrants
        return (second, first) if self.game % 2 else (first, second)


class Schedule:
    """Map by map, since a worker keeps only a few maps ready; on each, in rounds of one pair."""

    def __init__(self, file: TournamentFile) -> None:
        everyone = list(combinations(range(len(file.entrants)), 2))
        self.meetings = [each for each in everyone if file.kind != "gauntlet" or each[0] == 0]
        self._seed, self._games_per_map = file.seed, 2 * file.pairs * len(self.meetings)
        self.games = self._games_per_map * len(file.maps)

    def slot(self, number: int) -> Slot:
        map_index, on_map = divmod(number, self._games_per_map)
        round_index, meeting = divmod(on_map // 2, len(self.meetings))
        first, second = self.meetings[meeting]
        seed = derived_seed(self._seed, f"meeting {first} {second}", map_index)
        return Slot(map_index, (first, second), seed, 2 * round_index + number % 2)
