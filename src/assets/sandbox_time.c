/* A script's time, which is the processor's and so does not run while the thread waits its turn.
 *
 * No one figure would both end an endless loop soon and let a slow machine compute a large mesh. So by default a script
 * has a short reserve, which it earns back by making progress, and a long total. */
#include "assets/sandbox.h"

#include <math.h>
#include <time.h>

#define RESERVE_SECONDS 1.0
#define TOTAL_SECONDS 10.0

double thread_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void start_time(Sandbox *sandbox, double seconds)
{
    double now = thread_seconds(), by_default = TOTAL_SECONDS + SECONDS_A_BYTE * (double)sandbox->script.file->size;
    sandbox->time = (Allowance){.total = seconds > 0 ? seconds : by_default,
                                .must_progress = !(seconds > 0),
                                .started = now,
                                .checked = now,
                                .reserve = RESERVE_SECONDS};
}

void check_time(Sandbox *sandbox)
{
    Allowance *time = &sandbox->time;
    struct timespec coarse;
    if (isinf(time->total))
        return;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &coarse);
    if (coarse.tv_nsec == time->tick)
        return;
    time->tick = coarse.tv_nsec;
    running_line(sandbox);
    double now = thread_seconds();
    time->reserve = MIN(time->reserve + time->earned - (now - time->checked), RESERVE_SECONDS);
    time->earned = 0;
    time->checked = now;
    if (now - time->started > time->total)
        fail_at_limit(sandbox, "the script has run past its limit of %d ms", (int)(time->total * 1000));
    if (time->must_progress && time->reserve < 0)
        fail_at_limit(sandbox, "the script has run past its limit of %d ms beyond what its tables account for",
                      (int)(RESERVE_SECONDS * 1000));
}
