/* Text or bytes that grow in an arena. Start one as {.arena = arena}. Nothing here depends on the locale. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/arena.h"

typedef struct Buffer {
    Arena *arena;
    char *data;
    size_t size, capacity;
} Buffer;

void buffer_reserve(Buffer *buffer, size_t more);

static inline void buffer_bytes(Buffer *buffer, const void *data, size_t size)
{
    if (size >= buffer->capacity - buffer->size)
        buffer_reserve(buffer, size);
    if (size)
        memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
}

static inline void buffer_text(Buffer *buffer, const char *text)
{
    buffer_bytes(buffer, text, strlen(text));
}

static inline void buffer_char(Buffer *buffer, char character)
{
    buffer_bytes(buffer, &character, 1);
}

void buffer_integer(Buffer *buffer, long long value);

/* The fewest digits that read back as the same float: "2", "0.1", "1e-12", "inf", "nan". */
void buffer_float(Buffer *buffer, float value);

/* Not for floats, whose decimal point printf takes from the locale. */
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

#define LITTLE_ENDIAN_BYTES(word) (word) & 0xFF, (word) >> 8 & 0xFF, (word) >> 16 & 0xFF, (word) >> 24

static inline void buffer_u32(Buffer *buffer, uint32_t value)
{
    buffer_bytes(buffer, (const unsigned char[]){LITTLE_ENDIAN_BYTES(value)}, 4);
}

void buffer_patch_u32(Buffer *buffer, size_t offset, uint32_t value);

/* The contents as a C string. */
char *buffer_string(Buffer *buffer);

/* A copy of the contents that outlives the arena. Make it a job's last step, as nothing frees it on failure. */
efg_blob buffer_blob(Buffer *buffer);

#endif
