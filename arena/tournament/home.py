"""A tournament's own data directory: a copy of what had been learned when it began."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager
from dataclasses import replace
from pathlib import Path

from hairspring.arena.folders import own_settings_files
from hairspring.arena.gather import shelf_for
from hairspring.arena.venue import Venue
from hairspring.game.files import cache_home, data_home

HOME_NAME = "home"


def experience_files(venues: Iterable[Venue]) -> list[Path]:
    """All in the data directory that bears on play at these venues: what is named after their
    conditions, the user's settings, and the models, any of which may be the nearest."""
    found = set(own_settings_files())
    for venue in venues:
        for school in (venue, replace(venue, engine="sim")):
            key = shelf_for(school).folder.name
            for pattern in (f"cases/*/{key}/*", f"*/*{key}*", "models/*.npz"):
                found.update(path for path in data_home().glob(pattern) if path.is_file())
    return sorted(path for path in found if not path.name.startswith("."))


def freeze(files: Iterable[Path], home: Path) -> None:
    """Makes `home` hold these files of the data directory, and nothing else."""
    if home.exists():
        shutil.rmtree(home)
    for path in files:
        copy = home / path.relative_to(data_home())
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, copy)  # with its time, by which an index knows its cases


@contextmanager
def working_in(folder: Path, home: Path | None = None) -> Iterator[None]:
    """Sets where paths begin, and the data directory, for this process and its workers."""
    places = {"HAIRSPRING_HOME": home or data_home(), "HAIRSPRING_CACHE": cache_home()}
    before = {name: os.environ.get(name) for name in places}
    os.environ.update({name: str(path.absolute()) for name, path in places.items()})
    try:
        with chdir(folder):
            yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
