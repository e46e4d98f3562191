/* Facts about the operations of a texture stage. */
#ifndef FIXED_OPERATIONS_H
#define FIXED_OPERATIONS_H

#include <effigy/states.h>
#include <stdbool.h>

typedef enum Channel { CHANNEL_COLOR, CHANNEL_ALPHA } Channel;

static inline bool operation_is_bump(int operation)
{
    return operation == EFG_TOP_BUMPENVMAP || operation == EFG_TOP_BUMPENVMAPLUMINANCE;
}

/* Whether it reads Arg0, Arg1 or Arg2. Operation 0 is none. */
static inline bool operation_takes(int operation, int argument)
{
    if (!operation || operation_is_bump(operation))
        return false;
    if (operation == EFG_TOP_SELECTARG1 || operation == EFG_TOP_PREMODULATE)
        return argument == 1;
    if (operation == EFG_TOP_SELECTARG2)
        return argument == 2;
    return argument || operation == EFG_TOP_MULTIPLYADD || operation == EFG_TOP_LERP;
}

#endif
