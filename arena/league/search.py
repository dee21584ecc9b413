"""The search for strong fixed strategies: an evolution strategy, in turns against its own finds.

A leg plays variations of a strategy against some rivals, and moves towards those that did best.
A champion's leg takes on all the latest finds, and a challenger's only the champion, so the finds
grow by best responses. Each opens with an audition of starts, which gets it out of local optima.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from hairspring.agent.adaptive import levels
from hairspring.agent.adaptive.network import Floats
from hairspring.agent.adaptive.schooling import Positions
from hairspring.agent.maptree.planned import Planner, plan_for
from hairspring.arena.league.referee import points_after
from hairspring.arena.seeds import training_seed
from hairspring.arena.venue import Venue
from hairspring.game.strategy import Strategy, random_strategy

GAMES_PER_GENERATION = 60
# The worse half of the starts drops out after each heat. The first gives each so many games.
AUDITION_SHARE, HEATS, FIRST_HEAT_GAMES = 0.3, 3, 8
RIVALS_OF_A_CHAMPION, FINALISTS = 12, 6
# A challenger's starts are finds, drawn towards the middle so that every parameter is decided
# afresh, and with a few of them at one end or the other.
LEAPS, LEAST_KEPT, SHARE_LEAPING = 32, 0.4, 0.1
# In positions, which run from -1 to 1.
FIRST_SPREAD, LAST_SPREAD = 0.6, 0.3
STEP, LAST_STEP, LEAST_LEAD = 3.0, 0.7, 0.2
# A centre past the end keeps most of its variations at that end.
FURTHEST = 1.3
# A quick win or a slow loss counts this much more, which guides a search that always wins or loses.
HASTE_WORTH, LONG_GAME_OBSERVATIONS = 0.3, 300
# In observations. Earlier, one factory more or less would pass for a decisive lead.
FIRST_LOOK, LOOK_INTERVAL = 70, 20


class Mix(NamedTuple):
    """Shares of a leg's games. The rest are against its rivals."""

    against_random: float
    against_itself: float


# Climbing past one's own finds can end in a strategy that beats them and little else, so the search
# for `best-fixed` plays a broad field instead.
CLIMB, CHALLENGE, FIELD = Mix(0.1, 0.25), Mix(0, 0), Mix(0.25, 0.1)


@dataclass(frozen=True)
class Leg:
    venues: Sequence[Venue]
    starts: Sequence[Positions]
    """The likeliest first. As many are tried as the games allow."""
    rivals: Sequence[Positions]
    games: int
    seed: int
    mix: Mix = CLIMB
    step: float = STEP


def plan_legs(
    venues: Sequence[Venue],
    finds: list[Positions],
    strangers: list[Positions],
    games: int,
    seed: int,
    legs_left: int | None = None,
) -> list[Leg]:
    """A champion's and a challenger's. `finds` has the champion first.

    With `legs_left` the champion settles down: long steps get far, but their noise costs about ten
    points. The last has no challenger, who would come too late to help it.
    """
    generator = np.random.default_rng(seed)
    strangers = [strangers[n] for n in generator.permutation(len(strangers))]
    starts = list(dict.fromkeys([*finds[:2], *strangers[:6], *finds[2:], *strangers]))
    champion = Leg(venues, starts, finds[:RIVALS_OF_A_CHAMPION], games, seed)
    if legs_left:
        champion = replace(champion, step=min(LAST_STEP * legs_left, STEP))
    if legs_left == 1:
        return [replace(champion, starts=starts[:FINALISTS])]
    parents = np.array(starts)[generator.integers(len(starts), size=LEAPS)]
    parents *= generator.uniform(LEAST_KEPT, 1)
    ends = generator.choice([-1.0, 1.0], parents.shape)
    leaps = np.where(generator.random(parents.shape) < SHARE_LEAPING, ends, parents)
    challenger = Leg(
        venues, list(map(tuple, leaps.tolist())), finds[:1], games // 2, seed + 1, CHALLENGE
    )
    return [replace(champion, games=games - challenger.games), challenger]


def run_leg(planner: Planner | None, leg: Leg) -> list[Positions]:
    """Where it ended, and where it was half way."""
    trials = _Trials(planner, leg)
    centres = [np.array(_audition(trials, leg))]
    while (left := leg.games - trials.played) >= 2:
        spread = LAST_SPREAD + (FIRST_SPREAD - LAST_SPREAD) * left / leg.games
        shape = min(GAMES_PER_GENERATION, left) // 2, len(centres[-1])
        nudges, centre = trials.generator.normal(0, spread, shape), centres[-1]
        trials.change_venue()
        merits = np.array([trials.play([centre + n, centre - n], centre) for n in nudges])
        leads = merits[:, 0] - merits[:, 1]
        way = leads @ nudges / max(np.sqrt(np.mean(leads**2)), LEAST_LEAD) / GAMES_PER_GENERATION
        centres.append(np.clip(centre + leg.step * way, -FURTHEST, FURTHEST))
    middle = len(centres) // 2
    # The mean of the last steps has less of their noise than the very last.
    ending = np.mean(centres[-max(middle // 2, 1) :], axis=0)
    return [tuple(each.round(2).tolist()) for each in (ending, centres[middle])]


def _audition(trials: "_Trials", leg: Leg) -> Positions:
    games_per_heat = int(AUDITION_SHARE * leg.games / HEATS)
    starts = np.array(leg.starts[: max(games_per_heat // FIRST_HEAT_GAMES, 1)])
    totals = np.zeros(len(starts))
    for _ in range(HEATS if len(starts) > 1 else 0):
        for _ in range(games_per_heat // len(starts)):
            trials.change_venue()
            totals += trials.play(list(starts), np.array(leg.starts[0]))
        kept = np.argsort(-totals, kind="stable")[: max(len(starts) // 2, 2)]
        starts, totals = starts[kept], totals[kept]
    return tuple(starts[0].tolist())


class _Trials:
    def __init__(self, planner: Planner | None, leg: Leg) -> None:
        self._planner, self._leg, self._venue = planner, leg, leg.venues[0]
        self.generator, self.played = np.random.default_rng(leg.seed), 0

    def change_venue(self) -> None:
        """At most once a generation, since a map's routes have to be found anew."""
        venues = self._leg.venues
        self._venue = venues[(self._leg.seed + self.played // GAMES_PER_GENERATION) % len(venues)]

    def play(self, entrants: list[Floats], centre: Floats) -> list[float]:
        """Their merits against one rival, from one start, with the same luck."""
        rival, team = self._rival(centre), int(self.generator.integers(2))
        seed = training_seed(self._leg.seed, self.played)
        self.played += len(entrants)
        strategies = map(levels.strategy_of, entrants)
        return [_merit(self._venue, self._planner, each, rival, team, seed) for each in strategies]

    def _rival(self, centre: Floats) -> Strategy:
        generator, rivals, mix = self.generator, self._leg.rivals, self._leg.mix
        draw = generator.random() if any(mix) else 1.0
        if draw < mix.against_random:
            return random_strategy(generator)
        is_itself = draw < sum(mix)
        return levels.strategy_of(
            centre if is_itself else rivals[int(generator.integers(len(rivals)))]
        )


def _merit(
    venue: Venue, planner: Planner | None, ours: Strategy, theirs: Strategy, team: int, seed: int
) -> float:
    """About 1 for a win, and -1 for a loss."""
    from hairspring.sim.match import SimMatch  # numba, which a live agent can do without

    match = SimMatch(venue.setup, venue.ruleset, venue.game_map, seed)
    for side in (0, 1):
        match.set_strategy(side, ours if side == team else theirs)
        if planner:
            match.set_plan(side, plan_for(planner, venue.opening_features(side)))
    points = points_after(match, FIRST_LOOK, team)
    while points is None:
        points = points_after(match, LOOK_INTERVAL, team)
    haste = max(1 - len(match.history(team)) / LONG_GAME_OBSERVATIONS, 0)
    return (2 * points - 1) * (1 + HASTE_WORTH * haste)
