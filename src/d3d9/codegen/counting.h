/* Which control flow can go by int and bool registers. */
#ifndef D3D9_CODEGEN_COUNTING_H
#define D3D9_CODEGEN_COUNTING_H

#include "d3d9/codegen/graph.h"

enum { MAX_ROUNDS = 255 };

/* A loop that opens by comparing a counter with a constant or an int parameter. */
typedef struct Counting {
    const IrInstr *test; /* the `if` that breaks; null if the loop is not such a one */
    IrLane counter;
    double start, step;
    int rounds;
    Home count; /* the int that gives the rounds instead, unless its parameter is NO_PARAMETER */
} Counting;

Counting find_counting(const Graph *graph, const IrShader *shader, const IrInstr *loop);

/* The bool that a condition is, or is the opposite of. Its parameter is NO_PARAMETER if there is none. */
Home find_switch(const Graph *graph, const IrShader *shader, IrLane condition, bool *opposite);

#endif
