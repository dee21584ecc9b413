"""Playing the league's games, and what is kept of each moment of decision."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.adaptive import levels, situation
from hairspring.agent.adaptive.model import Model
from hairspring.agent.adaptive.network import Floats
from hairspring.agent.adaptive.situation import INPUT_NAMES, Rows
from hairspring.agent.maptree.planned import Planner, plan_for
from hairspring.arena.league.referee import points_after, share_now
from hairspring.arena.league.sparring import OPPONENTS, Kind, Sparrer
from hairspring.arena.seeds import derived_seed, training_seed
from hairspring.arena.venue import Venue
from hairspring.game.strategy import PARAMETERS

# Observations between decisions. A shorter hold moves the game too little to be measured.
HOLDS = (20, 40)
SHARE_PLAYED_OUT = 0.2

MOMENT = np.dtype(
    [
        ("situation", "f2", len(INPUT_NAMES)),
        ("before", "f2", len(PARAMETERS)),  # the strategy in force, as positions
        ("chosen", "f2", len(PARAMETERS)),
        ("novelty", "f2", levels.OUTPUTS),
        ("kind", "u1"),
        ("rashness", "f2"),
        ("share", "f2"),
    ]
)


@dataclass(frozen=True)
class Game:
    moments: NDArray[np.void]
    """By decision and team."""
    points: float
    """The first team's: 1, 0.5 or 0."""


@dataclass(frozen=True)
class Bout:
    """Games on one map, in pairs. In the second of a pair, each side remembers the other."""

    venue: Venue
    school: str
    first_game: int
    games: int


def play_bout(shared: tuple[Model, Planner | None], bout: Bout) -> list[Game]:
    model, planner = shared
    games = []
    for number in range(bout.first_game, bout.first_game + bout.games):
        seed = training_seed(int(bout.venue.game_map.content_hash, 16), number)
        generator = np.random.default_rng(derived_seed(seed, "league"))
        if (number - bout.first_game) % 2 == 0:
            sparrers = [
                Sparrer(kind, model, bout.school, generator) for kind in _pairing(generator)
            ]
            habits: list[Floats | None] = [None, None]
        game, histories = _play(bout.venue, model, planner, sparrers, habits, seed, generator)
        games.append(game)
        sparrers.reverse()
        habits = [situation.habits_shown(rows) if len(rows) else None for rows in histories[::-1]]
    return games


def _pairing(generator: np.random.Generator) -> list[Kind]:
    kinds = Kind.ADAPTIVE, Kind(generator.choice(list(OPPONENTS), p=list(OPPONENTS.values())))
    return [kinds[side] for side in generator.permutation(2)]


def _play(
    venue: Venue,
    model: Model,
    planner: Planner | None,
    sparrers: list[Sparrer],
    habits: list[Floats | None],
    seed: int,
    generator: np.random.Generator,
) -> tuple[Game, list[Rows]]:
    from hairspring.sim.match import SimMatch  # numba, which a live agent can do without

    match = SimMatch(venue.setup, venue.ruleset, venue.game_map, seed)
    slot = model.schooling.slot_of(venue.game_map.content_hash)
    enemies = [venue.enemy_starts(team)[0] for team in (0, 1)]
    plans = [planner and plan_for(planner, enemy.features) for enemy in enemies]
    settings = [
        np.append(situation.map_inputs(team.start, enemy, slot), situation.dossier_inputs(known))
        for team, enemy, known in zip(match.provenance.setup.teams, enemies, habits, strict=True)
    ]
    is_played_out = generator.random() < SHARE_PLAYED_OUT
    histories, positions = [situation.BEFORE_THE_START] * 2, [levels.DEFAULT_POSITIONS] * 2
    share, moments = 0.5, []
    while True:
        for team, sparrer in enumerate(sparrers):
            inputs = np.append(situation.state_inputs(histories[team]), settings[team])
            choice = sparrer.choose(inputs)
            match.set_strategy(team, choice.strategy)
            if plan := plans[team]:
                match.set_plan(team, plan)
            facts = sparrer.kind, sparrer.rashness, 1 - share if team else share
            moments.append((inputs, positions[team], choice.positions, choice.novelty, *facts))
            positions[team] = choice.positions
        points = points_after(match, int(generator.integers(*HOLDS)), 0, is_played_out)
        histories = [match.history(team) for team in (0, 1)]
        if points is not None:
            break
        share = share_now(match, 0)
    return Game(np.array(moments, MOMENT).reshape(-1, 2), points), histories
