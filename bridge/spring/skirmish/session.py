"""One match from the bridge's side: snapshots to the player, observations to the agent."""

import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from queue import SimpleQueue
from time import thread_time

from hairspring.bridge.address import Address
from hairspring.bridge.events import Decision, Ended, Outcome, Started
from hairspring.bridge.failure import MatchFailedError
from hairspring.bridge.game_end import GameEnd
from hairspring.bridge.late_start import LateStart
from hairspring.bridge.link import Link
from hairspring.bridge.spring.skirmish.definitions import World, unpack_world
from hairspring.bridge.spring.skirmish.meter import Meter
from hairspring.bridge.spring.skirmish.options import AiOptions
from hairspring.bridge.spring.skirmish.scene import Scene, read_scene
from hairspring.bridge.spring.skirmish.snapshots import Translator
from hairspring.bridge.spring.skirmish.stream import (
    CADENCE,
    END,
    WINNER_UNKNOWN,
    EngineGoneError,
    Message,
    Stream,
)
from hairspring.game.clock import FRAMES_PER_SECOND, OBSERVATION_FRAMES
from hairspring.game.errors import BadInputError
from hairspring.game.maps.candidates import enemy_starts, own_start
from hairspring.game.strategy import Strategy
from hairspring.player.seat import Seat, compile_player, player_is_compiled

# Four snapshots to an observation, the last of them on its very frame.
SNAPSHOT_FRAMES = 32
# In lock step, how far the engine plays on while the bridge thinks. See docs/benchmarks.md.
PATIENCE_FRAMES = 8
# Beyond any wait for the agent, a bridge that is silent this long has hung.
HANG_SECONDS = 10
TEAM_DIED = 2  # among the engine's reasons for releasing an AI

# Given the options and a way to speak in the chat, runs an agent during a block.
AgentStarter = Callable[[AiOptions, Callable[[str], None]], AbstractContextManager[Address]]
# Arranges for a lobby game's ruleset and map to be learned afterwards.
HomeworkSetter = Callable[[Scene, AiOptions], None]


def serve_shim(stream: Stream, start_agent: AgentStarter, set_homework: HomeworkSetter) -> None:
    """Until the match ends or the engine goes. On an unforeseen error the shim starts another."""
    try:
        if not player_is_compiled():
            stream.send_text(Message.SAY, "compiling for a minute; 'spring install' does it ahead")
        compile_player()
        world = unpack_world(stream.receive(Message.WORLD)[1])
        options = AiOptions.from_script_options(world.options)
        _Session(stream, world, options).run(start_agent, set_homework)
    except (BadInputError, MatchFailedError) as error:
        stream.send_text(Message.GIVE_UP, str(error))
    except EngineGoneError:
        pass


class _Session:
    def __init__(self, stream: Stream, world: World, options: AiOptions) -> None:
        self._stream, self._world, self._options = stream, world, options
        self._lock_step = options.mode == "lockstep"
        self._meter = Meter(SNAPSHOT_FRAMES)
        self._chat: SimpleQueue[str] = SimpleQueue()
        # The first reason says what experience it has. One from mid-game would give its plans away.
        self._has_explained = world.restarts > 0

    def run(self, start_agent: AgentStarter, set_homework: HomeworkSetter) -> None:
        options = self._options
        error = "the bridge failed and was started again" if self._world.restarts else None
        try:
            given = nullcontext(Address.parse(options.agent)) if options.agent else None
            with (
                given or start_agent(options, self._chat.put) as address,
                GameEnd(address, self._lock_step, options.deadline_seconds) as link,
            ):
                scene = read_scene(self._world, self._stream.read_file)
                self._play(scene, link, set_homework)
        except Exception as failure:
            error = str(failure) or type(failure).__name__
            raise
        finally:
            if options.report:
                self._meter.report(error).write(options.report)

    def _play(self, scene: Scene, agent: Link, set_homework: HomeworkSetter) -> None:
        team = self._world.team
        seed = secrets.randbits(62) if self._options.seed is None else self._options.seed
        seat = Seat(scene.setup, team, scene.ruleset, scene.game_map, seed)
        def_ids = {each.name: each.id for each in self._world.unit_defs}
        translator = Translator(seat.view, scene.ruleset, def_ids)
        link: Link | LateStart = agent
        analyst = ThreadPoolExecutor(1)
        if self._lock_step:
            self._adopt(seat, agent.start(self._started(scene, seed)))
        else:
            # A large map with many starts takes seconds, and the player can open without a plan.
            link = LateStart(agent, analyst.submit(self._started_and_laid_out, scene, seed))
        if self._options.learn and not self._options.agent and not self._world.restarts:
            analyst.submit(set_homework, scene, self._options)
        analyst.shutdown(wait=self._lock_step)

        hang_seconds = HANG_SECONDS + (self._options.deadline_seconds if self._lock_step else 0)
        cadence = OBSERVATION_FRAMES, SNAPSHOT_FRAMES, PATIENCE_FRAMES, round(hang_seconds)
        self._stream.send(Message.READY, CADENCE.pack(*cadence))
        while True:
            kind, body = self._stream.receive(Message.SNAPSHOT, Message.END)
            if kind == Message.END:
                link.end(_ended(body, scene.setup.teams[team].alliance))
                return
            self._answer(body, seat, translator, link)

    def _started(self, scene: Scene, seed: int) -> Started:
        team, revealed = self._world.team, self._options.revealed_opponent
        enemies = self._options.enemy_starts or enemy_starts(scene.setup, team, scene.game_map)
        opponent = None if revealed is None else Strategy(revealed)
        return Started(scene.provenance, team, scene.ruleset, seed, enemies, opponent)

    def _started_and_laid_out(self, scene: Scene, seed: int) -> Started:
        """With the analysis that a first plan needs already cached."""
        from hairspring.game.maps.positions import planned_positions  # scipy is slow to import

        started = self._started(scene, seed)
        home = own_start(scene.setup, started.team)
        planned_positions(scene.game_map, home, started.enemy_starts[0].position)
        return started

    def _answer(
        self, snapshot: bytes, seat: Seat, translator: Translator, link: Link | LateStart
    ) -> None:
        began = thread_time()
        frame, units, counters = translator.fill_view(snapshot)
        self._adopt(seat, link.poll())
        # The shim listens only while it awaits orders.
        while not self._chat.empty():
            self._stream.send_text(Message.SAY, self._chat.get())
        self._stream.send(Message.ORDERS, translator.commands(seat.think()))
        if frame % OBSERVATION_FRAMES == 0:
            observation = seat.observe()
            self._meter.add_observation(observation)
            self._adopt(seat, link.observe(observation))
        self._meter.add_snapshot(units, thread_time() - began, counters)

    def _adopt(self, seat: Seat, decision: Decision | None) -> None:
        if decision is None:
            return
        seat.set_strategy(decision.strategy)
        seat.set_plan(decision.plan)
        seat.set_restraint(decision.restraint)
        if not self._has_explained:
            self._chat.put(decision.reason)
        self._has_explained = True


def _ended(body: bytes, alliance: int) -> Ended:
    frame, release_reason, winner = END.unpack(body)
    outcome: Outcome
    if winner == WINNER_UNKNOWN:
        outcome = "lost" if release_reason == TEAM_DIED else "abandoned"
    else:
        outcome = "draw" if winner < 0 else "won" if winner == alliance else "lost"
    return Ended(outcome, frame / FRAMES_PER_SECOND)
