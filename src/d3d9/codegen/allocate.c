/* Gives each web the first register that has room for it, in any lanes that the web can be moved to. */
#include "d3d9/codegen/passes.h"
#include "d3d9/codegen/webs.h"

/* Each four bits of `busy` are the mask of the lanes that hold something between one node and the next. */
typedef struct Register {
    uint64_t *busy;
    int orders[4]; /* how many dependent reads led to what each lane holds */
    bool written;
    int barred; /* for the web of this turn */
} Register;

/* Allocation gives up at four times what any profile has, so that its time and memory stay linear. */
enum { PLACES_PER_WORD = 16, MOST_REGISTERS = 128 };

#define EVERY_LANE_X UINT64_C(0x1111111111111111)

typedef struct Span {
    unsigned first, last; /* words of `busy` */
    uint64_t head, tail;  /* the bits of those two that it covers */
    int lane;
} Span;

typedef struct Allocator {
    Graph *graph;
    int words, turn;
    LIST(Register) registers;
    LIST(Span) spans; /* of the web of this turn */
} Allocator;

static Span span_of(const Value *value)
{
    int first = value->def->position, end = first + POSITION_GAP;
    for (const Use *use = value->uses; use; use = use->next) {
        const Node *user = use_node(use);
        end = user ? MAX(end, user->position + (writes_lane_by_lane(user) ? POSITION_GAP : 0)) : end;
        for (const Block *block = user ? user->block : NULL; block && block != value->def->block; block = block->parent)
            end = block->is_loop ? MAX(end, block->close->position) : end;
    }
    unsigned from = (unsigned)first / POSITION_GAP, to = (unsigned)end / POSITION_GAP - 1;
    return (Span){from / PLACES_PER_WORD, to / PLACES_PER_WORD, UINT64_MAX << from % PLACES_PER_WORD * 4,
                  UINT64_MAX >> (60 - to % PLACES_PER_WORD * 4), value->lane};
}

static int busy_lanes(const Register *target, const Span *span)
{
    uint64_t busy = 0, bits = span->head;
    for (unsigned word = span->first; word < span->last && ~busy; word++, bits = UINT64_MAX)
        busy |= target->busy[word] & bits;
    busy |= target->busy[span->last] & bits & span->tail;
    for (int shift = 32; shift >= 4; shift /= 2)
        busy |= busy >> shift;
    return (int)(busy & MASK_XYZW);
}

static void occupy(Register *target, const Span *span, int lane)
{
    uint64_t lanes = EVERY_LANE_X << lane, bits = span->head;
    for (unsigned word = span->first; word < span->last; word++, bits = UINT64_MAX)
        target->busy[word] |= lanes & bits;
    target->busy[span->last] |= lanes & bits & span->tail;
}

static Register *register_at(Allocator *allocator, int index)
{
    Arena *arena = allocator->graph->arena;
    if (index == allocator->registers.count)
        LIST_PUSH(arena, allocator->registers, (Register){.busy = NEW_ARRAY(arena, uint64_t, allocator->words)});
    return &allocator->registers.items[index];
}

static void bar(Allocator *allocator, const Web *web)
{
    if (web && web->kind == REG_TEMP && web->index >= 0)
        allocator->registers.items[web->index].barred = allocator->turn;
}

static void bar_around(Allocator *allocator, const Node *node, const Web *web)
{
    for (int i = 0; node && i < node->source_count; i++)
        if (must_stay_apart(node, i) && node->sources[i].values[0]->web == web)
            bar(allocator, node->results[0]->web);
        else if (must_stay_apart(node, i) && node->results[0]->web == web)
            bar(allocator, node->sources[i].values[0]->web);
}

static void begin_turn(Allocator *allocator, const Web *web)
{
    allocator->turn++;
    allocator->spans.count = 0;
    EACH_MEMBER (value, web) {
        LIST_PUSH(allocator->graph->arena, allocator->spans, span_of(value));
        if (!web->keeps_apart)
            continue;
        bar_around(allocator, value->def, web);
        for (const Use *use = value->uses; use; use = use->next)
            bar_around(allocator, use_node(use), web);
    }
}

static inline bool try_register(Allocator *allocator, Web *web, int index)
{
    Register *target = register_at(allocator, index);
    uint8_t masks[4] = {MASK_XYZW, MASK_XYZW, MASK_XYZW, MASK_XYZW};
    const Span *span = allocator->spans.items;
    if (target->barred == allocator->turn)
        return false;
    for (int i = 0; i < allocator->spans.count; i++) {
        uint8_t *mask = &masks[span[i].lane];
        *mask &= (uint8_t)(~busy_lanes(target, &span[i]) & (web->pinned ? 1 << span[i].lane : MASK_XYZW));
        if (!*mask)
            return false;
    }
    edit_begin(allocator->graph);
    if (!web_arrange(allocator->graph, web, masks))
        return false;
    web->index = index;
    EACH_MEMBER (value, web)
        occupy(target, span++, value->lane);
    return true;
}

/* ---- Dependent reads. A read counts as depending on what its destination held, as well as on its coordinate. ---- */

static int order_of_sources(const Allocator *allocator, const Node *node)
{
    int order = 0;
    for (int i = 0; i < node->source_count; i++)
        for (int j = 0; j < node->sources[i].count; j++) {
            const Value *value = node->sources[i].values[j];
            if (is_temporary(value))
                order = MAX(order, allocator->registers.items[value->web->index].orders[value->lane]);
        }
    return order;
}

static int order_in(const Allocator *allocator, const Node *node, const Register *target)
{
    int order = order_of_sources(allocator, node);
    if (!opcode_is(node->opcode, OPCODE_SAMPLES))
        return order;
    for (int lane = 0; lane < 4; lane++)
        order = MAX(order, target->orders[lane]);
    return order + (target->written || is_temporary(node->sources[0].values[0]));
}

static void note_writing(Allocator *allocator, const Node *node)
{
    Register *target = &allocator->registers.items[node->results[0]->web->index];
    int order = order_in(allocator, node, target);
    for (int i = 0; i < node->result_count; i++)
        target->orders[node->results[i]->lane] = order;
    target->written = true;
}

static bool place_read(Allocator *allocator, const Node *node)
{
    const Limits *limits = allocator->graph->limits;
    for (int order = 0; order <= limits->dependent_reads; order++)
        for (int index = 0; index < limits->registers[REG_TEMP]; index++)
            if (order_in(allocator, node, register_at(allocator, index)) == order &&
                try_register(allocator, node->results[0]->web, index))
                return true;
    return false;
}

/* ---- The pass ---- */

/* An overgrown web has one lane, and too many values to look at for each of them. */
static bool is_wider_than(const Web *web, int width)
{
    return !width || (!is_overgrown(web) && lane_count(web_mask(web)) > width);
}

static void allocate_wider_than(Allocator *allocator, int width, bool counts_reads)
{
    EACH_NODE (node, allocator->graph) {
        Web *web = node->result_count && is_temporary(node->results[0]) ? node->results[0]->web : NULL;
        if (web && web->index < 0 && is_wider_than(web, width)) {
            begin_turn(allocator, web);
            bool placed = counts_reads && opcode_is(node->opcode, OPCODE_SAMPLES) && place_read(allocator, node);
            for (int index = 0; !placed && index < MOST_REGISTERS; index++)
                placed = try_register(allocator, web, index);
            if (!placed) {
                graph_refuse_registers(allocator->graph, REG_TEMP, MOST_REGISTERS);
                return;
            }
        }
        if (web && counts_reads)
            note_writing(allocator, node);
    }
}

void allocate_registers(Graph *graph)
{
    graph_number(graph);
    Allocator allocator = {.graph = graph, .words = graph->node_count / PLACES_PER_WORD + 2};
    for (int width = 3; graph->strategy.widest_first && width > 0; width--)
        allocate_wider_than(&allocator, width, false);
    allocate_wider_than(&allocator, 0, graph->strategy.spares_reads);
}
