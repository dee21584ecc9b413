"""The entrants and venues that a tournament file names, found and checked."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hairspring.arena.contender import Contender
from hairspring.arena.entrants import Entrant, parse_entrant
from hairspring.arena.fixture import StockAi
from hairspring.arena.folders import working_in
from hairspring.arena.tournament.file import TournamentFile
from hairspring.arena.venue import Venue, open_venue
from hairspring.game.errors import BadInputError


@dataclass(frozen=True)
class Lineup:
    file: TournamentFile
    folder: Path
    """Where its relative paths begin."""
    entrants: tuple[Entrant, ...]
    venues: tuple[Venue, ...]

    @property
    def venues_learned_at(self) -> tuple[Venue, ...]:
        learns = any(isinstance(entrant.source, Contender) for entrant in self.entrants)
        return self.venues if learns else ()

    @property
    def map_names(self) -> tuple[str, ...]:
        """As typed, where two maps call themselves the same."""
        names = [venue.game_map.name for venue in self.venues]
        both = zip(names, self.file.maps, strict=True)
        return tuple(name if names.count(name) == 1 else typed for name, typed in both)


def find_lineup(file: TournamentFile, path: Path) -> Lineup:
    """Paths are from the file's folder or, if that fails, all from the current one."""
    folder = path.parent.resolve()
    try:
        return _lineup_in(file, folder)
    except BadInputError as error:
        if folder != Path.cwd():
            with suppress(BadInputError):
                return _lineup_in(file, Path.cwd())
        raise BadInputError(f"{path}: {error}") from None


def venue_of(file: TournamentFile, map_name: str) -> Venue:
    venue = open_venue(map_name, Path(file.game).expanduser() if file.game else None, file.engine)
    return venue.with_setup(time_limit_seconds=60 * file.time_limit_minutes)


def _lineup_in(file: TournamentFile, folder: Path) -> Lineup:
    with working_in(folder):
        entrants = tuple(parse_entrant(entry.entrant) for entry in file.entrants)
        venues = tuple(venue_of(file, name) for name in file.maps)
        hashes = [venue.game_map.content_hash for venue in venues]
        for place, name in enumerate(file.maps):
            if hashes[place] in hashes[:place]:
                raise BadInputError(f"maps: {name!r} is there twice")
        for name in file.files:
            if not os.path.isfile(name):  # noqa: PTH113 (`Path.is_file` raises on a long name)
                raise BadInputError(f"files: there is no file {name!r}")
        for entrant in entrants:
            _check(entrant, venues[0])
    return Lineup(file, folder, entrants, venues)


def _check(entrant: Entrant, venue: Venue) -> None:
    if venue.engine == "spring":
        from hairspring.arena.in_spring import check_entrant  # slow, like all that is Spring's

        check_entrant(entrant, venue)
    elif isinstance(entrant.source, StockAi):
        raise BadInputError(f'{entrant.name} plays only in the engine: add engine = "spring"')
