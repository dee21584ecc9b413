"""Stills of a simulated match. It only reads, so the match is the same with it as without."""

import numpy as np

from hairspring.arena.replay.film import HIDDEN, IN_SIGHT, ON_RADAR, UNIT_COLUMNS, Film, Still
from hairspring.game.records import as_array
from hairspring.sim.world import TICK_SECONDS, World


class SimCamera:
    def __init__(self, world: World, film: Film) -> None:
        self._world, self._film = world, film
        self._units = as_array(world.units)
        self._full_health = as_array(world.rules.kinds)["health"]
        self._views = [world.sides[team].mind.now for team in range(world.team_count)]
        self._ids = np.zeros(0, np.int32)

    def shoot(self) -> None:
        world = self._world
        ids = as_array(world.living.ids)[: world.living.count].copy()
        if world.is_over:
            # The loser's units have been swept away, but the last picture is better with them.
            ids = np.union1d(ids, self._ids[self._units["health"][self._ids] > 0])
        self._ids = ids
        units = self._units.take(ids)
        aimed_at = np.maximum(units["ground"]["target"], units["air"]["target"])
        radar = np.where(units["on_radar_of"], ON_RADAR, HIDDEN)
        columns = {
            "id": ids,
            **{name: units[name] for name in ("type", "team", "x", "z")},
            "health": np.ceil(100 * units["health"] / self._full_health[units["type"]]),
            "progress": 100 * units["progress"],
            "exposure": np.where(units["seen_by"], IN_SIGHT, radar),
            "target": np.where(units["is_engaged"], aimed_at, units["work_on"]),
        }
        rows = np.array([columns[name] for name in UNIT_COLUMNS]).T.astype(np.int16)
        incomes = [[view.metal.income, view.energy.income] for view in self._views]
        self._film.add(Still(float(world.tick) * TICK_SECONDS, rows, incomes))
