/* Bytes waiting to be sent, and the few msgpack forms that the shim writes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* If memory runs out, `failed` is set and later writes do nothing. */
typedef struct { char *bytes; size_t size, capacity, sent; bool failed; } Buffer;

void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_free(Buffer *buffer);

/* `begin_message` returns the place that `end_message` needs to fill in the size. */
size_t begin_message(Buffer *buffer, int kind);
void end_message(Buffer *buffer, size_t start);

void pack_int(Buffer *buffer, int value);
void pack_float(Buffer *buffer, float value);
void pack_text(Buffer *buffer, const char *text);
void pack_bytes(Buffer *buffer, const void *bytes, size_t size);
void pack_list(Buffer *buffer, int count);
void pack_map(Buffer *buffer, int count);

/* A map whose fields are counted as they are written. */
typedef struct { Buffer *buffer; size_t start; int count; } Fields;
Fields begin_fields(Buffer *buffer);
/* Writes the name, and returns the buffer for the value. */
Buffer *field(Fields *fields, const char *name);
