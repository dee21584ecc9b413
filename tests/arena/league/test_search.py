from dataclasses import replace

from hairspring.agent.adaptive import levels
from hairspring.arena.league import search
from hairspring.arena.league.search import Leg, run_leg
from hairspring.arena.venue import open_venue

DEFAULT = tuple(levels.DEFAULT_POSITIONS.tolist())


def test_a_short_leg_finds_what_beats_its_rival_on_other_seeds():
    venue = open_venue("ring")
    ending, _ = run_leg(None, Leg([venue], [DEFAULT], [DEFAULT], 360, seed=1, mix=search.CHALLENGE))
    found, rival = levels.strategy_of(ending), levels.strategy_of(DEFAULT)
    wins = [search._merit(venue, None, found, rival, n % 2, 2 * n) > 0 for n in range(40)]
    assert sum(wins) >= 28


def test_a_leg_depends_only_on_its_seed():
    leg = Leg([open_venue("ring")], [DEFAULT], [DEFAULT], 7, seed=1)
    assert run_leg(None, leg) == run_leg(None, leg) != run_leg(None, replace(leg, seed=2))
