/* Reorders straight-line code so that it needs fewer registers. The nodes of a group stay together.
 *
 * Groups are taken in the source's order, or each just before the first that needs it. Either way, one that is ready
 * and frees as many lanes as it fills is taken at once. */
#include "d3d9/codegen/passes.h"

typedef struct Unit {
    Node *first, *last;
    int need; /* about how many registers it takes to compute it from nothing */
    bool is_placed;
} Unit;

typedef struct Scheduler {
    Graph *graph;
    Unit *units;  /* by group */
    int *unread;  /* by value: how many of its uses are not yet placed */
    Node *anchor; /* the node after the segment */
    int segment;
    LIST(Unit *) stack, eager;
} Scheduler;

enum { MOST_READERS = 16 };

#define EACH_IN_UNIT(node, unit) for (Node *node = (unit)->first; node; node = node == (unit)->last ? NULL : node->next)

/* Of the units of this segment that a unit waits for, the one with the greatest need; null if there is none. */
static Unit *neediest_source(const Scheduler *scheduler, const Unit *unit, bool *is_tied)
{
    Unit *best = NULL;
    EACH_IN_UNIT (node, unit) {
        Value *operands[MAX_OPERANDS];
        for (int i = node_operands(node, operands) - 1; i >= 0; i--) {
            Unit *source = &scheduler->units[operands[i]->def->group];
            if (operands[i]->def->segment != scheduler->segment || source->is_placed || source == unit ||
                source == best)
                continue;
            if (!best || source->need >= best->need)
                *is_tied = best && source->need == best->need;
            if (!best || source->need > best->need ||
                (source->need == best->need && source->first->position < best->first->position))
                best = source;
        }
    }
    return best;
}

/* Counts the unit's reads as made, or with -1 as not made. Returns how many values have none left. */
static int count_reads(Scheduler *scheduler, const Unit *unit, int change)
{
    int freed = 0;
    EACH_IN_UNIT (node, unit) {
        Value *operands[MAX_OPERANDS];
        for (int i = node_operands(node, operands) - 1; i >= 0; i--)
            freed += (scheduler->unread[operands[i]->id] -= change) == 0;
    }
    return freed;
}

static bool is_free_to_place(Scheduler *scheduler, const Unit *unit)
{
    bool is_tied;
    if (unit->is_placed || neediest_source(scheduler, unit, &is_tied))
        return false;
    int balance = count_reads(scheduler, unit, 1);
    count_reads(scheduler, unit, -1);
    EACH_IN_UNIT (node, unit)
        for (int i = 0; i < node->result_count; i++)
            balance -= node->results[i]->use_count > 0;
    return balance >= 0;
}

static void offer_readers(Scheduler *scheduler, const Value *value)
{
    for (const Use *use = value->use_count <= MOST_READERS ? value->uses : NULL; use; use = use->next)
        if (use->node->segment == scheduler->segment)
            LIST_PUSH(scheduler->graph->arena, scheduler->eager, &scheduler->units[use->node->group]);
}

static void place(Scheduler *scheduler, Unit *unit)
{
    unit->is_placed = true;
    count_reads(scheduler, unit, 1);
    EACH_IN_UNIT (node, unit) {
        Value *operands[MAX_OPERANDS];
        for (int i = node_operands(node, operands) - 1; i >= 0; i--)
            offer_readers(scheduler, operands[i]);
        for (int i = 0; i < node->result_count; i++)
            offer_readers(scheduler, node->results[i]);
    }
    Node *before = scheduler->anchor->previous;
    before->next = unit->first;
    unit->first->previous = before;
    unit->last->next = scheduler->anchor;
    scheduler->anchor->previous = unit->last;
}

static void place_with_sources(Scheduler *scheduler, Unit *root)
{
    LIST_PUSH(scheduler->graph->arena, scheduler->stack, root);
    while (scheduler->stack.count) {
        bool is_tied;
        Unit *unit = scheduler->stack.items[scheduler->stack.count - 1];
        Unit *source = unit->is_placed ? NULL : neediest_source(scheduler, unit, &is_tied);
        if (source) {
            LIST_PUSH(scheduler->graph->arena, scheduler->stack, source);
            continue;
        }
        scheduler->stack.count--;
        if (!unit->is_placed)
            place(scheduler, unit);
        while (scheduler->eager.count) {
            unit = scheduler->eager.items[--scheduler->eager.count];
            if (is_free_to_place(scheduler, unit))
                place(scheduler, unit);
        }
    }
}

static bool is_read_in_segment(const Unit *unit)
{
    EACH_IN_UNIT (node, unit)
        for (int i = 0; i < node->result_count; i++)
            for (const Use *use = node->results[i]->uses; use; use = use->next)
                if (use->node->segment == node->segment && use->node->group != node->group)
                    return true;
    return false;
}

/* Returns the node after the segment. */
static Node *schedule_segment(Scheduler *scheduler, Node *start)
{
    LIST(Unit *) roots = {0};
    Node *node = start;
    scheduler->segment = start->segment;
    for (; node->segment == start->segment; node = node->next) {
        Unit *unit = &scheduler->units[node->group];
        bool is_tied = false;
        for (unit->first = node; node->next->group == node->group;)
            node = node->next;
        unit->last = node;
        const Unit *source = neediest_source(scheduler, unit, &is_tied);
        unit->need = source ? source->need + is_tied : 1;
        if (scheduler->graph->strategy.order == ORDER_OF_SOURCE || !is_read_in_segment(unit))
            LIST_PUSH(scheduler->graph->arena, roots, unit);
    }
    scheduler->anchor = node;
    node->previous = start->previous;
    for (int i = 0; i < roots.count; i++)
        place_with_sources(scheduler, roots.items[i]);
    return node;
}

void schedule_nodes(Graph *graph)
{
    if (graph->strategy.order == ORDER_UNCHANGED)
        return;
    Scheduler scheduler = {graph, NEW_ARRAY(graph->arena, Unit, graph->group_count),
                           .unread = NEW_ARRAY(graph->arena, int, graph->value_count)};
    EACH_NODE (node, graph)
        for (int i = 0; i < node->result_count; i++)
            scheduler.unread[node->results[i]->id] = node->results[i]->use_count;
    for (Node *node = graph->ends.next; node != &graph->ends;)
        node = node_is_fence(node) ? node->next : schedule_segment(&scheduler, node);
    graph_number(graph);
}
