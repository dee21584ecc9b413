"""A simulated match, which can be stepped from one observation to the next."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hairspring.game.compiled import by_address, callable_from_python, is_cached
from hairspring.game.errors import BadInputError, suggestion
from hairspring.game.gamemap import GameMap
from hairspring.game.maps.plan import Plan
from hairspring.game.observation import FIELDS, Observation
from hairspring.game.records import allocate, as_array
from hairspring.game.restraint import Restraint
from hairspring.game.result import MatchResult, Provenance, UnitTally
from hairspring.game.ruleset import Ruleset
from hairspring.game.setup import MatchSetup
from hairspring.game.strategy import Strategy
from hairspring.game.survey import connect_terrain, terrain_of
from hairspring.player.briefing import give_plan, restrain, steer
from hairspring.sim.horizons import Horizons
from hairspring.sim.opening import new_world, place, with_starts
from hairspring.sim.ticks import play
from hairspring.sim.world import MAX_OBSERVATIONS, NOBODY, TICK_SECONDS

_ENTRY_POINTS = (connect_terrain, place, play)


def compile_simulator() -> None:
    for function in _ENTRY_POINTS:
        callable_from_python(function)


def simulator_is_compiled() -> bool:
    return all(is_cached(function) for function in _ENTRY_POINTS)


@lru_cache(maxsize=4)
def _horizons_of(game_map: GameMap) -> Horizons:
    return allocate(Horizons)


class SimMatch:
    """Every team is played by our player, on the default strategy until told otherwise."""

    def __init__(self, setup: MatchSetup, ruleset: Ruleset, game_map: GameMap, seed: int) -> None:
        setup = with_starts(setup, game_map)
        self.provenance = Provenance(
            "sim", setup, game_map.name, game_map.content_hash, ruleset.name, ruleset.content_hash
        )
        self._seed, self._names, self._map = seed, list(ruleset.units), game_map
        self._terrain = terrain_of(game_map, ruleset)
        self.world = new_world(setup, ruleset, game_map, self._terrain, seed)
        """The referee's view, for tests and replays. A policy must never be shown it."""
        records = (self.world, self._terrain, _horizons_of(game_map))
        self._arguments = by_address(records[0]), by_address(records[1]), by_address(records[2])
        self._sides = [self.world.sides[team] for team in range(len(setup.teams))]
        self._histories = [as_array(side.history)["values"] for side in self._sides]
        self._observations = 0

    def set_strategy(self, team: int, strategy: Strategy) -> None:
        steer(self._sides[team].mind, strategy)

    def set_restraint(self, team: int, restraint: Restraint) -> None:
        restrain(self._sides[team].mind, restraint)

    def set_plan(self, team: int, plan: Plan) -> None:
        give_plan(self._sides[team].mind, plan, self._map)

    def add_unit(self, team: int, name: str, x: float, z: float) -> int:
        """Gives a team a finished unit, for staged positions. Returns its id."""
        if name not in self._names:
            raise BadInputError(f"no unit type {name!r}{suggestion(name, self._names)}")
        unit_type = self._names.index(name)
        return callable_from_python(place)(*self._arguments[:2], team, unit_type, x, z)

    def script(self, team: int, *orders: tuple[int, int, int, float, float, int]) -> None:
        """Takes a team from its player for good, and gives it these orders, as rows of `Order`.

        They land like any others. Call it between steps, at most once for each.
        """
        side = self._sides[team]
        side.is_scripted, side.script.count = True, len(orders)
        as_array(side.script.rows)[: len(orders)] = list(orders)

    def step(self, observations: int = 1) -> bool:
        """Plays to the next observation, or a later one. False if the match is over instead."""
        goes_on = callable_from_python(play)(*self._arguments, observations)
        self._observations = (
            self._observations + observations if goes_on else self.world.observation_count
        )
        return goes_on

    def run(self) -> MatchResult:
        callable_from_python(play)(*self._arguments, MAX_OBSERVATIONS + 1)
        self._observations = self.world.observation_count
        return self.result

    def observation(self, team: int) -> Observation:
        """The latest."""
        values = self._histories[team][self._observations - 1].tolist()
        return Observation(zip(FIELDS, values, strict=True))

    def history(self, team: int) -> NDArray[np.int32]:
        """Every observation so far, as rows of `FIELDS`."""
        return np.array(self._histories[team][: self._observations], np.int32)

    @property
    def result(self) -> MatchResult:
        world = self.world
        if not world.is_over:
            raise RuntimeError("the match has no result until step() has returned False")
        return MatchResult(
            provenance=self.provenance,
            seed=self._seed,
            winning_alliance=None if world.winner == NOBODY else int(world.winner),
            ended_by="time" if world.out_of_time else "kill",
            game_seconds=round(float(world.tick) * TICK_SECONDS, 2),
            even_seconds=round(float(world.even_seconds), 2),
            peak_units=int(world.peak_units),
            unit_ticks=int(world.unit_ticks),
            digest=f"{int(world.digest) % (1 << 64):016x}",
            tallies=tuple(self._tallies(team) for team in range(len(self._sides))),
        )

    def _tallies(self, team: int) -> dict[str, UnitTally]:
        rows = as_array(self._sides[team].tallies)[: len(self._names)].tolist()
        return {
            name: UnitTally(*row) for name, row in zip(self._names, rows, strict=True) if any(row)
        }
