"""Who plays whom, and where. A cell that two experiments need is played once."""

from dataclasses import dataclass

from hairspring.arena.reproduction.published import published
from hairspring.arena.seeds import derived_seed


@dataclass(frozen=True)
class Method:
    label: str
    entrant: str
    mode: str | None = None
    """What the paper calls it, if it has figures for it."""
    is_revealed: bool = False
    """It is told its opponent's parameters, as the paper's method is."""


DISABLED = Method("Disabled", "random", "disabled")
BASIC = Method("Basic", "cbr", "basic", is_revealed=True)
MODELLING = Method("OM", "cbr-om", "om", is_revealed=True)
BEST_FIXED = Method("Best fixed", "best-fixed,plan=none")
ADAPTIVE = Method("Adaptive", "adaptive,plan=none")
# What the basic method owes to seeing its opponent, and to our way of breaking ties.
BLIND = Method("Basic, blind", "cbr")
NO_RECORDS = Method("Basic, no records", "cbr,tie_break=similarity", is_revealed=True)

MAIN_METHODS = (DISABLED, BASIC, MODELLING, BEST_FIXED, ADAPTIVE)
TO_WIN = (*MAIN_METHODS, BLIND, NO_RECORDS)
TO_DRAW = (
    DISABLED,
    Method("Basic", "cbr,goal=draw", "basic", is_revealed=True),
    Method("Adaptive", "adaptive,plan=none,goal=draw"),
)
PAPERS_TREE = Method("The paper's tree", "map,plan=paper")
REFINED_TREE = Method("Refined tree", "map,plan=refined")
TREES = (PAPERS_TREE, REFINED_TREE)

OPPONENTS = ("default", "random")
UNPLANNED = "default"
"""The opponent of the trees: the same player, without a plan."""


@dataclass(frozen=True)
class Cell:
    map_name: str
    opponent: str
    method: Method

    def seed(self, master_seed: int) -> int:
        """Every method meets the same games, and the same random opponents."""
        return derived_seed(master_seed, f"{self.map_name}/{self.opponent}")


def duelling_maps() -> list[str]:
    return [each.stand_in for each in published().adaptation.maps]


def varied_maps() -> list[str]:
    return [each.stand_in for each in published().map_adaptation.maps]


def followed_map() -> str:
    """Where the paper follows fitness through each game: for Figure 2, and for the draw."""
    return duelling_maps()[0]


def cells() -> list[Cell]:
    """Map by map, so that a worker prepares each terrain once."""
    return [
        *(
            Cell(name, opponent, method)
            for name in duelling_maps()
            for method in dict.fromkeys((*TO_WIN, *(TO_DRAW if name == followed_map() else ())))
            for opponent in OPPONENTS
        ),
        *(Cell(name, UNPLANNED, tree) for name in varied_maps() for tree in TREES),
    ]
