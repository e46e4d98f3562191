/* Chooses the preshader instructions that compute lanes of IR. */
#ifndef D3D9_CONTAINER_PRESHADER_SELECT_H
#define D3D9_CONTAINER_PRESHADER_SELECT_H

#include "d3d9/container/preshader_code.h"

/* One number to compute, and the cell of an output bank that it goes to. */
typedef struct Result {
    IrLane lane;
    Cell cell;
} Result;

typedef LIST(Result) Results;

typedef struct Selection {
    ConstantTable inputs;
    LIST(double) literals;
    LIST(Step) steps;
} Selection;

/* No result may depend on a join. `version` says what kind of code it is for. */
Selection preshader_select(Arena *arena, const Effect *effect, const IrShader *shader, Results results,
                           uint32_t version);

#endif
