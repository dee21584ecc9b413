"""Where a replay goes. It never takes the place of another file."""

import re
import tempfile
import time
from itertools import count
from pathlib import Path

from hairspring.arena.folders import writable_data_home
from hairspring.game.errors import BadInputError

MAX_STEM_CHARACTERS = 100


def checked_destination(chosen: Path | None) -> Path:
    """A new file or a folder, found to be writable before the match and not after."""
    if chosen is None:
        return writable_data_home() / "replays"
    try:
        path = chosen.absolute()
        if not path.is_dir():
            if path.exists() or path.is_symlink():
                raise BadInputError(f"{chosen} is already there: remove it, or choose another name")
            if not _is_page(path):
                raise BadInputError(
                    f"{chosen}: give a folder that exists, or a name ending in .html"
                )
        tempfile.TemporaryFile(dir=path if path.is_dir() else path.parent).close()
    except OSError as error:
        raise BadInputError(f"cannot write {chosen}: {error.strerror}") from None
    return path


def save_replay(page: str, destination: Path, label: str) -> Path:
    """In a folder it is named after the time and `label`. A name that is taken gets a number."""
    if destination.is_dir() or not _is_page(destination):
        stem = re.sub(r"[^A-Za-z0-9]+", "-", f"{time.strftime('%Y%m%d-%H%M%S')} {label}")
        destination = destination / f"{stem[:MAX_STEM_CHARACTERS].strip('-')}.html"
    destination.parent.mkdir(parents=True, exist_ok=True)
    path, numbers = destination, count(2)
    while not _claim(path):
        path = destination.with_stem(f"{destination.stem}-{next(numbers)}")
    try:
        # A name from the command line may hold bytes that are no text.
        path.write_text(page, encoding="utf-8", errors="replace")
    except BaseException:
        path.unlink()
        raise
    return path


def _is_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")


def _claim(path: Path) -> bool:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True
