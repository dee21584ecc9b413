"""Gathering cases from simulated games between random strategies, and `cbr` as a contender."""

import time
from collections.abc import Generator
from contextlib import closing
from functools import partial
from itertools import count, islice
from typing import cast

import numpy as np
from pydantic import ValidationError

from hairspring.agent.cases.case import Adoption, Case, Outcome
from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.cases.shelves import CaseBase, Shelf
from hairspring.agent.cbr.experience import experience_of
from hairspring.agent.cbr.fitness import WIN
from hairspring.agent.cbr.policy import CaseBasedPolicy
from hairspring.agent.policy import PolicyMaker
from hairspring.agent.settings import Selection, read_settings
from hairspring.arena.contender import Contender
from hairspring.arena.pool import run_batch
from hairspring.arena.seeds import derived_seed, training_seed
from hairspring.arena.venue import Venue
from hairspring.bridge.events import Ended
from hairspring.game.errors import BadInputError, first_problem
from hairspring.game.observation import FIELDS
from hairspring.game.result import Provenance
from hairspring.game.strategy import random_strategy

# Fewer games to a file compress worse; more put more work at risk if the process is killed.
GAMES_PER_FILE = 125
MAX_UNSTORED_SECONDS = 10.0


class CbrContender(Contender):
    """`goal` is the fitness to aim for. The other options override the `[selection]` settings."""

    def __init__(self, goal: float = WIN, **selection: object) -> None:
        if isinstance(goal, bool) or not isinstance(goal, int | float) or not -WIN <= goal <= WIN:
            raise BadInputError(f"cbr: goal must be a fitness from -100 to 100, not {goal!r:.40}")
        settings = read_settings()
        try:
            chosen = Selection.model_validate(settings.selection.model_dump() | selection)
        except ValidationError as error:
            raise BadInputError(f"cbr: {first_problem(error)}") from None
        self._settings, self._goal = settings.model_copy(update={"selection": chosen}), float(goal)

    def games_lacking(self, venue: Venue) -> int:
        return max(self._settings.gathering.games_per_map - len(shelf_for(venue).game_names()), 0)

    def gather(self, venue: Venue, games: int, jobs: int | None) -> Generator[None, None, None]:
        return gather(venue, games, jobs)

    def policies(self, venue: Venue | None) -> PolicyMaker:
        shelf = shelf_for(venue) if venue else None
        if shelf:
            experience_of(shelf, self._settings.indexing)  # once here, not in every worker
        return partial(CaseBasedPolicy, self._settings, shelf, self._goal)


def shelf_for(venue: Venue) -> Shelf:
    """The simulator's games at this venue, which are also what a match in Spring draws on."""
    game_map, ruleset = venue.game_map, venue.ruleset
    provenance = Provenance(
        "sim", venue.setup, game_map.name, game_map.content_hash, ruleset.name, ruleset.content_hash
    )
    return CaseBase().shelf(Conditions.of(provenance))


def gather(venue: Venue, games: int, jobs: int | None = None) -> Generator[None, None, None]:
    """Plays and stores the lowest-numbered games not yet held, and yields after each.

    A game depends only on its number and the map. However this ends, finished games are stored.
    """
    held = shelf_for(venue).game_names()
    numbers = islice((number for number in count() if _name(number) not in held), games)
    unstored: list[Case] = []
    stored_at = time.monotonic()
    with closing(run_batch(_play, venue, numbers, jobs)) as played:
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
    from hairspring.sim.match import SimMatch  # numba, which a live agent can do without

    seed = training_seed(int(venue.game_map.content_hash, 16), number)
    match = SimMatch(venue.setup, venue.ruleset, venue.game_map, seed)
    teams = range(len(venue.setup.teams))
    strategies = [
        random_strategy(np.random.default_rng(derived_seed(seed, "strategy", team)))
        for team in teams
    ]
    for team in teams:
        match.set_strategy(team, strategies[team])
    result = match.run()
    return [
        Case(
            game=_name(number),
            team=team,
            provenance=result.provenance,
            outcome=cast(Outcome, Ended.of(result, team).outcome),
            game_seconds=result.game_seconds,
            adoptions=(Adoption(0, strategies[team]),),
            observations=dict(zip(FIELDS, match.history(team).T.copy(), strict=True)),
            opponent=strategies[1 - team] if len(teams) == 2 else None,
            seed=seed,
            map_features=venue.map_features,
        )
        for team in teams
    ]
