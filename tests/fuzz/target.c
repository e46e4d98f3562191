/* What must hold of any input to any target. */
#include "fuzz/target.h"

#include "base/job.h"

#include <stdio.h>
#include <stdlib.h>

static _Noreturn void give_up(const char *reason, const efg_log *log)
{
    fprintf(stderr, "%s\n%s", reason, efg_log_text(log));
    abort();
}

bool try_and_check(const void *data, size_t size, efg_allocator allocator)
{
    efg_log log = {0};
    bool accepted = try_input(&(Input){data, size, allocator, &log});
    for (int i = 0; i < log.count; i++)
        if (log.messages[i].code == CODE_INTERNAL)
            give_up("the library reports a fault of its own", &log);
    if (!accepted && !log.errors)
        give_up("the input is refused with no error", &log);
    efg_log_free(&log);
    return accepted;
}
