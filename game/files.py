"""Where files live, and reading the ones that people edit."""

import os
import re
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any

import platformdirs

from hairspring.game.errors import BadInputError, naming

MAX_TOML_BYTES = 8 << 20
MAX_TOML_NESTING = 32
MAX_TOML_INTEGER_BITS = 64

# tomllib needs time and memory by the square of a dotted key's length, so it must not see one.
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){{{MAX_TOML_NESTING}}}"""
)
_TOO_DEEP = f"nested deeper than the limit of {MAX_TOML_NESTING}"
_TOO_LONG = f"holds a number of more than the limit of {MAX_TOML_INTEGER_BITS} bits"


def shipped(name: str) -> Path:
    """A file or folder of the defaults in `config/`."""
    return Path(str(files("hairspring.config"))) / name


def data_home() -> Path:
    """Where learned data is kept."""
    return Path(os.environ.get("HAIRSPRING_HOME") or platformdirs.user_data_dir("hairspring"))


def cache_home() -> Path:
    """Where compiled code is kept. It can be deleted at any time."""
    return Path(os.environ.get("HAIRSPRING_CACHE") or platformdirs.user_cache_dir("hairspring"))


def read_text(path: Path, limit_bytes: int) -> str:
    """With every kind of line end as a line feed."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limit_bytes + 1)
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInputError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    if len(text.encode()) > limit_bytes:
        raise BadInputError(f"{path}: larger than the limit of {limit_bytes >> 20} MB")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    """The file's tables, with keys in lower case."""
    text = read_text(path, MAX_TOML_BYTES)
    with naming(path):
        return _with_lower_keys(_parsed(text), depth=1)


def _parsed(text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise BadInputError(_TOO_DEEP)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInputError(f"not valid TOML: {error}{_quoted_line(text, error)}") from None
    except RecursionError:
        raise BadInputError(_TOO_DEEP) from None
    except ValueError:  # Python converts only so many digits
        raise BadInputError(_TOO_LONG) from None


def _quoted_line(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Quoting shows what an editor hides, such as a no-break space."""
    place = re.search(r"at line (\d+), column \d+\)$", str(error))
    line = place and text.split("\n")[int(place[1]) - 1]
    return f": {line!r:.80}" if line else ""


def _with_lower_keys(table: dict[str, Any], depth: int) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        if key.lower() in lowered:
            raise BadInputError(f"{key!r} is given twice, in different letter case")
        lowered[key.lower()] = _within_limits(value, depth)
    return lowered


def _within_limits(value: Any, depth: int) -> Any:
    if depth > MAX_TOML_NESTING:
        raise BadInputError(_TOO_DEEP)
    if isinstance(value, int) and value.bit_length() > MAX_TOML_INTEGER_BITS:
        raise BadInputError(_TOO_LONG)
    if isinstance(value, list):
        return [_within_limits(item, depth + 1) for item in value]
    return _with_lower_keys(value, depth + 1) if isinstance(value, dict) else value
