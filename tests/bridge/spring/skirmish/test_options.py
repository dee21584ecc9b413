import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hairspring.bridge.spring.skirmish.options import AiOptions
from hairspring.game.errors import BadInputError


@settings(derandomize=True, max_examples=50)
@given(st.text(min_size=1))
def test_any_text_survives_a_start_script(text):
    options = AiOptions(policy=text, seed=0, report=Path(text), revealed_opponent={"a": 2.5})
    written = options.as_script_options()
    assert all(re.fullmatch(r"[\w%.~-]+", value) for value in written.values())
    assert AiOptions.from_script_options(written) == options


def test_options_written_by_hand_may_be_in_any_case_or_empty():
    options = AiOptions.from_script_options({"Policy": "CBR", "DIFFICULTY": "Easy", "seed": ""})
    assert (options.entrant, options.seed) == ("CBR,goal=0.25", None)


@pytest.mark.parametrize("options", [{"difficulty": "brutal"}, {"seed": "-1"}, {"polcy": "rush"}])
def test_a_bad_option_is_named(options):
    with pytest.raises(BadInputError, match=f"AI option {next(iter(options))}"):
        AiOptions.from_script_options(options)
