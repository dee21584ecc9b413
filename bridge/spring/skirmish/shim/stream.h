/* What passes between the shim and the bridge. ../stream.py is the other end. */
#pragma once

#include <stdint.h>

enum { STREAM_VERSION = 2 };

enum {
    /* To the bridge. */
    MESSAGE_WORLD = 1, /* msgpack */
    MESSAGE_FILE,      /* its bytes; none if there is no such file */
    MESSAGE_SNAPSHOT,  /* Snapshot; UnitRow for own, allied and enemy units; fallen ids; WreckRow */
    MESSAGE_END,       /* End */
    /* To the shim. */
    MESSAGE_READ_FILE, /* a name in the game's or the map's archive */
    MESSAGE_READY,     /* Cadence */
    MESSAGE_ORDERS,    /* OrderRow; one message answers each snapshot */
    MESSAGE_SAY,       /* text for the game's chat */
    MESSAGE_GIVE_UP,   /* text: why starting the bridge again would not help */
};

enum {
    MAX_UNITS_IN_VIEW = 8192,
    MAX_WRECKS_IN_VIEW = 512,
    MAX_ORDERS = 256,
    MAX_TEXT_BYTES = 400,
    MAX_FILE_BYTES = 8 << 20,
};

typedef struct { uint16_t version, kind; uint32_t size; } Header;

/* A snapshot is due when frame % period % step is 0. In lock step the game goes on for `patience`
 * frames without its answer. A bridge silent for `hang_seconds` is taken for hung. */
typedef struct { int32_t period, step, patience, hang_seconds; } Cadence;

/* Totals since the bridge started. Lag runs from a snapshot until its order is in a unit's queue. */
typedef struct {
    int32_t snapshots_dropped;
    int32_t orders_given, orders_arrived, orders_unseen, lag_frames, worst_lag_frames;
    uint32_t cpu_microseconds;
} Counters;

typedef struct { float stored, storage, income, usage; } ResourceRow;

typedef struct {
    int32_t frame;
    ResourceRow metal, energy;
    int32_t own_count, allied_count, enemy_count, fallen_count, wreck_count;
    Counters counters;
} Snapshot;

typedef struct { int32_t id, def; float x, z, health, progress; int32_t facing, queued; } UnitRow;

typedef struct { float x, z, metal; } WreckRow;

/* `command` is the engine's own number. The target of a build is the engine's unit def, and that
 * of an order for an area is its radius. */
typedef struct { int32_t command, unit, target; float x, z; int32_t facing; } OrderRow;

enum { WINNER_UNKNOWN = -2 };
typedef struct { int32_t frame, release_reason, winning_alliance; } End;
