/* Where a shader's constants lie. */
#ifndef D3D9_CODEGEN_CONSTANTS_H
#define D3D9_CODEGEN_CONSTANTS_H

#include "d3d9/codegen/graph.h"

/* A float register that holds literals, or that the preshader fills. */
typedef struct Filled {
    Value *held[4];  /* uniforms; null where a lane is free */
    Value *lanes[4]; /* what the nodes read */
    bool is_computed;
} Filled;

typedef LIST(Filled *) FilledList;

/* Replaces each node's uniforms with lanes of one constant register. The webs of these have no index yet. */
FilledList place_uniforms(Graph *graph);

/* Numbers the constant registers, and adds their definitions, the constant table and the preshader to the program.
 * Each `if` on a parameter and each loop gets the number of its register as its index. */
void lay_out_constants(Graph *graph, FilledList filled, BytecodeProgram *program);

#endif
