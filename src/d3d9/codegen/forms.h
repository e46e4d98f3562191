/* Packing two nodes into one instruction. */
#ifndef D3D9_CODEGEN_FORMS_H
#define D3D9_CODEGEN_FORMS_H

#include "d3d9/codegen/graph.h"

typedef struct Form {
    Opcode opcode;
    Source sources[3];
} Form;

typedef enum Liberty {
    SAME_OPCODE,
    ANY_OPCODE, /* either node may be rewritten: x as x * 1 + 0, say */
    ANY_SOURCE  /* and where two sources do not agree, what computes the one may be asked to pass the other through */
} Liberty;

enum { FULL_AGREEMENT = 4 };

/* Two nodes, and the one instruction that does the work of both. */
typedef struct Pair {
    Node *early, *late;
    Node *first, *second; /* the same two, in the order of their lanes in the form */
    Form form;
    int score; /* how well the sources already lie together: FULL_AGREEMENT for each that does */

    /* For each source of the form: what one node wants in it and has yet to be passed through, if `count` is not 0. */
    Source guests[3];
    Node *guest_nodes[3];
    const struct Pair *outer; /* the pair that this one passes a guest through for */
} Pair;

/* ---- forms.c: before any thought of registers ---- */

/* Nodes that can be packed without passing anything through have the same signature, unless one is 0: a constant. */
uint32_t node_signature(const Node *node);

/* A quick test that join_forms is worth calling. */
bool may_join(const Graph *graph, const Node *a, const Node *b);

/* Whether they have the same modifiers, and lie or may come to lie in one register. */
bool can_be_one(const Source *a, const Source *b);

bool join_forms(const Graph *graph, Node *early, Node *late, Liberty liberty, Pair *pair);

/* ---- merge.c ---- */

/* Makes a node of its whole group, if it is the last of it and they are all alike, each with one result. */
bool merge_group(Graph *graph, Node *last);

/* Makes one node of the pair if they can stand in one place, and their results and each pair of their sources can share
 * a register. Returns the node that is left, or null with nothing changed. It is the earlier one if `upwards` and
 * both are possible. To that end, up to `budget` nodes that the later one depends on are moved too. */
Node *merge_pair(Graph *graph, Pair *pair, bool upwards, int budget);

#endif
