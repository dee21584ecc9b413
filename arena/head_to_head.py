"""Many games between two entrants, summed up for the first."""

import hashlib
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

from hairspring.arena.engines import Played, affordable_jobs, play_fixture
from hairspring.arena.fixture import Pairing, first_entrants_outcome, first_entrants_team
from hairspring.arena.pool import run_batch
from hairspring.arena.score import PairedScore
from hairspring.arena.sprt import SequentialTest
from hairspring.arena.venue import Venue
from hairspring.bridge import events
from hairspring.bridge.failure import MatchFailedError

# By the first entrant's outcome. A failure is never a win, whoever was at fault.
POINTS = events.POINTS | {"failed": 0.0}
OPPONENTS_POINTS = POINTS | {"won": 0.0, "lost": 1.0}
MAX_FAILURES_KEPT = 100


@dataclass(frozen=True)
class Failure:
    game: int
    reason: str
    team: int | None = None
    """The one at fault, if that is known."""


@dataclass
class Summary:
    """The same size however many games it has seen."""

    outcomes: Counter[str] = field(default_factory=Counter)
    paired: PairedScore = field(default_factory=PairedScore)
    opponent: PairedScore = field(default_factory=PairedScore)
    first_failures: list[Failure] = field(default_factory=list)
    game_seconds: float = 0.0
    even_seconds: float = 0.0
    cpu_seconds: float = 0.0
    unit_ticks: int = 0
    digest: str = ""
    """Of every game's digest, in order."""

    @property
    def finished(self) -> int:
        return self.outcomes.total() - self.outcomes["failed"]

    @property
    def mean_even_minutes(self) -> float:
        return self.even_seconds / 60 / max(self.finished, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """For the first entrant's score, however the failed games would have ended."""
        return self.paired.interval[0], 1 - self.opponent.interval[0]

    def add_pair(self, outcomes: list[str]) -> None:
        """Scores games that `add` has counted."""
        self.paired.add_pair([POINTS[outcome] for outcome in outcomes])
        self.opponent.add_pair([OPPONENTS_POINTS[outcome] for outcome in outcomes])

    def add(self, game: int, report: Played | Failure) -> str:
        """Returns the first entrant's outcome."""
        if isinstance(report, Failure):
            outcome, digest = "failed", ""
            if len(self.first_failures) < MAX_FAILURES_KEPT:
                self.first_failures.append(report)
        else:
            result = report.result
            outcome, digest = first_entrants_outcome(result, game), result.digest
            self.game_seconds += result.game_seconds
            self.even_seconds += result.even_seconds
            self.cpu_seconds += report.cpu_seconds
            self.unit_ticks += result.unit_ticks
        self.outcomes[outcome] += 1
        self.digest = hashlib.sha256(f"{self.digest} {digest}".encode()).hexdigest()[:16]
        return outcome


def play_head_to_head(
    venue: Venue,
    pairing: Pairing,
    games: int,
    jobs: int | None = None,
    on_game: Callable[[], None] = lambda: None,
    test: SequentialTest | None = None,
) -> Summary:
    """With a `test`, it stops at the pair that settles it."""
    summary = Summary()
    pair: list[str] = []
    verdicts: list[float | None] = []
    jobs = affordable_jobs(venue, jobs)
    forfeit = partial(forfeited, pairing)
    batch = run_batch(play_game, (venue, pairing), range(games), jobs, Failure, forfeit)
    with closing(batch) as reports:
        for game, report in enumerate(reports):
            pair.append(summary.add(game, report))
            verdicts.append(_points_with_forfeits(game, report, pair[-1]))
            on_game()
            if len(pair) == 2 or game == games - 1:
                summary.add_pair(pair)
                points = [each for each in verdicts if each is not None]
                pair, verdicts = [], []
                if test and len(points) == 2:
                    test.add_pair(sum(points))
                    if test.accepted:
                        break
    return summary


def _points_with_forfeits(game: int, report: Played | Failure, outcome: str) -> float | None:
    """A test that left out an entrant's crashes would pass one that crashes when it is losing."""
    if not isinstance(report, Failure):
        return POINTS[outcome]
    return None if report.team is None else float(report.team != first_entrants_team(game))


def forfeited(pairing: Pairing, game: int, cause: str, team: int) -> Failure:
    return Failure(game, f"{pairing.fixture(game).sides[team].name}: {cause}", team)


def play_game(shared: tuple[Venue, Pairing], game: int) -> Played | Failure:
    venue, pairing = shared
    try:
        return play_fixture(venue, pairing.fixture(game))
    except MatchFailedError as error:
        return Failure(game, str(error), error.team)
