"""Holding back just enough: within a game by how it stands, and between games by how they ended."""

import math
from collections.abc import Sequence

from hairspring.agent.adaptive.acquaintance import Encounter
from hairspring.agent.adaptive.model import Verdict
from hairspring.game.restraint import Restraint

# A game that slips to 40% of the value is lost, so an even one is held a little above half.
DRAW_SHARE = 0.51
SHARE_FOR_FULL_THRIFT = 0.05
# Enough to spare the enemy's base, and enough to stay on our own side of the map.
LEAST_MERCY, MOST_MERCY = 0.3, 0.6

# It aims at an even game first, reaches its mark later, and then lets the game be decided.
EVEN_UNTIL_MINUTE, ON_THE_MARK_MINUTE = 6.0, 16.0
RELEASE_LOG_ODDS_PER_MINUTE = 0.4
LOG_ODDS_FOR_FULL_THRIFT = 1.5
MOST_LOG_ODDS = 6.0

# How far one surprise moves the estimate of an opponent: at first, and for as long as they play.
FIRST_STEP, LEAST_STEP = 3.0, 0.35


def log_odds(chance: float) -> float:
    return math.log(max(chance, 1e-6) / max(1 - chance, 1e-6))


def strength_of(encounters: Sequence[Encounter]) -> float:
    """The lead, in the judge's log odds, that gives us an even chance against this opponent."""
    strength = 0.0
    marked = ((each.mark, each.points) for each in encounters if each.mark is not None)
    for played, (mark, points) in enumerate(marked):
        expected = (1 + math.tanh((mark - strength) / 2)) / 2
        strength += max(FIRST_STEP / (1 + played / 3), LEAST_STEP) * (expected - points)
        strength = min(max(strength, -MOST_LOG_ODDS), MOST_LOG_ODDS)
    return strength


def mark_for(win_chance: float, encounters: Sequence[Encounter]) -> float:
    """The log odds at which to hold the game, so that it is won that often."""
    return log_odds(win_chance) + strength_of(encounters)


def restraint_for_a_draw(verdict: Verdict) -> Restraint:
    excess = _level((verdict.share - DRAW_SHARE) / SHARE_FOR_FULL_THRIFT)
    return Restraint(excess, round(LEAST_MERCY + (MOST_MERCY - LEAST_MERCY) * excess, 2))


def restraint_for_a_mark(verdict: Verdict, mark: float, minute: float) -> Restraint:
    progress = (minute - EVEN_UNTIL_MINUTE) / (ON_THE_MARK_MINUTE - EVEN_UNTIL_MINUTE)
    aim = mark if mark > 0 else mark * min(max(progress, 0), 1)
    aim += RELEASE_LOG_ODDS_PER_MINUTE * max(minute - ON_THE_MARK_MINUTE, 0)
    excess = _level((log_odds(verdict.win_chance) - aim) / LOG_ODDS_FOR_FULL_THRIFT)
    is_merciful = excess > 0 or minute < ON_THE_MARK_MINUTE
    return Restraint(
        excess, round(LEAST_MERCY + (MOST_MERCY - LEAST_MERCY) * excess, 2) * is_merciful
    )


def _level(share: float) -> float:
    """In fifths, so that not every wobble is a new decision."""
    return round(5 * min(max(share, 0.0), 1.0)) / 5
