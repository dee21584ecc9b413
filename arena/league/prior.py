"""The shipped priors: training on many maps, from three strategies or from the last priors."""

from collections import defaultdict
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

from hairspring.agent.adaptive import levels
from hairspring.agent.adaptive.model import Model
from hairspring.agent.adaptive.schooling import Positions, Schooling
from hairspring.agent.maptree.table import refined_tree
from hairspring.arena.league.learning import untrained_model
from hairspring.arena.league.schools import School
from hairspring.arena.league.training import Term, Training
from hairspring.arena.venue import open_venue
from hairspring.game.files import read_toml, shipped
from hairspring.game.strategy import Strategy
from hairspring.sim.maps.catalogue import BUNDLED, RANDOM_PREFIX

PRIOR_GAMES = 108_000
# Enough that no bundled map lacks any.
REFRESHING_GAMES, REFRESHING_WEIGHT = 20_400, 3
# Of the games. These come last, and teach a second model what changes under the refined tree.
SHARE_WITH_PLANS = 7 / 36
# Without plans. The second search brings stronger rivals, when there is a policy to face them.
TERMS = (Term(1 / 3, 2 / 3), Term(1 / 2, 1 / 3))
# Every combination of features twice. Policies are scored on other random maps than these.
RANDOM_MAP_SEEDS = range(2000, 2096)
# The case-based paper's three maps are the ones most played on, and without plans.
PAPERS_MAPS, PAPERS_WEIGHT, PAPERS_WEIGHT_WITH_PLANS = ("divide", "ring", "foundry"), 8, 2
RANDOM_SCHOOL_WEIGHT = 2
# Random maps that are alike in these share their fixed strategies.
SCHOOL_FEATURES = ("RN", "DE")


def train_priors(folder: Path, games: int, jobs: int | None) -> Generator[None, None, None]:
    """Writes `plain.npz` and `planned.npz`. It yields once for each game of the league."""
    plain, planned = folder / "plain.npz", folder / "planned.npz"
    with_plans, schools = round(SHARE_WITH_PLANS * games), _schools()
    named = tuple(school.venues[0].game_map.content_hash for school in schools[: len(BUNDLED)])
    blank = untrained_model(Schooling(named_maps=named))
    yield from Training(blank, schools, None, plain, jobs, _first_finds()).run(
        games - with_plans, TERMS
    )
    schools = _with_plans(_capped(schools, PAPERS_WEIGHT_WITH_PLANS))
    yield from Training(Model.read(plain), schools, refined_tree(), planned, jobs).run(with_plans)


def refresh_priors(folder: Path, games: int, jobs: int | None) -> Generator[None, None, None]:
    """Likewise, but the shipped priors each have one more term: after a change of behaviour."""
    schools = _schools()
    plain = _capped(schools, REFRESHING_WEIGHT), None, "plain.npz"
    planned = _with_plans(_capped(schools, 1)), refined_tree(), "planned.npz"
    total = sum(each.weight for each in (*plain[0], *planned[0]))
    for schools, planner, name in (plain, planned):
        share = sum(each.weight for each in schools) / total
        training = Training(
            Model.read(shipped("priors") / name), schools, planner, folder / name, jobs
        )
        yield from training.run(round(share * games))


def _capped(schools: list[School], weight: int) -> list[School]:
    return [replace(each, weight=min(each.weight, weight)) for each in schools]


def _with_plans(schools: list[School]) -> list[School]:
    return [replace(each, name=f"{each.name}, with plans") for each in schools]


def _first_finds() -> list[Positions]:
    table = read_toml(shipped("first-finds.toml"))
    finds = (
        Strategy(dict(zip(table, row, strict=True))) for row in zip(*table.values(), strict=True)
    )
    return [tuple(levels.positions_of(each).round(2).tolist()) for each in finds]


def _schools() -> list[School]:
    groups = defaultdict(list)
    for venue in (open_venue(f"{RANDOM_PREFIX}{seed}") for seed in RANDOM_MAP_SEEDS):
        features = venue.opening_features(0)
        groups[" ".join(f"{name}={features[name]}" for name in SCHOOL_FEATURES)].append(venue)
    return [
        *(School(n, [open_venue(n)], PAPERS_WEIGHT if n in PAPERS_MAPS else 1) for n in BUNDLED),
        *(School(name, venues, RANDOM_SCHOOL_WEIGHT) for name, venues in groups.items()),
    ]
