"""Sets a world up for its first tick."""

import math

import numpy as np

from hairspring.game.compiled import by_address, callable_from_python, compiled
from hairspring.game.errors import BadInputError
from hairspring.game.gamemap import GameMap
from hairspring.game.paths import ANY_REGION, footing_near
from hairspring.game.records import allocate
from hairspring.game.rules import NO_GAIT, load_rules
from hairspring.game.ruleset import Ruleset
from hairspring.game.setup import MAX_UNITS_PER_TEAM, MatchSetup, Position, Team
from hairspring.game.terrain import Terrain, cell_at, cell_centre, on_map
from hairspring.player.briefing import brief
from hairspring.sim.roster import complete, spawn
from hairspring.sim.world import (
    BUCKETS_ACROSS,
    MAX_OBSERVATIONS,
    NOBODY,
    TICK_SECONDS,
    TICKS_PER_OBSERVATION,
    World,
)

SMALLEST_BUCKET_ELMOS = 256
LONGEST_MATCH_TICKS = MAX_OBSERVATIONS * TICKS_PER_OBSERVATION


@compiled
def place(world: World, terrain: Terrain, team: int, unit_type: int, x: float, z: float) -> int:
    """Adds a finished unit, moved to ground that it can stand on if there is any nearby."""
    kind = world.rules.kinds[unit_type]
    x, z = on_map(terrain, x, z)
    if kind.gait != NO_GAIT:
        cell = footing_near(terrain, kind.gait, ANY_REGION, x, z)
        if cell != 0 and cell != cell_at(terrain, x, z):
            x, z = cell_centre(terrain, cell)
    unit_id = spawn(world, terrain, team, unit_type, x, z, 0)
    if unit_id != NOBODY:
        world.units[unit_id].health = kind.health
        complete(world, world.units[unit_id])
    return unit_id


def with_starts(setup: MatchSetup, game_map: GameMap) -> MatchSetup:
    """Gives each team a start: its own, its box's middle, or the map's for its number."""
    teams = [
        team.model_copy(update={"start": _start(team, number, game_map)})
        for number, team in enumerate(setup.teams)
    ]
    return setup.model_copy(update={"teams": tuple(teams)})


def _start(team: Team, number: int, game_map: GameMap) -> Position:
    if team.start:
        start = team.start
    elif team.start_box:
        left, top, right, bottom = team.start_box
        start = ((left + right) / 2, (top + bottom) / 2)
    elif number < len(game_map.starts):
        start = game_map.starts[number]
    else:
        raise BadInputError(f"{game_map.name} has no start for team {number + 1}; give it one")
    return min(max(start[0], 0), game_map.width), min(max(start[1], 0), game_map.depth)


def new_world(
    setup: MatchSetup, ruleset: Ruleset, game_map: GameMap, terrain: Terrain, seed: int
) -> World:
    """`setup` must come from `with_starts`."""
    world = allocate(World)
    world_seed, *player_seeds = (
        np.random.SeedSequence(abs(seed)).generate_state(1 + len(setup.teams)).tolist()
    )
    world.seed = world_seed
    _set_limits(world, setup)
    world.start_metal, world.start_energy = ruleset.start_metal, ruleset.start_energy
    if ruleset.ai_bonus:
        world.bonus_per_tick = ruleset.ai_bonus.share_per_minute * TICK_SECONDS / 60
    longest = max(game_map.width, game_map.depth)
    world.buckets_per_elmo = 1 / max(SMALLEST_BUCKET_ELMOS, longest / BUCKETS_ACROSS)
    world.bucket_rows = min(int(game_map.depth * world.buckets_per_elmo) + 1, BUCKETS_ACROSS)
    load_rules(world.rules, ruleset)
    arguments = by_address(world), by_address(terrain)
    # Whoever is made first also moves first, so that small edge goes round with the seed.
    for number in np.roll(range(len(setup.teams)), world_seed).tolist():
        team, side = setup.teams[number], world.sides[number]
        side.alive, side.alliance, side.income_multiplier = (
            True,
            team.alliance,
            team.income_multiplier,
        )
        side.metal.stored, side.energy.stored = ruleset.start_metal, ruleset.start_energy
        brief(side.mind, setup, number, ruleset, game_map, player_seeds[number])
        home = side.mind.briefing.home
        faction = ruleset.factions[ruleset.faction_for(team.faction, number, seed)]
        commander = list(ruleset.units).index(faction.commander)
        callable_from_python(place)(*arguments, number, commander, home.x, home.z)
    return world


def _set_limits(world: World, setup: MatchSetup) -> None:
    if setup.unit_limit > MAX_UNITS_PER_TEAM:
        raise BadInputError(f"the simulator allows at most {MAX_UNITS_PER_TEAM} units a team")
    longest_seconds = LONGEST_MATCH_TICKS * TICK_SECONDS
    seconds = setup.time_limit_seconds or longest_seconds
    if seconds > longest_seconds:
        raise BadInputError(f"the simulator plays for at most {longest_seconds:.0f} game seconds")
    world.tick_limit = min(math.ceil(seconds / TICK_SECONDS), LONGEST_MATCH_TICKS)
    world.team_count = len(setup.teams)
    world.alliance_count = 1 + max(team.alliance for team in setup.teams)
    world.unit_limit = setup.unit_limit
    world.commander_ends_game = setup.end_condition == "commander"
