"""The files of a map archive or folder that describe the map. Nothing is written to disk."""

import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from hairspring.game.errors import BadInputError

MAX_MEMBERS = 50_000
MAX_UNPACKED_BYTES = 2 << 30
# Textures are skipped; this is for the .smf, .smd and .lua files together.
MAX_READ_BYTES = 128 << 20
READ_SUFFIXES = (".smf", ".smd", ".lua")
ARCHIVE_SUFFIXES = (".sd7", ".sdz", ".sdd")


class MapFiles(dict[str, bytes]):
    """Contents by path from the map's root, in lower case as the engine has them."""

    def __init__(self, members: dict[str, bytes]) -> None:
        paths = {name: PurePosixPath(name.replace("\\", "/")) for name in members}
        root = _root([PurePosixPath(str(path).lower()) for path in paths.values()])
        self.spelling = {
            "/".join(path.parts[len(root) :]).lower(): name
            for name, path in paths.items()
            if tuple(part.lower() for part in path.parts[: len(root)]) == root
        }
        """The name that each has in the archive."""
        super().__init__({key: members[name] for key, name in self.spelling.items()})


def read_files(path: Path) -> MapFiles:
    try:
        if path.is_dir():
            return MapFiles(_from_folder(path))
        if not path.is_file():
            raise BadInputError("no such file or folder")
        if path.suffix.lower() in (".sd7", ".7z"):
            return MapFiles(_from_7z(path))
        if path.suffix.lower() in (".sdz", ".zip"):
            return MapFiles(_from_zip(path))
    except OSError as error:
        raise BadInputError(f"cannot be read: {error.strerror or error}") from None
    raise BadInputError("not a Spring map: give an .sd7 or .sdz file, or an .sdd folder")


def _root(paths: list[PurePosixPath]) -> tuple[str, ...]:
    """Some archives hold everything one folder down."""
    roots = [p.parts[:-1] for p in paths if p.name == "mapinfo.lua" and "maphelper" not in p.parts]
    roots += [p.parts[:-2] for p in paths if p.suffix == ".smf" and p.parent.name == "maps"]
    return min((root for root in roots if len(root) <= 1), key=lambda r: (len(r), r), default=())


def _wanted(members: Iterable[tuple[str, int]]) -> list[str]:
    """The members to read, after checking the whole list against the limits."""
    wanted, unpacked_bytes, read_bytes = [], 0, 0
    for count, (name, size) in enumerate(members, 1):
        parts = re.split(r"[/\\]", name)
        if ".." in parts or re.match(r"[/\\]|[A-Za-z]:", name):
            raise BadInputError(f"{name[:80]!r} would unpack outside the map's folder")
        unpacked_bytes += size
        # macOS leaves a "._" file of its own beside each one that it packs.
        if name.lower().endswith(READ_SUFFIXES) and not parts[-1].startswith("._"):
            wanted.append(name)
            read_bytes += size
        if count > MAX_MEMBERS:
            raise BadInputError(f"holds more than the limit of {MAX_MEMBERS} files")
        if unpacked_bytes > MAX_UNPACKED_BYTES:
            raise BadInputError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GB")
        if read_bytes > MAX_READ_BYTES:
            raise BadInputError(
                f"its .smf, .smd and .lua files exceed the limit of {MAX_READ_BYTES >> 20} MB"
            )
    return wanted


def _from_folder(folder: Path) -> dict[str, bytes]:
    def members() -> Iterator[tuple[str, int]]:
        for directory, subfolders, names in os.walk(folder, followlinks=True):
            yield "", 0  # folders count too, so that a loop of links meets the limit
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            for path in filter(Path.is_file, (Path(directory, name) for name in names)):
                yield path.relative_to(folder).as_posix(), path.stat().st_size

    return {name: (folder / name).read_bytes() for name in _wanted(members())}


def _from_zip(path: Path) -> dict[str, bytes]:
    def content(archive: zipfile.ZipFile, name: str) -> bytes:
        with archive.open(name) as member:
            # Asking for the stated size keeps a member that lies about it from being inflated.
            return member.read(archive.getinfo(name).file_size)

    try:
        with zipfile.ZipFile(path) as archive:
            names = _wanted((member.filename, member.file_size) for member in archive.infolist())
            return {name: content(archive, name) for name in names}
    except (
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        EOFError,
        RuntimeError,
        ValueError,
    ) as error:
        raise _damaged("zip", error) from None


def _from_7z(path: Path) -> dict[str, bytes]:
    from py7zr import SevenZipFile
    from py7zr.io import BytesIOFactory

    factory = BytesIOFactory(MAX_READ_BYTES)
    try:
        with path.open("rb") as file, SevenZipFile(file) as archive:
            names = _wanted((member.filename, member.uncompressed) for member in archive.list())
            archive.extract(targets=names, factory=factory)
    except (BadInputError, OSError):
        raise
    except Exception as error:  # py7zr meets damaged data with exceptions of any type
        raise _damaged("7-Zip", error) from None
    for content in factory.products.values():
        content.seek(0)
    return {name: content.read() for name, content in factory.products.items()}


def _damaged(kind: str, error: Exception) -> BadInputError:
    cause = " ".join(str(error).split())[:80] or type(error).__name__
    return BadInputError(f"truncated, damaged or not a {kind} archive ({cause}); download it again")
