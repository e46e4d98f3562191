#include "d3d9/codegen/edit.h"

void edit_remember_node(Graph *graph, Node *node)
{
    LIST_PUSH(graph->arena, graph->changes, (Change){node, (uint64_t)graph->old_nodes.count, sizeof *node});
    LIST_PUSH(graph->arena, graph->old_nodes, *node);
}

bool edit_insert_before(Graph *graph, Node *node, Node *anchor)
{
    Node *before = anchor->previous;
    if (anchor->position - before->position < 2)
        return false;
    EDIT(graph, node->removed, false);
    EDIT(graph, node->position, (before->position + anchor->position) / 2);
    EDIT(graph, node->previous, before);
    EDIT(graph, node->next, anchor);
    EDIT(graph, before->next, node);
    EDIT(graph, anchor->previous, node);
    return true;
}

void edit_remove(Graph *graph, Node *node)
{
    EDIT(graph, node->previous->next, node->next);
    EDIT(graph, node->next->previous, node->previous);
    EDIT(graph, node->removed, true);
}

void edit_add_use(Graph *graph, Value *value, Node *node)
{
    if (!value || !value->def)
        return;
    Use *use = arena_take(graph->arena, sizeof *use);
    *use = (Use){node, value->uses};
    EDIT(graph, value->uses, use);
    EDIT(graph, value->use_count, value->use_count + 1);
}

void edit_undo(Graph *graph, int kept)
{
    while (graph->changes.count > kept) {
        const Change *change = &graph->changes.items[--graph->changes.count];
        if (change->size == sizeof(Node))
            *(Node *)change->address = graph->old_nodes.items[change->old];
        else if (change->size == sizeof change->old) /* the commonest, and a known size needs no call */
            memcpy(change->address, &change->old, sizeof change->old);
        else
            memcpy(change->address, &change->old, change->size);
    }
}
