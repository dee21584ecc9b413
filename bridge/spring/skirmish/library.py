"""Building the shim with the system's C compiler."""

import hashlib
import os
import platform
import shlex
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from hairspring.game.errors import BadInputError
from hairspring.game.files import cache_home

LIBRARY_NAME = "libSkirmishAI.so"
SOURCES = Path(__file__).with_name("shim")
# Bound at once, a callback that the engine lacks stops the AI from loading, and not the game later.
FLAGS = ("-std=c11", "-O2", "-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-z,now")


def find_compiler() -> list[str]:
    """`$CC`, or `cc`."""
    try:
        command = shlex.split(os.environ.get("CC", "")) or ["cc"]
    except ValueError as error:
        raise BadInputError(f"CC is not a command: {error}") from None
    if shutil.which(command[0]) is None:
        raise BadInputError(
            f"no C compiler: {command[0]!r} was not found; install one "
            "(on Debian: apt-get install gcc libc6-dev) or name yours in CC"
        )
    return command


def built_library() -> Path:
    """From the cache, or built now."""
    digest = hashlib.sha256(repr((FLAGS, platform.machine())).encode())
    for source in sorted(SOURCES.glob("*.[ch]")):
        digest.update(source.read_bytes())
    library = cache_home() / "shim" / digest.hexdigest()[:16] / LIBRARY_NAME
    if not library.exists():
        _build(library)
    return library


def _build(library: Path) -> None:
    if platform.system() != "Linux":
        raise BadInputError(f"the Spring AI can be built on Linux only, not {platform.system()}")
    compiler = find_compiler()
    library.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=library.parent) as scratch:
        output = Path(scratch, LIBRARY_NAME)
        command = [*compiler, *FLAGS, "-o", str(output), *map(str, sorted(SOURCES.glob("*.c")))]
        run = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if run.returncode != 0 or not output.exists():
            lines = run.stderr.splitlines() or ["it gave no reason"]
            cause = next((line for line in lines if "error" in line), lines[-1])
            raise BadInputError(f"{compiler[0]} could not build the Spring AI: {cause}")
        output.replace(library)
