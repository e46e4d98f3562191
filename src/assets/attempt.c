#include "assets/attempt.h"

#include "base/log.h"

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
    job_return_borrowed(job);
    memcpy(job->escape, outer, sizeof outer);
    return false;
}
