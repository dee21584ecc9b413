"""Whole matches on one core, in this process and over ZeroMQ."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import mean

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.speeds import speed_figure
from hairspring.arena.bench.stopwatch import median_timing, timed
from hairspring.arena.bench.trial import Trial
from hairspring.arena.engines import Played, play_fixture
from hairspring.arena.fixture import Pairing
from hairspring.arena.venue import Venue
from hairspring.sim.world import TICK_SECONDS

MAPS = 3
RANDOM_GAMES_A_MAP, STEERED_GAMES_A_MAP, EMPTY_GAMES = 100, 10, 200


def measure(trial: Trial) -> Iterator[Figure]:
    venues = [trial.venue(number) for number in range(MAPS)]
    yield from _between_random_strategies(trial, venues)
    yield _set_up(trial, venues[0])
    yield from _with_a_policy(trial, venues)


def _between_random_strategies(trial: Trial, venues: list[Venue]) -> Iterator[Figure]:
    """This includes setting each match up, and finding each map's routes."""
    games = range(trial.scaled(RANDOM_GAMES_A_MAP))
    pairings = [(venue, trial.pairing(venue, "random")) for venue in venues]
    played = [_play(venue, pairing, 2 * game) for venue, pairing in pairings for game in games]
    unit_ticks = sum(each.result.unit_ticks for each in played)
    game_seconds = sum(each.result.game_seconds for each in played)
    cpu_seconds = sum(each.cpu_seconds for each in played)
    yield speed_figure("Between random strategies", played)
    yield Figure("The same, in unit-ticks", unit_ticks / cpu_seconds / 1e6, "million a CPU s")
    yield Figure("Alive on average", unit_ticks * TICK_SECONDS / game_seconds, "units")


def _set_up(trial: Trial, venue: Venue) -> Figure:
    venue = venue.with_setup(time_limit_seconds=TICK_SECONDS)
    pairing = trial.pairing(venue, "random")
    timings = [timed(_play, venue, pairing, game) for game in range(trial.scaled(EMPTY_GAMES))]
    return Figure("A match of one tick", 1000 * mean(t.cpu_seconds for t in timings), "CPU ms")


def _with_a_policy(trial: Trial, venues: list[Venue]) -> Iterator[Figure]:
    """The same games by both routes, in turns."""
    direct, wired = [], []
    for venue in venues:
        pairing = trial.pairing(venue, "adaptive")
        for game in range(trial.scaled(STEERED_GAMES_A_MAP)):
            _play(venue, pairing, game)  # so that neither pays for finding its routes
            direct.append(timed(_play, venue, pairing, game))
            wired.append(timed(_play, venue, replace(pairing, first_over_sockets=True), game))
    yield median_timing(direct).figure("A match of adaptive, in process")
    yield median_timing(wired).figure("The same over ZeroMQ")


def _play(venue: Venue, pairing: Pairing, game: int) -> Played:
    return play_fixture(venue, pairing.fixture(game))
