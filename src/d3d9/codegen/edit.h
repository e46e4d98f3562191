/* Changes to the graph that can be taken back. One edit is in progress at a time; beginning the next one keeps it. */
#ifndef D3D9_CODEGEN_EDIT_H
#define D3D9_CODEGEN_EDIT_H

#include "d3d9/codegen/graph.h"

static inline void edit_begin(Graph *graph)
{
    graph->changes.count = graph->old_nodes.count = 0;
    graph->hold++;
}

static inline void edit_remember(Graph *graph, void *address, size_t size)
{
    Change change = {.address = address, .size = size};
    memcpy(&change.old, address, size);
    LIST_PUSH(graph->arena, graph->changes, change);
}

#define EDIT(graph, field, value) (edit_remember(graph, (void *)&(field), sizeof(field)), (field) = (value))

/* After this, any field of the node may be assigned. */
void edit_remember_node(Graph *graph, Node *node);

/* False if there is no position left between the anchor and the node before it. */
bool edit_insert_before(Graph *graph, Node *node, Node *anchor);

void edit_remove(Graph *graph, Node *node);
void edit_add_use(Graph *graph, Value *value, Node *node);

/* Takes back all but the first `kept` changes. */
void edit_undo(Graph *graph, int kept);

#endif
