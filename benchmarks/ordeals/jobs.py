"""The commands that store things over a long time, and how to read back what they stored."""

from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import connect

from hairspring.agent.adaptive.model import Model
from hairspring.agent.cases.shelves import Shelf
from hairspring.arena.tournament.store import STORE_NAME, reading
from hairspring.game.errors import BadInputError


class Job:
    largest_file_bytes: int
    """Roughly."""

    def __init__(self, games: int) -> None:
        self.games = games

    def prepare(self, folder: Path) -> str:
        """Returns the command line, which is also the one that carries on."""
        raise NotImplementedError

    def stored_games(self, folder: Path) -> int:
        """Raises if anything is damaged."""
        raise NotImplementedError

    def result(self, folder: Path) -> object:
        """What must not depend on how often it was broken off."""
        raise NotImplementedError


class Gathering(Job):
    """It writes cases, their index and the map's features."""

    largest_file_bytes = 200_000

    def prepare(self, folder: Path) -> str:
        _ask_for_cases(folder, self.games)
        return "gather --no-train --jobs 1"

    def stored_games(self, folder: Path) -> int:
        return len({case.game for case in _cases(folder)})

    def result(self, folder: Path) -> object:
        return [
            (case.game, case.adoptions, [each.tobytes() for each in case.observations.values()])
            for case in _cases(folder)
        ]


class Training(Job):
    largest_file_bytes = 300_000

    def prepare(self, folder: Path) -> str:
        return f"train --map divide --games {self.games} --jobs 1"

    def stored_games(self, folder: Path) -> int:
        return sum(Model.read(path).schooling.games for path in folder.glob("home/models/*.npz"))

    def result(self, folder: Path) -> object:
        """Each run adds to what the last one kept, so there only has to be a model."""
        return self.stored_games(folder) > 0


class Tournament(Job):
    """It gathers, copies its experience, stores results and exports them."""

    largest_file_bytes = 1_000_000
    MEETINGS, CASES = 3, 8

    def prepare(self, folder: Path) -> str:
        _ask_for_cases(folder, self.CASES)
        (folder / "cup.toml").write_text(
            "entrants = ['cbr', 'random', 'rush']\nmaps = ['divide']\ntime_limit_minutes = 8\n"
            f"games = {self.games // self.MEETINGS}\n"
        )
        return f"tournament {folder}/cup.toml --out {folder}/cup --jobs 1"

    def stored_games(self, folder: Path) -> int:
        _cases(folder)
        if (path := folder / "cup" / STORE_NAME).exists():
            with closing(connect(path)) as store:
                assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return self.games_so_far(folder)

    def games_so_far(self, folder: Path) -> int:
        """While it runs."""
        with suppress(BadInputError), reading(folder / "cup") as store:
            return store.count_decided()
        return 0

    def result(self, folder: Path) -> object:
        return {path.name: path.read_bytes() for path in folder.glob("cup/*.[cj]s[vo]*")}


def _ask_for_cases(folder: Path, games: int) -> None:
    (folder / "home").mkdir(parents=True, exist_ok=True)
    (folder / "home/settings.toml").write_text(f"gathering.games_per_map = {games}")


def _cases(folder: Path) -> list:
    return [case for path in folder.glob("home/cases/*/*") for case in Shelf.at(path).cases()]
