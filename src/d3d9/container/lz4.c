/* LZ4's block format: runs of literals, each but the last followed by a match. */
#include "d3d9/container/decompress.h"

enum { SHORTEST_MATCH = 4, LONG_LENGTH = 15 };

static void check_room(const Reader *packed, const Buffer *bytes, size_t length, size_t size)
{
    if (length > size - bytes->size)
        job_fail(packed->job, reader_pos(packed), CODE_DAMAGED, "%s gives more than the %zu bytes that it should",
                 packed->what, size);
}

void copy_match(const Reader *packed, Buffer *bytes, size_t distance, size_t length, size_t size)
{
    if (!distance || distance > bytes->size)
        job_fail(packed->job, reader_pos(packed), CODE_DAMAGED, "a match in %s reaches %zu bytes back from byte %zu",
                 packed->what, distance, bytes->size);
    check_room(packed, bytes, length, size);
    buffer_reserve(bytes, length);
    for (; length; length--, bytes->size++)
        bytes->data[bytes->size] = bytes->data[bytes->size - distance];
}

static size_t read_length(Reader *packed, size_t length, size_t size)
{
    for (bool more = length == LONG_LENGTH; more && length <= size;) {
        uint8_t byte = read_u8(packed);
        length += byte;
        more = byte == UINT8_MAX;
    }
    return length;
}

void lz4_decompress(Reader *packed, size_t size, Buffer *bytes)
{
    for (;;) {
        uint8_t token = read_u8(packed);
        size_t length = read_length(packed, token >> 4, size);
        check_room(packed, bytes, length, size);
        buffer_bytes(bytes, read_bytes(packed, length), length);
        if (bytes->size == size)
            return;
        size_t distance = read_u16(packed);
        copy_match(packed, bytes, distance, read_length(packed, token & LONG_LENGTH, size) + SHORTEST_MATCH, size);
    }
}
