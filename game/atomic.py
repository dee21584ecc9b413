"""Writing a file so that readers see all of it or none, whenever the writer is killed."""

import os
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

# No write takes this long, so an older unfinished file is a killed writer's.
ABANDONED_AFTER_SECONDS = 3600


@contextmanager
def written_atomically(path: Path) -> Iterator[BinaryIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(path.parent, hour=time.time() // ABANDONED_AFTER_SECONDS)
    unfinished = path.with_name(f".{uuid.uuid4().hex}.unfinished")
    try:
        with unfinished.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


@lru_cache
def _remove_abandoned(folder: Path, hour: float) -> None:
    """Once in an hour, since listing an agent's thousands of games takes longer than a frame."""
    for path in folder.glob(".*.unfinished"):
        with suppress(FileNotFoundError):  # its writer, or another sweeper, was quicker
            if time.time() - path.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                path.unlink()
