"""Fog: who is seen by whom, and who shows on radar."""

from hairspring.game.compiled import compiled, inlined
from hairspring.game.geometry import within
from hairspring.game.roles import AIR
from hairspring.game.rules import Kind
from hairspring.game.terrain import Terrain
from hairspring.sim.buckets import buckets_round, fill_buckets, first_in, is_enemy_near
from hairspring.sim.horizons import HORIZON_CELLS, Horizons, disc, horizon_at, sight_cell
from hairspring.sim.world import NOBODY, Unit, World

# The sight grid has a margin of this many cells, so that no stamp needs clipping.
_MARGIN = HORIZON_CELLS + 1


@compiled
def sense(world: World, terrain: Terrain, horizons: Horizons) -> None:
    """Only a unit with an enemy near can see one, so only such units' sight is drawn."""
    fill_buckets(world)
    world.sight_words = (sight_cell(terrain.width) + 2 * _MARGIN) // 32 + 2
    for alliance in range(world.alliance_count):
        sight = world.camps[alliance].sight
        for word in range(world.sight_words * (sight_cell(terrain.depth) + 2 * _MARGIN + 1)):
            sight[word] = 0
    lookouts, count = world.lookouts, 0
    for index in range(world.living.count):
        unit_id = world.living.ids[index]
        unit = world.units[unit_id]
        unit.in_contact = is_enemy_near(world, unit.alliance, unit.x, unit.z, unit.alert_elmos)
        unit.seen_by, lookouts[count] = 0, unit_id
        count += unit.in_contact & (unit.progress >= 1)
    for index in range(count):
        unit = world.units[lookouts[index]]
        _draw_sight(world, terrain, horizons, unit, world.rules.kinds[unit.type])
    for alliance in range(world.alliance_count if count else 0):
        _spot(world, alliance)


@compiled
def _spot(world: World, alliance: int) -> None:
    sight, words = world.camps[alliance].sight, world.sight_words
    for index in range(world.living.count):
        unit = world.units[world.living.ids[index]]
        column, row = sight_cell(unit.x) + _MARGIN, sight_cell(unit.z) + _MARGIN
        is_lit = sight[row * words + (column >> 5)] >> (column & 31) & 1
        unit.seen_by |= (is_lit & (unit.alliance != alliance)) << alliance


@inlined
def _draw_sight(world: World, terrain: Terrain, horizons: Horizons, unit: Unit, kind: Kind) -> None:
    column, row = sight_cell(unit.x), sight_cell(unit.z)
    shape = disc(horizons, kind.sight)
    horizon = shape if kind.domain == AIR else horizon_at(horizons, terrain, column, row)
    sight, words = world.camps[unit.alliance].sight, world.sight_words
    left = column + _MARGIN - HORIZON_CELLS
    cells = min(sight_cell(kind.sight) + 1, HORIZON_CELLS)
    word = (row + _MARGIN - cells) * words + (left >> 5)
    for line in range(HORIZON_CELLS - cells, HORIZON_CELLS + cells + 1):
        bits = (shape.rows[line] + 0 & horizon.rows[line] + 0) << (left & 31)
        sight[word] |= bits
        sight[word + 1] |= bits >> 32
        word += words


@compiled
def sweep_radar(world: World) -> None:
    for index in range(world.living.count):
        world.units[world.living.ids[index]].on_radar_of = 0
    for index in range(world.sensing.count):
        radar = world.units[world.sensing.ids[index]]
        reach = world.rules.kinds[radar.type].radar
        if reach > 0 and not radar.switched_off:
            _cover(world, radar, reach, False)
    for index in range(world.sensing.count):
        jammer = world.units[world.sensing.ids[index]]
        reach = world.rules.kinds[jammer.type].jammer
        if reach > 0 and not jammer.switched_off:
            _cover(world, jammer, reach, True)


@compiled
def _cover(world: World, source: Unit, reach: float, jams: bool) -> None:
    left, top, right, bottom = buckets_round(world, source.x, source.z, reach)
    for alliance in range(world.alliance_count):
        if (alliance == source.alliance) != jams:
            continue
        camp = world.camps[alliance]
        for row in range(top, bottom):
            if camp.bucket_rows[row] & ((1 << right) - (1 << left)) == 0:
                continue
            for column in range(left, right):
                unit_id = first_in(camp, column, row)
                while unit_id != NOBODY:
                    unit = world.units[unit_id]
                    if within(unit.x, unit.z, source.x, source.z, reach):
                        unit.on_radar_of = 0 if jams else unit.on_radar_of | 1 << source.alliance
                    unit_id = unit.next_in_bucket
