/* Giving orders, and timing their journey through the engine's server. */
#pragma once

#include "stream.h"

enum { MAX_IN_FLIGHT = 4 * MAX_ORDERS };

typedef struct { int count; struct { int unit, snapshot_frame; } orders[MAX_IN_FLIGHT]; } InFlight;

/* An order that could not be valid is left out. */
void give_order(int ai, OrderRow order, int snapshot_frame, InFlight *flight, Counters *counters);
/* Call each frame. */
void count_arrivals(int ai, int frame, InFlight *flight, Counters *counters);
