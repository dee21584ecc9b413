"""Reading a Spring map as the engine would: .sd7, .sdz or .sdd, with mapinfo.lua or an .smd."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath

import numpy as np

from hairspring.game.errors import BadInputError
from hairspring.game.gamemap import METAL_CELL_ELMOS, SQUARE_ELMOS, GameMap
from hairspring.game.maps.archive import MapFiles, read_files
from hairspring.game.maps.lua import printable, run_lua
from hairspring.game.maps.settings import MAX_HEIGHT_ELMOS, MapSettings, MetalLayout
from hairspring.game.maps.smd import parse_smd
from hairspring.game.maps.smf import BLOCK_ELMOS, parse_smf

MAP_INFO = "mapinfo.lua"
METAL_LAYOUT = "mapconfig/map_metal_layout.lua"
# A layout states what a spot pays to an extractor of this depth.
BASIC_EXTRACTION_DEPTH = 0.001
# A layout's spot covers the cells this near its middle: five by five, without the corners.
SPOT_RADIUS_CELLS = 2.5


def read_map(path: Path) -> GameMap:
    """The map with its own starts, as it gives them. See `starts.with_duel_starts`."""
    with _naming(str(path)):
        files = read_files(path)
        smf_name, settings = _configuration(files)
        with _naming(smf_name):
            smf = parse_smf(files[smf_name])
            low = smf.low if settings.smf.minheight is None else settings.smf.minheight
            high = smf.high if settings.smf.maxheight is None else settings.smf.maxheight
            if not abs(low) + abs(high) < MAX_HEIGHT_ELMOS:
                raise BadInputError(f"heights from {low} to {high} are not possible")
        max_wind = max(settings.atmosphere.maxwind, 0)
        depth, width = (cells * METAL_CELL_ELMOS for cells in smf.metal.shape)
        name = settings.full_name if settings.name else PurePosixPath(files.spelling[smf_name]).stem
        game_map = GameMap(
            name=printable(name),
            heights=smf.heights(low, high),
            metal=smf.metal,
            max_metal=settings.maxmetal,
            extractor_radius=settings.extractorradius,
            min_wind=min(max(settings.atmosphere.minwind, 0), max_wind),
            max_wind=max_wind,
            starts=settings.starts(width, depth),
        )
        return _with_scripted_metal(game_map, files)


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        problem = str(error)
        raise BadInputError(
            printable(problem if problem.startswith(f"{place}:") else f"{place}: {problem}")
        ) from None


def _configuration(files: MapFiles) -> tuple[str, MapSettings]:
    """The name of the .smf, and its settings. mapinfo.lua wins over an .smd."""
    smfs = [name for name in sorted(files) if name.endswith(".smf") and name.count("/") <= 1]
    if not smfs:
        raise BadInputError("not a Spring map: it has no maps/*.smf")
    smfs.sort(key=lambda name: not name.startswith("maps/"))
    if MAP_INFO in files:
        with _naming(MAP_INFO):
            settings = MapSettings.of(run_lua(MAP_INFO, files, {}))
        named = settings.mapfile.lower().replace("\\", "/")
        return named if named in files else smfs[0], settings
    for smf_name in smfs:
        if (smd_name := smf_name.removesuffix("smf") + "smd") in files:
            with _naming(smd_name):
                table = parse_smd(files[smd_name])
                return smf_name, MapSettings.of({**table, "name": ""})
    raise BadInputError(f"it has neither {MAP_INFO} nor an .smd named like {smfs[0]}")


def _with_scripted_metal(game_map: GameMap, files: MapFiles) -> GameMap:
    if METAL_LAYOUT in files:
        game = {
            "mapSizeX": game_map.width,
            "mapSizeZ": game_map.depth,
            "mapX": game_map.width // BLOCK_ELMOS,
            "mapY": game_map.depth // BLOCK_ELMOS,
            "squareSize": SQUARE_ELMOS,
            "extractorRadius": game_map.extractor_radius,
        }
        try:
            with _naming(METAL_LAYOUT):
                layout = MetalLayout.of(run_lua(METAL_LAYOUT, files, game))
        except BadInputError as error:
            if not game_map.metal.any():
                raise
            return replace(game_map, notes=(f"The .smf's metal is used, because {error}.",))
        if layout.spots and not game_map.metal.any():
            return _with_spots(game_map, layout)
    gadgets = [n for n in sorted(files) if "gadgets/" in n and b"SetMetalAmount" in files[n]]
    if not gadgets:
        return game_map
    here = "the .smf's metal is used" if game_map.metal.any() else "its metal is unknown"
    note = f"{printable(gadgets[0])} places metal, and only the engine can run it: here {here}."
    return replace(game_map, notes=(note,))


def _with_spots(game_map: GameMap, layout: MetalLayout) -> GameMap:
    """Each spot is drawn small enough for one extractor, which then gets what the layout states."""
    radius = min(SPOT_RADIUS_CELLS, max(game_map.extractor_radius / METAL_CELL_ELMOS, 1))
    reach = math.ceil(radius)
    offsets = np.argwhere(np.hypot(*np.ogrid[-reach : reach + 1, -reach : reach + 1]) < radius)
    paid = np.zeros(game_map.metal.shape)
    for spot in layout.spots.values():
        cells = offsets - reach + [int(spot.z // METAL_CELL_ELMOS), int(spot.x // METAL_CELL_ELMOS)]
        cells = cells[((cells >= 0) & (cells < paid.shape)).all(axis=1)]
        paid[tuple(cells.T)] += spot.metal / BASIC_EXTRACTION_DEPTH / max(len(cells), 1)
    # The map's own scale is kept if its 255 steps can express the spots to a few percent.
    fits = 16 * game_map.max_metal <= paid.max() <= 255 * game_map.max_metal
    max_metal = game_map.max_metal if fits and paid.any() else float(paid.max()) / 255 or 1.0
    return replace(game_map, metal=np.round(paid / max_metal).astype(np.uint8), max_metal=max_metal)
