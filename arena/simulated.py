"""One match on the simulator, with its policies in process or behind ZeroMQ."""

import math
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from time import monotonic, process_time, sleep
from typing import Any

from hairspring.agent.background import agent_in_background
from hairspring.agent.direct import Direct, guarded
from hairspring.agent.fixed import Unchanging
from hairspring.arena.engines import Played, Spectator
from hairspring.arena.fixture import Fixture, Person, Side, StockAi
from hairspring.arena.replay.sim_camera import SimCamera
from hairspring.arena.turns import take_turn
from hairspring.arena.venue import Venue
from hairspring.bridge.address import Address
from hairspring.bridge.events import Decision, Ended, Started
from hairspring.bridge.failure import MatchFailedError
from hairspring.bridge.game_end import GameEnd
from hairspring.bridge.link import Link
from hairspring.game.clock import FRAMES_PER_SECOND, OBSERVATION_FRAMES
from hairspring.game.errors import BadInputError
from hairspring.sim.match import SimMatch, compile_simulator, simulator_is_compiled

# How often a real-time match looks for answers.
POLL_SECONDS = 0.01


class Simulator:
    def is_compiled(self) -> bool:
        return simulator_is_compiled()

    def compile(self) -> None:
        compile_simulator()

    def play(self, venue: Venue, fixture: Fixture, watch: Spectator) -> Played:
        compile_simulator()
        began = process_time()
        match = SimMatch(fixture.named(venue.setup), venue.ruleset, venue.game_map, fixture.seed)
        camera = SimCamera(match.world, watch.film) if watch.film else None
        with ExitStack() as cleanup:
            steered = []
            for team, side in enumerate(fixture.sides):
                is_plain = isinstance(side.control, Unchanging) and not side.over_sockets
                if is_plain and not camera and (strategy := side.fixed_strategy):
                    match.set_strategy(team, strategy)
                else:
                    steered.append(SteeredSide(match, team, fixture, watch, cleanup))
            for each in steered:
                each.start(venue)
            _play_to_the_end(match, steered, fixture.speed, camera)
        return Played(match.result, process_time() - began)


class SteeredSide:
    """Joins a team of the match to its link."""

    def __init__(
        self, match: SimMatch, team: int, fixture: Fixture, watch: Spectator, cleanup: ExitStack
    ) -> None:
        self._match, self._team, self._watch = match, team, watch
        self._side = fixture.sides[team]
        self._game_seconds = 0.0
        is_remote = isinstance(self._side.control, Address)  # its link keeps the time itself
        self._deadline_seconds = math.inf if is_remote else fixture.deadline_seconds
        self._link: Link = self._answerably(_link, self._side, fixture, cleanup)

    @property
    def is_settled(self) -> bool:
        link = self._link
        return isinstance(link, Direct) and self._answerably(lambda: link.is_settled)

    def start(self, venue: Venue) -> None:
        provenance, side = self._match.provenance, self._side
        known = replace(provenance, setup=provenance.setup.as_known_to(self._team))
        enemies = venue.enemy_starts(self._team)
        started = Started(
            known, self._team, venue.ruleset, side.seed, enemies, side.revealed_opponent
        )
        self._adopt(self._answerably(self._link.start, started))

    def observe(self) -> None:
        observation = self._match.observation(self._team)
        self._game_seconds = observation.game_seconds
        self._watch.on_observation(self._team, observation)
        self._adopt(self._answerably(self._link.observe, observation))

    def poll(self) -> None:
        self._adopt(self._link.poll())

    def end(self) -> None:
        self._answerably(self._link.end, Ended.of(self._match.result, self._team))

    def _adopt(self, decision: Decision | None) -> None:
        if decision:
            self._match.set_strategy(self._team, decision.strategy)
            self._match.set_plan(self._team, decision.plan)
            self._match.set_restraint(self._team, decision.restraint)
            self._watch.on_decision(self._team, self._game_seconds, decision)

    def _answerably(self, call: Callable[..., Any], *arguments: object) -> Any:
        try:
            return take_turn(self._team, self._deadline_seconds, call, *arguments)
        except MatchFailedError as error:
            raise MatchFailedError(f"{self._side.name}: {error}", self._team) from error


def _link(side: Side, fixture: Fixture, cleanup: ExitStack) -> Link:
    control = side.control
    if isinstance(control, StockAi | Person):
        raise BadInputError(f"{side.name} plays only in the Spring engine: add --engine spring")
    if not isinstance(control, Address):
        if not side.over_sockets:
            return Direct(guarded(control))
        control = cleanup.enter_context(agent_in_background(control))
    return cleanup.enter_context(GameEnd(control, not fixture.speed, fixture.deadline_seconds))


def _play_to_the_end(
    match: SimMatch, steered: list[SteeredSide], speed: float | None, camera: SimCamera | None
) -> None:
    due = monotonic()
    while True:
        if camera:
            camera.shoot()
        if speed:
            # From now, if the machine has fallen behind: a real game does not rush to catch up.
            due = max(due + OBSERVATION_FRAMES / FRAMES_PER_SECOND / speed, monotonic())
            _poll_until(due, steered)
        elif not camera and all(each.is_settled for each in steered):
            match.run()
            break
        if not match.step():
            break
        for each in steered:
            each.observe()
    if camera:
        camera.shoot()
    for each in steered:
        each.end()


def _poll_until(due: float, steered: list[SteeredSide]) -> None:
    while (left := due - monotonic()) > 0:
        sleep(min(left, POLL_SECONDS))
        for each in steered:
            each.poll()
