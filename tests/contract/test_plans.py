"""A plan published by an agent is carried out in either engine."""

from dataclasses import replace

import pytest

from hairspring.arena.engines import Spectator, engine_of
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Pairing
from hairspring.arena.venue import open_venue


@pytest.mark.parametrize("engine_name", ["sim", "spring"])
def test_a_plan_builds_the_makers_that_the_strategy_alone_would_not(request, engine_name):
    if engine_name == "spring":
        request.getfixturevalue("engine")
    venue = open_venue("causeway", engine=engine_name)
    venue = replace(venue, setup=venue.setup.model_copy(update={"time_limit_seconds": 200.0}))
    names = "default,max_metal_makers=0,plan=3,makers", "default,max_metal_makers=0"
    controls = tuple(parse_entrant(name).control(venue) for name in names)
    fixture = Pairing(("planned", "plain"), controls, 1, first_over_sockets=True).fixture(0)
    planned, plain = engine_of(venue).play(venue, fixture, Spectator()).result.tallies
    assert planned["crucible"].built >= 2
    assert "crucible" not in plain
