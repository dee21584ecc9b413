"""The whole state of a simulated match, as one flat record."""

from typing import Annotated

from hairspring.game.clock import FRAMES_PER_SECOND, OBSERVATION_FRAMES
from hairspring.game.gamemap import MAX_AREA_ELMOS
from hairspring.game.observe import Readings
from hairspring.game.records import Byte, Int32, Record, Short, Table
from hairspring.game.rules import Rules
from hairspring.game.ruleset import FOOTPRINT_CELL_ELMOS, MAX_UNIT_TYPES
from hairspring.game.setup import MAX_TEAMS
from hairspring.game.terrain import MAX_CELLS
from hairspring.game.view import MAX_UNIT_IDS, MAX_UNITS_IN_VIEW, MAX_WRECKS_IN_VIEW, Orders
from hairspring.player.mind import Mind

TICKS_PER_OBSERVATION = 9
TICK_SECONDS = OBSERVATION_FRAMES / TICKS_PER_OBSERVATION / FRAMES_PER_SECOND
# About 9.6 game hours.
MAX_OBSERVATIONS = 8192
# Each team draws its ids from a range of its own, so they say nothing of the enemy's output.
IDS_PER_TEAM = MAX_UNIT_IDS // MAX_TEAMS
# How far past its range a unit will go for an enemy, and so how far it must look.
PURSUIT_ELMOS = 220.0
NOBODY = -1
IDLE = 0
FACTORY_QUEUE = 8
# Units are sorted into square buckets. One 64-bit word says which in a row hold any.
BUCKETS_ACROSS = 62
RUN_LENGTHS = 6
SIGHT_CELL_ELMOS = 64
MAX_SIGHT_WORDS = MAX_AREA_ELMOS // SIGHT_CELL_ELMOS**2 // 8


class Mount(Record):
    target: int
    ready_seconds: float


class Unit(Record):
    alive: bool
    switched_off: bool
    has_moved: bool
    in_contact: bool  # an enemy is somewhere near
    is_engaged: bool  # it has a target in range
    is_spent: bool  # it is dead, and has no blast or wreck still to leave
    type: int
    team: int
    alliance: int
    x: float
    z: float
    alert_elmos: float  # an enemy further off is out of its sight and reach
    health: float
    progress: float
    facing: int
    order: int
    seen_by: int  # a bit for each alliance, like `on_radar_of`
    on_radar_of: int
    cell: int
    next_in_bucket: int
    ground: Mount
    air: Mount
    dgun_ready_seconds: float
    quarry: int  # an enemy that it is closing on, of its own accord
    target: int  # of its order
    site_x: float  # where it was sent
    site_z: float
    goal_x: float  # as near to that as it can get
    goal_z: float
    goal_cell: int
    way_x: float  # the point that it is steering for
    way_z: float
    way_ticks: int
    blocked_ticks: int
    swerve: float  # 1 or -1: the side that it tries first
    watch_x: float  # where it was when its progress was last checked
    watch_z: float
    watch_ticks: int
    extracted: float  # metal a second
    work_on: int  # the unit that its build power goes to in this tick
    queue_length: int
    queue: Annotated[Table[Short], FACTORY_QUEUE]


class Wreck(Record):
    x: float
    z: float
    metal: float
    known_to: int  # a bit for each alliance


class Wind(Record):
    strength: float
    x: float  # at the last gust
    z: float
    next_x: float
    next_z: float


class UnitList(Record):
    count: int
    ids: Annotated[Table[Int32], MAX_UNIT_IDS]


class Store(Record):
    stored: float
    storage: float
    steady_income: float  # a second
    pull: float  # what builders ask for in this tick
    supply: float  # the share of that which they get
    gained: float  # since the last view, like `spent`
    spent: float
    produced: float  # in the whole match, like `wasted`
    wasted: float


class Tally(Record):
    built: int
    lost: int
    damage_dealt: float


class Side(Record):
    """One team."""

    alive: bool
    is_scripted: bool  # it sees and remembers, but its orders come from outside
    alliance: int
    income_multiplier: float
    unit_count: int
    next_id: int
    metal: Store
    energy: Store
    extraction: float
    upkeep: float
    wind_capacity: float
    wind_generators: int
    conversion: float
    conversion_upkeep: float
    fallen_count: int
    fallen: Annotated[Table[Int32], MAX_UNITS_IN_VIEW]
    tallies: Annotated[Table[Tally], MAX_UNIT_TYPES]
    script: Orders
    mind: Mind
    history: Annotated[Table[Readings], MAX_OBSERVATIONS]


class Camp(Record):
    """One alliance."""

    bucket_rows: Annotated[Table[int], BUCKETS_ACROSS]
    # The buckets of all the others, in runs of 1, 2, 4 and more rows that start at each row.
    hostile_runs: Annotated[Table[int], RUN_LENGTHS * BUCKETS_ACROSS]
    bucket_heads: Annotated[Table[Short], BUCKETS_ACROSS * BUCKETS_ACROSS]
    sight: Annotated[Table[int], MAX_SIGHT_WORDS]  # 32 cells in the low half of each word


class World(Record):
    seed: int
    tick: int
    tick_limit: int
    last_view_tick: int
    order_budget: int  # for the orders now on their way
    team_count: int
    alliance_count: int
    unit_limit: int
    start_metal: float
    start_energy: float
    bonus_per_tick: float  # see `AiBonus`
    commander_ends_game: bool
    is_over: bool
    out_of_time: bool
    winner: int
    observation_count: int
    digest: int
    unit_ticks: int
    peak_units: int
    even_seconds: float
    wind: Wind
    lists_are_stale: bool
    anyone_died: bool
    buckets_per_elmo: float
    bucket_rows: int
    sight_words: int  # in a row
    wreck_count: int
    wrecks: Annotated[Table[Wreck], MAX_WRECKS_IN_VIEW]
    living: UnitList
    moving: UnitList  # those that are finished and can move
    armed: UnitList
    building: UnitList
    sensing: UnitList  # radars and jammers
    lookouts: Annotated[Table[Int32], MAX_UNIT_IDS]  # scratch space
    rules: Rules
    units: Annotated[Table[Unit], MAX_UNIT_IDS]
    crowd: Annotated[Table[Byte], MAX_CELLS]  # ground units in each cell
    built_on: Annotated[Table[Byte], MAX_AREA_ELMOS // FOOTPRINT_CELL_ELMOS**2]
    camps: Annotated[Table[Camp], MAX_TEAMS]
    sides: Annotated[Table[Side], MAX_TEAMS]
