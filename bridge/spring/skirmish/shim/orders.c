#include "orders.h"

#include <math.h>
#include <stddef.h>

#include "engine.h"

/* Orders should never expire, so their timeout is free to carry a mark: this plus the frame of
 * their snapshot. Finding the mark in a unit's queue shows that the order has arrived. */
enum { NEVER_EXPIRES = 1 << 30 };
/* By then the order was refused, or carried out within a frame, or its unit has died. */
enum { UNSEEN_AFTER_FRAMES = 900 };
enum { FACINGS = 4 };

static bool is_unit(int ai, int id) { return id >= 0 && id < ENGINE(Unit_getMax)(ai); }

static float on_map(float elmos, int squares) {
    float edge = (float)(squares * SQUARE_ELMOS - 1);
    return elmos < 0 ? 0 : elmos > edge ? edge : elmos;
}

static bool issue(int ai, int topic, void *command) {
    return ENGINE(Engine_handleCommand)(ai, -1, -1, topic, command) == 0;
}

static bool issue_order(int ai, OrderRow order, int timeout) {
    if (!is_unit(ai, order.unit) || !isfinite(order.x) || !isfinite(order.z)) return false;
    float x = on_map(order.x, ENGINE(Map_getWidth)(ai));
    float z = on_map(order.z, ENGINE(Map_getHeight)(ai));
    float position[3] = {x, ENGINE(Map_getElevationAt)(ai, x, z), z};
#define TO_THE_UNIT order.unit, -1, 0, timeout
    switch (order.command) {
    case COMMAND_STOP:
        return issue(ai, order.command, &(PlainCommand){TO_THE_UNIT});
    case COMMAND_SWITCH:
        return issue(ai, order.command, &(SwitchCommand){TO_THE_UNIT, order.target != 0});
    case COMMAND_MOVE:
    case COMMAND_FIGHT:
        return issue(ai, order.command, &(PlaceCommand){TO_THE_UNIT, position});
    case COMMAND_RECLAIM_AREA:
        return issue(ai, order.command, &(AreaCommand){TO_THE_UNIT, position, (float)order.target});
    case COMMAND_ATTACK:
    case COMMAND_DGUN:
    case COMMAND_GUARD:
    case COMMAND_REPAIR:
    case COMMAND_RECLAIM:
        return is_unit(ai, order.target) &&
               issue(ai, order.command, &(TargetCommand){TO_THE_UNIT, order.target});
    case COMMAND_BUILD:
        if (order.target < 1 || order.target > ENGINE(getUnitDefs)(ai, NULL, 0)) return false;
        if (order.facing < 0 || order.facing >= FACINGS) return false;
        return issue(ai, order.command,
                     &(BuildCommand){TO_THE_UNIT, order.target, position, order.facing});
    default:
        return false;
    }
}

void give_order(int ai, OrderRow order, int snapshot_frame, InFlight *flight, Counters *counters) {
    if (!issue_order(ai, order, NEVER_EXPIRES + snapshot_frame)) return;
    counters->orders_given++;
    bool stays_queued = order.command != COMMAND_STOP && order.command != COMMAND_SWITCH;
    if (!stays_queued || flight->count == MAX_IN_FLIGHT) return;
    flight->orders[flight->count].unit = order.unit;
    flight->orders[flight->count++].snapshot_frame = snapshot_frame;
}

/* The frame of the latest snapshot whose order is in the unit's queue, or -1. */
static int latest_mark(int ai, int unit, int frame) {
    int latest = -1;
    for (int place = ENGINE(Unit_getCurrentCommands)(ai, unit) - 1; place >= 0; place--) {
        int timeout = ENGINE(Unit_CurrentCommand_getTimeOut)(ai, unit, place);
        if (timeout > NEVER_EXPIRES + latest && timeout <= NEVER_EXPIRES + frame)
            latest = timeout - NEVER_EXPIRES;
    }
    return latest;
}

void count_arrivals(int ai, int frame, InFlight *flight, Counters *counters) {
    for (int i = flight->count - 1; i >= 0; i--) {
        int given = flight->orders[i].snapshot_frame, lag = frame - given;
        int mark = latest_mark(ai, flight->orders[i].unit, frame);
        if (mark == given) {
            counters->orders_arrived++;
            counters->lag_frames += lag;
            if (lag > counters->worst_lag_frames) counters->worst_lag_frames = lag;
        } else if (mark > given || lag > UNSEEN_AFTER_FRAMES) {
            counters->orders_unseen++;
        } else {
            continue;
        }
        flight->orders[i] = flight->orders[--flight->count];
    }
}
