"""Holding back, seen in a match."""

import pytest

from hairspring.game.errors import BadInputError
from hairspring.game.restraint import Restraint
from hairspring.game.roles import DOMAIN_NAMES


def value_by_minute(stage, restraint, minutes):
    game = stage("ring", (0,))
    game.make_immortal(game.commander(1))
    game.match.set_restraint(0, restraint)
    game.play(60 * minutes)
    return sum(game.series(0, f"own_{domain}") for domain in DOMAIN_NAMES)[13::14]


def test_more_thrift_builds_less_but_never_nothing(stage):
    full, half, least = (value_by_minute(stage, Restraint(t), 12) for t in (0, 0.5, 1))
    assert full[-1] > half[-1] > least[-1]
    assert least[-1] < full[-1] / 2
    assert all(least[2:] > least[:-2])


@pytest.mark.parametrize(("mercy", "is_over"), [(0, True), (0.3, False)])
def test_mercy_spares_a_helpless_commander(stage, mercy, is_over):
    for seed in range(8):
        game = stage("ring", (0,), seed)
        game.match.set_restraint(0, Restraint(mercy=mercy))
        assert bool(game.play(20 * 60).world.is_over) == is_over


def test_it_defends_itself_at_full_restraint(stage):
    game = stage("ring", (0,)).play(160)
    game.match.set_restraint(0, Restraint(1, 1))
    x, z = game.place(game.commander(0))
    raider = game.names[list(game.roles).index("raider")]
    game.add(1, raider, x + 300, z + 300)
    assert game.seconds_until(lambda: game.count(1, "raider") == 0, 90) < 90


@pytest.mark.parametrize("value", [-0.1, 1.1, float("nan"), "much", True])
def test_restraint_outside_its_range_is_refused(value):
    with pytest.raises(BadInputError, match="thrift must be a number from 0 to 1"):
        Restraint(value)
