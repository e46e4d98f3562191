#include "base/stream.h"

#include "base/arena.h"
#include "base/paths.h"

enum { FIRST_CAPACITY = 4 << 10 };

static bool fill(const Stream *stream, size_t limit, efg_blob *contents)
{
    for (size_t capacity = 0, got; MAX(stream->size, contents->size) <= limit;) {
        if (contents->size == capacity) {
            capacity =
                !capacity && stream->size ? (size_t)stream->size + 1 : MIN(capacity * 2 + FIRST_CAPACITY, limit + 1);
            char *larger = memory_resize(&contents->allocator, contents->data, capacity);
            if (!larger)
                return fail_with(ENOMEM);
            contents->data = larger;
        }
        if (!stream->read(stream->file, contents->data + contents->size, capacity - contents->size, &got))
            return false;
        contents->size += got;
        if (!got || contents->size == stream->size) {
            contents->data[contents->size] = 0;
            return true;
        }
    }
    return fail_with(EFBIG);
}

bool read_whole(const Stream *stream, size_t limit, efg_blob *contents)
{
    if (fill(stream, MIN(limit, SIZE_MAX / 2), contents))
        return true;
    int error = errno;
    memory_free(&contents->allocator, contents->data);
    *contents = (efg_blob){.allocator = contents->allocator};
    return fail_with(error);
}
