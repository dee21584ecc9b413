"""How many games can be called at half time, and by whom.

    python benchmarks/half_time.py [--games 300] [--seed N] [--jobs N]

The last column is a ceiling. It plays each game's second half again several times, with other luck,
and calls the side that wins most of those: no reading of the position can do much better.
"""

import numpy as np
from cells import (
    common_options,
    gather_lacking,
    percent,
    print_row,
    start_with_nothing_learned,
    strategy_of,
    venue_of,
)

from hairspring.agent.adaptive import levels, situation
from hairspring.agent.adaptive.bearings import take_bearings
from hairspring.agent.cbr.experience import experience_of
from hairspring.agent.cbr.selection import GameSoFar
from hairspring.agent.settings import read_settings
from hairspring.arena.gather import shelf_for
from hairspring.arena.league.prior import PAPERS_MAPS
from hairspring.arena.league.referee import shares_of
from hairspring.arena.pool import run_batch
from hairspring.arena.seeds import derived_seed, measured_seed
from hairspring.arena.venue import Venue
from hairspring.game.observation import FIELDS
from hairspring.game.strategy import Strategy, random_strategy
from hairspring.sim.match import SimMatch

PAIRINGS = (("random", "random"), ("best-fixed,plan=none", "random"))
REPLAYS = 5


def started(venue: Venue, seed: int, strategies: list[Strategy]) -> SimMatch:
    match = SimMatch(venue.setup, venue.ruleset, venue.game_map, seed)
    for team, strategy in enumerate(strategies):
        match.set_strategy(team, strategy)
    return match


def replayed_winner(
    venue: Venue, seed: int, strategies: list[Strategy], half: int, luck: int
) -> int | None:
    match = started(venue, seed, strategies)
    match.step(half)
    match.world.seed = derived_seed(seed, "luck", luck)
    for team in (0, 1):
        match.world.sides[team].mind.briefing.seed = derived_seed(seed, f"luck {team}", luck)
    return match.run().winning_alliance


def calls(master_seed: int, task: tuple[str, tuple[str, str], int]) -> list[np.ndarray]:
    """For each side: whether each caller was right."""
    map_name, entrants, number = task
    venue, seed = venue_of(map_name), measured_seed(derived_seed(master_seed, map_name), number)
    generator = np.random.default_rng(seed)
    strategies = [strategy_of(name, venue) or random_strategy(generator) for name in entrants]
    match = started(venue, seed, strategies)
    winner = match.run().winning_alliance
    half = len(match.history(0)) // 2
    rows = [match.history(team)[:half] for team in (0, 1)]
    again = [replayed_winner(venue, seed, strategies, half, luck) for luck in range(REPLAYS)]
    experience = experience_of(shelf_for(venue), read_settings().indexing)
    assert experience
    sides = []
    for team in (0, 1):
        bearings = take_bearings(venue.placed, team, venue.enemy_starts(team), None, None)
        inputs = (
            situation.state_inputs(rows[team]),
            bearings.map_inputs,
            situation.dossier_inputs(None),
        )
        verdict = bearings.model.verdict(
            np.concatenate(inputs), levels.positions_of(strategies[team])
        )
        columns = dict(zip(FIELDS, rows[team].T, strict=True))
        expects_to_win = (
            GameSoFar.of(columns, experience.index).fitness[-1] > 0,
            verdict.win_chance > 0.5,
            shares_of(rows[team], rows[1 - team])[-1] > 0.5,
            again.count(team) > REPLAYS / 2,
        )
        sides.append(np.equal(expects_to_win, winner == team))
    return sides


def main() -> None:
    parser = common_options(__doc__)
    given = parser.parse_args()
    with start_with_nothing_learned():
        for map_name in PAPERS_MAPS:
            gather_lacking("cbr", map_name, given.jobs)
        print_row("Games", "`cbr`'s fitness", "`adaptive`'s judge", "True material", "Replaying")
        for entrants in PAIRINGS:
            numbers = range(given.games // len(PAPERS_MAPS))
            tasks = [(name, entrants, number) for name in PAPERS_MAPS for number in numbers]
            right = np.array(list(run_batch(calls, given.seed, tasks, given.jobs)))
            print_row(" against ".join(entrants), *map(percent, right.transpose(2, 0, 1)))


if __name__ == "__main__":
    main()
