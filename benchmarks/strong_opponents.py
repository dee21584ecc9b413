"""A pool of strong and varied opponents, found by a search that shares nothing with the league.

The search is an evolution strategy: it plays one game with each of many variations of a strategy,
and moves towards those that won. Its seeds are its own.
"""

from dataclasses import dataclass

import numpy as np
from cells import control_of, venue_of

from hairspring.agent.fixed import Unchanging
from hairspring.agent.policy import Policy
from hairspring.arena.pool import run_batch
from hairspring.arena.seeds import derived_seed, training_seed
from hairspring.bridge.events import Decision
from hairspring.game.strategy import PARAMETERS, Strategy, named_strategies, read_strategy
from hairspring.sim.match import SimMatch

GENERATIONS, GAMES_PER_GENERATION = 12, 100
FIRST_SPREAD, LAST_SPREAD = 0.35, 0.2
STEP = 2.0


@dataclass(frozen=True)
class Switching(Policy):
    first: Strategy
    second: Strategy
    minute: float

    def __call__(self):
        return self

    def on_start(self, started, generator):
        return Decision(self.first, "The first strategy.")

    def on_observation(self, observation):
        is_time = 0 <= observation.game_seconds - 60 * self.minute < 5
        return Decision(self.second, "The second strategy.") if is_time else None


def strategy_at(positions):
    pairs = zip(PARAMETERS.values(), np.clip(positions, 0, 1), strict=True)
    return Strategy({each.name: each.at(float(position)) for each, position in pairs})


def search(seed, task):
    """From `start`, against `rival`, or with none against its own best so far."""
    map_name, name, start, rival = task
    venue, seed = venue_of(map_name), derived_seed(seed, f"{map_name} {name}")
    generator = np.random.default_rng(seed)
    centre = np.array([each.position(start[each.name]) for each in PARAMETERS.values()])
    for generation, spread in enumerate(np.linspace(FIRST_SPREAD, LAST_SPREAD, GENERATIONS)):
        nudges = generator.normal(0, spread, (GAMES_PER_GENERATION, len(centre)))
        won = []
        for game, nudge in enumerate(nudges):
            number, team = generation * GAMES_PER_GENERATION + game, game % 2
            match = SimMatch(
                venue.setup, venue.ruleset, venue.game_map, training_seed(seed, number)
            )
            match.set_strategy(team, strategy_at(centre + nudge))
            match.set_strategy(1 - team, rival or strategy_at(centre))
            won.append(match.run().winning_alliance == team)
        merit = (won - np.mean(won)) / max(np.std(won), 0.2)
        centre = np.clip(centre + STEP * merit @ nudges / len(merit), -0.15, 1.15)
    return strategy_at(centre)


def strong_opponents(map_names, seed, jobs):
    """For each map, policy makers by name."""
    named = {name: read_strategy(path) for name, path in named_strategies().items()}
    tasks = []
    for map_name in map_names:
        best = control_of("best-fixed,plan=none", venue_of(map_name)).strategy
        tasks += [
            (map_name, "search from `rush`", named["rush"], None),
            (map_name, "search from `boom`", named["boom"], None),
            (map_name, "counter from `air`", named["air"], best),
            (map_name, "counter from `best-fixed`", best, best),
        ]
    found = list(run_batch(search, seed, tasks, jobs))
    pools = {}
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
