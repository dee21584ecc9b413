"""From what a user types, such as `rush,max_scouts=0`, to something that can take a side."""

import inspect
import json
import os
import re
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from hairspring.agent.direct import describe
from hairspring.agent.fixed import Unchanging
from hairspring.agent.maptree.planned import Planner, WithPlan
from hairspring.agent.maptree.table import load_tree, playing_tree, published_tree, refined_tree
from hairspring.agent.policy import Policy, PolicyMaker
from hairspring.arena.contender import Contender
from hairspring.arena.fixture import Control, Person, StockAi
from hairspring.arena.venue import Venue
from hairspring.bridge.address import Address
from hairspring.bridge.goal import WITH_GOALS, parse_goal
from hairspring.bridge.spring.aai_strategy import read_strategy_cfg
from hairspring.game.errors import BadInputError, suggestion
from hairspring.game.files import data_home
from hairspring.game.maps.plan import Plan
from hairspring.game.strategy import Strategy, named_strategies, read_strategy

# By name, so that only those in use are imported.
CONTENDERS = {
    "adaptive": "hairspring.arena.league.contenders:AdaptiveContender",
    "best-fixed": "hairspring.arena.league.contenders:BestFixedContender",
    "cbr": "hairspring.arena.cbr_contenders:CbrContender",
    "cbr-om": "hairspring.arena.cbr_contenders:ModellingContender",
}

TREES = {"tree": playing_tree, "refined": refined_tree, "paper": published_tree}

MAX_ENTRANT_CHARACTERS = 4096
_OPTION_START = re.compile(r",\s*(?=[A-Za-z_][\w-]*\s*=)")
_CLASS = re.compile(r"[^\W\d][\w.]*:[^\W\d][\w.]*")

Options = dict[str, Any]


@dataclass(frozen=True)
class Entrant:
    name: str
    source: Contender | Control
    planner: Planner | None = None

    def control(self, venue: Venue | None, memory: Path | None = None) -> Control:
        """With what it has learned by now: frozen, unless it has a folder for its `memory`."""
        control = self.source
        if isinstance(control, Contender):
            control = control.remembering(venue, memory) if memory else control.policies(venue)
        return WithPlan(control, self.planner) if self.planner and callable(control) else control

    def live_control(self, venue: Venue | None) -> Control:
        """It adds to what is in the data folder, and draws on it."""
        control = self.control(venue, data_home())
        if (
            isinstance(self.source, Contender)
            and self.source.keeps_live_games
            and callable(control)
        ):
            from hairspring.agent.cases.keeping import KeepingCases  # pyarrow is slow to import

            return KeepingCases(control, data_home())
        return control


def entrant_names() -> list[str]:
    """All that are shipped. The policies' contract suite runs on each."""
    return ["default", "random", "map", *named_strategies(), *CONTENDERS]


def parse_entrant(text: str, goal: str | None = None) -> Entrant:
    if len(text) > MAX_ENTRANT_CHARACTERS:
        raise BadInputError(f"an entrant is limited to {MAX_ENTRANT_CHARACTERS} characters")
    base, *settings = [text] if _is_file(text) else _OPTION_START.split(text.strip())
    name = text.encode(errors="replace").decode()
    options = _options(text, settings)
    plan = options.pop("plan", "tree" if base.lower() == "map" else None)
    source = _source(base, options | _goal_option(base, options, goal))
    if plan is None:
        plan = source.default_plan if isinstance(source, Contender) else "none"
    planner = _planner(str(plan)) or None
    if isinstance(source, Contender):
        source.follow(planner)
    if planner and isinstance(source, Address | StockAi):
        raise BadInputError(f"{base} runs elsewhere, so it cannot be given a plan")
    return Entrant(name, source, planner)


def live_policies(text: str, goal: str | None = None) -> PolicyMaker:
    """For an agent, which serves any map on the experience that it has."""
    control = parse_entrant(text, goal).live_control(None)
    if isinstance(control, Address | StockAi | Person):
        raise BadInputError(f"{text} is not a policy, so an agent cannot serve it")
    return control


def _options(text: str, settings: list[str]) -> Options:
    options: Options = {}
    for setting in settings:
        key, _, value = (part.strip() for part in setting.partition("="))
        if (key := key.replace("-", "_")) in options:
            raise BadInputError(f"{text}: option {key} is given twice")
        try:
            options[key] = json.loads(value)
        except (ValueError, RecursionError):
            options[key] = value
    return options


def _goal_option(base: str, options: Options, goal: str | None) -> Options:
    if goal is None:
        return {}
    if "goal" in options:
        raise BadInputError(f"{base}: the goal is given twice, by --goal and as an option")
    if (aim := parse_goal(goal)) == "win":
        return {}
    if base.lower() not in WITH_GOALS and (
        base.lower().startswith("spring:") or not _CLASS.fullmatch(base)
    ):
        raise BadInputError(
            f"{base} can only play to win; {', '.join(WITH_GOALS)} take other goals"
        )
    return {"goal": aim}


def _planner(text: str) -> Planner:
    if text.lower() in TREES:
        return TREES[text.lower()]()
    if _is_file(text) or text.lower().endswith(".csv"):
        return load_tree(Path(text).expanduser())
    try:
        return Plan.parse(text)
    except BadInputError as error:
        raise BadInputError(f"{error}; or name a tree: {', '.join(TREES)} or FILE.csv") from None


def _source(base: str, options: Options) -> Contender | Control:
    word, named = base.lower(), named_strategies()
    if word == "random":
        _allow_only(base, options)
        return Unchanging(None, "A random strategy.")
    if word in ("default", "map"):
        return _fixed(Strategy(), options, "The default strategy")
    if word in named:
        return _fixed(read_strategy(named[word]), options, f"The {word} strategy")
    if word in CONTENDERS:
        return _from_class(word, resolve_name(CONTENDERS[word]), options)
    if "://" in base:
        _allow_only(base, options, "keys")
        keys = Path(str(options["keys"])).expanduser() if options else None
        return Address.parse(base, keys)
    if word.startswith("spring:"):
        return StockAi(base.partition(":")[2], options)
    if word.endswith(".cfg"):
        return _fixed(read_strategy_cfg(Path(base).expanduser()), options, "A strategy of AAI's")
    if _is_file(base) or word.endswith(".toml") or os.sep in base:
        return _fixed(read_strategy(Path(base).expanduser()), options, "A strategy from a file")
    if _CLASS.fullmatch(base):
        return _from_class(base, _import_class(base), options)
    known = entrant_names()
    raise BadInputError(
        f"unknown entrant {base!r}{suggestion(base, known)}: use {', '.join(known)}, "
        "a strategy file, module:Class or an agent's address, with options as ,name=value"
    )


def _is_file(text: str) -> bool:
    return os.path.isfile(text)  # noqa: PTH113 (`Path.is_file` raises on a long name)


def _fixed(strategy: Strategy, changes: Options, called: str) -> Unchanging:
    changed = Strategy({**strategy, **{name.lower(): value for name, value in changes.items()}})
    return Unchanging(changed, f"{called}, with changes." if changes else f"{called}.")


def _allow_only(name: str, options: Options, *known: str) -> None:
    for option in options:
        if option not in known:
            takes = f"it takes {', '.join(known)}" if known else "it takes none"
            raise BadInputError(f"{name} has no option {option!r}: {takes}")


def _import_class(name: str) -> object:
    # As `python -m` would, but last, so that the user's files hide nothing installed.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        return resolve_name(name)
    except (ImportError, AttributeError) as error:
        raise BadInputError(f"cannot load {name}: {error}") from None
    except (Exception, SystemExit) as error:
        raise BadInputError(f"cannot load {name}: {describe(error)}") from None


def _from_class(name: str, found: object, options: Options) -> Contender | PolicyMaker:
    if not isinstance(found, type) or not issubclass(found, Policy | Contender):
        raise BadInputError(f"{name} is not a subclass of hairspring.agent.policy.Policy")
    signature = inspect.signature(found)
    if not any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values()):
        _allow_only(name, options, *signature.parameters)
    try:
        signature.bind(**options)
    except TypeError as error:
        raise BadInputError(f"{name}: {error}; give it as {name},name=value") from None
    return found(**options) if issubclass(found, Contender) else partial(found, **options)
