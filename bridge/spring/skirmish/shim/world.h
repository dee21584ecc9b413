/* What does not change during a match: unit definitions, map, teams and the archives' files. */
#pragma once

#include "buffer.h"

void write_world(Buffer *out, int ai, int frame, int restarts);
void write_file(Buffer *out, int ai, const char *name);
