"""How strong `adaptive` is, and what each part of it is worth.

    python benchmarks/adaptive.py cells|pool|unseen [--games 300] [--seed N] [--jobs N]

It starts from the shipped prior alone. The league never plays these seeds, rivals or random maps.
"""

from argparse import Namespace
from dataclasses import dataclass, replace

import numpy as np
from cells import (
    Cell,
    common_options,
    control_of,
    gather_lacking,
    mean_and_margin,
    percent,
    play_cells,
    print_row,
    start_with_nothing_learned,
    venue_of,
)
from strong_opponents import strong_opponents

from hairspring.agent.policy import Policy
from hairspring.arena.engines import Spectator, play_fixture
from hairspring.arena.fixture import Pairing
from hairspring.arena.league.prior import PAPERS_MAPS, RANDOM_MAP_SEEDS
from hairspring.bridge.events import Decision, Started
from hairspring.game.observation import Observation

ADAPTIVE, BEST_FIXED = "adaptive,plan=none", "best-fixed,plan=none"
UNSEEN_SEEDS = range(5000, 5010)
TIMETABLES = 40

Timetable = dict[int, Decision]
"""By game second."""


class Recorder(Spectator):
    def __init__(self) -> None:
        self.timetable: Timetable = {}

    def on_decision(self, team: int, game_seconds: float, decision: Decision) -> None:
        if team == 0:
            self.timetable[round(game_seconds)] = decision


@dataclass
class ByTheClock(Policy):
    """Repeats the decisions that `adaptive` made in another game, whatever happens in this one."""

    timetables: list[Timetable]

    def __call__(self) -> Policy:
        return replace(self)

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision:
        self._timetable = self.timetables[generator.integers(len(self.timetables))]
        return self._timetable[0]

    def on_observation(self, observation: Observation) -> Decision | None:
        return self._timetable.get(round(observation.game_seconds))


def by_the_clock(map_name: str) -> ByTheClock:
    venue = venue_of(map_name)
    controls = control_of(ADAPTIVE, venue), control_of(ADAPTIVE, venue)
    recorders = [Recorder() for _ in range(TIMETABLES)]
    for number, recorder in enumerate(recorders):
        play_fixture(venue, Pairing(("a", "b"), controls, 1).fixture(2 * number), recorder)
    return ByTheClock([recorder.timetable for recorder in recorders])


def cells(given: Namespace) -> None:
    """Wins in the paper's six cells. As there, the case-based policies are told their opponent."""
    entrants = given.entrants or (ADAPTIVE, BEST_FIXED, "cbr-om")
    pooled: dict[str, list[np.ndarray]] = {}
    for text in entrants:
        for map_name in PAPERS_MAPS:
            gather_lacking(text, map_name, given.jobs)
    print_row("Map", "Opponent", *entrants)
    for map_name in PAPERS_MAPS:
        for opponent in ("default", "random"):
            for entrant in entrants:
                games, is_told = given.games // 2, entrant.startswith("cbr")
                halves = [
                    Cell(map_name, entrant, opponent, games, opponent + n, is_revealed=is_told)
                    for n in "ab"
                ]
                wins = play_cells(halves, given.seed, given.jobs).points == 1
                pooled.setdefault(entrant, []).append(wins)
            print_row(map_name, opponent, *(percent(wins[-1]) for wins in pooled.values()))
    print_row("Pooled", "", *map(percent, pooled.values()))


def pool(given: Namespace) -> None:
    """`--games` on each map, shared among the opponents."""
    pools = strong_opponents(PAPERS_MAPS, given.seed, given.jobs)
    names = list(pools[PAPERS_MAPS[0]])
    games = 2 * -(-given.games // (2 * len(names)))
    clocks = {map_name: by_the_clock(map_name) for map_name in PAPERS_MAPS}
    entrants = {
        "adaptive": ADAPTIVE,
        "best-fixed": BEST_FIXED,
        "held to its opening": f"{ADAPTIVE},hold=true",
        "by the clock": None,
        "remembering": ADAPTIVE,
        "default": "default",
    }
    points = {}
    for label, entrant in entrants.items():
        each_cell = [
            Cell(name, entrant or clocks[name], rival, games, called, label == "remembering")
            for name, rivals in pools.items()
            for called, rival in rivals.items()
        ]
        played = play_cells(each_cell, given.seed, given.jobs)
        points[label] = played.points.reshape(len(pools), len(names), games)
    print_row(f"{games} games a map and opponent", *entrants)
    for number, name in enumerate(names):
        print_row(name, *(percent(each[:, number]) for each in points.values()))
    for number, name in enumerate(pools):
        print_row(name, *(percent(each[number]) for each in points.values()))
    print_row("All", *map(percent, points.values()))
    leads = (mean_and_margin(100 * (points["adaptive"] - each)) for each in points.values())
    print_row("`adaptive`'s lead", *leads)


def unseen(given: Namespace) -> None:
    """With no gathering, and then after it."""
    assert not set(UNSEEN_SEEDS) & set(RANDOM_MAP_SEEDS)
    maps = [f"random:{seed}" for seed in UNSEEN_SEEDS]

    def report(label: str, entrant: str, opponent: str, games: int) -> None:
        each_cell = [Cell(name, entrant, opponent, games, "unseen") for name in maps]
        points = play_cells(each_cell, given.seed, given.jobs).points
        worst = points.reshape(len(maps), -1).mean(axis=1).min()
        print_row(label, entrant, opponent, len(points), percent(points), f"worst map {worst:.0%}")

    report("at once", ADAPTIVE, "random", given.games)
    report("at once", "adaptive", "random", given.games // 3)
    report("at once", "adaptive", "random,plan=tree", given.games // 3)
    report("at once", "adaptive", ADAPTIVE, given.games // 3)
    untrained = {name: control_of(ADAPTIVE, venue_of(name)) for name in maps}
    for name in maps:
        gather_lacking(ADAPTIVE, name, given.jobs)
    each_cell = [
        Cell(name, ADAPTIVE, untrained[name], given.games // 2, "trained") for name in maps
    ]
    points = play_cells(each_cell, given.seed, given.jobs).points
    print_row("after gathering", ADAPTIVE, "itself before", len(points), percent(points), "")


def main() -> None:
    parts = {part.__name__: part for part in (cells, pool, unseen)}
    parser = common_options(__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--entrants", nargs="+", help="for `cells`")
    given = parser.parse_args()
    with start_with_nothing_learned():
        parts[given.part](given)


if __name__ == "__main__":
    main()
