/* One run of the compiler or of any part of it: its memory, its files and its messages.
 *
 * Everything that a job allocates is in its arenas, so it can stop anywhere with a longjmp and leak nothing. Code
 * inside a job therefore checks no allocation, and gives up on bad input with job_fail. */
#ifndef BASE_JOB_H
#define BASE_JOB_H

#include "base/arena.h"
#include "base/names.h"
#include "base/source.h"

/* Message codes that any folder may use. Each folder lists its own in its codes.h: fxc's number where fxc has the
 * same message, else one from its hundred: ir 9100, effect 9200, hlsl 9300, d3d9 9400 to 9600, emit and fixed 9700,
 * compile 9800, render 9900, assets 10000. */
enum {
    CODE_CANNOT_READ = 1507,
    CODE_OUT_OF_MEMORY = 9000,
    CODE_CANNOT_WRITE = 9001,
    CODE_LIMIT = 9002,    /* input past a stated limit */
    CODE_DAMAGED = 9003,  /* a binary that breaks its format */
    CODE_INTERNAL = 9004, /* a fault of ours */
    CODE_BAD_CALL = 9005  /* arguments that the API cannot take */
};

typedef struct ExtraArena ExtraArena;

/* Zero it, set any of the fields down to `sources`, and call job_run. */
typedef struct Job {
    efg_allocator allocator;
    efg_file_reader reader;
    efg_log *log;
    bool warnings_are_errors;
    void (*on_file)(void *user, const char *path); /* told of each file that is read, even if the job then fails */
    void *user;
    SourceFiles sources; /* in `result`; a job that only reads an effect starts with the effect's */

    Arena scratch; /* freed when the job ends */
    Arena result;  /* freed if the job fails; otherwise the caller's to keep or free */
    int errors, warnings;
    uint64_t steps, next_check; /* see job_spend */

    jmp_buf escape;
    ExtraArena *extra_arenas;
    Names opened_paths; /* of the files that this run has read */
    SourceFiles opened; /* by the id of their path */
    OpenFile file;      /* see job_open_file */
} Job;

/* Runs `work`. True if it came to its end with no error. */
bool job_run(Job *job, void (*work)(Job *job, void *data), void *data);

/* Inside a job, for work that holds a library's objects. If `work` stops the job, this returns false instead, and the
 * caller is to stop it with job_stop_on_error once it has released them. */
bool job_attempt(Job *job, void (*work)(Job *job, void *data), void *data);

/* One more arena that is freed with the job, for memory to use again and again with arena_reset. */
Arena *job_new_arena(Job *job);

/* The job goes on after an error, so as to report more, and fails at its end. It stops at the hundredth. */
void job_error(Job *job, SourcePos pos, int code, const char *format, ...) PRINTF_LIKE(4, 5);

/* A message that repeats an earlier one of the same place is dropped, as are warnings after the hundredth. */
void job_warning(Job *job, SourcePos pos, int code, const char *format, ...) PRINTF_LIKE(4, 5);

/* Reports an error and stops the job. */
_Noreturn void job_fail(Job *job, SourcePos pos, int code, const char *format, ...) PRINTF_LIKE(4, 5);

/* What a job that counts its work may use. A step takes a few nanoseconds. */
enum { MAX_JOB_STEPS = 200000000, MAX_JOB_MEMORY = 640 << 20 };

void job_check_spending(Job *job, SourcePos pos);

/* Counts work that input can multiply, so that sizes which are each within a limit cannot together take long. The job
 * fails past either limit. */
static inline void job_spend(Job *job, uint64_t steps, SourcePos pos)
{
    if ((job->steps += steps) > job->next_check)
        job_check_spending(job, pos);
}

/* Stops the job if it has had an error. */
void job_stop_on_error(Job *job);

#endif
