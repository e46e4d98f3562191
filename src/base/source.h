/* The files that went into an effect, and positions in them.
 *
 * The files lie end to end in one imaginary range, so a position is one number and lexers count no lines. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/arena.h"
#include "base/files.h"

typedef struct Job Job;

/* A file's `start` plus a byte offset. 0 is nowhere. */
typedef uint32_t SourcePos;

enum { MAX_FILE_SIZE = 256 << 20, SOURCE_PADDING = 16 };

/* From `pos` on, lines count from `line` and belong to `name`: what #line asks for. */
typedef struct LineMark {
    SourcePos pos;
    const char *name;
    int line;
} LineMark;

typedef struct SourceFile {
    const char *path;
    const char *data; /* SOURCE_PADDING zero bytes follow it */
    size_t size;
    SourcePos start;
    bool is_text;   /* messages give lines and columns, not byte offsets */
    bool from_file; /* as against given in memory: such files are what an effect depends on */
    LIST(LineMark) marks;
} SourceFile;

typedef LIST(SourceFile *) SourceFiles;

/* A file_open through the job's reader, into `job->file`, which stays open until the next or the job's end. If the
 * file is too large, or a pipe or a device, the job fails. Otherwise a failure has no message, and sets errno. */
bool job_open_file(Job *job, char *path, FileUse use, size_t limit);

/* Fails the job with the message for a file that could not be opened. */
_Noreturn void job_fail_to_read(Job *job, const char *path);

/* Copies bytes into the job's result as a new file. */
SourceFile *source_add(Job *job, const char *path, const void *data, size_t size);

/* Reads a file through the job's reader, once however often it is asked for. Null, with no message, if there is none.
 */
SourceFile *source_open(Job *job, const char *path);

/* Likewise, but the job fails with a message if there is none. */
SourceFile *source_require(Job *job, const char *path);

/* Likewise for a path that the program itself gave, which may therefore be a pipe. */
SourceFile *source_require_given(Job *job, const char *path);

/* Marks a file as text, and takes away what only says how it was saved: a byte order mark, UTF-16. */
void source_use_as_text(Job *job, SourceFile *file);

/* Marks must come in the order of their positions; one that does not is the same file included again, and is dropped.
 */
void source_mark_line(Job *job, SourceFile *file, LineMark mark);

typedef struct SourcePlace {
    const char *name; /* null for nowhere */
    int line, column; /* as in efg_message */
    const char *line_text;
    int line_length;
    int steps; /* that finding it took; see job_spend */
} SourcePlace;

/* Takes time in proportion to the offset within the file. */
SourcePlace source_locate(const SourceFiles *files, SourcePos pos);

#endif
