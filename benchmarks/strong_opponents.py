"""A pool of strong and varied opponents that `adaptive` has never met.

They come from the same kind of search as `best-fixed`, but from other starts and seeds, and with
none of its finds. The counters know `best-fixed`, and nothing of `adaptive`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from cells import strategy_of, venue_of

from hairspring.agent.adaptive import levels
from hairspring.agent.adaptive.schooling import Positions
from hairspring.agent.fixed import Unchanging
from hairspring.agent.policy import Policy, PolicyMaker
from hairspring.arena.league.search import CHALLENGE, Leg, plan_legs, run_leg
from hairspring.arena.pool import run_batch
from hairspring.arena.seeds import derived_seed
from hairspring.bridge.events import Decision, Started
from hairspring.game.observation import Observation
from hairspring.game.strategy import Strategy, named_strategies, read_strategy

ROUNDS, GAMES_PER_ROUND, COUNTERS_GAMES = 3, 1600, 1800

Search = tuple[str, str, Strategy, Strategy | None]
"""The map, its name, its start, and any rival."""


@dataclass(frozen=True)
class Switching(Policy):
    first: Strategy
    second: Strategy
    minute: float

    def __call__(self) -> Policy:
        return self

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision:
        return Decision(self.first, "The first strategy.")

    def on_observation(self, observation: Observation) -> Decision | None:
        is_time = 0 <= observation.game_seconds - 60 * self.minute < 5
        return Decision(self.second, "The second strategy.") if is_time else None


def positions(strategy: Strategy) -> Positions:
    return tuple(levels.positions_of(strategy).tolist())


def search(seed: int, task: Search) -> Strategy:
    """From `start`, against `rival`, or with none against its own finds."""
    map_name, name, start, rival = task
    venues, finds = [venue_of(map_name)], [positions(start)]
    if rival:
        seed = derived_seed(seed, f"{map_name} {name}")
        finds = run_leg(
            None, Leg(venues, finds, [positions(rival)], COUNTERS_GAMES, seed, CHALLENGE, 1.5)
        )
    for left in range(0 if rival else ROUNDS, 0, -1):
        own_seed = derived_seed(seed, f"{map_name} {name}", left)
        legs = plan_legs(venues, finds, [], GAMES_PER_ROUND, own_seed, left)
        finds = [run_leg(None, leg)[0] for leg in legs] + finds
    return levels.strategy_of(finds[0])


def strong_opponents(
    map_names: Sequence[str], seed: int, jobs: int | None
) -> dict[str, dict[str, PolicyMaker]]:
    """For each map, policy makers by name."""
    named = {name: read_strategy(path) for name, path in named_strategies().items()}
    tasks: list[Search] = []
    for map_name in map_names:
        best = strategy_of("best-fixed,plan=none", venue_of(map_name))
        assert best
        tasks += [
            (map_name, "search from `rush`", named["rush"], None),
            (map_name, "search from `boom`", named["boom"], None),
            (map_name, "counter from `air`", named["air"], best),
            (map_name, "counter from `best-fixed`", best, best),
        ]
    found = list(run_batch(search, seed, tasks, jobs))
    pools: dict[str, dict[str, PolicyMaker]] = {}
    for first in range(0, len(tasks), 4):
        rush, boom, air, counter = found[first : first + 4]
        pools[tasks[first][0]] = {
            **{
                tasks[n][1]: Unchanging(found[n], "A searched one.")
                for n in range(first, first + 4)
            },
            "switch to air, minute 6": Switching(rush, air, 6),
            "switch to a counter, minute 8": Switching(boom, counter, 8),
        }
    return pools
