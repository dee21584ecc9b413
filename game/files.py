"""Where files live, and reading the TOML ones that people edit."""

import os
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any

import platformdirs

from hairspring.game.errors import BadInputError

MAX_TOML_BYTES = 8 << 20


def shipped(name: str) -> Path:
    """A file or folder of the defaults in `config/`."""
    return Path(str(files("hairspring.config"))) / name


def data_home() -> Path:
    """Where learned data is kept."""
    return Path(os.environ.get("HAIRSPRING_HOME") or platformdirs.user_data_dir("hairspring"))


def cache_home() -> Path:
    """Where compiled code is kept. It can be deleted at any time."""
    return Path(os.environ.get("HAIRSPRING_CACHE") or platformdirs.user_cache_dir("hairspring"))


def read_toml(path: Path) -> dict[str, Any]:
    """The file's tables, with keys in lower case."""
    try:
        if path.stat().st_size > MAX_TOML_BYTES:
            raise BadInputError(f"{path}: larger than the limit of {MAX_TOML_BYTES >> 20} MB")
        return _lower_keys(tomllib.loads(path.read_text(encoding="utf-8-sig")), path)
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInputError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise BadInputError(f"{path}: not valid TOML: {error}") from None
    except RecursionError:
        raise BadInputError(f"{path}: nested too deeply") from None


def _lower_keys(table: dict[str, Any], path: Path) -> dict[str, Any]:
    def lowered(value: Any) -> Any:
        if isinstance(value, list):
            return [lowered(item) for item in value]
        return _lower_keys(value, path) if isinstance(value, dict) else value

    result: dict[str, Any] = {}
    for key, value in table.items():
        if key.lower() in result:
            raise BadInputError(f"{path}: {key!r} is given twice, in different letter case")
        result[key.lower()] = lowered(value)
    return result
