"""Playing the games that a tournament's store lacks."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from hairspring.arena.engines import Played, affordable_jobs, play_fixture
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Control, Fixture, Pairing
from hairspring.arena.pool import run_batch
from hairspring.arena.tournament.file import TournamentFile
from hairspring.arena.tournament.home import experience_files
from hairspring.arena.tournament.identity import changes, identity_of
from hairspring.arena.tournament.lineup import Lineup
from hairspring.arena.tournament.schedule import Schedule, Slot
from hairspring.arena.tournament.sources import content_hash
from hairspring.arena.tournament.store import Heading, Store, StoredGame
from hairspring.arena.venue import Venue
from hairspring.bridge.failure import MatchFailedError
from hairspring.game.errors import BadInputError

MAX_REASON_CHARACTERS = 1000


def fixture_of(file: TournamentFile, slot: Slot, controls: tuple[Control, Control]) -> Fixture:
    first, second = (file.entrants[place].called for place in slot.entrants)
    pairing = Pairing(
        (first, second),
        controls,
        slot.master_seed,
        file.reveal_opponent,
        deadline_seconds=file.deadline_seconds,
    )
    return pairing.fixture(slot.game)


@dataclass(frozen=True)
class Tournament:
    """All that a worker needs to play any of its games."""

    file: TournamentFile
    schedule: Schedule
    venues: tuple[Venue, ...]
    controls: Sequence[Sequence[Control]]
    """By map, then by entrant."""
    own_files: dict[Path, str]
    experience: Sequence[Path]
    """Listed so that it travels to a cluster, indices and all."""

    def fixture(self, number: int) -> Fixture:
        slot = self.schedule.slot(number)
        first, second = (self.controls[slot.map][place] for place in slot.entrants)
        return fixture_of(self.file, slot, (first, second))

    @cached_property
    def edited_files(self) -> list[Path]:
        """Asked once in each worker, since one that starts late reads them afresh."""
        files = self.own_files.items()
        return [path for path, was in files if not path.is_file() or content_hash(path) != was]

    def failed(self, number: int, cause: str, team: int | None = None) -> StoredGame:
        fixture = self.fixture(number)
        if team is not None:
            cause = cause.removeprefix(f"{fixture.sides[team].name}: ")
        reason = "".join(each if each.isprintable() else " " for each in cause)
        return StoredGame(
            number,
            fixture.seed,
            "void" if team is None else "forfeit",
            None if team is None else 1 - team,
            reason[:MAX_REASON_CHARACTERS],
        )


def enrol(lineup: Lineup, store: Store) -> Tournament:
    """Refuses to add to the games of another. Call it in the tournament's own data directory."""
    file, venues = lineup.file, lineup.venues
    entrants = [parse_entrant(entry.entrant) for entry in file.entrants]
    controls = [[entrant.control(venue) for entrant in entrants] for venue in venues]
    identity = identity_of(lineup, controls)
    if (held := store.count_decided()) and (
        what := changes(store.heading.identity, identity.parts)
    ):
        raise BadInputError(
            f"the folder holds {held:,} games of a tournament that differs in {what}; "
            "undo the change to carry on, or choose another folder for --out"
        )
    ruleset = venues[0].ruleset
    heading = Heading(
        file=file,
        folder=lineup.folder,
        map_names=lineup.map_names,
        ruleset_name=ruleset.name,
        units={name: (unit.title, unit.metal, unit.energy) for name, unit in ruleset.units.items()},
        identity=identity.parts,
    )
    store.set_heading(heading)
    experience = experience_files(lineup.venues_learned_at)
    return Tournament(file, Schedule(file), venues, controls, identity.own_files, experience)


def play_the_rest(
    tournament: Tournament, store: Store, jobs: int | None
) -> Generator[StoredGame, None, None]:
    """Yields each game once it is stored."""
    numbers = (number for number in range(tournament.schedule.games) if not store.holds(number))
    jobs, failed = affordable_jobs(tournament.venues[0], jobs), tournament.failed
    with closing(run_batch(_play, tournament, numbers, jobs, failed, failed, False)) as games:
        for game in games:
            store.add(game)
            yield game


def _play(tournament: Tournament, number: int) -> StoredGame:
    for path in tournament.edited_files:
        raise BadInputError(f"{path} changed during the tournament; undo the change to carry on")
    venue = tournament.venues[tournament.schedule.slot(number).map]
    try:
        played = play_fixture(venue, tournament.fixture(number))
    except MatchFailedError as error:
        return tournament.failed(number, str(error), error.team)
    return _as_stored(number, played)


def _as_stored(number: int, played: Played) -> StoredGame:
    result = played.result
    return StoredGame(
        number,
        result.seed,
        result.ended_by,
        result.winning_alliance,
        game_seconds=result.game_seconds,
        even_seconds=result.even_seconds,
        cpu_seconds=played.cpu_seconds,
        digest=result.digest,
        tallies=[
            {name: (t.built, t.lost, round(t.damage_dealt)) for name, t in tallies.items()}
            for tallies in result.tallies
        ],
        details=played.details,
    )
