"""Ten times the area: reading a map's archive, analysing the map, and playing on it."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.growth import Work, cost_alone, growth_figures
from hairspring.arena.bench.stopwatch import timed_command
from hairspring.arena.bench.trial import Trial
from hairspring.arena.engines import engine_of, play_fixture
from hairspring.arena.venue import open_venue
from hairspring.bridge.spring.export.terrain import untextured_map_files
from hairspring.game.gamemap import METAL_CELL_ELMOS, SQUARE_ELMOS, GameMap
from hairspring.game.maps.features import map_features
from hairspring.game.maps.positions import planned_positions
from hairspring.game.maps.smf import BLOCK_ELMOS
from hairspring.sim.maps.catalogue import load_map

# In Spring's map sizes.
SMALL, LARGE = (12, 12), (36, 40)
MATCHES = 20
# Matches on a large map last longer, so both are cut short.
GAME_SECONDS = 600


def measure(trial: Trial) -> Iterator[Figure]:
    tile = load_map(trial.random_map_name())
    archives = [_archived(_mirrored(tile, *size), trial.folder) for size in (SMALL, LARGE)]
    works: dict[str, Callable[[str], Work]] = {
        "Reading": _reading,
        "Analysing": _analysing,
        "Playing on": partial(_playing, trial),
    }
    for name, prepare in works.items():
        small, large = (cost_alone(prepare, archive) for archive in archives)
        yield from growth_figures(f"{name} a {SMALL[0]}x{SMALL[1]} map", "area", small, large)
    for size, archive in zip((SMALL, LARGE), archives, strict=True):
        yield timed_command("map", archive).figure(f"hairspring map, {size[0]}x{size[1]}")


def _mirrored(tile: GameMap, across: int, down: int) -> GameMap:
    """The same kind of terrain over a larger area."""
    width, depth = across * BLOCK_ELMOS, down * BLOCK_ELMOS
    more = np.array([(0, depth - tile.depth), (0, width - tile.width)])
    x, z = tile.starts[0]
    return replace(
        tile,
        name=f"{across}x{down}",
        heights=np.pad(tile.heights, more // SQUARE_ELMOS, "reflect"),
        metal=np.pad(tile.metal, more // METAL_CELL_ELMOS, "symmetric"),
        starts=((x, z), (width - x, depth - z)),
    )


def _archived(game_map: GameMap, folder: Path) -> str:
    unpacked = folder / game_map.name
    black = np.zeros((1, 1, 3), np.float32)
    for name, content in untextured_map_files(game_map, game_map.name, "1", black).items():
        (unpacked / name).parent.mkdir(parents=True, exist_ok=True)
        (unpacked / name).write_bytes(content)
    archive = Path(shutil.make_archive(str(unpacked), "zip", unpacked))
    return str(archive.rename(archive.with_suffix(".sdz")))


def _reading(archive: str) -> Work:
    return partial(load_map, archive)


def _analysing(archive: str) -> Work:
    game_map = replace(load_map(archive))  # a copy has no slopes yet
    starts = game_map.starts[:2]
    return lambda: (map_features(game_map, *starts), planned_positions(game_map, *starts))


def _playing(trial: Trial, archive: str) -> Work:
    venue = open_venue(archive, trial.game).with_setup(time_limit_seconds=GAME_SECONDS)
    pairing = trial.pairing(venue, "random")
    engine_of(venue).compile()
    fixtures = [pairing.fixture(2 * game) for game in range(trial.scaled(MATCHES))]
    return lambda: [play_fixture(venue, fixture) for fixture in fixtures]
