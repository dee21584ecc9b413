"""The case base on disk: a folder, called a shelf, for each set of conditions and source of games.

Files are only ever added, whole and named after their content, so writers need no lock and a list
of files is a frozen copy.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from hairspring.agent.cases.case import Case
from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.cases.parquet import checked_name, read_cases, read_game_names, write_cases
from hairspring.game.atomic import written_atomically
from hairspring.game.errors import BadInputError
from hairspring.game.files import data_home

RANDOM_GAMES = "random"
"""The paper's source: games between random strategies that never switch."""
LIVE_GAMES = "live"
"""Those that `adaptive` played as an agent, or in the real engine."""


@dataclass(frozen=True)
class Shelf:
    """The files that a folder held when it was looked at."""

    folder: Path
    files: tuple[Path, ...]
    fingerprint: str
    """Changes whenever a file is added, removed or touched."""

    @classmethod
    def at(cls, folder: Path) -> "Shelf":
        files = tuple(sorted(folder.glob("[!.]*.parquet")))
        try:
            marks = [(f.name, (stat := f.stat()).st_size, stat.st_mtime_ns) for f in files]
        except OSError as error:
            raise BadInputError(f"{error.filename}: {error.strerror}") from None
        return cls(folder, files, hashlib.sha256(repr(marks).encode()).hexdigest()[:16])

    def game_names(self) -> set[str]:
        return {name for file in self.files for name in read_game_names(file)}

    def cases(self, fields: Sequence[str] | None = None) -> list[Case]:
        """In an order that does not depend on the files. A game stored twice counts once."""
        cases = {(c.game, c.team): c for file in self.files for c in read_cases(file, fields)}
        return [cases[key] for key in sorted(cases)]

    def sample(self) -> Case:
        """Any one case, without its observations, to tell the shelf's conditions by."""
        return read_cases(self.files[0], fields=())[0]

    def stored_bytes(self) -> int:
        return sum(file.stat().st_size for file in self.files)


class CaseBase:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_home() / "cases"

    def shelf(self, conditions: Conditions, source: str = RANDOM_GAMES) -> Shelf:
        return Shelf.at(self._folder_for(conditions, source))

    def add(self, cases: Iterable[Case], source: str = RANDOM_GAMES) -> None:
        """Each shelf gets its cases all at once, or not at all."""
        by_folder: dict[Path, list[Case]] = {}
        for case in cases:
            folder = self._folder_for(Conditions.of(case.provenance), source)
            by_folder.setdefault(folder, []).append(case)
        for folder, together in by_folder.items():
            content = BytesIO()
            write_cases(together, content)
            try:
                with written_atomically(folder / checked_name(content.getvalue())) as file:
                    file.write(content.getvalue())
            except OSError as error:
                raise BadInputError(f"{folder}: cannot store cases: {error.strerror}") from None

    def nearest_shelf(
        self, conditions: Conditions, map_features: Mapping[str, str], source: str = RANDOM_GAMES
    ) -> Shelf | None:
        """The exact shelf if it holds anything, or else the one that differs least."""
        if (exact := self.shelf(conditions, source)).files:
            return exact

        def remoteness(shelf: Shelf) -> tuple[int, ...]:
            sample = shelf.sample()
            ruleset, game_map, *rest = conditions.mismatches(
                Conditions.of(sample.provenance)
            ).values()
            unlike = len(map_features.items() - sample.map_features.items()) if game_map else 0
            return (ruleset, game_map, unlike, *rest, -shelf.stored_bytes())

        shelves = [Shelf.at(folder) for folder in sorted(self.folder.glob(f"{source}/*"))]
        return min((shelf for shelf in shelves if shelf.files), key=remoteness, default=None)

    def _folder_for(self, conditions: Conditions, source: str) -> Path:
        return self.folder / source / conditions.key
