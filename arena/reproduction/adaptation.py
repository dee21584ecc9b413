"""The case-based paper's findings: Table 1, Figure 2, the draw, and the case base."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from hairspring.agent.cbr.fitness import TIME_SHARES
from hairspring.agent.cbr.index import CaseIndex
from hairspring.arena.reproduction import significance
from hairspring.arena.reproduction.published import DuellingMap, published
from hairspring.arena.reproduction.schedule import (
    DISABLED,
    MAIN_METHODS,
    OPPONENTS,
    TO_DRAW,
    TO_WIN,
    Cell,
    Method,
    followed_map,
)
from hairspring.arena.reproduction.significance import Estimate, Significance
from hairspring.arena.reproduction.trials import RELATIVE_TIMES, Trial

Trials = Mapping[Cell, Sequence[Trial]]


@dataclass(frozen=True)
class Wins:
    games: int
    wins: int
    share: Estimate
    chi_square: Significance | None
    """Against adaptation disabled."""


@dataclass(frozen=True)
class Comparison:
    ours: Wins
    published: Wins | None


@dataclass(frozen=True)
class Effectiveness:
    method: Method
    cells: dict[str, dict[str, Comparison]]
    """By map, then by opponent."""
    pooled: Comparison
    gain: Estimate
    """In the pooled share, over adaptation disabled."""


@dataclass(frozen=True)
class FitnessCourse:
    method: Method
    relative_times: list[float]
    lower_quartile: list[float]
    median: list[float]
    upper_quartile: list[float]


@dataclass(frozen=True)
class Duration:
    minutes: Estimate
    ratio: Estimate
    t_test: Significance | None
    """Like the ratio, against adaptation disabled."""


@dataclass(frozen=True)
class Draw:
    method: Method
    opponent: str
    upheld: Duration
    """By the side's own fitness, as the paper measures."""
    even: Duration
    """By the referee."""
    game_minutes: float
    published_minutes: float | None
    published_ratio: float | None


@dataclass(frozen=True)
class CaseBaseFigures:
    map_name: str
    games: int
    observations: int
    clusters: int
    held_out_games: int
    called_correctly: dict[str, float]
    """By the share of the game played."""


def effectiveness(trials: Trials) -> list[Effectiveness]:
    maps = published().adaptation.maps
    everywhere = [(each, opponent) for each in maps for opponent in OPPONENTS]
    return [
        Effectiveness(
            method,
            {
                each.stand_in: {foe: _compared(trials, method, [(each, foe)]) for foe in OPPONENTS}
                for each in maps
            },
            _compared(trials, method, everywhere),
            significance.gain(_won(trials, method, everywhere), _won(trials, DISABLED, everywhere)),
        )
        for method in TO_WIN
    ]


def fitness_courses(trials: Trials) -> list[FitnessCourse]:
    courses = []
    for method in MAIN_METHODS:
        games = [each.fitness for each in trials[Cell(followed_map(), OPPONENTS[0], method)]]
        lower, median, upper = np.quantile(games, (0.25, 0.5, 0.75), axis=0).round(1).tolist()
        times = RELATIVE_TIMES.round(2).tolist()
        courses.append(FitnessCourse(method, times, lower, median, upper))
    return courses


def draws(trials: Trials) -> list[Draw]:
    return [_draw(trials, method, opponent) for opponent in OPPONENTS for method in TO_DRAW]


def case_base(map_name: str, index: CaseIndex) -> CaseBaseFigures:
    accuracy = zip(TIME_SHARES, index.held_out_accuracy.tolist(), strict=False)
    return CaseBaseFigures(
        map_name,
        games=len(set(index.names.tolist())),
        observations=len(index.frames),
        clusters=len(index.centre_phases),
        held_out_games=int(index.held_out_games),
        called_correctly={f"{played:.0%}": correct for played, correct in accuracy},
    )


def _won(trials: Trials, method: Method, where: list[tuple[DuellingMap, str]]) -> list[bool]:
    cells = (Cell(each.stand_in, opponent, method) for each, opponent in where)
    return [trial.outcome == "won" for cell in cells for trial in trials[cell]]


def _compared(trials: Trials, method: Method, where: list[tuple[DuellingMap, str]]) -> Comparison:
    def record(wins: int, baseline_wins: int, games: int, share: Estimate) -> Wins:
        test = None if method == DISABLED else significance.chi_square(wins, baseline_wins, games)
        return Wins(games, wins, share, test)

    won = _won(trials, method, where)
    ours = record(sum(won), sum(_won(trials, DISABLED, where)), len(won), significance.share(won))
    if method.mode is None:
        return Comparison(ours, None)
    wins, baseline_wins = (
        sum(each.wins[opponent][mode] for each, opponent in where)
        for mode in (method.mode, "disabled")
    )
    games = published().adaptation.trials * len(where)
    share = significance.published_share(wins, games)
    return Comparison(ours, record(wins, baseline_wins, games, share))


def _draw(trials: Trials, method: Method, opponent: str) -> Draw:
    games, baseline = (trials[Cell(followed_map(), opponent, each)] for each in (method, DISABLED))

    def duration(measure: str) -> Duration:
        ours, theirs = ([getattr(trial, measure) for trial in each] for each in (games, baseline))
        test = None if method == DISABLED else significance.t_test(ours, theirs)
        return Duration(significance.mean(ours), significance.ratio(ours, theirs), test)

    reported = published().adaptation.draw_minutes[opponent]
    minutes = reported[method.mode] if method.mode else None
    return Draw(
        method,
        opponent,
        upheld=duration("upheld_minutes"),
        even=duration("even_minutes"),
        game_minutes=float(np.mean([trial.minutes for trial in games])),
        published_minutes=minutes,
        published_ratio=minutes and minutes / reported["disabled"],
    )
