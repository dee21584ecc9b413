"""What a tournament's games add up to. The memory taken does not grow with their number."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from hairspring.arena.score import PairedScore
from hairspring.arena.tournament.elo import ratings
from hairspring.arena.tournament.schedule import Schedule, Slot
from hairspring.arena.tournament.store import Heading, StoredGame, reading
from hairspring.arena.tournament.units import UnitLedger, UnitRecord

MAX_FORFEITS_LISTED = 100


@dataclass(frozen=True)
class Record:
    """Forfeits count as losses, and as wins for the opponent. Void games are left out."""

    games: int
    wins: int
    draws: int
    losses: int
    score: float | None
    """None with no games."""
    interval: tuple[float, float]


@dataclass(frozen=True)
class Standing:
    rank: int
    name: str
    entrant: str
    elo: float
    elo_error: float
    forfeits: int
    record: Record


@dataclass(frozen=True)
class Forfeit:
    game: int
    map: str
    entrant: str | None
    """None if the game is void."""
    opponent: str
    """For a void game, both entrants."""
    reason: str


@dataclass(frozen=True)
class Results:
    title: str
    kind: str
    engine: str
    seed: int
    ruleset: str
    maps: tuple[str, ...]
    folder: Path
    games_scheduled: int
    games_played: int
    """Forfeits included, and void games not."""
    standings: tuple[Standing, ...]
    """By Elo, the best first."""
    cross_table: dict[str, dict[str, Record]]
    """By entrant, then by each opponent that it meets."""
    by_map: dict[str, dict[str, Record]]
    """By map, then by entrant."""
    units: tuple[UnitRecord, ...]
    forfeit_count: int
    void_count: int
    first_forfeits: tuple[Forfeit, ...]
    """Void games are listed too."""


def read_results(folder: Path) -> Results:
    """Of the games so far."""
    with reading(folder) as store:
        table = _Table(store.heading)
        for _, pair in groupby(store.games(), lambda game: game.number // 2):
            table.add_pair(list(pair))
    return table.results(folder)


def points_of(game: StoredGame, team: int) -> float:
    return 0.5 if game.winner is None else float(game.winner == team)


@dataclass
class _Tally:
    paired: PairedScore = field(default_factory=PairedScore)
    outcomes: Counter[float] = field(default_factory=Counter)

    def add_pair(self, points: list[float]) -> None:
        self.paired.add_pair(points)
        for each in points:
            self.outcomes[each] += 1

    @property
    def record(self) -> Record:
        games, outcomes = self.paired.games, self.outcomes
        if not games:
            return Record(0, 0, 0, 0, None, (0.0, 1.0))
        score, interval = self.paired.score, self.paired.interval
        return Record(games, outcomes[1], outcomes[0.5], outcomes[0], score, interval)


class _Table:
    def __init__(self, heading: Heading) -> None:
        self._heading, self._names = heading, heading.file.names
        self._schedule = Schedule(heading.file)
        self._overall: dict[int, _Tally] = defaultdict(_Tally)
        self._against: dict[tuple[int, int], _Tally] = defaultdict(_Tally)
        self._on_map: dict[tuple[int, int], _Tally] = defaultdict(_Tally)
        self._units = UnitLedger(heading.units)
        self._failures: Counter[int | None] = Counter()
        self._first_forfeits: list[Forfeit] = []

    def add_pair(self, games: list[StoredGame]) -> None:
        points: dict[int, list[float]] = defaultdict(list)
        for game in games:
            slot = self._schedule.slot(game.number)
            if game.ended_by in ("forfeit", "void"):
                self._add_failure(game, slot)
            if game.ended_by != "void":
                for team, entrant in enumerate(slot.entrants_by_team):
                    points[entrant].append(points_of(game, team))
            for team, tallies in enumerate(game.tallies):
                self._units.add_side(tallies, points_of(game, team))
        for entrant, opponent in zip(points, reversed(points), strict=True):
            self._overall[entrant].add_pair(points[entrant])
            self._against[entrant, opponent].add_pair(points[entrant])
            self._on_map[slot.map, entrant].add_pair(points[entrant])

    def results(self, folder: Path) -> Results:
        heading, file, names = self._heading, self._heading.file, self._names
        standings = self._standings()
        order = [names.index(standing.name) for standing in standings]
        met = {frozenset(meeting) for meeting in self._schedule.meetings}
        return Results(
            title=file.title,
            kind=file.kind,
            engine=file.engine,
            seed=file.seed,
            ruleset=heading.ruleset_name,
            maps=heading.map_names,
            folder=folder,
            games_scheduled=self._schedule.games,
            games_played=sum(standing.record.games for standing in standings) // 2,
            standings=standings,
            cross_table={
                names[a]: {names[b]: self._against[a, b].record for b in order if {a, b} in met}
                for a in order
            },
            by_map={
                map_name: {names[a]: self._on_map[place, a].record for a in order}
                for place, map_name in enumerate(heading.map_names)
            },
            units=self._units.records(),
            forfeit_count=self._failures.total() - self._failures[None],
            void_count=self._failures[None],
            first_forfeits=tuple(self._first_forfeits),
        )

    def _standings(self) -> tuple[Standing, ...]:
        rated = ratings({each: self._against[each].paired for each in self._schedule.meetings})
        # Rounded, so that equal scores tie and the last bits of a machine's arithmetic do not show.
        elos = [round(rating.elo, 2) + 0.0 for rating in rated]
        standings = (
            Standing(
                rank=1 + sum(other > elos[place] for other in elos),
                name=entry.called,
                entrant=entry.entrant,
                elo=elos[place],
                elo_error=round(rated[place].error, 2),
                forfeits=self._failures[place],
                record=self._overall[place].record,
            )
            for place, entry in enumerate(self._heading.file.entrants)
        )
        return tuple(sorted(standings, key=lambda standing: standing.rank))

    def _add_failure(self, game: StoredGame, slot: Slot) -> None:
        names = [self._names[place] for place in slot.entrants_by_team]
        if game.winner is None:
            self._failures[None] += 1
            entrant, opponent = None, " against ".join(names)
        else:
            self._failures[slot.entrants_by_team[1 - game.winner]] += 1
            entrant, opponent = names[1 - game.winner], names[game.winner]
        if len(self._first_forfeits) < MAX_FORFEITS_LISTED:
            map_name = self._heading.map_names[slot.map]
            forfeit = Forfeit(game.number, map_name, entrant, opponent, game.reason or "")
            self._first_forfeits.append(forfeit)
