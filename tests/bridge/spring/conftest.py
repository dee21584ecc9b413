from dataclasses import replace

import numpy as np
import pytest

from hairspring.bridge.spring.content import exported_game, exported_map
from hairspring.bridge.spring.match import EngineMatch, SkirmishAi
from hairspring.game.gamemap import GameMap
from hairspring.game.ruleset import bundled_ruleset
from hairspring.game.setup import duel


@pytest.fixture(scope="session")
def meadow():
    """Small, so that the engine loads it quickly."""
    metal = np.zeros((128, 128), np.uint8)
    for x, z in ((12, 24), (24, 12), (30, 30)):
        metal[z : z + 3, x : x + 3] = metal[-z - 3 : -z, -x - 3 : -x] = 255
    heights = np.full((257, 257), 40, np.float32)
    return GameMap("meadow", heights, metal, 0.87, 60, 5, 20, ((300, 300), (1748, 1748)))


@pytest.fixture(scope="session")
def quiet_match(meadow):
    """Makes a match in which nobody does anything, with any of its fields changed."""

    def make(seconds=5, setup=None, **changes):
        setup = (setup or duel()).model_copy(update={"time_limit_seconds": seconds})
        players = (SkirmishAi("NullAI", must_build=False),) * len(setup.teams)
        match = EngineMatch(setup, players, exported_game(bundled_ruleset()), exported_map(meadow))
        return replace(match, **{"speed": 300} | changes)

    return make


@pytest.fixture(scope="session")
def gadget():
    """Makes the `gadgets` of a match from synced Lua."""
    header = (
        'function gadget:GetInfo() return {name = "Test", layer = 9, enabled = true} end\n'
        "if not gadgetHandler:IsSyncedCode() then return end\n"
    )
    return lambda source: {"test.lua": header + source}
