"""Gathering cases from games between random strategies."""

import time
from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import count, islice
from typing import cast

import numpy as np
import structlog

from hairspring.agent.cases.case import Adoption, Case, Outcome
from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.cases.shelves import CaseBase, Shelf
from hairspring.agent.settings import Settings
from hairspring.arena.engines import affordable_jobs
from hairspring.arena.head_to_head import Failure
from hairspring.arena.histories import record_game
from hairspring.arena.pool import run_batch
from hairspring.arena.seeds import derived_seed, training_seed
from hairspring.arena.venue import Venue
from hairspring.bridge.events import Ended
from hairspring.bridge.failure import MatchFailedError
from hairspring.game.observation import FIELDS
from hairspring.game.strategy import random_strategy

# Fewer games to a file compress worse; more put more work at risk if the process is killed.
GAMES_PER_FILE = 125
MAX_UNSTORED_SECONDS = 10.0
# After so many, the fault is not one game's.
MAX_FAILURES_IN_A_ROW = 3

log = structlog.get_logger()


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
    run = _gather_in_simulator if venue.engine == "sim" else _gather_in_engine
    yield from run(venue, numbers, affordable_jobs(venue, jobs))


def _gather_in_simulator(
    venue: Venue, numbers: Iterable[int], jobs: int | None
) -> Generator[None, None, None]:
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


def _gather_in_engine(
    venue: Venue, numbers: Iterable[int], jobs: int | None
) -> Generator[None, None, None]:
    """Its games are dear, so each is stored as it ends. One that fails is left for the next run."""
    failures, has_stored = list[Failure](), False
    batch = run_batch(_play_or_fail, venue, numbers, jobs, if_lost=Failure, in_order=False)
    with closing(batch) as played:
        for outcome in played:
            if isinstance(outcome, Failure):
                log.warning("game failed", game=outcome.game, cause=outcome.reason)
                failures.append(outcome)
                if len(failures) == MAX_FAILURES_IN_A_ROW:
                    raise MatchFailedError(
                        f"{len(failures)} games in a row failed: {outcome.reason}"
                    )
            else:
                CaseBase().add(outcome)
                failures, has_stored = [], True
            yield
    if failures and not has_stored:
        raise MatchFailedError(f"every game failed: {failures[-1].reason}")


def _play_or_fail(venue: Venue, number: int) -> list[Case] | Failure:
    try:
        return _play(venue, number)
    except MatchFailedError as error:
        return Failure(number, str(error), error.team)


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
