"""Asking the engine's archive scanner, which unitsync.py drives, about one game or map."""

import json
import os
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from hairspring.bridge.spring import unitsync
from hairspring.bridge.spring.engine import find_engine
from hairspring.bridge.spring.process import running
from hairspring.game.errors import BadInputError
from hairspring.game.maps.archive import ARCHIVE_SUFFIXES

SCAN_SECONDS = 60


def link_archive(archive: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    (folder / archive.name).symlink_to(archive)


@cache
def scanned_archive(archive: Path, kind: str) -> unitsync.Scanned:
    """Names and options may be computed by Lua, so we ask the engine."""
    if not archive.exists():
        raise BadInputError(f"{archive}: no such file or folder")
    libraries = [path for top in find_engine().data_dirs for path in top.glob("*unitsync.*")]
    if not libraries:
        raise BadInputError("the engine's libunitsync is missing; reinstall the engine")
    with tempfile.TemporaryDirectory() as scratch:
        link_archive(archive, Path(scratch, kind))
        isolation = os.pathsep.join(map(str, find_engine().data_dirs))
        environment = {"SPRING_ISOLATED": isolation, "SPRING_WRITEDIR": scratch}
        command = [sys.executable, "-I", unitsync.__file__, str(libraries[0])]
        found: list[unitsync.Scanned] = []
        with running(command, Path(scratch), environment) as scanner, suppress(TimeoutError):
            while (line := scanner.next_line(SCAN_SECONDS)) is not None:
                if line.startswith('{"maps": '):
                    found = json.loads(line)[kind]
    if not found:
        raise BadInputError(
            f"{archive}: the engine finds no {kind[:-1]} in it; it needs a name ending in "
            f"{', '.join(ARCHIVE_SUFFIXES)}, with the files at its top level"
        )
    return found[0]
