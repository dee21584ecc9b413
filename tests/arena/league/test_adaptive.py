"""`adaptive`, with the shipped prior, in whole matches."""

from dataclasses import replace

import pytest

from hairspring.agent.adaptive.acquaintance import Acquaintances, Encounter
from hairspring.agent.adaptive.difficulty import mark_for
from hairspring.agent.background import agent_in_background
from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.cases.shelves import LIVE_GAMES, CaseBase
from hairspring.arena.engines import Spectator, engine_of
from hairspring.arena.entrants import live_policies, parse_entrant
from hairspring.arena.fixture import Pairing
from hairspring.arena.venue import open_venue
from hairspring.game.errors import BadInputError


class Log(Spectator):
    def __init__(self):
        self.decisions = []

    def on_decision(self, team, game_seconds, decision):
        self.decisions += [decision] if team == 0 else []


@pytest.fixture(scope="module")
def venue():
    return open_venue("divide")


def play(venue, ours, theirs="turtle", name="ann", seed=1, **options):
    controls = [
        parse_entrant(e).control(venue) if isinstance(e, str) else e for e in (ours, theirs)
    ]
    log, fixture = Log(), Pairing(("us", name), tuple(controls), seed, **options).fixture(0)
    return engine_of(venue).play(venue, fixture, log).result, log.decisions


def test_it_says_why_and_goes_on_deciding_in_its_last_phase(venue):
    _, decisions = play(venue, "adaptive,plan=none,goal=draw")
    changing = [each for each in decisions if each.evidence.get("changes")]
    assert sum(each.phase == decisions[-1].phase for each in changing) > 2
    for decision in changing:
        first = decision.evidence["changes"][0]
        assert decision.strategy[first["parameter"]] == first["value"]
        assert first["parameter"] in decision.reason
        assert first["cause"] in decision.reason
        assert 0 <= decision.evidence["win_chance"] <= 1


def test_a_sighting_is_answered_at_once(venue):
    _, decisions = play(venue, "adaptive,plan=none,goal=draw", "air")
    assert sum("The enemy has bombers." in each.reason for each in decisions) == 1


def test_it_is_blind_even_when_the_opponent_is_revealed(venue):
    assert play(venue, "adaptive")[0] == play(venue, "adaptive", reveal_opponent=True)[0]


def test_it_has_the_trees_plan_unless_told_otherwise(venue):
    planned = play(venue, "map")[1][0].plan
    for entrant in ("adaptive", "best-fixed"):
        assert play(venue, entrant)[1][0].plan == planned
        assert not any(each.plan for each in play(venue, f"{entrant},plan=none")[1])


def test_held_to_its_opening_it_changes_nothing(venue):
    free, held = (play(venue, f"adaptive,hold={hold}")[1] for hold in ("false", "true"))
    assert {each.strategy for each in held} == {free[0].strategy} != {e.strategy for e in free}


def test_only_a_goal_short_of_winning_holds_it_back(venue):
    assert not any(each.restraint for each in play(venue, "adaptive")[1])
    for goal in ("draw", "0.3"):
        assert any(each.restraint.thrift for each in play(venue, f"adaptive,goal={goal}")[1])


def test_it_stops_holding_back_against_an_opponent_who_keeps_winning(venue, home):
    known = Acquaintances(home / "opponents")
    for _ in range(12):
        mark = mark_for(0.5, known.recall("ann"))
        known.add(Encounter(opponent="ann", points=0, mark=mark, habits={}))
    for name, holds_back in (("bob", True), ("ann", False)):
        decisions = play(venue, live_policies("adaptive", "0.5"), name=name)[1]
        assert any(each.restraint for each in decisions) == holds_back


def test_on_a_new_map_it_says_what_it_goes_by():
    opening = play(open_venue("random:7"), "adaptive,plan=none")[1][0]
    assert "No exact experience" in opening.reason
    assert opening.evidence["experience_differs_in"] == ["map"]


def test_best_fixed_is_the_same_served_live_as_measured(venue):
    assert play(venue, live_policies("best-fixed")) == play(venue, "best-fixed")


def test_measured_games_leave_nothing_behind(venue, home):
    play(venue, "adaptive,goal=0.3")
    assert not list(home.iterdir())


def test_agents_keep_their_games_and_remember_each_others_opponents(venue, home):
    venue = replace(venue, setup=venue.setup.model_copy(update={"time_limit_seconds": 400}))
    with (
        agent_in_background(live_policies("adaptive", "0.3")) as first,
        agent_in_background(live_policies("adaptive")) as second,
    ):
        meetings = ((first, "ann"), (second, "ann"), (second, "bob"))
        games = [play(venue, at, name=who, seed=n)[1] for n, (at, who) in enumerate(meetings)]
    assert [game[0].evidence["games_remembered"] for game in games] == [0, 1, 0]
    assert "It remembers this opponent" in games[1][0].reason
    marks = [each.mark for each in Acquaintances(home / "opponents").recall("ann")]
    assert marks == [pytest.approx(-0.847, abs=1e-3), None]

    cases = CaseBase().shelf(Conditions.of(venue.provenance), LIVE_GAMES).cases()
    kept = {tuple((a.strategy, a.plan, a.restraint) for a in case.adoptions) for case in cases}
    assert kept == {tuple((d.strategy, d.plan, d.restraint) for d in game) for game in games}


def test_a_data_folder_that_cannot_be_written_fails_no_game(venue, home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("HAIRSPRING_HOME", str(home / "file"))
    assert play(venue, live_policies("adaptive"))[0].digest == play(venue, "adaptive")[0].digest


@pytest.mark.parametrize(
    ("text", "goal", "complaint"),
    [
        ("rush", "draw", "rush can only play to win"),
        ("spring:AAI", "0.3", "can only play to win"),
        ("adaptive,goal=0.2", "draw", "given twice"),
        ("adaptive,hold=soon", None, "hold must be true or false"),
        ("best-fixed,goal=draw", None, "best-fixed has no option 'goal'"),
    ],
)
def test_bad_options_are_named(text, goal, complaint):
    with pytest.raises(BadInputError, match=complaint):
        parse_entrant(text, goal)
