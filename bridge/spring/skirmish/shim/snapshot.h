/* What our side sees at one frame. */
#pragma once

#include "buffer.h"
#include "stream.h"

/* Enemies seen to die since the last snapshot. */
typedef struct { int32_t count, ids[MAX_UNITS_IN_VIEW]; } Fallen;

void write_snapshot(Buffer *out, int ai, int frame, const Fallen *fallen, Counters counters);
