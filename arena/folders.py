"""Finding out that work could not be kept before it is done, and not after."""

import tempfile
from pathlib import Path

from hairspring.game.errors import BadInputError
from hairspring.game.files import cache_home, data_home


def writable_data_home() -> Path:
    return _writable(data_home().absolute(), "HAIRSPRING_HOME")


def writable_cache_home() -> Path:
    """Without it numba would keep code elsewhere, where a change to the sources goes unnoticed."""
    return _writable(cache_home().absolute(), "HAIRSPRING_CACHE")


def _writable(folder: Path, variable: str) -> Path:
    """It need not exist yet, and is not made."""
    try:
        tempfile.TemporaryFile(dir=next(p for p in (folder, *folder.parents) if p.exists())).close()
    except OSError as error:
        raise BadInputError(
            f"cannot write in {folder}: {error.strerror}; set {variable} to another folder"
        ) from None
    return folder
