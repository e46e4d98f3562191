/* What `effigy` and its helper share: exit statuses, messages, memory and output. */
#ifndef COMMON_PROGRAM_H
#define COMMON_PROGRAM_H

#include "common/disk.h"

#include <effigy/instance.h>
#include <stdio.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PRINTF_LIKE(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

/* The code of the messages that the programs add to a log. */
enum { CODE_COMMAND = 10100 };

/* Prints "effigy: error: ..." and exits. */
_Noreturn void fail(int status, const char *format, ...) PRINTF_LIKE(2, 3);
void warn(const char *format, ...) PRINTF_LIKE(1, 2);

/* Adds an error to a log, and returns false. */
bool log_error(efg_log *log, const char *file, const char *format, ...) PRINTF_LIKE(3, 4);

/* Prints a log and empties it. Exits unless `succeeded`. */
void check(bool succeeded, efg_log *log);

/* These exit if there is no memory. Free what they give. */
void *allocate(size_t count, size_t size);
void *append(void *items, int *count, size_t size); /* room for one more item, which is zeroed */
char *format_text(const char *format, ...) PRINTF_LIKE(1, 2);

/* A stream that collects text. `blob` is whole once the stream is closed. */
FILE *open_text(efg_blob *blob);
void close_text(FILE *stream);

/* Writes a file whole or not at all; "-" is standard output. */
bool write_output(const char *path, const efg_blob *contents, efg_log *log);

const char *file_name_of(const char *path);

/* What follows the last dot of the file's name; the end of the path if there is no dot. */
const char *ending_of(const char *path);

#endif
