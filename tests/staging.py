"""Staged positions in the real simulator."""

from functools import cache

import numpy as np

from hairspring.game.classify import classify
from hairspring.game.gamemap import GameMap
from hairspring.game.observation import FIELDS
from hairspring.game.records import as_array
from hairspring.game.roles import ROLE_NAMES
from hairspring.game.ruleset import bundled_ruleset
from hairspring.game.setup import duel
from hairspring.game.strategy import Strategy
from hairspring.sim.maps.catalogue import load_map
from hairspring.sim.match import SimMatch
from hairspring.sim.world import TICK_SECONDS

STARTS = ((400.0, 400.0), (3700.0, 3700.0))


class Stage:
    """Teams in `players` are played by our player; the others do only what they are told."""

    def __init__(self, game_map=None, players=(), seed=1, setup=None, ruleset=None, **parameters):
        self.ruleset = ruleset or bundled_ruleset()
        self.names = list(self.ruleset.units)
        self.roles = np.array([ROLE_NAMES[each.role] for each in classify(self.ruleset)])
        if not isinstance(game_map, GameMap):
            game_map = _named_map(game_map)
        self.map = game_map
        self.match = SimMatch(setup or duel(), self.ruleset, game_map, seed)
        self.world = self.match.world
        self.add, self._orders = self.match.add_unit, {}
        for team in range(self.world.team_count):
            if team not in players:
                self.match.script(team)
        self.match.set_strategy(0, Strategy(parameters))

    @staticmethod
    def terrain(height=lambda x, z: 50 + 0 * x, spots=(), wind=10):
        """A 4096-elmo map from a function of x and z. Each spot gives 2 metal a second."""
        x, z = np.meshgrid(np.arange(513) * 8.0, np.arange(513) * 8.0)
        metal = np.zeros((256, 256), np.uint8)
        for spot_x, spot_z in spots:
            metal[spot_z // 16 - 1 : spot_z // 16 + 2, spot_x // 16 - 1 : spot_x // 16 + 2] = 255
        heights = np.asarray(height(x, z), np.float32)
        return GameMap("stage", heights, metal, 2000 / 9 / 255, 60, wind, wind, STARTS)

    @property
    def seconds(self):
        return self.world.tick * TICK_SECONDS

    def unit(self, unit_id):
        return self.world.units[unit_id]

    def place(self, unit_id):
        return self.unit(unit_id).x, self.unit(unit_id).z

    def commander(self, team):
        return int(self.units(team, "commander")["id"][0])

    def make_immortal(self, *unit_ids):
        for unit_id in unit_ids:
            self.unit(unit_id).health = 1e9

    def units(self, team, *sorts, finished=True):
        """Columns of the team's living units, of those types or roles if any are named."""
        ids = as_array(self.world.living.ids)[: self.world.living.count]
        rows = as_array(self.world.units)[ids]
        chosen = (rows["team"] == team) & (rows["progress"] >= finished)
        if sorts:
            is_of_sort = np.isin(self.roles, sorts) | np.isin(self.names, sorts)
            chosen &= is_of_sort[rows["type"]]
        return {"id": ids[chosen], **{name: rows[name][chosen] for name in _COLUMNS}}

    def count(self, team, *sorts, finished=True):
        return len(self.units(team, *sorts, finished=finished)["id"])

    def built(self, team, *sorts):
        is_of_sort = np.isin(self.roles, sorts) | np.isin(self.names, sorts)
        tallies = as_array(self.world.sides[team].tallies)["built"][: len(self.names)]
        return int(tallies[is_of_sort].sum())

    def series(self, team, field):
        return self.match.history(team)[:, FIELDS.index(field)]

    def order(self, unit_id, kind, target=0, at=(0, 0), facing=0):
        target = self.names.index(target) if isinstance(target, str) else target
        row = (kind, unit_id, target, *at, facing)
        self._orders.setdefault(int(self.unit(unit_id).team), []).append(row)

    def steps(self, seconds):
        """Yields after each observation, for that long or until the match ends."""
        until = self.seconds + seconds
        while self.seconds < until:
            while self._orders:
                team, orders = self._orders.popitem()
                self.match.script(team, *orders)
            if not self.match.step():
                return
            yield self

    def play(self, seconds):
        for _ in self.steps(seconds):
            pass
        return self

    def seconds_until(self, condition, limit=600):
        began = self.seconds
        return next((self.seconds - began for _ in self.steps(limit) if condition()), np.inf)


_COLUMNS = ("type", "x", "z", "health", "order", "target")


@cache
def _named_map(name):
    return Stage.terrain() if name is None else load_map(name)
