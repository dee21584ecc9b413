"""Everything that one player knows, intends and has worked out, as one flat record."""

from typing import Annotated

from hairspring.game.maps.candidates import MAX_CANDIDATES
from hairspring.game.maps.plan import Action
from hairspring.game.memory import Memory
from hairspring.game.observe import MAX_SECTORS, Readings, Reckoning
from hairspring.game.records import Int32, Record, Table
from hairspring.game.roles import ROLE_COUNT
from hairspring.game.rules import Rules
from hairspring.game.ruleset import MAX_UNIT_TYPES
from hairspring.game.terrain import MAX_CELLS, MAX_METAL_SITES
from hairspring.game.view import MAX_UNIT_IDS, MAX_UNITS_IN_VIEW, Orders, View

ACTION_SLOTS = max(Action) + 1
MAX_PLACES = MAX_CANDIDATES
MAX_GROUPS = 192
MAX_REFUSALS = 64
MAX_PILES = 48
NOTHING = -1

# A unit's job.
FREE, BUILDING, HELPING, GUARDING, RECLAIMING, FLEEING, FIGHTING, SCOUTING, SALVAGING = range(9)
# What a group is made of.
GROUND_GROUP, ANTI_AIR_GROUP, BOMBER_GROUP, FIGHTER_GROUP = range(4)
# What a group is doing.
WAITING, ATTACKING, HUNTING, DEFENDING, RETREATING = range(5)


class Steering(Record):
    """The strategy in force."""

    aircraft_rate: float
    air_defence: float
    fast_units_rate: float
    high_range_units_rate: float
    max_air_group_size: float
    max_anti_air_group_size: float
    max_assistants: float
    max_base_size: float
    max_builders: float
    max_builders_per_type: float
    max_defences: float
    max_factories_per_type: float
    max_group_size: float
    max_metal_cost: float
    max_metal_makers: float
    max_mex_distance: float
    max_mex_defence_distance: float
    max_scouts: float
    max_stat_arty: float
    max_storage: float
    min_air_support_efficiency: float
    min_assistance_buildspeed: float
    min_factories_for_defences: float
    min_factories_for_storage: float
    min_factories_for_radar_jammer: float
    min_sector_threat: float
    unit_speed_subgroups: float


class Place(Record):
    x: float
    z: float


class Places(Record):
    count: int
    rows: Annotated[Table[Place], MAX_PLACES]


class PlanState(Record):
    """The map plan. Tables, and the bits of `actions` and `achieved`, are by action number."""

    actions: int
    achieved: int
    waits: Annotated[Table[int], ACTION_SLOTS]  # a bit for each action that comes first
    posted: Annotated[Table[int], ACTION_SLOTS]  # units at the action's post
    posts: Annotated[Table[Place], ACTION_SLOTS]
    holds: Places
    cliffs: Places
    bot_cliffs: Places


class Briefing(Record):
    """What a side is told before the match."""

    seed: int
    unit_limit: int
    home: Place
    candidates: Places  # enemy starts, the likeliest first
    allies: Places


class Task(Record):
    """What one of our units was told to do."""

    row: int  # in this view's `own`
    job: int
    target: int  # the type being built, or the unit being helped
    x: float
    z: float
    facing: int
    site: int
    started: bool  # what it was told to build has appeared
    switched_off: bool
    ordered_frame: int
    review_frame: int
    helpers: int  # builders working on this unit
    group: int
    rank: int  # its place in the group's formation
    revision: int  # of the group's order that it was last sent


class Roster(Record):
    """Rows of the view's `own`."""

    count: int
    rows: Annotated[Table[Int32], MAX_UNITS_IN_VIEW]


class Census(Record):
    """Our units, counting those being built or on order as well as those that stand."""

    of_type: Annotated[Table[Int32], MAX_UNIT_TYPES]
    of_role: Annotated[Table[int], ROLE_COUNT]
    value_of_role: Annotated[Table[float], ROLE_COUNT]
    unfinished_of_role: Annotated[Table[int], ROLE_COUNT]
    energy_output: float
    energy_upkeep: float  # not counting makers
    maker_upkeep: float
    factory_metal_drain: float  # a second, when all are working
    factory_energy_drain: float
    air_factories: int
    best_factory_tier: int
    best_army_tier: int  # of the standing factories with units under the cost ceiling
    army_power: float  # on the ground
    commander_row: int
    newcomers: Roster
    needing_work: Roster  # unfinished or damaged
    buildings: Roster
    builders: Roster
    factories: Roster
    makers: Roster
    scouts: Roster
    soldiers: Roster


class Foe(Record):
    """An armed enemy whose place is known."""

    x: float
    z: float
    ground_power: float
    air_power: float
    range_elmos: float
    is_static: bool


class Target(Record):
    """The enemy's property in one sector."""

    x: float
    z: float
    value: float
    prize: float  # of the single best thing, which stands at x, z
    threat: float


class Intelligence(Record):
    home: Place  # where the enemy's base is believed to be
    army_power: float  # of every mobile enemy believed alive, wherever it is
    tower_power: float
    property_value: float  # of the buildings and builders whose places are known
    bomber_value: float
    aircraft_value: float
    commander_contact: int
    nearest_aircraft_contact: int
    deterrent: float  # the strongest force that has lately barred our way
    winning: bool
    boldness: float
    foe_count: int
    target_count: int
    foes: Annotated[Table[Foe], MAX_UNITS_IN_VIEW]
    targets: Annotated[Table[Target], MAX_SECTORS + 1]
    value_of_type: Annotated[Table[float], MAX_UNIT_TYPES]


class Sector(Record):
    x: float
    z: float
    rank: int  # the order in which the base spreads
    steps: int  # from the base
    in_base: bool
    own_value: float
    own_x: float  # the middle of our buildings
    own_z: float
    towers: int
    tower_power: float
    anti_air_towers: int
    peril: float  # the strongest enemy presence, fading
    intruder_power: float
    intruder_contact: int
    target: int
    crowded_until: int  # no room for a tower


class SiteState(Record):
    taken_stamp: int
    depth: float  # of our extractor on it; infinite if it is another's
    extractor: int
    shunned_until: int
    is_out_of_reach: bool  # as the last builder to consider it found


class Refusal(Record):
    x: float
    z: float
    until: int


class Pile(Record):
    """Wrecks that one order would reclaim."""

    x: float
    z: float
    metal: float


class Group(Record):
    kind: int
    band: int
    post: int  # the plan's action that it serves, or NOTHING
    state: int
    is_full: bool
    count: int
    enlisted: int
    last_recruit_frame: int
    value: float
    power: float
    present_power: float  # of the members near the leader
    raiders: int
    salvo: float
    gait: int
    sum_x: float
    sum_z: float
    x: float  # of its leader, the member nearest the middle
    z: float
    leader_gap: float
    objective: Place
    quarry: int  # the enemy that bombers are after
    review_frame: int
    held_since: int
    order_kind: int
    order_target: int
    order_x: float
    order_z: float
    order_frame: int
    revision: int


class Economy(Record):
    income: float  # metal, smoothed
    usage: float
    energy_need: float
    metal_is_spare: bool
    metal_piles_up: bool  # it is spare, and coming in faster than it goes
    metal_overflows: bool  # or soon will
    metal_is_short: bool
    energy_is_short: bool
    is_pressed: bool  # the enemy's army is much the larger
    free_sites: int
    base_full_until: int


class Production(Record):
    """Each combat order adds 1/N to a credit, and a unit of that sort spends 1."""

    air_credit: float
    fast_credit: float
    range_credit: float
    orders_since_builder: int
    next_scout_frame: int


class Mind(Record):
    steering: Steering
    plan: PlanState
    thrift: float  # see `Restraint`
    mercy: float
    briefing: Briefing
    has_begun: bool
    last_frame: int
    order_allowance: int
    draws: int
    next_survey_frame: int
    rally: Place
    is_cut_off: bool  # no ground unit of ours could walk to the enemy
    mirror: float  # 1 or -1: searches start on the same side, seen from either start
    slowest_soldier: float
    fastest_soldier: float
    sector_origin: Place
    sector_columns: int
    sector_count: int
    group_count: int
    refusal_count: int
    pile_count: int
    claims_stamp: int
    economy: Economy
    production: Production
    readings: Readings
    reckoning: Reckoning
    orders: Orders
    groups: Annotated[Table[Group], MAX_GROUPS]
    refusals: Annotated[Table[Refusal], MAX_REFUSALS]
    piles: Annotated[Table[Pile], MAX_PILES]
    sectors: Annotated[Table[Sector], MAX_SECTORS]
    sites: Annotated[Table[SiteState], MAX_METAL_SITES]
    census: Census
    enemy: Intelligence
    rules: Rules
    now: View  # numba reserves the name `view`
    memory: Memory
    tasks: Annotated[Table[Task], MAX_UNIT_IDS]
    claims: Annotated[Table[Int32], MAX_CELLS]  # cells that equal `claims_stamp` are spoken for
