"""A batch packed with the files that it needs, for a machine that shares none with this one."""

import copy
import hashlib
import os
import pickle
import sys
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any

from hairspring.arena.crew import Work
from hairspring.arena.folders import own_settings_files
from hairspring.arena.venue import Venue
from hairspring.game.errors import BadInputError
from hairspring.game.files import data_home

MAX_PARCEL_BYTES = 1 << 30
_FOLDERS_THAT_PLAY = ("agent", "arena", "bridge", "config", "game", "player", "sim")
_SHIPPED_SUFFIXES = (".py", ".toml", ".csv", ".json", ".npz", ".parquet", ".lua", ".c", ".h")


@dataclass(frozen=True)
class Parcel:
    briefing: bytes
    """The work and what it shares, pickled."""
    files: dict[Path, bytes]
    current_folder: Path
    data_home: Path
    import_path: tuple[Path, ...]
    installation: str

    @classmethod
    def of(cls, work: Work, shared: object) -> "Parcel":
        """Every file whose `Path` is inside `shared` comes along, and so do the user's settings."""
        packer = _Packer(briefing := BytesIO())
        packer.dump((work, shared))
        paths = packer.paths | {_absolute(path) for path in own_settings_files()}
        if sum(path.stat().st_size for path in paths) > MAX_PARCEL_BYTES:
            limit = f"the limit of {MAX_PARCEL_BYTES >> 20} MB"
            raise BadInputError(f"the maps, experience and files for a cluster are over {limit}")
        return cls(
            briefing.getvalue(),
            {path: path.read_bytes() for path in paths},
            Path.cwd(),
            _absolute(data_home()),
            tuple(_absolute(Path(folder)) for folder in sys.path),
            installation_hash(),
        )

    def unpack(self, root: Path) -> "Unpacked":
        """Each file lies under `root` as it lay under `/`, so relative paths still hold."""
        if self.installation != installation_hash():
            raise BadInputError(
                "a worker of the cluster has another version of Hairspring; install this one there"
            )
        for path, content in self.files.items():
            _under(root, path).parent.mkdir(parents=True, exist_ok=True)
            _under(root, path).write_bytes(content)
        _under(root, self.current_folder).mkdir(parents=True, exist_ok=True)
        return Unpacked(root, self.briefing, self.current_folder, self.data_home, self.import_path)


@dataclass(frozen=True)
class Unpacked:
    root: Path
    briefing: bytes
    current_folder: Path
    data_home: Path
    import_path: tuple[Path, ...]

    def work(self, task: object) -> Any:
        """Call it in a process of its own, which it makes look like the sender's."""
        work, shared = self._opened
        return work(shared, task)

    @cached_property
    def _opened(self) -> Any:
        os.chdir(_under(self.root, self.current_folder))
        os.environ["HAIRSPRING_HOME"] = str(_under(self.root, self.data_home))
        sys.path[:0] = [str(_under(self.root, folder)) for folder in self.import_path]
        try:
            return _Unpacker(BytesIO(self.briefing), self.root).load()
        except (ImportError, OSError) as error:
            raise BadInputError(
                f"a worker of the cluster cannot load an entrant: {error}; install what it imports "
                "there, and list what it reads under `files`"
            ) from None


def installation_hash() -> str:
    digest = hashlib.sha256()
    for folder in _FOLDERS_THAT_PLAY:
        for path in sorted(Path(str(files(f"hairspring.{folder}"))).rglob("*")):
            if path.suffix in _SHIPPED_SUFFIXES:
                digest.update(path.read_bytes())
    return digest.hexdigest()


class _Packer(pickle.Pickler):
    def __init__(self, output: BytesIO) -> None:
        super().__init__(output)
        self.paths: set[Path] = set()

    def persistent_id(self, value: object) -> str | None:
        """Of folders only a Spring archive travels: another may hold an agent's secret keys."""
        if not isinstance(value, Path):
            return None
        path = _absolute(value)
        if path.suffix.lower() == ".sdd":
            self.paths.update(each for each in path.rglob("*") if each.is_file())
        elif path.is_file():
            self.paths.add(path)
        else:
            return None
        return str(path)

    def reducer_override(self, value: object) -> Any:
        if not isinstance(value, Venue) or value.engine != "sim":
            return NotImplemented
        without_archives = copy.copy(value)  # which only the engine reads
        vars(without_archives).update(map_path=None, game_path=None)
        return without_archives.__reduce_ex__(pickle.DEFAULT_PROTOCOL)


class _Unpacker(pickle.Unpickler):
    def __init__(self, content: BytesIO, root: Path) -> None:
        super().__init__(content)
        self._root = root

    def persistent_load(self, path: str) -> Path:
        return _under(self._root, Path(path))


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (without `..`, but with its links kept)


def _under(root: Path, path: Path) -> Path:
    return root / path.relative_to(path.anchor)
