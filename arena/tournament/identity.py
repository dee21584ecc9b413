"""Everything that decides a tournament's results, in a form that shows what has changed."""

import hashlib
import pickle
from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from types import FunctionType

from hairspring.agent.cases.shelves import Shelf
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Control, StockAi
from hairspring.arena.tournament.lineup import Lineup
from hairspring.arena.tournament.sources import content_hash, is_installed, is_ours, policy_sources
from hairspring.game.result import BEHAVIOUR_VERSION

CHANGES_NAMED = 3
# Fixed, so that a newer Python describes an entrant as an older one did.
_PICKLE_PROTOCOL = 4
# They hold or call a policy, and are no part of how it plays.
_WRAPPERS = ("builtins", "collections", "copyreg", "functools", "numpy", "pathlib", "pydantic")


@dataclass(frozen=True)
class Identity:
    parts: dict[str, str]
    """By what a user would call each."""
    own_files: dict[Path, str]
    """The user's files that workers read, with the hash of each."""


def identity_of(lineup: Lineup, controls: Sequence[Sequence[Control]]) -> Identity:
    """`controls` are by map, then by entrant."""
    file = lineup.file
    values = {
        "kind": file.kind,
        "games": 2 * file.pairs,
        "seed": file.seed,
        "engine": file.engine,
        "time_limit_minutes": file.time_limit_minutes,
        "deadline_seconds": file.deadline_seconds,
        "reveal_opponent": file.reveal_opponent,
        "the list of entrants": file.names,
        "the list of maps": lineup.map_names,
        "the ruleset": lineup.venues[0].ruleset.content_hash,
        "Hairspring's behaviour version": BEHAVIOUR_VERSION,
    }
    parts = {name: str(value) for name, value in values.items()}
    for name, venue in zip(lineup.map_names, lineup.venues, strict=True):
        parts[f"the map {name}"] = venue.game_map.content_hash
    own_files = {Path(name).absolute(): content_hash(Path(name)) for name in file.files}
    parts["what `files` names"] = " ".join(sorted(own_files.values()))
    modules = set()
    for name, on_each_map in zip(file.names, zip(*controls, strict=True), strict=True):
        portrait = _Portrait(on_each_map)
        parts[f"the entrant {name}"] = portrait.digest
        modules |= portrait.modules
        own_files |= {path: content_hash(path) for path in portrait.strategy_files}
    for module, path in policy_sources(modules).items():
        parts[f"the source of {module}"] = content_hash(path)
        if not is_ours(module) and not is_installed(path):
            own_files[path] = parts[f"the source of {module}"]
    return Identity(parts, own_files)


def changes(before: dict[str, str], now: dict[str, str]) -> str:
    """In words; empty if there are none. A part that came or went did so with one that changed."""
    changed = [name for name in now if name in before and now[name] != before[name]]
    changed = changed or sorted(before.keys() ^ now.keys())
    more = len(changed) - CHANGES_NAMED
    return ", ".join(changed[:CHANGES_NAMED]) + (f" and {more} more" if more > 0 else "")


class _Portrait(pickle.Pickler):
    """A hash of what would be sent to a worker: strategies, plans, options and experience."""

    def __init__(self, controls: Sequence[Control]) -> None:
        super().__init__(content := BytesIO(), _PICKLE_PROTOCOL)
        self.fast = True  # or equal values would differ by which of them are the same object
        self.modules: set[str] = set()
        self.strategy_files: set[Path] = set()
        self.dump([self._with_its_strategy(control) for control in controls])
        self.digest = hashlib.sha256(content.getvalue()).hexdigest()

    def persistent_id(self, value: object) -> object:
        """Stands in for what differs between two runs that would play alike."""
        if isinstance(value, Shelf):
            return [file.name for file in value.files]  # they are named after their content
        if isinstance(value, Path):
            return content_hash(value) if value.is_file() else value.name
        if isinstance(value, set | frozenset):
            return sorted(map(repr, value))
        is_code = isinstance(value, type | FunctionType)
        if is_code and value.__module__.partition(".")[0] not in _WRAPPERS:
            self.modules.add(value.__module__)
        return None

    def _with_its_strategy(self, control: Control) -> Control:
        """A stock AI's is still text, which each worker reads."""
        if not isinstance(control, StockAi):
            return control
        options = {name.lower(): value for name, value in control.options.items()}
        if "strategy" in options:
            if Path(text := str(options["strategy"])).is_file():
                self.strategy_files.add(Path(text).absolute())
            options["strategy"] = parse_entrant(text).control(None)
        return replace(control, options=options)
