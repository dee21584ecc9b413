"""Hairspring playing in the real engine, with its agent in this process."""

from dataclasses import replace

import pytest

from hairspring.agent.background import agent_in_background
from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.policy import Policy
from hairspring.arena.cbr_contenders import CbrContender
from hairspring.arena.engines import Spectator, affordable_jobs, engine_of
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Fixture, Side
from hairspring.arena.gather import gather, shelf_for
from hairspring.arena.in_spring import check_entrant
from hairspring.arena.venue import open_venue
from hairspring.bridge.events import Decision
from hairspring.bridge.failure import MatchFailedError
from hairspring.bridge.spring.content import exported_game
from hairspring.bridge.spring.process import engines_that_fit
from hairspring.game.errors import BadInputError
from hairspring.game.ruleset import bundled_ruleset
from hairspring.game.strategy import Strategy

pytestmark = pytest.mark.usefixtures("engine")

CHANGE_SECONDS = 240


class LateScout(Policy):
    def on_start(self, started, generator):
        self.has_changed = False
        told = vars(Conditions.of(started.provenance))
        return Decision(Strategy(max_scouts=0), "No scouts.", evidence=told)

    def on_observation(self, observation):
        if observation.game_seconds >= CHANGE_SECONDS and not self.has_changed:
            self.has_changed = True
            return Decision(Strategy(max_scouts=10), "Scouts.")


class Faulty(Policy):
    def on_observation(self, observation):
        raise ValueError("out of ideas")


class Diary(Spectator):
    def __init__(self):
        self.scouts, self.decisions = {}, []

    def on_observation(self, team, observation):
        self.scouts[observation.game_seconds] = observation["own_scout"]

    def on_decision(self, team, game_seconds, decision):
        self.decisions.append(decision)


def venue_for(seconds):
    venue = open_venue("divide", engine="spring")
    return replace(venue, setup=venue.setup.model_copy(update={"time_limit_seconds": seconds}))


def against_aai(control, seconds, watch):
    venue = venue_for(seconds)
    sides = Side("ours", control, 1), Side("aai", parse_entrant("spring:AAI").source, 2)
    return engine_of(venue).play(venue, Fixture(3, sides), watch)


def test_a_separate_agents_change_of_strategy_changes_what_is_built():
    diary = Diary()
    with agent_in_background(LateScout) as address:
        played = against_aai(address, CHANGE_SECONDS + 150, diary)
    assert [decision.reason for decision in diary.decisions] == ["No scouts.", "Scouts."]
    told, true = diary.decisions[0].evidence, Conditions.of(played.result.provenance)
    assert (told["ruleset"], told["setup"]) == (true.ruleset, true.setup)
    first_scout_seconds = min(seconds for seconds, scouts in diary.scouts.items() if scouts)
    assert first_scout_seconds > CHANGE_SECONDS
    assert all(tally["tap"].built >= 2 for tally in played.result.tallies)
    assert played.details["snapshots_dropped"] == 0
    assert played.details["demo"].endswith(".sdfz")


def test_a_policy_that_raises_fails_the_match():
    with pytest.raises(MatchFailedError, match="out of ideas") as failure:
        against_aai(Faulty, 3600, Spectator())
    assert failure.value.team == 0


def test_games_gathered_in_spring_are_kept_apart_from_the_simulators():
    venue = venue_for(60)
    assert len(list(gather(venue, 1, jobs=1))) == 1
    cases = list(shelf_for(venue).cases(["frame", "own_units"]))
    assert [case.provenance.engine for case in cases] == ["spring", "spring"]
    assert all(case.observations["own_units"][-1] > 1 for case in cases)
    simulated = replace(venue, engine="sim")
    assert not shelf_for(simulated).files
    assert CbrContender().games_lacking(venue) == CbrContender().games_lacking(simulated)


def test_a_game_given_by_its_archive_is_read_from_the_engine():
    archive = exported_game(bundled_ruleset()).archive
    venue = open_venue("divide", archive, "spring")
    assert (venue.ruleset, venue.game_path) == (bundled_ruleset(), archive)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("spring:Nobody", "no AI called 'Nobody'"),
        ("spring:KAIK,max_scouts=1", "takes no options"),
        ("spring:AAI,max_scouts=99", "outside its range"),
        ("spring:AAI,air_defence=3", "no longer reads air_defence"),
        ("spring:AAI,strategy=spring:KAIK", "cannot be given"),
    ],
)
def test_a_stock_ai_that_cannot_play_is_refused_at_once(text, words):
    with pytest.raises(BadInputError, match=words):
        check_entrant(parse_entrant(text), venue_for(60))


def test_no_more_engines_run_than_fit_in_memory():
    assert affordable_jobs(venue_for(60), 1024) <= engines_that_fit() + 1 < 1024
