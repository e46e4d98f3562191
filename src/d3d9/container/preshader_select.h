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

/* D3DX has this many temporary cells, and takes higher numbers to mean the same ones again. */
enum { MAX_PRESHADER_TEMPS = 256 };

/* How many cells from its destination a step may change: MojoShader writes a dot to as many as it reads. */
static inline int step_spoilt_width(const Step *step)
{
    return step->op == STEP_DOT ? step->width : step_dest_width(step);
}

typedef struct Selection {
    ConstantTable inputs;
    LIST(double) literals;
    LIST(Step) steps;
    bool has_too_many_temps; /* at once; the steps are then of no use */
} Selection;

/* No result may depend on a join. `version` says what kind of code it is for. */
Selection preshader_select(Arena *arena, const Effect *effect, const IrShader *shader, Results results,
                           uint32_t version);

/* Renumbers the first `temp_count` temporary cells to lie below MAX_PRESHADER_TEMPS. False if they cannot. */
bool preshader_reuse_temps(Arena *arena, Selection *selection, int temp_count);

#endif
