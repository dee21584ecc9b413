"""One game of a stored tournament, ready to be played again from its seed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Fixture
from hairspring.arena.folders import working_in
from hairspring.arena.tournament.home import HOME_NAME
from hairspring.arena.tournament.lineup import venue_of
from hairspring.arena.tournament.running import fixture_of
from hairspring.arena.tournament.schedule import Schedule
from hairspring.arena.tournament.store import StoredGame, reading
from hairspring.arena.venue import Venue
from hairspring.game.errors import BadInputError


@dataclass(frozen=True)
class Reopened:
    venue: Venue
    fixture: Fixture
    stored: StoredGame
    """If the game now gives another digest, an entrant, the map or Hairspring has changed."""


@contextmanager
def reopened(folder: Path, number: int) -> Iterator[Reopened]:
    """Play it inside the block, which has the tournament's current folder and data directory."""
    with reading(folder) as store:
        heading = store.heading
        file, schedule = heading.file, Schedule(heading.file)
        if not 0 <= number < schedule.games:
            raise BadInputError(f"{folder}: its games are numbered 0 to {schedule.games - 1}")
        if not (stored := store.game(number)):
            raise BadInputError(f"{folder}: game {number} has not been played yet")
    slot = schedule.slot(number)
    start = heading.folder if heading.folder.is_dir() else Path.cwd()
    with working_in(start):
        venue = venue_of(file, file.maps[slot.map])
    with working_in(start, folder / HOME_NAME):
        entrants = (parse_entrant(file.entrants[place].entrant) for place in slot.entrants)
        first, second = (entrant.control(venue) for entrant in entrants)
        yield Reopened(venue, fixture_of(file, slot, (first, second)), stored)
