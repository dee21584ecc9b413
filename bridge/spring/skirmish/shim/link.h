/* One run of the bridge's process, and the conversation with it. */
#pragma once

#include "buffer.h"
#include "orders.h"
#include "platform.h"
#include "snapshot.h"

/* Eight seconds of snapshots. Beyond that the bridge would only be answering the past. */
enum { MAX_UNANSWERED = 8 };

typedef enum { STARTED, LOADING, PLAYING, BROKEN, GAVE_UP } Stage;

typedef struct {
    int ai, restarts;
    bool lock_step, reports;
    Stage stage;
    char problem[MAX_TEXT_BYTES + 1]; /* once BROKEN or GAVE_UP */
    Child bridge;
    Buffer out;
    size_t received;
    char in[sizeof(Header) + MAX_ORDERS * sizeof(OrderRow)];
    Cadence cadence;
    int unanswered_count, unanswered_frames[MAX_UNANSWERED];
    double checked_at, silent_seconds;
    Fallen fallen;
    InFlight in_flight;
    Counters counters;
} Link;

void link_open(Link *link, int ai, int restarts);
void link_update(Link *link, int frame);
/* Tells a working bridge how the match ended, and lets it go. */
void link_close(Link *link, End end);
/* After `link_close`. It waits only if a launcher asked for a report, which a lobby never does. */
void link_await_report(Link *link);
