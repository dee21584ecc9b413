"""Matches on the simulator, by every route."""

from dataclasses import replace

import pytest

from hairspring.agent.background import agent_in_background
from hairspring.agent.fixed import Unchanging
from hairspring.agent.policy import Policy
from hairspring.arena.engines import Played, Spectator, engine_of
from hairspring.arena.fixture import Pairing
from hairspring.arena.head_to_head import Failure, Summary, play_head_to_head
from hairspring.arena.venue import open_venue
from hairspring.bridge.events import Ended
from hairspring.game.strategy import Strategy

DEFAULT, RANDOM = Unchanging(Strategy(), "default"), Unchanging(None, "random")


@pytest.fixture(scope="module")
def venue():
    venue = open_venue("divide")
    return replace(venue, setup=venue.setup.model_copy(update={"time_limit_seconds": 400.0}))


def play(venue, first, second=DEFAULT, seed=1, game=0, watch=None, **options):
    fixture = Pairing(("a", "b"), (first, second), seed, **options).fixture(game)
    return engine_of(venue).play(venue, fixture, watch or Spectator())


def test_a_seed_gives_one_digest_in_process_and_over_sockets(venue, diarist, loopback):
    digest = play(venue, diarist).result.digest
    assert play(venue, diarist, first_over_sockets=True).result.digest == digest
    with agent_in_background(diarist, loopback):
        assert play(venue, loopback).result.digest == digest
    assert diarist.diaries[0] == diarist.diaries[1] == diarist.diaries[2]
    assert digest not in {
        play(venue, diarist, seed=2).result.digest,
        play(venue, Policy).result.digest,
    }


def test_running_to_the_end_is_the_same_match_as_stepping(venue):
    stepped = play(venue, RANDOM, RANDOM, first_over_sockets=True)
    assert play(venue, RANDOM, RANDOM).result == stepped.result


def test_one_agent_can_take_both_sides(venue, diarist):
    with agent_in_background(diarist) as address:
        assert play(venue, address, address).result == play(venue, diarist, diarist).result


@pytest.mark.parametrize("game", [0, 1])
def test_a_policy_is_told_only_what_its_side_knows(game, venue, diarist):
    result = play(venue, diarist, RANDOM, game=game).result
    started, *observations, ended = diarist.diaries[0]
    teams = started.provenance.setup.teams
    assert (started.team, teams[game].name, teams[1 - game].name) == (game, "a", "b")
    assert teams[game].start is not None
    assert (teams[1 - game].start, started.revealed_opponent) == (None, None)
    assert started.seed != result.seed
    assert [each.frame for each in observations] == list(range(127, 400 * 30, 127))
    assert ended == Ended("draw", result.game_seconds)


def test_real_time_needs_no_agent(venue, address):
    assert play(venue, address, speed=1e6).result.digest == play(venue, Policy).result.digest


def test_real_time_takes_decisions_as_they_come(venue, diarist):
    class Listener(Spectator):
        def on_decision(self, team, game_seconds, decision):
            heard.append(decision.reason)

    heard = []
    play(venue, diarist, watch=Listener(), first_over_sockets=True, speed=500)
    assert len(set(heard)) == len(heard) > 1


def test_a_batch_is_the_same_for_any_number_of_jobs(venue):
    pairing = Pairing(("a", "b"), (RANDOM, Policy), master_seed=3)
    one, two = (
        replace(play_head_to_head(venue, pairing, 5, jobs), cpu_seconds=0) for jobs in (1, 2)
    )
    assert one == two
    assert one.finished == one.paired.games == 5


def test_a_win_goes_to_the_entrant_whichever_side_it_took(venue):
    first_team_won = Played(replace(play(venue, DEFAULT).result, winning_alliance=0), 1.0)
    summary = Summary()
    reports = [first_team_won, first_team_won, Failure(2, "lost")]
    assert [summary.add(*each) for each in enumerate(reports)] == ["won", "lost", "failed"]
    assert summary.outcomes == {"won": 1, "lost": 1, "failed": 1}


@pytest.mark.parametrize("order", [1, -1])
def test_either_sides_failure_is_recorded_and_is_nobodys_win(venue, address, order):
    names, controls = ("a", "absent")[::order], (DEFAULT, address)[::order]
    summary = play_head_to_head(venue, Pairing(names, controls, 0, deadline_seconds=0.02), 2, 1)
    assert (summary.outcomes, summary.interval) == ({"failed": 2}, (0, 1))
    assert summary.paired.score == summary.opponent.score == 0
    assert summary.first_failures[1].reason.startswith("absent: no answer from an agent")
