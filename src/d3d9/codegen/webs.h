/* Lanes and lifetimes: when values may share a register, and which swizzles then reach them.
 *
 * What changes a web is part of the edit in progress. If it returns false, the caller takes the edit back. */
#ifndef D3D9_CODEGEN_WEBS_H
#define D3D9_CODEGEN_WEBS_H

#include "d3d9/codegen/edit.h"

/* ---- swizzles.c ---- */

enum { NO_SWIZZLE = -1, PERMUTATION_COUNT = 4 };

/* The swizzles of ps_2_0 that repeat no lane. The first is .xyzw. */
extern const uint8_t PERMUTATIONS[PERMUTATION_COUNT];

/* The lane that PERMUTATIONS[way] fills from `lane`. */
int permutation_origin(int way, int lane);

/* The lane of the operand that each value of the node's sources stands in. Uniforms are left out of account. */
void node_places(const Graph *graph, const Node *node, uint8_t places[4]);

/* The swizzle that brings a source's values to their places, or NO_SWIZZLE. */
int source_swizzle(const Graph *graph, const Source *source, const uint8_t places[4]);

/* Whether the node takes its sources with no swizzle at all. */
bool node_reads_in_place(const Graph *graph, const Node *node);

/* Whether the profile has the swizzles that the node needs, and one register can hold its uniforms. */
bool node_is_legal(const Graph *graph, const Node *node);

/* ---- uniforms.c ---- */

bool uniforms_fit(const Graph *graph, const Node *node, const uint8_t places[4]);

/* ---- webs.c ---- */

/* Uniting two webs compares their values pair by pair, so none may grow past this. */
enum { LARGEST_WEB = 96 };

/* A variable with very many ways in starts out larger. Nothing is tried on it. */
static inline bool is_overgrown(const Web *web)
{
    return web->size > LARGEST_WEB;
}

/* Whether the node may not write the register of this source. */
static inline bool must_stay_apart(const Node *node, int source)
{
    Opcode opcode = node->opcode;
    if (opcode == OP_LRP)
        return source != 1;
    return opcode == OP_POW || opcode == OP_NRM || opcode == OP_SINCOS || opcode == OP_SINCOS_2;
}

/* To be called for every such node. */
void note_apart(const Node *node);

/* Whether such a node stands between two webs of temporaries. */
bool webs_stay_apart(const Web *a, const Web *b);

/* MojoShader runs a cmp with several conditions a lane at a time, so no lane of it may overwrite what another reads. */
static inline bool writes_lane_by_lane(const Node *node)
{
    return node->opcode == OP_CMP && !source_repeats(&node->sources[0]);
}

/* Whether no other value in the same lane of its web is needed while it is. Of an overgrown web, false. */
bool value_has_room(const Value *value);
bool results_have_room(const Node *node);
bool sources_have_room(const Node *node);

void web_remove(Graph *graph, Value *value);

/* Whether every node that defines or reads its values is legal. */
bool web_is_legal(const Graph *graph, const Web *web);

/* Moves the values in each lane of a web to one of the lanes in that lane's mask, if its nodes stay legal. */
bool web_arrange(Graph *graph, Web *web, const uint8_t masks[4]);

/* Arranges `web` likewise, and makes its values part of `base`. */
bool web_attach(Graph *graph, Web *base, Web *web, const uint8_t masks[4]);

/* Brings values into one web: in the given lanes, or in any if `lanes` is null. */
bool webs_unite(Graph *graph, Value *const *values, int count, const uint8_t *lanes);

/* ---- coalesce.c ---- */

/* Removes the movs whose source can be computed where the result is wanted. `early` is before nodes are packed, and
 * takes only those that will not stand in the way of that. */
void remove_moves(Graph *graph, bool early);

/* Replaces movs that are left by the instruction that made their source, where that reads nothing new. This costs
 * nothing, and lets it be packed with what else goes to the same register. */
void recompute_moves(Graph *graph);

#endif
