import pytest

from hairspring.game.errors import BadInputError
from hairspring.game.maps.plan import NOT_PLANNED, Action, Plan


@pytest.mark.parametrize("text", ["1", "1-2,3", "1+2,3,5,6,7", "1-2+6-3,makers,air", "none"])
def test_the_notation_survives_a_round_trip(text):
    assert str(Plan.parse(text)) == text


def test_order_spaces_case_and_the_papers_dash_do_not_matter():
    assert Plan.parse(" AIR, 4+3 , 1 \N{EN DASH} 2") == Plan.parse("1-2,3+4,air")


def test_in_sequence_waits_and_at_once_does_not():
    assert Plan.parse("1-2").as_array()[1:4].tolist() == [0, 1 << 1, NOT_PLANNED]
    assert Plan.parse("1+2").as_array()[1:4].tolist() == [0, 0, NOT_PLANNED]
    assert Plan.parse("1+2-5-3").waits_for(Action.HOLD_ROADS) == (1, 2, 5)


def test_actions_can_be_taken_out_and_added():
    plan = Plan.parse("1-2-3,6").without(Action.FAR_EXTRACTORS, Action.GUARD_EXTRACTORS)
    assert str(plan.adding(Action.AIR).adding(Action.AIR)) == "1-3,air"
    assert not Plan.parse("1").without(Action.NEAR_EXTRACTORS)


@pytest.mark.parametrize("text", ["", "8", "1,,2", "1-", "1,1", "1 2", "2-Jan"])
def test_a_bad_plan_is_refused(text):
    with pytest.raises(BadInputError, match="plan"):
        Plan.parse(text)
