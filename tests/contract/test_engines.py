"""What an agent may rely on, whichever engine is at the other end of its sockets."""

from dataclasses import dataclass, field, replace
from itertools import groupby
from types import SimpleNamespace

import msgpack
import pytest

from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.fixed import Unchanging
from hairspring.agent.policy import Policy
from hairspring.agent.switchboard import Switchboard
from hairspring.arena.engines import Spectator, engine_of
from hairspring.arena.fixture import Fixture, Side
from hairspring.arena.venue import open_venue
from hairspring.bridge.events import Decision, Ended
from hairspring.bridge.messages import topic_of
from hairspring.game.clock import FRAMES_PER_SECOND, OBSERVATION_FRAMES
from hairspring.game.observation import FIELDS
from hairspring.game.strategy import Strategy

TEAM = 1
MATCH_SECONDS = 390
CHANGE_AT = 50  # observations: three and a half minutes
# Neither side attacks in so short a match.
PEACEFUL = Strategy(max_scouts=0, max_group_size=30, max_air_group_size=12)
SCOUTING = PEACEFUL.changed(max_scouts=10)


@dataclass
class Witness(Policy):
    """Builds no scouts at first, and then many."""

    events: list = field(default_factory=list)

    def on_start(self, started, generator):
        self.events.append(started)
        return Decision(PEACEFUL, "No scouts.")

    def on_observation(self, observation):
        self.events.append(observation)
        return Decision(SCOUTING, "Scouts.") if len(self.events) - 1 == CHANGE_AT else None

    def on_end(self, ended):
        self.events.append(ended)


@pytest.fixture(scope="module", params=["sim", "spring"])
def match(request):
    if request.param == "spring":
        request.getfixturevalue("engine")
    venue = open_venue("divide", engine=request.param)
    setup = venue.setup.model_copy(update={"time_limit_seconds": MATCH_SECONDS})
    witness, messages, reply_to = Witness(), [], Switchboard.reply_to

    def overhear(switchboard, frame):
        messages.append((topic_of(frame), msgpack.unpackb(frame[len(topic_of(frame)) :])))
        return reply_to(switchboard, frame)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Switchboard, "reply_to", overhear)
        sides = (
            Side("them", Unchanging(PEACEFUL, "Peace."), 5),
            Side("us", lambda: witness, 7, over_sockets=True),
        )
        engine = engine_of(venue)
        engine.compile()
        result = engine.play(replace(venue, setup=setup), Fixture(1, sides), Spectator()).result
    started, *observations, ended = witness.events
    (topic,) = {t for t, body in messages if body.get("match", {}).get("team") == TEAM}
    wire = [body for t, body in messages if t == topic]
    return SimpleNamespace(
        venue=venue, result=result, wire=wire, started=started, seen=observations, ended=ended
    )


def test_events_come_in_order(match):
    kinds = [kind for kind, _ in groupby(message["type"] for message in match.wire)]
    assert kinds == ["started", "observation", "ended"]
    assert match.ended == Ended("draw", pytest.approx(MATCH_SECONDS, abs=1))
    assert Ended.of(match.result, TEAM).outcome == "draw"


def test_the_start_describes_the_match(match):
    started, venue = match.started, match.venue
    provenance = started.provenance
    assert (started.team, started.seed, started.revealed_opponent) == (TEAM, 7, None)
    assert started.ruleset == venue.ruleset
    assert started.map_features == venue.map_features
    assert (provenance.engine, provenance.map_name) == (venue.engine, "divide")
    assert provenance.map_hash == venue.game_map.content_hash
    assert provenance.ruleset_hash == venue.ruleset.content_hash
    assert [team.name for team in provenance.setup.teams] == ["them", "us"]
    assert Conditions.of(provenance) == Conditions.of(match.result.provenance)
    assert provenance.setup.time_limit_seconds == MATCH_SECONDS
    assert provenance.setup.teams[TEAM].start == pytest.approx(venue.game_map.starts[TEAM], abs=16)


def test_every_observation_is_whole_and_on_time(match):
    due = range(OBSERVATION_FRAMES, MATCH_SECONDS * FRAMES_PER_SECOND, OBSERVATION_FRAMES)
    assert [observation.frame for observation in match.seen] == list(due)
    for observation in match.seen:
        assert tuple(observation) == FIELDS
        assert {type(value) for value in observation.values()} == {int}


def test_observations_agree_with_the_rules_and_the_referee(match):
    ruleset, first, last = match.venue.ruleset, match.seen[0], match.seen[-1]
    commander = ruleset.units[next(iter(ruleset.factions.values())).commander]
    assert first["metal_income_per_minute"] == pytest.approx(60 * commander.metal_income, abs=1)
    assert first["energy_income_per_minute"] == pytest.approx(60 * commander.energy_income, abs=1)
    assert 0.9 * ruleset.start_metal < first["metal_stored"] <= ruleset.start_metal
    assert first["own_commander_health_permille"] == 1000
    alive = 1 + sum(tally.built - tally.lost for tally in match.result.tallies[TEAM].values())
    assert alive > 15
    assert last["own_units"] == pytest.approx(alive, abs=6)


def test_the_enemy_is_hidden_until_scouted(match):
    assert match.started.provenance.setup.teams[1 - TEAM].start is None
    for observation in match.seen[:15]:
        assert observation["seen_units"] == observation["seen_commander"] == 0
    assert match.seen[0]["explored_permille"] < 100
    assert match.seen[-1]["seen_units"] > 0


def test_a_new_strategy_changes_what_is_built(match):
    before, after = match.seen[:CHANGE_AT], match.seen[CHANGE_AT:]
    assert before[-1]["own_factory"] > 0
    assert not any(observation["own_scout"] for observation in before)
    assert any(observation["own_scout"] for observation in after)


def test_observations_echo_the_revision_in_force(match):
    echoes = {}
    for message in match.wire:
        if message["type"] == "observation":
            echoes.setdefault(message["count"], message["revision"])
    opening, changed = echoes[1], echoes[CHANGE_AT + 1]
    assert 0 < opening < changed
    assert list(echoes.values()) == [opening] * CHANGE_AT + [changed] * (len(echoes) - CHANGE_AT)
