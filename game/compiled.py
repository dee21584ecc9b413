"""Functions put into machine code by numba, typed by their annotations.

A `compiled` function is called by other compiled code, or through `callable_from_python`. It may
not allocate: reference counting is off.
"""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast, get_args, get_type_hints

import numba
from numba.core import types
from numba.core.registry import CPUDispatcher

from hairspring.game.files import cache_home
from hairspring.game.records import AnyRecord
from hairspring.game.tables import numba_type_of

Function = TypeVar("Function", bound=Callable[..., Any])

_COMPILED_FOLDERS = ("game", "player", "sim")
_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.void}
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_loaded: list[CPUDispatcher] = []  # machine code is freed with its dispatcher


@cache
def _numba_type(hint: Any) -> Any:
    if hint in _SCALARS:
        return _SCALARS[hint]
    if parts := get_args(hint):
        return types.BaseTuple.from_types([_numba_type(part) for part in parts])  # type: ignore[no-untyped-call]
    return numba_type_of(hint.dtype)


class _Declared(CPUDispatcher):
    """Compiles once, when first needed, instead of once for each mix of argument types."""

    def machine_code(self: Any) -> Any:
        if not self.overloads:
            hints = get_type_hints(self.py_func)
            names = inspect.signature(self.py_func).parameters
            self.compile(_numba_type(hints["return"])(*[_numba_type(hints[n]) for n in names]))
            self.disable_compile()
        return next(iter(self.overloads.values())).entry_point

    def get_call_template(self, args: Any, kws: Any) -> Any:
        self.machine_code()
        return super().get_call_template(args, kws)


def compiled(function: Function, is_inlined: bool = False) -> Function:
    options = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": is_inlined}
    return cast(Function, _Declared(function, targetoptions=options))


def inlined(function: Function) -> Function:
    """As `compiled`, for what runs for every unit and is called from few places."""
    return compiled(function, is_inlined=True)


def callable_from_python(function: Function) -> Function:
    """The machine code of a `compiled` function, from the disk cache or compiled now.

    It is called without numba's dispatcher, so only mypy checks the records' types.
    """
    return cast(Function, _load(cast(_Declared, function).py_func))


@cache
def _load(source: Callable[..., Any]) -> Any:
    dispatcher: Any = _Declared(source, targetoptions=dict(_OPTIONS))
    config: Any = numba.config
    users = config.CACHE_DIR, config.LOOP_VECTORIZE
    # Our loops are short, and vectorising them only makes them slower to compile and to run.
    config.CACHE_DIR, config.LOOP_VECTORIZE = str(cache_folder()), 0
    try:
        dispatcher.enable_caching()
        _loaded.append(dispatcher)
        return dispatcher.machine_code()
    finally:
        config.CACHE_DIR, config.LOOP_VECTORIZE = users


def is_cached(function: Callable[..., Any]) -> bool:
    """Whether `callable_from_python` will be quick."""
    source = cast(_Declared, function).py_func
    return any(cache_folder().glob(f"*/*.{source.__name__}-*.nbc"))


@cache
def cache_folder() -> Path:
    """Keyed on every compiled source: numba alone misses a change to a callee in another file."""
    sources = hashlib.sha256(numba.__version__.encode())
    for folder in _COMPILED_FOLDERS:
        package = find_spec(f"hairspring.{folder}")
        assert package is not None and package.origin is not None
        for path in sorted(Path(package.origin).parent.glob("*.py")):
            # numba keeps each installation's code apart, so another's must not look like ours.
            sources.update(bytes(path) + path.read_bytes())
    return cache_home() / "compiled" / sources.hexdigest()[:16]


def by_address(record: AnyRecord) -> AnyRecord:
    """A stand-in that passes `record` to compiled code, for calls that are made again and again.

    numba finds a record's memory through `data`, which numpy takes a millisecond to describe. So
    this hands over the pages themselves, and serves only for what `allocate` returned.
    """
    return cast(AnyRecord, SimpleNamespace(data=cast(Any, record).base.base))
