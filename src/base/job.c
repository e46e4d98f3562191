#include "base/job.h"

#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_ERRORS = 100, MAX_WARNINGS = 100, STEPS_BETWEEN_CHECKS = 1 << 16 };

struct ExtraArena {
    Arena arena;
    ExtraArena *next;
};

static Arena empty_arena(Job *job)
{
    return (Arena){.allocator = job->allocator, .escape = &job->escape};
}

Arena *job_new_arena(Job *job)
{
    ExtraArena *extra = NEW(&job->scratch, ExtraArena);
    *extra = (ExtraArena){empty_arena(job), job->extra_arenas};
    job->extra_arenas = extra;
    return &extra->arena;
}

bool job_attempt(Job *job, void (*work)(Job *job, void *data), void *data)
{
    jmp_buf outer;
    memcpy(outer, job->escape, sizeof outer);
    switch (setjmp(job->escape)) {
    case 0:
        work(job, data);
        memcpy(job->escape, outer, sizeof outer);
        return true;
    case ESCAPE_OUT_OF_MEMORY:
        job->errors++;
        log_report(job->log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
        break;
    default:
        break;
    }
    file_close(&job->file);
    memcpy(job->escape, outer, sizeof outer);
    return false;
}

bool job_run(Job *job, void (*work)(Job *job, void *data), void *data)
{
    job->scratch = job->result = empty_arena(job);
    job->file = (OpenFile){.owned.allocator = job->allocator};
    job->opened_paths = (Names){.arena = &job->scratch};
    job->opened = (SourceFiles){0};
    job->errors = job->warnings = 0;
    job->steps = job->next_check = 0;
    job_attempt(job, work, data);
    file_close(&job->file);
    for (; job->extra_arenas; job->extra_arenas = job->extra_arenas->next)
        arena_free(&job->extra_arenas->arena);
    arena_free(&job->scratch);
    if (job->errors)
        arena_free(&job->result);
    return !job->errors;
}

static void report(Job *job, efg_severity severity, SourcePos pos, int code, const char *format, va_list arguments)
{
    if (job->warnings_are_errors)
        severity = EFG_ERROR;
    if (severity == EFG_WARNING && job->warnings == MAX_WARNINGS)
        return;
    ++*(severity == EFG_ERROR ? &job->errors : &job->warnings);
    if (!job->log)
        return;
    char text[LONGEST_MESSAGE];
    vsnprintf(text, sizeof text, format, arguments);
    SourcePlace place = source_locate(&job->sources, pos);
    log_add_at(job->log, severity, &place, code, text);
    job->steps += (uint64_t)place.steps;
}

static void go_on_if_possible(Job *job, SourcePos pos)
{
    if (job->errors >= MAX_ERRORS)
        job_stop_on_error(job);
    job_spend(job, 1, pos);
}

void job_error(Job *job, SourcePos pos, int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(job, EFG_ERROR, pos, code, format, arguments);
    va_end(arguments);
    go_on_if_possible(job, pos);
}

void job_warning(Job *job, SourcePos pos, int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(job, EFG_WARNING, pos, code, format, arguments);
    va_end(arguments);
    go_on_if_possible(job, pos);
}

void job_fail(Job *job, SourcePos pos, int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(job, EFG_ERROR, pos, code, format, arguments);
    va_end(arguments);
    longjmp(job->escape, ESCAPE_FAILED);
}

void job_check_spending(Job *job, SourcePos pos)
{
    size_t memory = job->scratch.total + job->result.total;
    for (const ExtraArena *extra = job->extra_arenas; extra; extra = extra->next)
        memory += extra->arena.total;
    if (job->steps > MAX_JOB_STEPS)
        job_fail(job, pos, CODE_LIMIT, "the effect takes more than the limit of %d steps of work", MAX_JOB_STEPS);
    if (memory > MAX_JOB_MEMORY)
        job_fail(job, pos, CODE_LIMIT, "the effect takes more than the limit of %d MiB of memory",
                 MAX_JOB_MEMORY >> 20);
    job->next_check = job->steps + STEPS_BETWEEN_CHECKS;
}

void job_stop_on_error(Job *job)
{
    if (job->errors)
        longjmp(job->escape, ESCAPE_FAILED);
}
