"""A tournament's results in SQLite, each committed as it comes."""

import fcntl
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from hairspring.arena.tournament.file import TournamentFile
from hairspring.arena.tournament.home import HOME_NAME
from hairspring.game.errors import BadInputError
from hairspring.game.files import data_home

STORE_NAME = "results.sqlite"
STORE_FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"Hspr")
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE tournament (heading TEXT NOT NULL);
    CREATE TABLE games (
        number INTEGER PRIMARY KEY, seed INTEGER NOT NULL, ended_by TEXT NOT NULL, winner INTEGER,
        reason TEXT, game_seconds REAL, even_seconds REAL, cpu_seconds REAL, digest TEXT,
        tallies TEXT NOT NULL, details TEXT NOT NULL
    );
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {STORE_FORMAT};
    COMMIT;
"""
_DAMAGE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR)
# The other bits of an error's code tell its variety.
_PRIMARY_CODE = 0xFF


class Heading(BaseModel):
    """With the games, all that a report needs."""

    file: TournamentFile
    folder: Path
    """Where the file's relative paths begin."""
    map_names: tuple[str, ...]
    ruleset_name: str
    units: dict[str, tuple[str, float, float]]
    """Each type's title, metal and energy."""
    identity: dict[str, str]


@dataclass(frozen=True)
class StoredGame:
    number: int
    seed: int
    ended_by: Literal["kill", "time", "forfeit", "void"]
    """A void game failed through no entrant's known fault. The next run plays it again."""
    winner: int | None = None
    """The team."""
    reason: str | None = None
    """Why it was forfeited or void."""
    game_seconds: float | None = None
    even_seconds: float | None = None
    cpu_seconds: float | None = None
    digest: str | None = None
    tallies: Any = ()
    """For each team and unit type, how many were built and lost, and the damage that they dealt."""
    details: Any = None
    """What else the engine reported."""


_COLUMNS = [each.name for each in fields(StoredGame)]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM games"
_INSERT = f"REPLACE INTO games ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})"


class Store:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection, self._path = connection, path

    @property
    def heading(self) -> Heading:
        row = self._connection.execute("SELECT heading FROM tournament").fetchone()
        if row is None:
            raise BadInputError(f"{self._path}: the tournament has not begun")
        try:
            return Heading.model_validate_json(row[0])
        except ValidationError:
            raise BadInputError(f"{self._path} is damaged: its heading cannot be read") from None

    def set_heading(self, heading: Heading) -> None:
        """Void games are dropped, to be played again."""
        with self._connection:
            self._connection.execute("DELETE FROM tournament")
            self._connection.execute("DELETE FROM games WHERE ended_by = 'void'")
            self._connection.execute(
                "INSERT INTO tournament VALUES (?)", [heading.model_dump_json()]
            )

    def count_decided(self) -> int:
        query = "SELECT count(*) FROM games WHERE ended_by != 'void'"
        return int(self._connection.execute(query).fetchone()[0])

    def add(self, game: StoredGame) -> None:
        *plain, tallies, details = vars(game).values()
        packed = [json.dumps(each, separators=(",", ":")) for each in (tallies, details)]
        with self._connection:
            self._connection.execute(_INSERT, [*plain, *packed])

    def game(self, number: int) -> StoredGame | None:
        row = self._connection.execute(f"{_SELECT} WHERE number = ?", [number]).fetchone()
        return _game(row) if row else None

    def holds(self, number: int) -> bool:
        query = "SELECT 1 FROM games WHERE number = ?"
        return self._connection.execute(query, [number]).fetchone() is not None

    def games(self, with_tallies: bool = True) -> Iterator[StoredGame]:
        """In order, one at a time. Tallies take most of the time."""
        select = _SELECT if with_tallies else _SELECT.replace("tallies", "'[]'")
        return map(_game, self._connection.execute(f"{select} ORDER BY number"))


def _game(row: tuple[Any, ...]) -> StoredGame:
    try:
        values: list[Any] = [*row[:-2], *map(json.loads, row[-2:])]
    except (ValueError, TypeError):  # SQLite has no checksums
        raise sqlite3.DataError(f"game {row[0]} cannot be read") from None
    return StoredGame(*values)


@contextmanager
def reading(folder: Path) -> Iterator[Store]:
    """A running tournament may be read."""
    path = folder / STORE_NAME
    if not path.is_file():
        raise BadInputError(f"{folder} holds no tournament: there is no {STORE_NAME} in it")
    with _connected(path, "ro") as connection:
        _check_format(connection, path)
        yield Store(connection, path)


@contextmanager
def claimed(folder: Path) -> Iterator[Store]:
    """For one writer. The folder and the store are made if they are new."""
    path = folder / STORE_NAME
    home = (folder / HOME_NAME).resolve()  # which a new tournament replaces
    if (home.exists() and not path.exists()) or data_home().resolve().is_relative_to(home):
        raise BadInputError(f"{home} is in the way: choose another folder for --out")
    with _locked(folder), _connected(path, "rwc") as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            connection.executescript(_SCHEMA)
        _check_format(connection, path)
        # A commit then survives any kill without waiting for the disk. A power cut may undo the
        # last few, which are played again.
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        try:
            yield Store(connection, path)
        finally:
            with suppress(sqlite3.OperationalError):  # someone is reading, or the disk is full
                connection.execute("PRAGMA journal_mode = DELETE")  # one file, readable anywhere


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The kernel lets go however we end, so there is never a stale lock."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / ".lock").open("a")
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise BadInputError(f"cannot write in {folder}: {cause}") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInputError(f"a tournament is already running in {folder}") from None
        yield


@contextmanager
def _connected(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    try:
        address = f"{path.absolute().as_uri()}?mode={mode}"
        with closing(sqlite3.connect(address, uri=True)) as connection:
            yield connection
    except sqlite3.DatabaseError as error:
        # One with no code is about what a row holds, such as text that is not UTF-8.
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & _PRIMARY_CODE in _DAMAGE:
            raise BadInputError(f"{path} is damaged, or not a tournament's: {error}") from None
        raise OSError(
            f"{path}: {error}; what was stored is safe, and the same command carries on from there"
        ) from None


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise BadInputError(f"{path} is not a tournament's")
    if (version := connection.execute("PRAGMA user_version").fetchone()[0]) != STORE_FORMAT:
        raise BadInputError(f"{path} has format {version}; this version reads {STORE_FORMAT}")
