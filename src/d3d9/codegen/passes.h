/* The back end's passes, in the order in which they run. */
#ifndef D3D9_CODEGEN_PASSES_H
#define D3D9_CODEGEN_PASSES_H

#include "d3d9/codegen/graph.h"

/* The shader's IR with only such control flow as the profile can run, where unrolling and flattening achieve that. */
const IrShader *fit_control_flow(const Graph *graph, IrTarget target);

/* Makes a node of each lane of each step of each instruction. */
void select_nodes(Graph *graph, const IrShader *shader);

/* Makes mad, lrp, dp3, dp4 and _sat of chains of nodes. */
void fuse_nodes(Graph *graph);

/* The part of that which makes dp3 and dp4. */
void fuse_dots(Graph *graph);

/* Puts the nodes in the strategy's order. */
void schedule_nodes(Graph *graph);

/* Adds the movs that bring each source into one register, and that spare read ports. Every node is then legal. */
void gather_operands(Graph *graph);

/* Packs nodes side by side, and removes movs. */
void pack_nodes(Graph *graph);

/* Makes nrm of the three instructions that it stands for. */
void fuse_normals(Graph *graph);

/* Gives each temporary web a register. */
void allocate_registers(Graph *graph);

/* Lays out the constants, and writes the instructions, the constant table and the preshader. */
BytecodeProgram write_program(Graph *graph);

#endif
