"""Holding back just enough: within a game by how it stands, and between games by how they ended."""

import math
from collections.abc import Sequence

from hairspring.agent.adaptive.acquaintance import Encounter
from hairspring.agent.adaptive.model import Verdict
from hairspring.game.restraint import Restraint

# A side with 40% of all value has lost, so an even game is held a little above half.
DRAW_SHARE = 0.54
SHARE_FOR_FULL_THRIFT = 0.05
# For a draw it brakes harder, since it has no mark to reach.
SHARE_FOR_FULL_THRIFT_IN_A_DRAW = 0.03
# Between equal players, this much more of all value multiplies the odds of winning by e.
SHARE_PER_LOG_ODDS = 0.025
# Enough to spare the enemy's base, and enough to stay on our own side of the map.
LEAST_MERCY, MOST_MERCY = 0.3, 0.6
# It cannot tell how far ahead it is without looking, and static guns know no mercy.
WHILE_HOLDING_BACK = {"max_scouts": 10, "min_factories_for_radar_jammer": 1, "max_stat_arty": 0}

# It falls back to a mark behind only gradually, and in the end lets the game be decided.
EVEN_UNTIL_MINUTE, ON_THE_MARK_MINUTE = 8.0, 18.0
RELEASE_LOG_ODDS_PER_MINUTE = 0.4
LEAST_STRENGTH, MOST_STRENGTH = -8.0, 5.0
# Even scouting and mercy cost too much against an opponent that needs such a lead.
FULL_STRENGTH_MARK = 2.5

# How far one surprise moves the estimate of an opponent: at first, and for as long as they play.
FIRST_STEP, LEAST_STEP = 2.0, 0.9


def log_odds(chance: float) -> float:
    return math.log(max(chance, 1e-6) / max(1 - chance, 1e-6))


def strength_of(encounters: Sequence[Encounter]) -> float:
    """The lead, in log odds, that gives us an even chance against this opponent."""
    strength = 0.0
    # The goal is a share of wins, so a draw counts for nothing.
    marked = ((each.mark, each.points == 1) for each in encounters if each.mark is not None)
    for played, (mark, won) in enumerate(marked):
        expected = _chance(mark - strength)
        strength += max(FIRST_STEP / (1 + played / 3), LEAST_STEP) * (expected - won)
        strength = min(max(strength, LEAST_STRENGTH), MOST_STRENGTH)
    return strength


def mark_for(win_chance: float, encounters: Sequence[Encounter]) -> float:
    """The log odds at which to hold the game, so that it is won that often."""
    return log_odds(win_chance) + strength_of(encounters)


def verdict_from(share: float) -> Verdict:
    return Verdict(_chance((share - 0.5) / SHARE_PER_LOG_ODDS), share)


def restraint_for_a_draw(share: float) -> Restraint:
    return _restraint((share - DRAW_SHARE) / SHARE_FOR_FULL_THRIFT_IN_A_DRAW)


def restraint_for_a_mark(share: float, mark: float, minute: float) -> Restraint:
    progress = (minute - EVEN_UNTIL_MINUTE) / (ON_THE_MARK_MINUTE - EVEN_UNTIL_MINUTE)
    aim = mark if mark > 0 else mark * min(max(progress, 0), 1)
    aim += RELEASE_LOG_ODDS_PER_MINUTE * max(minute - ON_THE_MARK_MINUTE, 0)
    restraint = _restraint((share - 0.5 - aim * SHARE_PER_LOG_ODDS) / SHARE_FOR_FULL_THRIFT)
    return restraint if restraint.thrift or minute < ON_THE_MARK_MINUTE else Restraint()


def _restraint(thrift: float) -> Restraint:
    # In fifths, so that not every wobble is a new decision.
    level = round(5 * min(max(thrift, 0.0), 1.0)) / 5
    return Restraint(level, round(LEAST_MERCY + (MOST_MERCY - LEAST_MERCY) * level, 2))


def _chance(odds_as_log: float) -> float:
    return (1 + math.tanh(odds_as_log / 2)) / 2
