import numpy as np
import pytest

from hairspring.agent.adaptive import difficulty
from hairspring.agent.adaptive.acquaintance import Encounter
from hairspring.bridge.goal import parse_goal
from hairspring.game.errors import BadInputError


def series(goal, strengths, generator, past=()):
    past = list(past)
    for strength in strengths:
        mark = difficulty.mark_for(goal, past)
        points = float(0.8 * mark - strength + generator.logistic() > 0)
        past.append(Encounter(opponent="ann", points=points, mark=mark, habits={}))
    return past


@pytest.mark.parametrize("goal", [0.25, 0.5, 0.75])
@pytest.mark.parametrize("strength", [-2, 0, 2])
def test_a_series_meets_its_goal_against_any_strength(goal, strength):
    past = series(goal, [strength] * 200, np.random.default_rng(1))
    assert np.mean([each.points for each in past]) == pytest.approx(goal, abs=0.05)


def test_it_follows_a_player_who_improves_or_changes_the_level():
    generator = np.random.default_rng(2)
    past = series(0.3, [-2] * 100, generator)
    later = series(0.7, [1] * 200, generator, past)[100:]
    assert np.mean([each.points for each in later]) == pytest.approx(0.7, abs=0.07)


def test_a_draw_is_no_nearer_a_share_of_wins_than_a_loss():
    drawn, lost = (Encounter(opponent="ann", points=n, mark=0, habits={}) for n in (0.5, 0))
    assert difficulty.mark_for(0.5, [drawn]) == difficulty.mark_for(0.5, [lost]) > 0


def test_it_holds_back_more_the_further_it_is_ahead_and_not_when_behind():
    shares = np.linspace(0.4, 0.6, 19)
    thrift = [difficulty.restraint_for_a_mark(share, 0.0, 10).thrift for share in shares]
    assert thrift == sorted(thrift)
    assert (thrift[5], thrift[-1]) == (0, 1)


def test_no_game_is_thrown_beforehand():
    """Even at the lowest mark it opens at full pace, and in the end it plays to win."""
    mark = difficulty.LEAST_STRENGTH
    assert difficulty.restraint_for_a_mark(0.5, mark, 3).thrift == 0
    assert not difficulty.restraint_for_a_mark(0.6, mark, 55)


@pytest.mark.parametrize(
    ("text", "goal"), [("Draw", "draw"), (" WIN", "win"), (1, "win"), (".3", 0.3), ("25%", 0.25)]
)
def test_goals_as_people_type_them(text, goal):
    assert parse_goal(text) == goal


@pytest.mark.parametrize("text", ["0", "30", "-0.2", "nan", "lose", "", True])
def test_a_bad_goal_is_refused(text):
    with pytest.raises(BadInputError, match="a goal is win, draw, or a chance"):
        parse_goal(text)
