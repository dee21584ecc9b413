"""Fixtures played on the Spring engine."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from hairspring.agent.background import agent_in_background
from hairspring.agent.policy import PolicyMaker
from hairspring.arena.engines import Played, Spectator
from hairspring.arena.entrants import Entrant, parse_entrant
from hairspring.arena.fixture import Fixture, Person, Side, StockAi
from hairspring.arena.folders import writable_data_home
from hairspring.arena.relay import Remote, Watched
from hairspring.arena.replay.film import Film
from hairspring.arena.replay.spring_camera import SpringCamera
from hairspring.arena.venue import Venue
from hairspring.bridge.address import Address
from hairspring.bridge.failure import MatchFailedError
from hairspring.bridge.spring import aai, content
from hairspring.bridge.spring.aai_strategy import KEPT_PARAMETERS, RATIO_KEYWORDS
from hairspring.bridge.spring.engine import find_engine
from hairspring.bridge.spring.launch import Deadlines, EngineReport, new_match_directory, run_match
from hairspring.bridge.spring.match import HEADLESS_SPEED, EngineMatch, Human, SkirmishAi
from hairspring.bridge.spring.skirmish.install import SHORT_NAME, install_ai
from hairspring.bridge.spring.skirmish.library import built_library
from hairspring.bridge.spring.skirmish.options import AiOptions
from hairspring.bridge.spring.skirmish.report import read_report
from hairspring.bridge.spring.staging import checked_player
from hairspring.game.errors import BadInputError
from hairspring.game.strategy import Strategy
from hairspring.player.seat import compile_player, player_is_compiled


@dataclass(frozen=True)
class Spring:
    """Every side but a stock AI's or a person's is our AI, with its agent in this process."""

    lock_step_speed: float = HEADLESS_SPEED

    def is_compiled(self) -> bool:
        return player_is_compiled()

    def compile(self) -> None:
        compile_player()

    def play(self, venue: Venue, fixture: Fixture, watch: Spectator) -> Played:
        directory = new_match_directory()
        players: list[SkirmishAi | Human] = []
        reports: dict[int, Path] = {}
        with ExitStack() as agents:
            for team, side in enumerate(fixture.sides):
                if isinstance(side.control, StockAi | Person):
                    players.append(_outsider(side.control, side.seed))
                    continue
                policies = _policies(side.control, fixture, agents)
                watched = partial(Watched, policies, team, watch, fixture.deadline_seconds)
                agent = agents.enter_context(agent_in_background(watched))
                reports[team] = directory / f"report{team}.json"
                players.append(_our_ai(venue, fixture, team, agent, reports[team]))
            speed, is_filmed = fixture.speed or self.lock_step_speed, watch.film is not None
            match = _engine_match(venue, fixture, tuple(players), speed, is_filmed)
            if reports:
                compile_player()  # here, where no deadline runs
                install_ai(directory)
            report = _run(match, fixture, directory, reports, watch.film or Film())
        return Played(report.result, report.cpu_seconds, _details(report, reports))


def check_entrant(entrant: Entrant, venue: Venue) -> None:
    """Raises `BadInputError` now, and not after minutes of gathering, if it cannot play."""
    if isinstance(entrant.source, StockAi | Person):
        find_engine()
        checked_player(_outsider(entrant.source, 0), is_our_game=venue.game_path is None)
    else:
        check_our_ai()


def check_our_ai() -> None:
    find_engine()
    writable_data_home()  # for the match's folder
    built_library()


def _engine_match(
    venue: Venue,
    fixture: Fixture,
    players: tuple[SkirmishAi | Human, ...],
    speed: float,
    is_filmed: bool,
) -> EngineMatch:
    setup = fixture.named(venue.setup)
    if Human() in players:
        setup = setup.model_copy(update={"time_limit_seconds": None})
    return EngineMatch(
        setup,
        players,
        content.spring_game(venue.ruleset, venue.game_path),
        content.spring_map(venue.game_map, venue.map_path),
        seed=fixture.seed,
        speed=speed,
        is_filmed=is_filmed,
    )


def _run(
    match: EngineMatch, fixture: Fixture, directory: Path, reports: dict[int, Path], film: Film
) -> EngineReport:
    """A bridge that gives up ends the match there and then, for the reason that it gives."""

    unread, camera = dict(reports), SpringCamera(match.game.ruleset, film)

    def check_bridges(ready: Callable[[Path], bool]) -> None:
        for team in [team for team, path in unread.items() if ready(path)]:
            if error := read_report(unread.pop(team)).error:
                raise MatchFailedError(error, team)

    def hear(_: object, line: str) -> None:
        camera.hear(line)
        check_bridges(Path.exists)

    if match.has_human:  # a person's game goes on, whatever befalls our AI
        return run_match(match, directory, lambda _, line: camera.hear(line))
    deadlines = Deadlines(silence=Deadlines.silence + fixture.deadline_seconds)
    report = run_match(match, directory, hear, deadlines)
    check_bridges(lambda path: True)
    return report


def _policies(control: PolicyMaker | Address, fixture: Fixture, links: ExitStack) -> PolicyMaker:
    return partial(Remote, control, fixture, links) if isinstance(control, Address) else control


def _our_ai(venue: Venue, fixture: Fixture, team: int, agent: Address, report: Path) -> SkirmishAi:
    side = fixture.sides[team]
    options = AiOptions(
        agent=str(agent),
        mode="realtime" if fixture.speed else "lockstep",
        seed=side.seed,
        report=report,
        enemy_starts=venue.enemy_starts(team),
        deadline_seconds=fixture.deadline_seconds,
        revealed_opponent=dict(side.revealed_opponent) if side.revealed_opponent else None,
    )
    # Its report says whether it worked; if it did and built nothing, it deserves to lose.
    return SkirmishAi(SHORT_NAME, options=options.as_script_options(), must_build=False)


def _outsider(control: StockAi | Person, seed: int) -> SkirmishAi | Human:
    if isinstance(control, Person):
        return Human()
    if not control.options:
        return SkirmishAi(control.short_name)
    if control.short_name.upper() != aai.SHORT_NAME:
        raise BadInputError(f"spring:{control.short_name} takes no options; only spring:AAI does")
    changes = {name.lower(): value for name, value in control.options.items()}
    base = parse_entrant(str(changes.pop("strategy", "default")))
    strategy = Side(base.name, base.control(None), seed).fixed_strategy
    if strategy is None or base.planner:
        raise BadInputError(f"AAI reads its strategy once, so it cannot be given {base.name}")
    strategy = Strategy({**strategy, **changes})
    if ignored := sorted(changes.keys() - {*KEPT_PARAMETERS, *RATIO_KEYWORDS}):
        raise BadInputError(f"AAI no longer reads {', '.join(ignored)}")
    return SkirmishAi(control.short_name, strategy=strategy)


def _details(report: EngineReport, reports: dict[int, Path]) -> dict[str, Any]:
    bridges = [read_report(path) for path in reports.values() if path.exists()]
    return {
        "speed": report.speed,
        "wall_seconds": report.wall_seconds,
        "snapshot_frames": max((each.snapshot_frames for each in bridges), default=None),
        "snapshots_dropped": sum(each.snapshots_dropped for each in bridges),
        "order_lag_frames": max((each.order_lag_frames for each in bridges), default=None),
        "demo": report.demo and str(report.demo),
        "log": str(report.log),
    }
