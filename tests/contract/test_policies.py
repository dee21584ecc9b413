"""What every policy must do. A new entrant, or a policy in `examples/`, is covered unasked."""

import json
import runpy
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from hairspring.agent.direct import Direct
from hairspring.agent.policy import Policy
from hairspring.arena.contender import Contender
from hairspring.arena.engines import Spectator, engine_of
from hairspring.arena.entrants import entrant_names, parse_entrant
from hairspring.arena.fixture import Fixture, Side
from hairspring.arena.venue import open_venue
from hairspring.bridge.events import Decision
from hairspring.game.observation import FORCE_FIELDS, SIDE_FIELDS, Observation
from hairspring.game.strategy import PARAMETERS

EXAMPLES_FOLDER = Path(__file__).parents[2] / "examples"
EXAMPLES = [
    f"{path.stem}:{name}"
    for path in sorted(EXAMPLES_FOLDER.glob("*.py"))
    for name, found in runpy.run_path(str(path)).items()
    if isinstance(found, type) and issubclass(found, Policy) and found is not Policy
]
GAMES_GATHERED = 6
MATCH_SECONDS = 720  # past the second tier and the classifying of opponents


class Log(Spectator):
    def __init__(self):
        self.decisions = []

    def on_decision(self, team, game_seconds, decision):
        self.decisions += [decision] if team == 0 else []


class Tap(Policy):
    """Records the events that its policy is given."""

    def __init__(self, policy):
        self.policy, self.events = policy, []

    def on_start(self, started, generator):
        self.events.append(started)
        return self.policy.on_start(started, generator)

    def on_observation(self, observation):
        self.events.append(Observation(observation))
        return self.policy.on_observation(observation)

    def on_end(self, ended):
        self.events.append(ended)
        self.policy.on_end(ended)


@pytest.fixture(scope="module", autouse=True)
def home(tmp_path_factory):
    """One for the whole suite, in place of one for each test: contenders gather only once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HAIRSPRING_HOME", str(tmp_path_factory.mktemp("home")))
        patch.syspath_prepend(EXAMPLES_FOLDER)
        yield


def lasting(seconds, engine="sim"):
    venue = open_venue("divide", engine=engine)
    return replace(venue, setup=venue.setup.model_copy(update={"time_limit_seconds": seconds}))


@pytest.fixture(scope="module")
def venue():
    return lasting(MATCH_SECONDS)


def play(venue, control, over_sockets=False):
    """The match's digest, and the decisions that the game put in force."""
    ours = Side("ours", control, 7, over_sockets=over_sockets)
    theirs, log = Side("theirs", parse_entrant("default").control(venue), 8), Log()
    engine_of(venue).compile()
    return engine_of(venue).play(
        venue, Fixture(2, (ours, theirs)), log
    ).result.digest, log.decisions


@pytest.fixture(scope="module", params=[*entrant_names(), *EXAMPLES])
def match(request, venue, home):
    entrant = parse_entrant(request.param)
    if isinstance(entrant.source, Contender):
        games = min(entrant.source.games_lacking(venue), GAMES_GATHERED)
        list(entrant.source.gather(venue, games, jobs=1))
    make = entrant.control(venue)
    tap = Tap(make())
    digest, decisions = play(venue, lambda: tap)
    started, *seen, ended = tap.events
    return SimpleNamespace(
        make=make, digest=digest, decisions=decisions, started=started, seen=seen, ended=ended
    )


def replayed(match, observations):
    """A new instance's decisions. `Direct` raises on any that the game would refuse."""
    link = Direct(match.make())
    answers = [link.start(match.started), *map(link.observe, observations)]
    link.end(match.ended)
    return [answer for answer in answers if answer]


def test_the_suite_finds_the_entrants_and_the_examples():
    assert {"default", "random", "rush", "cbr", "cbr-om"} <= set(entrant_names())
    assert "reactive:Reactive" in EXAMPLES


def test_decisions_are_valid_and_say_why(match):
    assert match.decisions
    for decision in match.decisions:
        assert isinstance(decision, Decision)
        assert list(decision.strategy) == list(PARAMETERS)
        assert len(decision.reason.split()) > 1
        assert json.loads(json.dumps(decision.evidence, allow_nan=False)) == decision.evidence


def test_the_same_seed_and_events_give_the_same_decisions(match):
    assert replayed(match, match.seen) == replayed(match, match.seen) == match.decisions


@pytest.mark.parametrize("share_missed", [0.5, 0.95])
def test_it_can_begin_in_the_middle_of_a_game(match, share_missed):
    decisions = replayed(match, match.seen[int(share_missed * len(match.seen)) :])
    assert decisions[0] == match.decisions[0]
    assert all(decision.reason for decision in decisions)


def test_unknown_fields_and_their_order_change_nothing(match):
    newer = [Observation({"a_new_field": 9} | dict(reversed(each.items()))) for each in match.seen]
    assert replayed(match, newer) == match.decisions


def test_the_match_is_the_same_in_process_and_over_sockets(match, venue):
    assert play(venue, match.make)[0] == match.digest
    assert play(venue, match.make, over_sockets=True) == (match.digest, match.decisions)


@pytest.mark.parametrize("engine_name", ["sim", "spring"])
def test_the_example_plays_unchanged_in_either_engine(engine_name, request):
    if engine_name == "spring":
        request.getfixturevalue("engine")
    venue = lasting(30, engine_name)
    # Below zero, the first observation raises both alarms.
    _, (opening, answer) = play(venue, parse_entrant("reactive:Reactive,alarm=-1").control(venue))
    assert (opening.strategy["max_scouts"], opening.strategy["air_defence"]) == (6, 8)
    assert (answer.strategy["air_defence"], answer.strategy["max_group_size"]) == (14, 24)
    assert answer.reason == "The enemy has aircraft. We are losing more than we kill."


def test_the_manual_names_every_field_of_the_observation():
    manual = (EXAMPLES_FOLDER.parent / "docs/policies.md").read_text()
    assert [name for name in (*SIDE_FIELDS, *FORCE_FIELDS) if f"`{name}`" not in manual] == []
