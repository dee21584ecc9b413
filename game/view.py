"""What one side can see at one moment, and the orders that it gives. The same in both engines."""

from typing import Annotated

from hairspring.game.records import Record, Table

# Spring's unit ids are below 32,000.
MAX_UNIT_IDS = 32768
MAX_UNITS_IN_VIEW = 8192
MAX_WRECKS_IN_VIEW = 512
MAX_ORDERS = 256
UNKNOWN_TYPE = -1

# The engine's server takes about 64 packets and 2 KB a second from an AI before it delays them.
ORDERS_PER_SECOND = 40

# Order kinds. Only BUILD to a factory queues; any other replaces what the unit was doing.
MOVE = 1  # to x, z, whatever it meets
FIGHT = 2  # to x, z, stopping to fight on the way
ATTACK = 3  # the enemy `target`
BUILD = 4  # the type `target`, at x, z and `facing`; a factory appends it to its queue
REPAIR = 5  # mend or finish our unit `target`
GUARD = 6  # help the factory `target` until told otherwise
RECLAIM = 7  # take our building `target` apart, for its metal
SWITCH = 8  # on if `target` is 1, off if 0
STOP = 9
SALVAGE = 10  # reclaim every wreck within SALVAGE_ELMOS of x, z
DGUN = 11  # one shot at the enemy `target`
SALVAGE_ELMOS = 240.0
# The engine's default, in work for each unit of a wreck's metal.
RECLAIM_TIME = 6.0

# Facings, as in Spring: a factory's units leave on this side.
SOUTH, EAST, NORTH, WEST = range(4)


class SeenUnit(Record):
    id: int
    type: int  # UNKNOWN_TYPE for a radar contact, whose position is inexact and health is -1
    x: float
    z: float
    health: float
    progress: float  # 1 once it is built
    facing: int  # of our and allied buildings
    queued_orders: int  # of our own units; for a factory, the length of its build queue


class SeenWreck(Record):
    x: float
    z: float
    metal: float  # that is left in it


class Resource(Record):
    stored: float
    storage: float
    income: float  # a second, like `usage`
    usage: float


class View(Record):
    frame: int
    metal: Resource
    energy: Resource
    own_count: int
    allied_count: int
    enemy_count: int
    fallen_count: int
    wreck_count: int
    own: Annotated[Table[SeenUnit], MAX_UNITS_IN_VIEW]
    allied: Annotated[Table[SeenUnit], MAX_UNITS_IN_VIEW]
    enemies: Annotated[Table[SeenUnit], MAX_UNITS_IN_VIEW]  # in sight or on radar
    fallen: Annotated[Table[int], MAX_UNITS_IN_VIEW]  # enemies seen to die since the last view
    wrecks: Annotated[Table[SeenWreck], MAX_WRECKS_IN_VIEW]


class Order(Record):
    kind: int
    unit: int
    target: int
    x: float
    z: float
    facing: int


class Orders(Record):
    """Most urgent first."""

    count: int
    rows: Annotated[Table[Order], MAX_ORDERS]
