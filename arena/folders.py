"""The user's folders. Work that could not be kept there is refused before it is done."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from hairspring.agent.maptree.table import REFINED_FILE, TABLE_FILE
from hairspring.agent.settings import user_settings_path
from hairspring.game.errors import BadInputError
from hairspring.game.files import cache_home, data_home
from hairspring.game.maps.bands import THRESHOLDS_FILE


def writable_data_home() -> Path:
    return _writable(data_home().absolute(), "HAIRSPRING_HOME")


def writable_cache_home() -> Path:
    """Without it numba would keep code elsewhere, where a change to the sources goes unnoticed."""
    return _writable(cache_home().absolute(), "HAIRSPRING_CACHE")


def own_settings_files() -> list[Path]:
    """Those in the data directory that stand in for shipped ones."""
    tables = (data_home() / name for name in (TABLE_FILE, REFINED_FILE, THRESHOLDS_FILE))
    return [path for path in (user_settings_path(), *tables) if path.is_file()]


def writable_output(folder: Path, option: str = "--out") -> Path:
    return _writable(folder, option)


def _writable(folder: Path, variable: str) -> Path:
    """It need not exist yet, and is not made."""
    try:
        tempfile.TemporaryFile(dir=next(p for p in (folder, *folder.parents) if p.exists())).close()
    except OSError as error:
        raise BadInputError(
            f"cannot write in {folder}: {error.strerror}; set {variable} to another folder"
        ) from None
    return folder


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
