from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hairspring.agent.cases.case import as_columns
from hairspring.agent.phases import PHASE_FIELDS, phase_after, phases_of
from hairspring.game.observation import FIELDS, Observation


def showing(*names):
    return Observation(dict.fromkeys(FIELDS, 0) | dict.fromkeys(names, 50))


@pytest.mark.parametrize("side", ["own", "seen"])
@pytest.mark.parametrize(
    ("name", "phase"),
    [
        ("tier1_buildings", 0),
        ("tier1_army", 1),
        ("tier2_buildings", 2),
        ("tier2_army", 3),
        ("tier3_buildings", 4),
        ("tier3_army", 4),
    ],
)
def test_technology_on_either_side_sets_the_phase(side, name, phase):
    assert phase_after(0, showing(f"{side}_{name}")) == phase


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.sets(st.sampled_from(PHASE_FIELDS), max_size=2), min_size=1, max_size=12))
def test_phases_never_go_back_and_are_the_same_in_play_and_in_the_case_base(signs):
    game = [showing(*names) for names in signs]
    in_play = list(accumulate(game, phase_after, initial=0))[1:]
    assert in_play == sorted(in_play) == phases_of(as_columns(game)).tolist()
