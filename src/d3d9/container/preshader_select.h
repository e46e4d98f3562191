/* Chooses the preshader instructions that compute lanes of IR. */
#ifndef D3D9_CONTAINER_PRESHADER_SELECT_H
#define D3D9_CONTAINER_PRESHADER_SELECT_H

#include "d3d9/container/preshader_coder.h"

/* One number to compute, and the cell of an output bank that it goes to. */
typedef struct Result {
    IrLane lane;
    Cell cell;
} Result;

typedef LIST(Result) Results;

/* What to compute. No result may depend on a join. */
typedef struct Selection {
    const Effect *effect;
    const IrShader *shader;
    Results results;
    uint32_t version; /* says what kind of code it is for */
    int spare_input;  /* a parameter for the table of code that reads none, or NO_PARAMETER */
} Selection;

/* False if the code is too long, or keeps too many numbers at once. */
bool preshader_select(Arena *arena, const Selection *selection, ConstantTable *inputs, Coder *code);

#endif
