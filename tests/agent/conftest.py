import numpy as np
import pytest

from hairspring.agent.cases.case import Adoption, Case
from hairspring.game.clock import OBSERVATION_FRAMES
from hairspring.game.observation import FIELDS
from hairspring.game.result import Provenance
from hairspring.game.setup import duel
from hairspring.game.strategy import Strategy


@pytest.fixture(scope="session")
def toy_provenance():
    return Provenance("sim", duel(), "toy", "map-hash", "rules", "rules-hash")


@pytest.fixture(scope="session")
def toy_case(toy_provenance):
    """Makes a case of 40 observations, ten in each of four phases, with the enemy in full view.

    Our army starts level with theirs and ends `lead` times their size ahead, or behind.
    """

    def make(game="0", lead=0.5, strategy=None, outcome=None, **changes):
        steps = np.arange(40)
        columns = {name: np.zeros(len(steps)) for name in FIELDS}
        columns["frame"] = (steps + 1) * OBSERVATION_FRAMES
        columns["coverage_permille"] += 1000
        for side, growth in (("own", 1 + lead * steps / 40), ("seen", np.ones(len(steps)))):
            columns[f"{side}_commander_health_permille"] += 1000
            columns[f"{side}_bots"] = (2000 + 100 * steps) * growth
            columns[f"{side}_units"] = (10 + steps) * growth
        for start, name in ((10, "tier1_army"), (20, "tier2_buildings"), (30, "tier2_army")):
            columns[f"own_{name}"] = 100 * (steps >= start)
        facts = {
            "game": game,
            "team": 0,
            "provenance": toy_provenance,
            "outcome": outcome or ("won" if lead > 0 else "lost"),
            "game_seconds": 170.0,
            "adoptions": (Adoption(0, strategy or Strategy()),),
            "observations": {name: values.astype(np.int32) for name, values in columns.items()},
        }
        return Case(**facts | changes)

    return make
