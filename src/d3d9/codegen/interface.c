/* Inputs and outputs: the register that each semantic has in each profile. */
#include "d3d9/codegen/codes.h"
#include "d3d9/codegen/selector.h"

/* The semantics of a usage with indices below `count` are registers from `first` on. */
typedef struct Binding {
    int profiles;
    bool is_output;
    efg_usage usage;
    int count;
    RegisterKind kind;
    int first;
} Binding;

static const Binding BINDINGS[] = {
    {PS_2, false, EFG_USAGE_COLOR, 2, REG_INPUT, 0},
    {PS_2, false, EFG_USAGE_TEXCOORD, 8, REG_TEXTURE, 0},
    {PS_3, false, EFG_USAGE_VPOS, 1, REG_MISC, MISC_POSITION},
    {PS_3, false, EFG_USAGE_VFACE, 1, REG_MISC, MISC_FACE},
    {PS_2_UP, true, EFG_USAGE_COLOR, 4, REG_TARGET, 0},
    {PS_2_UP, true, EFG_USAGE_DEPTH, 1, REG_DEPTH, 0},
    {VS_11 | VS_2, true, EFG_USAGE_POSITION, 1, REG_RASTER, RASTER_POSITION},
    {VS_11 | VS_2, true, EFG_USAGE_FOG, 1, REG_RASTER, RASTER_FOG},
    {VS_11 | VS_2, true, EFG_USAGE_PSIZE, 1, REG_RASTER, RASTER_POINT_SIZE},
    {VS_11 | VS_2, true, EFG_USAGE_COLOR, 2, REG_COLOR_OUT, 0},
    {VS_11 | VS_2, true, EFG_USAGE_TEXCOORD, 8, REG_COORD_OUT, 0},
};

/* Where a profile declares semantics, the register is numbered as the declarations are written. */
static Web *bind(Graph *graph, const IrInstr *instr, bool is_output)
{
    IrSemantic semantic = instr->semantic;
    for (const Binding *binding = BINDINGS; binding < BINDINGS + COUNT_OF(BINDINGS); binding++)
        if (graph_is(graph, binding->profiles) && binding->is_output == is_output && binding->usage == semantic.usage &&
            semantic.index < binding->count) {
            Web *web = web_create(graph, binding->kind);
            web->index = binding->first + semantic.index;
            return web;
        }
    bool is_position = semantic.usage == EFG_USAGE_POSITION && semantic.index == 0;
    if (!graph_is(graph, is_output ? VS_3 : VS_ALL | PS_3) || semantic.usage > EFG_USAGE_SAMPLE ||
        semantic.index >= USAGE_INDICES || (is_position && graph_is(graph, PS_3)))
        graph_refuse(graph, instr->pos, CODE_SEMANTIC_NOT_IN_PROFILE,
                     arena_format(graph->arena, "%s has no %s %s%d", PROFILE_INFO[graph->profile].spelling,
                                  is_output ? "output" : "input", ir_usage_name(semantic.usage), semantic.index));
    return web_create(graph, is_output ? REG_OUTPUT : REG_INPUT);
}

static const Port *input_port(Graph *graph, const IrInstr *instr)
{
    for (int i = 0; i < graph->inputs.count; i++) {
        const Port *port = &graph->inputs.items[i];
        if (port->semantic.usage == instr->semantic.usage && port->semantic.index == instr->semantic.index)
            return port;
    }
    Port port = {.semantic = instr->semantic, .web = bind(graph, instr, false)};
    for (int lane = 0; lane < 4; lane++) {
        port.lanes[lane] = value_create(graph, port.web, lane);
        port.lanes[lane]->finite = true;
    }
    LIST_PUSH(graph->arena, graph->inputs, port);
    return &graph->inputs.items[graph->inputs.count - 1];
}

/* Only the sign of vFace means anything. */
Term input_term(Selector *selector, const IrInstr *instr, int lane)
{
    const Port *port = input_port(selector->graph, instr);
    if (instr->semantic.usage == EFG_USAGE_VFACE)
        return compute(selector, OP_CMP, (Term[]){plain(port->lanes[0]), literal(selector, 1), literal(selector, -1)});
    if (instr->semantic.usage == EFG_USAGE_VPOS && lane > 1)
        return literal(selector, 0);
    return plain(port->lanes[lane]);
}

/* ---- Outputs ---- */

static bool is_one_number(const Graph *graph, IrSemantic semantic)
{
    if (semantic.usage == EFG_USAGE_FOG)
        return !graph_is(graph, VS_3);
    return semantic.usage == EFG_USAGE_PSIZE || (semantic.usage == EFG_USAGE_DEPTH && graph_is(graph, PS_ALL));
}

/* The lanes to write; no value where there is nothing. A colour or position has all four, and an oT# has no gaps. */
static int output_terms(Selector *selector, const IrInstr *instr, Term terms[4])
{
    IrSemantic semantic = instr->semantic;
    bool is_whole = graph_is(selector->graph, PS_ALL) || (semantic.usage == EFG_USAGE_POSITION && !semantic.index);
    int width = is_one_number(selector->graph, semantic) ? 1 : 4;
    for (int i = 0; i < width; i++) {
        IrLane lane = instr->args[0].lanes[i];
        if (lane && ir_op_of(selector->shader, lane) != IR_UNDEFINED)
            terms[i] = term_of(selector, lane);
        else
            terms[i] = is_whole ? literal(selector, 0) : (Term){0};
    }
    for (int i = width - 1; i > 0 && semantic.usage == EFG_USAGE_TEXCOORD && !graph_is(selector->graph, VS_3); i--)
        if (!terms[i - 1].value)
            terms[i - 1] = terms[i];
    return width;
}

/* Before ps_3_0, one mov with no modifier writes the whole of an output. */
static void move_whole(Selector *selector, const Term *terms, int width, Web *web)
{
    Source source = {.count = (uint8_t)width};
    for (int i = 0; i < width; i++) {
        begin_lane(selector, i);
        source.values[i] = unmodified(selector, terms[i]);
    }
    Node *node = add_node(selector, OP_MOV);
    node->sources[node->source_count++] = source;
    for (int i = 0; i < width; i++)
        node_add_result(selector->graph, node, web, i);
}

void select_output(Selector *selector, const IrInstr *instr)
{
    Graph *graph = selector->graph;
    Term terms[4];
    int width = output_terms(selector, instr, terms);
    Web *web = bind(graph, instr, true);
    if (graph_is(graph, PS_2)) {
        move_whole(selector, terms, width, web);
    } else {
        for (int i = 0; i < width; i++) {
            begin_lane(selector, i);
            if (terms[i].value)
                move(selector, terms[i], web, i);
        }
    }
    web->is_one_number = width == 1;
    if (web->members)
        LIST_PUSH(graph->arena, graph->outputs, (Port){.semantic = instr->semantic, .web = web});
}
