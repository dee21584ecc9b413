from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from hairspring.agent.adaptive.levels import DEFAULT_POSITIONS
from hairspring.agent.adaptive.model import Model
from hairspring.agent.adaptive.situation import INPUT_NAMES
from hairspring.game.errors import BadInputError

SAMPLE = Path(__file__).with_name("format-1.npz")


def verdict(model):
    return model.verdict(np.linspace(-1, 1, len(INPUT_NAMES), dtype="f"), DEFAULT_POSITIONS)


def test_the_first_format_opens_and_is_stored_again_whole(tmp_path):
    model = Model.read(SAMPLE)
    assert (model.schooling.games, model.schooling.courses[0].subject.map_name) == (30, "divide")
    assert verdict(model).win_chance == pytest.approx(0.83068, abs=1e-4)
    model.save(tmp_path / "again.npz")
    again = Model.read(tmp_path / "again.npz")
    assert (again.schooling, verdict(again)) == (model.schooling, verdict(model))


def test_a_newer_format_is_refused_by_name(tmp_path):
    model = Model.read(SAMPLE)
    replace(model, schooling=model.schooling.model_copy(update={"format": 2})).save(tmp_path / "m")
    with pytest.raises(BadInputError, match="model format 2 is newer"):
        Model.read(tmp_path / "m")


def test_damage_is_never_read_as_a_model(tmp_path):
    content, generator, path = SAMPLE.read_bytes(), np.random.default_rng(0), tmp_path / "m.npz"
    refusals, expected = 0, verdict(Model.read(SAMPLE))
    for place in generator.integers(len(content), size=150):
        flipped = content[:place] + bytes([content[place] ^ 0x55]) + content[place + 1 :]
        for damaged in (content[:place], flipped):
            path.write_bytes(damaged)
            try:
                assert verdict(Model.read(path)) == expected
            except BadInputError as error:
                refusals += 1
                assert str(error).startswith(f"{path}: not a readable model")
    assert refusals > 250
