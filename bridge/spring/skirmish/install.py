"""Putting Hairspring into the list of AIs in one of the engine's data directories."""

import os
import site
import sys
from pathlib import Path

import platformdirs

from hairspring.bridge.spring.skirmish.library import LIBRARY_NAME, built_library
from hairspring.game.atomic import written_atomically
from hairspring.game.errors import BadInputError
from hairspring.game.files import cache_home, data_home

SHORT_NAME = "Hairspring"
VERSION = "0.1"
ENTRY_POINT = "hairspring.cli.skirmish"
COMMAND_FILE = "bridge-command"
LOBBY_FILES = ("AIInfo.lua", "AIOptions.lua")


def users_data_dir() -> Path:
    """The engine looks in both of these; lobbies that predate the second use the first."""
    traditional = Path.home() / ".spring"
    return traditional if traditional.is_dir() else platformdirs.user_config_path("spring")


def ai_folder(data_dir: Path) -> Path:
    return data_dir / "AI" / "Skirmish" / SHORT_NAME / VERSION


def install_ai(data_dir: Path) -> Path:
    """Returns the AI's folder. Quick once the library has been built."""
    files = {name: Path(__file__).with_name(name).read_bytes() for name in LOBBY_FILES}
    files[LIBRARY_NAME] = built_library().read_bytes()
    files[COMMAND_FILE] = b"".join(os.fsencode(word) + b"\0" for word in bridge_command())
    folder = ai_folder(data_dir)
    try:
        for name, content in files.items():
            # Replaced, not rewritten: a running engine has the old library mapped.
            with written_atomically(folder / name) as file:
                file.write(content)
    except OSError as error:
        raise BadInputError(f"cannot install in {data_dir}: {error.strerror}") from None
    return folder


def bridge_command() -> list[str]:
    """This Python, with this package and its data, whatever environment a lobby has."""
    search_path = [each for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each]
    settings = {
        "HAIRSPRING_HOME": data_home().absolute(),
        "HAIRSPRING_CACHE": cache_home().absolute(),
        "PYTHONPATH": os.pathsep.join(str(Path(each).absolute()) for each in search_path),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHOME": os.environ.get("PYTHONHOME", ""),
        # The arrays are small, and idle threads would spin against the engine's.
        "OPENBLAS_NUM_THREADS": 1,
    }
    assignments = [f"{name}={value}" for name, value in settings.items()]
    return ["/usr/bin/env", *assignments, sys.executable, "-P", "-m", ENTRY_POINT]
