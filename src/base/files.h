/* The one door to files. Every read and every probe in the libraries is a file_open, so that what a reader allows
 * holds for all of them. Inside a job, use source.h. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include <effigy/base.h>

typedef enum FileUse {
    FILE_READ,          /* a pipe or a device fails with ENODEV, since it may never end */
    FILE_READ_ANYTHING, /* pipes too, if the reader is the plain disk: only for a path that the program itself gave */
    FILE_PROBE          /* only whether it is there */
} FileUse;

/* Start one as {.owned.allocator = allocator}. */
typedef struct OpenFile {
    const void *data;
    size_t size;
    efg_blob owned;                /* the same bytes, if they came from the disk; the caller may take them */
    const efg_file_reader *lender; /* if they came from a reader that wants them back */
    uint64_t steps;                /* what the search cost, for job_spend, even if it failed */
} OpenFile;

/* Corrects the slashes and letter case of `path` in place. On failure it sets errno: EFBIG for over `limit` bytes, and
 * EXDEV for a path outside the reader's folders, whatever lies there. */
bool file_open(const efg_file_reader *reader, char *path, FileUse use, size_t limit, OpenFile *file);

/* One that is not open is fine. */
void file_close(OpenFile *file);

bool file_exists(const efg_file_reader *reader, char *path);

/* Whether the path is in the reader's folders, or it has none. Ask before anything else takes a path to the system. */
bool file_is_allowed(const efg_file_reader *reader, const char *path);

/* The cause, for a message, of a file_open that left `error` in errno. */
const char *file_fault(int error);

/* The end of a message about a file that a search did not find: that the reader has folders, or "". */
const char *file_search_note(const efg_file_reader *reader);

/* Stands before a reader, and sees each path first. `serve` gives bytes that need no closing, or returns false to
 * leave the path to `under`. Unlike a reader that calls another, it keeps that one's folders, limits and faults. */
typedef struct FileLayer {
    bool (*serve)(void *user, const char *path, const void **data, size_t *size);
    void *user;
    efg_file_reader under;
} FileLayer;

/* The layer must outlast the reader. */
efg_file_reader reader_of_layer(FileLayer *layer);

#endif
