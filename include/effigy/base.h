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

/* A program's own file system. `open` returns false if it has no such file; otherwise the bytes must last until
 * `close`, which may be null. With no `open`, files come from the disk, in any letter case and with either slash. */
typedef struct efg_file_reader {
    bool (*open)(void *user, const char *path, const void **data, size_t *size);
    void (*close)(void *user, const void *data);
    void *user;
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

/* Reads a whole file from the disk, finding it as includes are found: in any letter case and with either slash. */
bool efg_read_file(const char *path, efg_blob *contents, efg_log *log);

/* Writes a file whole or not at all: on failure, what was at `path` is still there. */
bool efg_write_file(const char *path, const void *data, size_t size, efg_log *log);

#ifdef __cplusplus
}
#endif

#endif
