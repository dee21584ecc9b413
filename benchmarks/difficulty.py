"""How well `adaptive` meets a goal other than winning.

python benchmarks/difficulty.py draw|chances [--games 300] [--seed N] [--jobs N]

Games are shared among the paper's three maps. For `chances`, each map's games are one series.
"""

from argparse import Namespace

from cells import (
    Cell,
    Games,
    common_options,
    mean_and_margin,
    percent,
    play_cells,
    print_row,
    start_with_nothing_learned,
)

from hairspring.arena.league.prior import PAPERS_MAPS

ADAPTIVE = "adaptive,plan=none"
OPPONENTS = {
    "weak": "default,max_builders=2,max_mex_distance=1,max_assistants=0,max_metal_cost=500",
    "middling": "default",
    "strong": "best-fixed,plan=none",
}


def play(given: Namespace, entrant: str, opponent: str, is_series: bool = False) -> Games:
    games = 2 * (given.games // (2 * len(PAPERS_MAPS)))
    cells = [Cell(name, entrant, opponent, games, "goals", is_series) for name in PAPERS_MAPS]
    return play_cells(cells, given.seed, given.jobs)


def draw(given: Namespace) -> None:
    print_row("Opponent", "`random`'s even minutes", "`adaptive`'s", "Ratio", "Its score")
    for opponent in ("default", "random"):
        baseline = play(given, "random", opponent).even_minutes
        games = play(given, f"{ADAPTIVE},goal=draw", opponent)
        minutes = map(mean_and_margin, (baseline, games.even_minutes))
        ratio = games.even_minutes.mean() / baseline.mean()
        print_row(opponent, *minutes, f"{ratio:.2f}", percent(games.points))


def chances(given: Namespace) -> None:
    print_row("Opponent", "Entrant", "Wins", "Even minutes")
    for label, opponent in OPPONENTS.items():
        goals = (f"{ADAPTIVE},goal={goal}" for goal in (0.25, 0.5, 0.75, "win"))
        for entrant in ("random", *goals):
            games = play(given, entrant, opponent, is_series=True)
            print_row(
                label, entrant, percent(games.points == 1), mean_and_margin(games.even_minutes)
            )


def main() -> None:
    parts = {part.__name__: part for part in (draw, chances)}
    parser = common_options(__doc__)
    parser.add_argument("part", choices=parts)
    given = parser.parse_args()
    with start_with_nothing_learned():
        parts[given.part](given)


if __name__ == "__main__":
    main()
