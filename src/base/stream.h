/* Reading an open file to its end, for each system's system_read_file. */
#ifndef BASE_STREAM_H
#define BASE_STREAM_H

#include <effigy/base.h>

typedef struct Stream {
    bool (*read)(void *file, char *to, size_t room, size_t *got); /* it gets 0 bytes at the end */
    void *file;
    uint64_t size; /* 0 if it is not known */
} Stream;

/* On failure it sets errno, and leaves the blob empty. */
bool read_whole(const Stream *stream, size_t limit, efg_blob *contents);

#endif
