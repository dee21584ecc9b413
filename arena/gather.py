"""Gathering cases from games between random strategies, and `cbr` as a contender."""

import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import cast

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from hairspring.agent.cases.case import Adoption, Case, Outcome
from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.cases.shelves import CaseBase, Shelf
from hairspring.agent.cbr.experience import experience_of
from hairspring.agent.cbr.fitness import WIN
from hairspring.agent.cbr.policy import CaseBasedPolicy
from hairspring.agent.fixed import Unchanging
from hairspring.agent.policy import PolicyMaker
from hairspring.agent.settings import Selection, Settings, read_settings
from hairspring.arena.contender import Contender
from hairspring.arena.engines import Histories, affordable_jobs, engine_of
from hairspring.arena.fixture import Fixture, Side
from hairspring.arena.pool import run_batch
from hairspring.arena.seeds import derived_seed, training_seed
from hairspring.arena.venue import Venue
from hairspring.bridge.events import Ended
from hairspring.bridge.goal import parse_goal
from hairspring.game.errors import BadInputError, first_problem
from hairspring.game.observation import FIELDS
from hairspring.game.result import MatchResult
from hairspring.game.strategy import Strategy, random_strategy

# Fewer games to a file compress worse; more put more work at risk if the process is killed.
GAMES_PER_FILE = 125
MAX_UNSTORED_SECONDS = 10.0

Recording = tuple[MatchResult, list[NDArray[np.int32]]]
"""A game's result, and each team's observations."""


class CbrContender(Contender):
    """Options other than `goal` override the `[selection]` settings."""

    def __init__(self, /, goal: object = "win", **selection: object) -> None:
        aim = parse_goal(goal)
        self._goal = {"win": WIN, "draw": 0.0}[aim] if isinstance(aim, str) else WIN * (2 * aim - 1)
        settings = read_settings()
        try:
            chosen = Selection.model_validate(settings.selection.model_dump() | selection)
        except ValidationError as error:
            raise BadInputError(f"cbr: {first_problem(error)}") from None
        self._settings = settings.model_copy(update={"selection": chosen})

    def games_lacking(self, venue: Venue) -> int:
        return games_lacking(self._school(venue), self._settings)

    def gather(self, venue: Venue, games: int, jobs: int | None) -> Generator[None, None, None]:
        return gather(self._school(venue), games, jobs)

    def policies(self, venue: Venue | None) -> PolicyMaker:
        return partial(CaseBasedPolicy, self._settings, self._indexed_shelf(venue), self._goal)

    def _indexed_shelf(self, venue: Venue | None) -> Shelf | None:
        shelf = shelf_for(self._school(venue)) if venue else None
        if shelf:
            experience_of(shelf, self._settings.indexing)  # once here, not in every worker
        return shelf

    def _school(self, venue: Venue) -> Venue:
        """A match in Spring draws on the simulator's games until Spring's own are enough."""
        if venue.engine != "sim" and games_lacking(venue, self._settings):
            return replace(venue, engine="sim")
        return venue


def games_lacking(venue: Venue, settings: Settings) -> int:
    return max(settings.gathering.games_per_map - len(shelf_for(venue).game_names()), 0)


def shelf_for(venue: Venue) -> Shelf:
    return CaseBase().shelf(Conditions.of(venue.provenance))


def gather(venue: Venue, games: int, jobs: int | None = None) -> Generator[None, None, None]:
    """Plays and stores the lowest-numbered games not yet held, and yields after each.

    A game depends only on its number and the map. However this ends, finished games are stored.
    """
    held = shelf_for(venue).game_names()
    numbers = islice((number for number in count() if _name(number) not in held), games)
    unstored: list[Case] = []
    stored_at = time.monotonic()
    with closing(run_batch(_play, venue, numbers, affordable_jobs(venue, jobs))) as played:
        try:
            for finished, sides in enumerate(played, start=1):
                unstored += sides
                is_overdue = time.monotonic() - stored_at > MAX_UNSTORED_SECONDS
                if finished % GAMES_PER_FILE == 0 or is_overdue:
                    CaseBase().add(unstored)
                    unstored, stored_at = [], time.monotonic()
                yield
        finally:
            CaseBase().add(unstored)


def _name(number: int) -> str:
    return f"{number:06}"


def _play(venue: Venue, number: int) -> list[Case]:
    seed = training_seed(int(venue.game_map.content_hash, 16), number)
    teams = range(len(venue.setup.teams))
    strategies = [
        random_strategy(np.random.default_rng(derived_seed(seed, "strategy", team)))
        for team in teams
    ]
    result, histories = record_game(venue, seed, strategies)
    return [
        Case(
            game=_name(number),
            team=team,
            provenance=result.provenance,
            outcome=cast(Outcome, Ended.of(result, team).outcome),
            game_seconds=result.game_seconds,
            adoptions=(Adoption(0, strategies[team]),),
            observations=dict(zip(FIELDS, histories[team].T.copy(), strict=True)),
            opponent=strategies[1 - team] if len(teams) == 2 else None,
            seed=seed,
            map_features=venue.map_features,
        )
        for team in teams
    ]


def record_game(venue: Venue, seed: int, strategies: list[Strategy]) -> Recording:
    return (_in_simulator if venue.engine == "sim" else _in_engine)(venue, seed, strategies)


def _in_simulator(venue: Venue, seed: int, strategies: list[Strategy]) -> Recording:
    from hairspring.sim.match import SimMatch  # numba, which a live agent can do without

    match = SimMatch(venue.setup, venue.ruleset, venue.game_map, seed)
    for team, strategy in enumerate(strategies):
        match.set_strategy(team, strategy)
    return match.run(), [match.history(team) for team in range(len(strategies))]


def _in_engine(venue: Venue, seed: int, strategies: list[Strategy]) -> Recording:
    sides = tuple(
        Side("random", Unchanging(strategy, "A random strategy."), derived_seed(seed, "side", team))
        for team, strategy in enumerate(strategies)
    )
    watch = Histories(len(sides))
    return engine_of(venue).play(venue, Fixture(seed, sides), watch).result, watch.by_team()
