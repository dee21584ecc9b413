import signal
import subprocess
import sys
from dataclasses import replace
from itertools import count, islice

import numpy as np
import pytest

from hairspring.arena.cbr_contenders import CbrContender
from hairspring.arena.engines import Spectator, engine_of
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Pairing
from hairspring.arena.gather import gather, shelf_for
from hairspring.arena.histories import record_game
from hairspring.arena.venue import open_venue
from hairspring.bridge.failure import MatchFailedError
from hairspring.game.errors import BadInputError
from hairspring.game.observation import FIELDS
from hairspring.sim.match import SimMatch, compile_simulator


@pytest.fixture(scope="module")
def venue():
    compile_simulator()
    return open_venue("divide")


def stored(venue):
    return [
        vars(case) | {"observations": np.array(list(case.observations.values())).tobytes()}
        for case in shelf_for(venue).cases()
    ]


def test_the_cases_do_not_depend_on_jobs_or_on_gathering_in_parts(venue, tmp_path, monkeypatch):
    list(gather(venue, 4, jobs=2))
    at_once = stored(venue)
    monkeypatch.setenv("HAIRSPRING_HOME", str(tmp_path))
    list(gather(venue, 1, jobs=1))
    list(gather(venue, 3, jobs=1))
    assert stored(venue) == at_once
    assert len({case["seed"] for case in at_once}) == 4
    assert len({case["adoptions"] for case in at_once}) == 8


def test_a_stored_game_can_be_played_again_from_its_cases(venue):
    list(gather(venue, 1, jobs=1))
    sides = shelf_for(venue).cases()
    match = SimMatch(venue.setup, venue.ruleset, venue.game_map, sides[0].seed)
    for case in sides:
        match.set_strategy(1 - case.team, case.opponent)
    result = match.run()
    for case in sides:
        assert case.provenance == result.provenance
        assert (case.outcome == "won") == (result.winning_alliance == case.team)
        assert np.array_equal([case.observations[f] for f in FIELDS], match.history(case.team).T)


def test_stopping_early_keeps_the_finished_games_and_only_the_rest_are_lacking(venue, home):
    (home / "settings.toml").write_text("gathering.games_per_map = 5")
    games = gather(venue, CbrContender().games_lacking(venue), jobs=1)
    list(islice(games, 2))
    games.close()
    assert CbrContender().games_lacking(venue) == 3
    assert CbrContender().games_lacking(open_venue("ring")) == 5


def test_ctrl_c_keeps_the_finished_games(venue):
    script = (
        "from hairspring.arena.gather import gather\n"
        "from hairspring.arena.venue import open_venue\n"
        "for _ in gather(open_venue('divide'), 9999, jobs=1): print(flush=True)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        seen = process.stdout.read(2)
        process.send_signal(signal.SIGINT)
        seen += process.stdout.read()
    assert len(shelf_for(venue).game_names()) >= len(seen) >= 2


@pytest.fixture
def flaky_engine(venue, monkeypatch):
    """Makes a venue whose engine fails in these of its games, and is the simulator in the rest."""

    def flaky_engine(*failing):
        def play(venue, seed, strategies):
            if next(numbers) in failing:
                raise MatchFailedError("the engine crashed")
            result, histories = record_game(replace(venue, engine="sim"), seed, strategies)
            return replace(result, provenance=venue.provenance), histories

        numbers = count()
        monkeypatch.setattr("hairspring.arena.gather.record_game", play)
        return replace(venue, engine="spring")

    return flaky_engine


def test_a_failed_engine_game_is_left_for_the_next_run(flaky_engine):
    venue = flaky_engine(0, 1, 3)
    held = [len(shelf_for(venue).game_names()) for _ in gather(venue, 5, jobs=1)]
    assert held == [0, 0, 1, 1, 2]
    list(gather(venue, 3, jobs=1))
    assert shelf_for(venue).game_names() == {f"00000{number}" for number in range(5)}


@pytest.mark.parametrize(("games", "cause"), [(2, "every game"), (99, "3 games in a row")])
def test_an_engine_that_always_fails_stops_gathering(flaky_engine, games, cause):
    with pytest.raises(MatchFailedError, match=f"{cause} failed: the engine crashed"):
        list(gather(flaky_engine(*range(games)), games, jobs=1))


def test_cbr_plays_from_the_cases_it_had_when_the_run_began(venue):
    class Listener(Spectator):
        def on_decision(self, team, game_seconds, decision):
            if team == 0:
                decisions.append(decision)

    list(gather(venue, 4, jobs=1))
    names = ("cbr", "default")
    pairing = Pairing(names, tuple(parse_entrant(name).control(venue) for name in names), 0, True)
    list(gather(venue, 1, jobs=1))
    decisions = []
    engine_of(venue).play(venue, pairing.fixture(0), Listener())
    phases = [decision.phase for decision in decisions]
    assert phases == sorted(set(phases)) and len(phases) >= 2
    played = {
        (case.game, case.team): case.adoptions[0].strategy for case in shelf_for(venue).cases()
    }
    for decision in decisions:
        precedent = decision.evidence["precedent"]
        assert decision.strategy == played[precedent["game"], precedent["team"]]
        assert (decision.evidence["cases"], decision.evidence["experience_differs_in"]) == (8, [])


@pytest.mark.parametrize(
    ("entrant", "cause"),
    [
        ("cbr,goal=101", "a goal is win, draw, or a chance"),
        ("cbr,goal=high", "a goal is win, draw, or a chance"),
        ("cbr,shortlist=3", "shortlist: unknown key"),
        ("cbr,self=1", "self: unknown key"),
        ("cbr,preselected=0", "preselected"),
    ],
)
def test_a_bad_option_is_named(entrant, cause):
    with pytest.raises(BadInputError, match=cause):
        parse_entrant(entrant)
