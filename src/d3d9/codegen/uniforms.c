/* Finds each node's uniforms a register. An instruction can read only one, but a literal or a result of the preshader
 * can be put in any lane of any number of them, so nodes get what suits them and share where they can. */
#include "d3d9/codegen/constants.h"
#include "d3d9/codegen/webs.h"

/* How a node reads a register that holds these values. */
typedef struct Fit {
    Value *held[4];
    uint8_t lanes[3][4];
    bool negate[3];
    int added;
} Fit;

static bool takes_modifiers(const Graph *graph, const Node *node)
{
    return !opcode_is(node->opcode, OPCODE_TEXTURE) && (!graph_is(graph, PS_2) || is_temporary(node->results[0]));
}

static int lane_for(Value *const held[4], const Value *value, int preferred)
{
    for (int lane = 0; lane < 4; lane++)
        if (held[lane] == value)
            return lane;
    for (int lane = 0; lane < 4; lane++)
        if (!held[(preferred + lane) & 3])
            return (preferred + lane) & 3;
    return -1;
}

/* With NO_SWIZZLE, any lanes will do. */
static bool fit_as(Fit *fit, const Source *source, int index, const uint8_t places[4], int swizzle, bool negate)
{
    fit->negate[index] = negate;
    for (int i = 0; i < source->count; i++) {
        Value *value = negate ? source->values[i]->opposite : source->values[i];
        int lane = swizzle == NO_SWIZZLE ? lane_for(fit->held, value, source->count > 1 ? places[i] : 3)
                                         : swizzle_lane(swizzle, places[i]);
        if (lane < 0 || (fit->held[lane] && fit->held[lane] != value))
            return false;
        fit->added += !fit->held[lane];
        fit->held[lane] = value;
        fit->lanes[index][i] = (uint8_t)lane;
    }
    return true;
}

static bool fit_source(const Graph *graph, const Node *node, int index, const uint8_t places[4], Fit *fit)
{
    const Source *source = &node->sources[index];
    bool in_place = node_reads_in_place(graph, node);
    bool is_free = !in_place && (graph->limits->any_swizzle || source_repeats(source));
    int ways = is_free || in_place ? 1 : PERMUTATION_COUNT, signs = takes_modifiers(graph, node) ? 2 : 1;
    Fit best = {.added = 5};
    for (int way = 0; way < ways * signs && best.added > fit->added; way++) {
        Fit tried = *fit;
        if (fit_as(&tried, source, index, places, is_free ? NO_SWIZZLE : PERMUTATIONS[way / signs], way % signs) &&
            tried.added < best.added)
            best = tried;
    }
    *fit = best;
    return best.added <= 4;
}

/* Sources of one value can go anywhere, so they go last. */
static bool fit_node(const Graph *graph, const Node *node, const uint8_t places[4], Fit *fit)
{
    for (int repeats = 0; repeats < 2; repeats++)
        for (int i = 0; i < node->source_count; i++)
            if (is_uniform(node->sources[i].values[0]) && source_repeats(&node->sources[i]) == repeats &&
                !fit_source(graph, node, i, places, fit))
                return false;
    return true;
}

bool uniforms_fit(const Graph *graph, const Node *node, const uint8_t places[4])
{
    Fit fit = {0};
    return fit_node(graph, node, places, &fit);
}

/* ---- Parameters that already lie as a node needs them ---- */

static bool read_as_parameter(Graph *graph, const Node *node, Source *source, const IrInstr **read)
{
    Source native = *source;
    native.negate = source->values[0]->negated;
    for (int i = 0; i < source->count; i++) {
        const Value *value = source->values[i];
        const IrInstr *def = ir_def(graph->uniforms->shader, value->uniform);
        if (def->op != IR_PARAM || (*read && def != *read) || value->negated != native.negate ||
            (node_reads_in_place(graph, node) && ir_component(value->uniform) != i))
            return false;
        *read = def;
        native.values[i] = parameter_value(graph, def->read.parameter, def->read.slot, ir_component(value->uniform));
    }
    *source = native;
    return !native.negate || takes_modifiers(graph, node);
}

static bool read_in_parameter(Graph *graph, Node *node)
{
    Node native = *node;
    const IrInstr *read = NULL;
    for (int i = 0; i < node->source_count; i++)
        if (is_uniform(node->sources[i].values[0]) && !read_as_parameter(graph, node, &native.sources[i], &read))
            return false;
    if (!node_is_legal(graph, &native))
        return false;
    memcpy(node->sources, native.sources, sizeof native.sources);
    return true;
}

/* ---- Registers ---- */

typedef struct Holder {
    Filled *filled;
    struct Holder *next;
} Holder;

typedef struct Placer {
    Graph *graph;
    FilledList all, open[2]; /* the second: those that have a free lane, by whether they are computed */
    Holder **holders;        /* by lane of Graph.uniforms */
} Placer;

typedef struct Need {
    Node *node;
    uint8_t places[4];
    bool is_computed;
    Filled *best;
    Fit fit;
} Need;

enum { MOST_TRIED = 16 };

static void consider(const Placer *placer, Need *need, Filled *filled)
{
    if (need->best && !need->fit.added)
        return;
    Fit fit = {0};
    memcpy(fit.held, filled->held, sizeof fit.held);
    if (!fit_node(placer->graph, need->node, need->places, &fit) || (need->best && fit.added >= need->fit.added))
        return;
    if (filled->is_computed == need->is_computed || (filled->is_computed && !fit.added) ||
        placer->graph->strategy.compact) {
        need->best = filled;
        need->fit = fit;
    }
}

static Filled *add_register(Placer *placer, bool is_computed)
{
    Graph *graph = placer->graph;
    Filled *filled = NEW(graph->arena, Filled);
    Web *web = web_create(graph, REG_CONST);
    for (int lane = 0; lane < 4; lane++)
        filled->lanes[lane] = value_create(graph, web, lane);
    filled->is_computed = is_computed;
    LIST_PUSH(graph->arena, placer->all, filled);
    LIST_PUSH(graph->arena, placer->open[is_computed], filled);
    return filled;
}

static void find_register(Placer *placer, Need *need)
{
    for (int i = 0; i < need->node->source_count; i++) {
        const Value *value = need->node->sources[i].values[0];
        const Holder *holder = is_uniform(value) ? placer->holders[value->uniform] : NULL;
        for (int tried = 0; holder && tried < MOST_TRIED; holder = holder->next, tried++)
            consider(placer, need, holder->filled);
    }
    FilledList *open = &placer->open[need->is_computed];
    for (int i = open->count - 1; i >= MAX(open->count - MOST_TRIED, 0) && !need->best; i--) {
        Value *const *held = open->items[i]->held;
        if (held[0] && held[1] && held[2] && held[3])
            open->items[i] = open->items[--open->count];
        else
            consider(placer, need, open->items[i]);
    }
    if (!need->best)
        consider(placer, need, add_register(placer, need->is_computed));
}

static void settle(Placer *placer, const Need *need)
{
    Filled *filled = need->best;
    filled->is_computed |= need->is_computed;
    for (int lane = 0; lane < 4; lane++) {
        Value *value = need->fit.held[lane];
        if (value && !filled->held[lane]) {
            Holder holder = {filled, placer->holders[value->uniform]};
            placer->holders[value->uniform] = arena_copy(placer->graph->arena, &holder, sizeof holder);
            filled->held[lane] = value;
        }
    }
    for (int i = 0; i < need->node->source_count; i++) {
        Source *source = &need->node->sources[i];
        if (!is_uniform(source->values[0]))
            continue;
        source->negate = need->fit.negate[i];
        for (int j = 0; j < source->count; j++)
            source->values[j] = filled->lanes[need->fit.lanes[i][j]];
    }
}

static void place_node(Placer *placer, Node *node)
{
    Need need = {.node = node};
    node_places(placer->graph, node, need.places);
    for (int i = 0; i < node->source_count; i++)
        for (int j = 0; j < node->sources[i].count && is_uniform(node->sources[i].values[0]); j++)
            need.is_computed |= !value_is_literal(placer->graph, node->sources[i].values[j], NULL);
    find_register(placer, &need);
    settle(placer, &need);
}

/* Roughly how many lanes the node's uniforms take. */
static int uniform_width(const Node *node)
{
    int width = 0;
    for (int i = 0; i < node->source_count; i++)
        if (is_uniform(node->sources[i].values[0]))
            width += source_repeats(&node->sources[i]) ? 1 : node->sources[i].count;
    return MIN(width, 4);
}

/* Wide needs go first, so that narrow ones fill the gaps. */
FilledList place_uniforms(Graph *graph)
{
    Placer placer = {graph, .holders = NEW_ARRAY(graph->arena, Holder *, graph->uniform_values.count)};
    LIST(Node *) waiting[5] = {0};
    EACH_NODE (node, graph) {
        int width = uniform_width(node);
        if (width && (graph->strategy.compact || !read_in_parameter(graph, node)))
            LIST_PUSH(graph->arena, waiting[width], node);
    }
    for (int width = 4; width > 0; width--)
        for (int i = 0; i < waiting[width].count; i++)
            place_node(&placer, waiting[width].items[i]);
    return placer.all;
}
