/* Writes two nodes as one instruction, before any thought of registers. */
#ifndef D3D9_CODEGEN_FORMS_H
#define D3D9_CODEGEN_FORMS_H

#include "d3d9/codegen/graph.h"

typedef struct Form {
    Opcode opcode;
    bool saturate;
    bool is_reversed; /* the lanes of the second node come first */
    int score;        /* how well the sources already lie together: 3 for each that does */
    Source sources[3];
} Form;

/* A quick test that join_forms is worth calling. */
bool may_join(const Graph *graph, const Node *a, const Node *b);

/* Unless `same_opcode`, either may be rewritten: x as x * 1 + 0, say. */
bool join_forms(Graph *graph, const Node *a, const Node *b, bool same_opcode, Form *joined);

#endif
