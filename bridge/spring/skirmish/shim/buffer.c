#include "buffer.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "stream.h"

enum { BIN32 = 0xc6, FLOAT32 = 0xca, INT32 = 0xd2, STR32 = 0xdb, ARRAY32 = 0xdd, MAP32 = 0xdf };
enum { TAGGED_BYTES = 5 };

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    if (buffer->failed || size == 0) return;
    if (size > buffer->capacity - buffer->size) {
        size_t capacity = 2 * buffer->size + size;
        char *larger = realloc(buffer->bytes, capacity);
        buffer->failed = larger == NULL;
        if (buffer->failed) return;
        buffer->bytes = larger;
        buffer->capacity = capacity;
    }
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

size_t begin_message(Buffer *buffer, int kind) {
    size_t start = buffer->size;
    Header header = {STREAM_VERSION, (uint16_t)kind, 0};
    buffer_append(buffer, &header, sizeof header);
    return start;
}

void end_message(Buffer *buffer, size_t start) {
    if (buffer->failed) return;
    uint32_t size = (uint32_t)(buffer->size - start - sizeof(Header));
    memcpy(buffer->bytes + start + offsetof(Header, size), &size, sizeof size);
}

static void write_tagged(char *place, int tag, uint32_t value) {
    place[0] = (char)tag;
    for (int i = 0; i < 4; i++) place[1 + i] = (char)(value >> (24 - 8 * i));
}

static void pack_tagged(Buffer *buffer, int tag, uint32_t value) {
    char bytes[TAGGED_BYTES];
    write_tagged(bytes, tag, value);
    buffer_append(buffer, bytes, sizeof bytes);
}

void pack_int(Buffer *buffer, int value) { pack_tagged(buffer, INT32, (uint32_t)value); }
void pack_list(Buffer *buffer, int count) { pack_tagged(buffer, ARRAY32, (uint32_t)count); }
void pack_map(Buffer *buffer, int count) { pack_tagged(buffer, MAP32, (uint32_t)count); }

void pack_float(Buffer *buffer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    pack_tagged(buffer, FLOAT32, bits);
}

void pack_text(Buffer *buffer, const char *text) {
    size_t size = text ? strlen(text) : 0;
    pack_tagged(buffer, STR32, (uint32_t)size);
    buffer_append(buffer, text, size);
}

void pack_bytes(Buffer *buffer, const void *bytes, size_t size) {
    pack_tagged(buffer, BIN32, (uint32_t)size);
    buffer_append(buffer, bytes, size);
}

Fields begin_fields(Buffer *buffer) {
    Fields fields = {buffer, buffer->size, 0};
    pack_map(buffer, 0);
    return fields;
}

Buffer *field(Fields *fields, const char *name) {
    Buffer *buffer = fields->buffer;
    if (!buffer->failed)
        write_tagged(buffer->bytes + fields->start, MAP32, (uint32_t)++fields->count);
    pack_text(buffer, name);
    return buffer;
}
