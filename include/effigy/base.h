/* What every part of Effigy shares: memory, files and messages.
 *
 * The library has no global state, never exits and never prints. In each options struct zero is the default, and a
 * null pointer stands for a struct of zeros. Paths and text are UTF-8. */
#ifndef EFFIGY_BASE_H
#define EFFIGY_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define EFG_VERSION "0.1.0"

/* `resize` acts as realloc does, and frees when `size` is 0. With no `resize`, the C library serves. */
typedef struct efg_allocator {
    void *(*resize)(void *user, void *memory, size_t size);
    void *user;
} efg_allocator;

/* Bytes that the caller owns. A zero byte follows them, outside `size`, so text is a C string. */
typedef struct efg_blob {
    char *data;
    size_t size;
    efg_allocator allocator;
} efg_blob;

/* Frees the bytes and zeroes the blob. An empty blob is fine. */
void efg_blob_free(efg_blob *blob);

/* Where files come from. With no `open` it is the disk, in any letter case and with either slash. There, a pipe or a
 * device that an effect, a descriptor, a mesh or a scene names is an error. */
typedef struct efg_file_reader {
    /* A program's own file system. `open` returns false if it has no such file; otherwise the bytes must last until
     * `close`, which may be null. */
    bool (*open)(void *user, const char *path, const void **data, size_t *size);
    void (*close)(void *user, const void *data);
    void *user;

    /* If not null, only files in and under these folders are read, the first file too. The list ends with a null
     * pointer, and like `user` it is not copied. A path must start as a folder is spelled here or as it really lies;
     * `..` takes away the name before it, and a symbolic link is followed only if it leads into one of the folders.
     * Any other path is an error, the same whatever lies there. With `open`, paths are checked as text alone, and each
     * that it gets is one of these folders and then names with no `..`. */
    const char *const *folders;

    /* If not null, it is told of each file that is read from the disk, as spelled there. */
    void (*on_read)(void *user, const char *path);
} efg_file_reader;

typedef enum efg_severity { EFG_ERROR, EFG_WARNING } efg_severity;

typedef struct efg_message {
    efg_severity severity;
    int code;         /* stable; fxc's number for the same fault where it has one, else 9000 or more */
    const char *file; /* null if the message is about no file */
    int line, column; /* from 1; 0 if there is none. In a binary, `line` is 0 and `column` is the byte offset. */
    const char *text; /* the cause alone */
} efg_message;

/* Collects errors and warnings. Start it as {0}; calls append to it. Any call takes a null log. One thread at a time.
 */
typedef struct efg_log {
    efg_message *messages;
    int count, errors;
    efg_allocator allocator; /* may be set while the log is empty */
    char *text;              /* private: see efg_log_text */
    size_t text_size;        /* private */
    bool out_of_memory;      /* a message was lost for want of memory */
} efg_log;

/* Every message as fxc prints it, each followed by its source line and a caret. Lasts until the log changes. */
const char *efg_log_text(const efg_log *log);

/* Adds a message of the program's own. `file` may be null; `line` and `column` may be 0. */
void efg_log_add(efg_log *log, const efg_message *message);

/* Empties the log, which can then be used again. */
void efg_log_free(efg_log *log);

/* Reads a whole file from the disk as includes are read: in any letter case, with either slash, and never from a pipe
 * or a device. */
bool efg_read_file(const char *path, efg_blob *contents, efg_log *log);

/* Writes a file whole or not at all: on failure, what was at `path` is still there. */
bool efg_write_file(const char *path, const void *data, size_t size, efg_log *log);

#ifdef __cplusplus
}
#endif

#endif
