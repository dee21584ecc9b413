from dataclasses import replace

import pytest

from hairspring.arena.fixture import Fixture, Side
from hairspring.arena.replay.recording import Recording
from hairspring.arena.venue import open_venue


@pytest.fixture(scope="session")
def recording_of():
    """Makes the recording of a duel on `divide`, not yet played. Sides are names and controls."""

    def recording_of(first, second, seconds=3600, engine="sim", map_name=None):
        venue = open_venue("divide", engine=engine)
        venue = replace(
            venue,
            setup=venue.setup.model_copy(update={"time_limit_seconds": seconds}),
            game_map=replace(venue.game_map, name=map_name or venue.game_map.name),
        )
        return Recording(venue, Fixture(3, (Side(*first, 1), Side(*second, 2))), "seed 3")

    return recording_of
