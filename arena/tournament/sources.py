"""The source files that a policy is made of, found without running any of them."""

import ast
import hashlib
import site
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.util import find_spec, resolve_name
from pathlib import Path

from hairspring.game.errors import BadInputError

_OURS = "hairspring"
_OUR_POLICIES = "hairspring.agent."


def policy_sources(modules: Iterable[str]) -> dict[str, Path]:
    """Of these modules, and of all that they import of the user's own or of our policies."""
    waiting = sorted(modules)
    found: dict[str, Path | None] = {}
    while waiting:
        if (name := waiting.pop()) in found:
            continue
        found[name] = path = _source_of(name)
        if package := name.rpartition(".")[0]:
            waiting.append(package)
        if path:
            waiting += _imports(name, path)
    return {name: path for name, path in sorted(found.items()) if path}


def is_ours(module: str) -> bool:
    return module.partition(".")[0] == _OURS


def is_installed(path: Path) -> bool:
    folders = [sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()]
    return any(path.is_relative_to(folder) for folder in folders)


def content_hash(path: Path) -> str:
    """Of a Python file, blind to comments, docstrings and layout."""
    if path.suffix != ".py":
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    tree = _parsed(path)
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [each for each in body if not _is_prose(each)]
    return hashlib.sha256(ast.unparse(tree).encode(errors="replace")).hexdigest()


def _is_prose(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _parsed(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes())
    except (SyntaxError, ValueError) as error:
        raise BadInputError(f"{path}: {error}") from None


def _source_of(module: str) -> Path | None:
    top, *rest = module.split(".")
    if top == "__main__" or (is_ours(module) and not module.startswith(_OUR_POLICIES)):
        return None
    if not (spec := find_spec(top)):
        return None
    stems = [Path(folder, *rest) for folder in spec.submodule_search_locations or ()]
    paths = [path for stem in stems for path in (stem / "__init__.py", Path(f"{stem}.py"))]
    if spec.origin and not rest:
        paths = [Path(spec.origin)]
    return next((path for path in paths if path.suffix == ".py" and path.is_file()), None)


def _imports(module: str, path: Path) -> Iterator[str]:
    """Not those of other people's libraries. Some are names within a module, and lead nowhere."""
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    for node in ast.walk(_parsed(path)):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level <= package.count(".") + bool(package):
            base = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{base}.{alias.name}" for alias in node.names]
        yield from (name for name in names if _is_followed(name, module))


def _is_followed(imported: str, importer: str) -> bool:
    top = imported.partition(".")[0]
    if top in (_OURS, importer.partition(".")[0]):
        return True
    source = (
        _source_of(top) or _source_of(imported) or _source_of(imported.rpartition(".")[0] or top)
    )
    return source is not None and not is_installed(source)
