/* How long a loop runs. Private to this folder. */
#ifndef IR_ROUNDS_H
#define IR_ROUNDS_H

#include "ir/passes.h"

typedef struct RoundCounter RoundCounter;

/* While `shader` is being copied to `copy`, `map` tells what its lanes have become, which may be more exact.
 * Those two may be null. */
RoundCounter *round_counter(Job *job, Arena *arena, const IrShader *shader, const IrShader *copy, const IrLane *map);

/* As ir_count_rounds. */
int rounds_to_break(RoundCounter *counter, const IrInstr *loop, int limit);

/* How many rounds a loop completes before it is sure to index past the end of an array; -1 if there is no such round.
 */
int rounds_to_overrun(RoundCounter *counter, const IrInstr *loop, int limit);

#endif
