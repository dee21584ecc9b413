"""A tournament's own data directory: a copy of what had been learned when it began."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from hairspring.arena.folders import own_settings_files
from hairspring.arena.gather import shelf_for
from hairspring.arena.venue import Venue
from hairspring.game.files import data_home

HOME_NAME = "home"


def experience_files(venues: Iterable[Venue]) -> list[Path]:
    """All in the data directory that bears on play at these venues: what is named after their
    conditions, the user's settings, and the models, any of which may be the nearest."""
    found = set(own_settings_files())
    for venue in venues:
        for school in (venue, venue.on("sim")):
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
