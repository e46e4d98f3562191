/* For work that holds a library's objects, which must be released before the job may stop. */
#ifndef ASSETS_ATTEMPT_H
#define ASSETS_ATTEMPT_H

#include "base/job.h"

/* Runs `work`. If that stops the job, this returns false instead, and the caller is to stop it with job_stop_on_error
 * once it has cleaned up. */
bool job_attempt(Job *job, void (*work)(Job *job, void *data), void *data);

#endif
