"""Who is ahead in a training game, and when it need not be played on."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.adaptive.situation import Rows
from hairspring.bridge.events import POINTS, Ended
from hairspring.game.observation import FIELDS
from hairspring.game.roles import DOMAIN_NAMES

if TYPE_CHECKING:
    from hairspring.sim.match import SimMatch

# A side with this share of all value went on to win 235 games of 235, so the rest is mostly saved.
DECISIVE_SHARE = 0.615

_OWN_VALUE = [FIELDS.index(f"own_{domain}") for domain in DOMAIN_NAMES]


def shares_of(own: Rows, other: Rows) -> NDArray[np.float64]:
    """Of the value of all living units, at each observation."""
    ours, theirs = (rows[:, _OWN_VALUE].sum(axis=1) for rows in (own, other))
    return np.asarray(ours / np.maximum(ours + theirs, 1))


def share_now(match: "SimMatch", team: int) -> float:
    return float(shares_of(match.history(team)[-1:], match.history(1 - team)[-1:])[0])


def points_after(
    match: "SimMatch", observations: int, team: int, is_played_out: bool = False
) -> float | None:
    """Plays on, and gives the team's points if the game is then over, or as good as over."""
    if not match.step(observations):
        return POINTS[Ended.of(match.result, team).outcome]
    share = share_now(match, team)
    is_decided = not is_played_out and max(share, 1 - share) > DECISIVE_SHARE
    return float(share > 0.5) if is_decided else None
