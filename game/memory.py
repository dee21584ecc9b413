"""What a side remembers of its views. It can begin from any view, with no history."""

from typing import Annotated

from hairspring.game.clock import FRAMES_PER_MINUTE, FRAMES_PER_SECOND, NEVER
from hairspring.game.compiled import compiled, inlined
from hairspring.game.gamemap import MAX_SIDE_ELMOS
from hairspring.game.geometry import within
from hairspring.game.records import Int32, Record, Short, Table
from hairspring.game.roles import COMMANDER, EXTRACTOR, POWER, STATIC
from hairspring.game.rules import Rules
from hairspring.game.terrain import Terrain, on_map
from hairspring.game.view import MAX_UNIT_IDS, MAX_UNITS_IN_VIEW, UNKNOWN_TYPE, SeenUnit, View

PATCH_ELMOS = 256
MAX_PATCHES = (MAX_SIDE_ELMOS // PATCH_ELMOS + 2) ** 2
# A unit out of sight has soon moved on, and in the end may have died unseen.
POSITION_KEEPS_FRAMES = 30 * FRAMES_PER_SECOND
UNIT_KEEPS_FRAMES = 5 * FRAMES_PER_MINUTE
# Hills hide things, so only well inside a unit's sight does absence prove anything.
SURE_SIGHT = 0.6


class Contact(Record):
    id: int
    type: int
    x: float
    z: float
    health: float
    progress: float
    frame: int  # when it was last in view
    located: bool  # whether it is believed to be there still


class Trace(Record):
    """One of our own units, as of the last view that held it."""

    frame: int
    type: int
    health: float
    value: float
    hurt_frame: int
    is_new: bool


class Memory(Record):
    """Frames of a fresh memory are 0, so it stamps things with the view's frame plus 1."""

    stamp: int
    lost_value: float
    killed_value: float
    first_extractor_attack_stamp: int
    first_power_attack_stamp: int
    patch_stride: int
    patch_rows: int
    contact_count: int
    own_count: int
    contacts: Annotated[Table[Contact], MAX_UNITS_IN_VIEW]
    contact_row: Annotated[Table[Short], MAX_UNIT_IDS]  # plus 1
    own_ids: Annotated[Table[Int32], MAX_UNITS_IN_VIEW]
    traces: Annotated[Table[Trace], MAX_UNIT_IDS]
    seen_stamp: Annotated[Table[Int32], MAX_PATCHES]  # of each patch, with a border of one
    stood_stamp: Annotated[Table[Int32], MAX_PATCHES]


@compiled
def patch_at(memory: Memory, terrain: Terrain, x: float, z: float) -> int:
    x, z = on_map(terrain, x, z)
    return (int(z * (1 / PATCH_ELMOS)) + 1) * memory.patch_stride + int(x * (1 / PATCH_ELMOS)) + 1


@compiled
def frames_unseen(memory: Memory, terrain: Terrain, x: float, z: float) -> int:
    stamp = memory.seen_stamp[patch_at(memory, terrain, x, z)]
    return memory.stamp - (stamp + 0 if stamp > 0 else NEVER)


@compiled
def remember(memory: Memory, view: View, rules: Rules, terrain: Terrain) -> None:
    memory.patch_stride = int((terrain.width - 1) / PATCH_ELMOS) + 3
    memory.patch_rows = int((terrain.depth - 1) / PATCH_ELMOS) + 3
    before, memory.stamp = memory.stamp, view.frame + 1
    for row in range(view.own_count):
        _trace(memory, rules, view.own[row], before, view.frame)
        _look_round(memory, terrain, view.own[row])
    for row in range(view.allied_count):
        _look_round(memory, terrain, view.allied[row])
    for row in range(memory.own_count):
        trace = memory.traces[memory.own_ids[row]]
        if trace.frame != memory.stamp:
            memory.lost_value += trace.value
    memory.own_count = view.own_count
    for row in range(view.own_count):
        memory.own_ids[row] = view.own[row].id

    for index in range(view.fallen_count):
        row = memory.contact_row[view.fallen[index]] - 1
        if row >= 0:
            _forget(memory, rules, row, True)
    for row in range(view.enemy_count):
        _note(memory, view.enemies[row], view.frame)
    _age_contacts(memory, view, rules, terrain)


@inlined
def _trace(memory: Memory, rules: Rules, unit: SeenUnit, before: int, frame: int) -> None:
    trace, kind = memory.traces[unit.id], rules.kinds[unit.type]
    trace.is_new = before == 0 or trace.frame != before or trace.type != unit.type
    if trace.is_new:
        trace.hurt_frame = NEVER
    elif unit.health < trace.health - 1 and unit.progress >= 1:
        trace.hurt_frame = frame
        if kind.role == EXTRACTOR and memory.first_extractor_attack_stamp == 0:
            memory.first_extractor_attack_stamp = memory.stamp
        if kind.role == POWER and memory.first_power_attack_stamp == 0:
            memory.first_power_attack_stamp = memory.stamp
    trace.frame, trace.type, trace.health = memory.stamp, unit.type, unit.health
    trace.value = kind.value * unit.progress


@inlined
def _look_round(memory: Memory, terrain: Terrain, unit: SeenUnit) -> None:
    patch = patch_at(memory, terrain, unit.x, unit.z)
    if memory.stood_stamp[patch] != memory.stamp:
        memory.stood_stamp[patch] = memory.stamp
        for row in (patch - memory.patch_stride, patch, patch + memory.patch_stride):
            for beside in range(row - 1, row + 2):
                memory.seen_stamp[beside] = memory.stamp


@compiled
def _note(memory: Memory, enemy: SeenUnit, frame: int) -> None:
    row = memory.contact_row[enemy.id] - 1
    if row < 0:
        if memory.contact_count == MAX_UNITS_IN_VIEW:
            return
        row = memory.contact_count
        memory.contact_count += 1
        memory.contact_row[enemy.id] = row + 1
        fresh = memory.contacts[row]
        fresh.id, fresh.type, fresh.health, fresh.progress = enemy.id, UNKNOWN_TYPE, -1.0, 1.0
    contact = memory.contacts[row]
    contact.frame, contact.located, contact.x, contact.z = frame, True, enemy.x, enemy.z
    if enemy.type != UNKNOWN_TYPE:
        contact.type = enemy.type
    if enemy.health >= 0:
        contact.health, contact.progress = enemy.health, enemy.progress


@compiled
def _forget(memory: Memory, rules: Rules, row: int, was_killed: bool) -> None:
    contact = memory.contacts[row]
    if was_killed and contact.type != UNKNOWN_TYPE:
        memory.killed_value += rules.kinds[contact.type].value * contact.progress
    memory.contact_count -= 1
    memory.contact_row[memory.contacts[memory.contact_count].id] = row + 1
    memory.contact_row[contact.id] = 0
    memory.contacts[row] = memory.contacts[memory.contact_count]


@compiled
def _age_contacts(memory: Memory, view: View, rules: Rules, terrain: Terrain) -> None:
    for row in range(memory.contact_count - 1, -1, -1):
        contact = memory.contacts[row]
        age = view.frame - contact.frame
        if age == 0:
            continue
        if contact.type == UNKNOWN_TYPE:
            _forget(memory, rules, row, False)
            continue
        kind = rules.kinds[contact.type]
        if kind.domain != STATIC and age > POSITION_KEEPS_FRAMES:
            contact.located = False
            if age > UNIT_KEEPS_FRAMES and kind.role != COMMANDER:
                _forget(memory, rules, row, False)
        elif contact.located and _is_seen_missing(memory, view, rules, terrain, contact):
            contact.located = False
            if kind.domain == STATIC:
                _forget(memory, rules, row, False)


@compiled
def _is_seen_missing(
    memory: Memory, view: View, rules: Rules, terrain: Terrain, contact: Contact
) -> bool:
    if frames_unseen(memory, terrain, contact.x, contact.z) > 0:
        return False
    for row in range(view.own_count):
        unit = view.own[row]
        reach = SURE_SIGHT * rules.kinds[unit.type].sight
        if within(unit.x, unit.z, contact.x, contact.z, reach) and unit.progress >= 1:
            return True
    return False
