"""The shipped priors: the league's training from nothing, on many maps."""

from collections.abc import Generator, Iterator
from functools import cache
from itertools import chain, cycle, islice
from pathlib import Path

from hairspring.agent.adaptive.model import Model
from hairspring.agent.adaptive.schooling import Schooling
from hairspring.agent.maptree.table import refined_tree
from hairspring.arena.league.learning import untrained_model
from hairspring.arena.league.training import Training
from hairspring.arena.venue import open_venue
from hairspring.sim.maps.catalogue import BUNDLED, RANDOM_PREFIX

PRIOR_GAMES = 144_000
# Of the games. These come last, and teach a second model what changes under the refined tree.
SHARE_WITH_PLANS = 1 / 6
# Every combination of features twice. Policies are scored on other random maps than these.
RANDOM_MAP_SEEDS = range(2000, 2096)
# Of each 40 bouts. The case-based paper's three maps are the ones most played on.
_BUNDLED_BOUTS = dict.fromkeys(BUNDLED, 1) | dict.fromkeys(("divide", "ring", "foundry"), 8)
_RANDOM_BOUTS = 11


def train_priors(folder: Path, games: int, jobs: int | None) -> Generator[None, None, None]:
    """Writes `plain.npz` and `planned.npz`. It yields once for each game."""
    venue_of = cache(open_venue)
    named = tuple(venue_of(name).game_map.content_hash for name in BUNDLED)
    plain, planned = folder / "plain.npz", folder / "planned.npz"
    with_plans = round(SHARE_WITH_PLANS * games)
    blank = untrained_model(Schooling(named_maps=named))
    venues = map(venue_of, _map_names())
    yield from Training(blank, venues, None, plain, jobs).run(games - with_plans)
    venues = map(venue_of, _map_names())
    yield from Training(Model.read(plain), venues, refined_tree(), planned, jobs).run(with_plans)


def _map_names() -> Iterator[str]:
    bundled = [name for name, bouts in _BUNDLED_BOUTS.items() for _ in range(bouts)]
    generated = (f"{RANDOM_PREFIX}{seed}" for seed in cycle(RANDOM_MAP_SEEDS))
    while True:
        yield from chain(bundled, islice(generated, _RANDOM_BOUTS))
