/* Writes nodes as instructions, once every value has its register. */
#include "d3d9/codegen/constants.h"
#include "d3d9/codegen/passes.h"
#include "d3d9/codegen/webs.h"

typedef struct Writer {
    Graph *graph;
    BytecodeProgram program;
    const Value *addresses[4]; /* what a0 holds */
    int next_address;          /* the lane of it to use next */
} Writer;

static void append(Writer *writer, const Instruction *instruction)
{
    LIST_PUSH(writer->graph->arena, writer->program.instructions, *instruction);
}

/* ---- Declarations ---- */

static void mark_inputs(Graph *graph)
{
    EACH_NODE (node, graph) {
        Value *address = node_address(node);
        if (address)
            address->use_count++;
        for (int i = 0; i < node->source_count; i++)
            for (int j = 0; j < node->sources[i].count; j++)
                node->sources[i].values[j]->use_count++;
    }
}

static void declare_port(Writer *writer, const Port *port, int mask, int *next_index)
{
    Web *web = port->web;
    Instruction instruction = {.opcode = OP_DCL};
    if (web->index < 0) {
        web->index = (*next_index)++;
        instruction.declaration = (Declaration){port->semantic.usage, port->semantic.index, EFG_TEXTURE_2D};
    }
    instruction.centroid = port->semantic.centroid && graph_is(writer->graph, PS_ALL);
    instruction.dest = dest_operand(web->kind, web->index, mask);
    append(writer, &instruction);
}

static void declare_all(Writer *writer)
{
    Graph *graph = writer->graph;
    int inputs = 0, outputs = 0;
    mark_inputs(graph);
    for (int i = 0; i < graph->inputs.count; i++) {
        const Port *port = &graph->inputs.items[i];
        int mask = 0;
        for (int lane = 0; lane < 4; lane++)
            mask = port->lanes[lane]->use_count ? (2 << lane) - 1 : mask;
        if (mask && (graph_is(graph, VS_ALL) || port->semantic.usage == EFG_USAGE_VFACE))
            mask = MASK_XYZW;
        if (mask)
            declare_port(writer, port, port->semantic.usage == EFG_USAGE_VPOS ? MASK_XY : mask, &inputs);
    }
    for (int i = 0; i < graph->shader->samplers.count; i++) {
        const SamplerBinding *sampler = &graph->shader->samplers.items[i];
        append(writer, &(Instruction){.opcode = OP_DCL,
                                      .dest = dest_operand(REG_SAMPLER, sampler->unit, MASK_XYZW),
                                      .declaration = {.texture = sampler->kind}});
    }
    for (int i = 0; i < graph->outputs.count && graph_is(graph, VS_3); i++) {
        const Port *port = &graph->outputs.items[i];
        declare_port(writer, port, port->web->is_one_number ? MASK_XYZW : web_mask(port->web), &outputs);
    }
}

/* ---- Addresses ---- */

static int lane_of_address(const Writer *writer, const Value *address)
{
    for (int lane = 0; lane < 4; lane++)
        if (writer->addresses[lane] == address)
            return lane;
    return -1;
}

static void load_lane(Writer *writer, Instruction *load, const Value *address)
{
    int lane = graph_is(writer->graph, VS_11) ? 0 : writer->next_address++ % 4;
    Operand *source = &load->sources[0];
    writer->addresses[lane] = address;
    load->dest.mask |= (uint8_t)(1 << lane);
    source->swizzle = (uint8_t)((source->swizzle & ~(3 << 2 * lane)) | address->lane << 2 * lane);
}

/* One mova also takes the addresses that are wanted next, if they lie ready in the same register. */
static void load_addresses(Writer *writer, const Node *node, const Value *address)
{
    enum { LOOK_AHEAD = 64 };
    Graph *graph = writer->graph;
    Instruction load = {.opcode = graph_is(graph, VS_11) ? OP_MOV : OP_MOVA, .pos = node->pos};
    load.dest = dest_operand(REG_ADDRESS, 0, 0);
    load.sources[0] = source_operand(address->web->kind, address->web->index);
    load.sources[0].swizzle = SWIZZLE_REPEAT(address->lane);
    load_lane(writer, &load, address);
    const Node *later = node->next;
    for (int i = 0; i < LOOK_AHEAD && later->segment == node->segment && load.opcode == OP_MOVA;
         i++, later = later->next) {
        const Value *other = node_address(later);
        if (other && lane_of_address(writer, other) < 0 && load.dest.mask != MASK_XYZW &&
            other->web->kind == address->web->kind && other->web->index == address->web->index &&
            (!other->def || other->def->position < node->position))
            load_lane(writer, &load, other);
    }
    append(writer, &load);
}

/* ---- Instructions ---- */

static Operand operand_of(const Writer *writer, const Source *source, const uint8_t places[4])
{
    static const Modifier MODIFIERS[2][2] = {{MODIFIER_NONE, MODIFIER_NEGATE}, {MODIFIER_ABS, MODIFIER_ABS_NEGATE}};
    const Web *web = source->values[0]->web;
    Operand operand = source_operand(web->kind, web->index);
    operand.modifier = (uint8_t)MODIFIERS[source->absolute][source->negate];
    operand.swizzle = (uint8_t)source_swizzle(writer->graph, source, places);
    if (web->kind == REG_MISC && web->index == MISC_FACE)
        operand.swizzle = SWIZZLE_XYZW;
    if (web->home && web->home->address) {
        operand.relative = REG_ADDRESS;
        operand.relative_lane = (uint8_t)lane_of_address(writer, web->home->address);
    } else if (web->home && web->home->by_counter) {
        operand.relative = REG_LOOP;
    }
    return operand;
}

static Operand dest_of(const Node *node)
{
    const Web *web = node->results[0]->web;
    int mask = 0;
    for (int i = 0; i < node->result_count; i++)
        mask |= 1 << node->results[i]->lane;
    if (node->opcode == OP_SINCOS_2)
        mask &= MASK_XY;
    return dest_operand(web->kind, web->index, web->is_one_number ? MASK_XYZW : mask);
}

static Instruction instruction_of(const Writer *writer, const Node *node)
{
    Instruction instruction = {.opcode = node->opcode, .pos = node->pos, .saturate = node->saturate};
    Operand *sources = instruction.sources;
    bool samples = opcode_is(node->opcode, OPCODE_SAMPLES);
    uint8_t places[4];
    node_places(writer->graph, node, places);
    if (node->opcode == OP_TEXKILL) {
        const Web *web = node->sources[0].values[0]->web;
        instruction.dest = dest_operand(web->kind, web->index, MASK_XYZW);
        return instruction;
    }
    if (node->result_count)
        instruction.dest = dest_of(node);
    for (int i = 0; i < node->source_count; i++)
        sources[i + (samples && i)] = operand_of(writer, &node->sources[i], places);
    if (samples)
        sources[1] = source_operand(REG_SAMPLER, node->index);
    if (node->opcode == OP_SINCOS_2) {
        sources[1] = source_operand(REG_CONST, node->index);
        sources[2] = source_operand(REG_CONST, node->index + 1);
    } else if (node->opcode == OP_IFC) {
        instruction.comparison = (uint8_t)node->index;
    } else if (node->opcode == OP_IF) {
        sources[0] = source_operand(REG_BOOL, node->index);
        sources[0].modifier = node->control->opposite ? MODIFIER_NOT : MODIFIER_NONE;
    } else if (node->opcode == OP_REP || node->opcode == OP_LOOP) {
        sources[0] = source_operand(REG_LOOP, 0);
        sources[node->opcode == OP_LOOP] = source_operand(REG_INT, node->index);
    }
    return instruction;
}

/* ---- Control flow that turned out to hold less than it might ---- */

static bool ends_with(const Writer *writer, int back, Opcode opcode)
{
    int index = writer->program.instructions.count - back;
    return index >= 0 && writer->program.instructions.items[index].opcode == opcode;
}

static bool absorbs(Writer *writer, Opcode opcode)
{
    static const Comparison OPPOSITES[] = {
        [COMPARE_GT] = COMPARE_LE, [COMPARE_EQ] = COMPARE_NE, [COMPARE_GE] = COMPARE_LT,
        [COMPARE_LT] = COMPARE_GE, [COMPARE_NE] = COMPARE_EQ, [COMPARE_LE] = COMPARE_GT};
    int *count = &writer->program.instructions.count;
    if (opcode == OP_ENDIF && ends_with(writer, 1, OP_ELSE))
        --*count;
    Instruction *last = &writer->program.instructions.items[*count - 1];
    bool is_empty = ends_with(writer, 1, OP_IF) || ends_with(writer, 1, OP_IFC);
    if (opcode == OP_ENDIF && is_empty) {
        --*count;
    } else if (opcode == OP_ENDIF && ends_with(writer, 1, OP_BREAK) && ends_with(writer, 2, OP_IFC)) {
        last[-1].opcode = OP_BREAKC;
        --*count;
    } else if (opcode == OP_ELSE && is_empty && last->opcode == OP_IFC) {
        last->comparison = (uint8_t)OPPOSITES[last->comparison];
    } else if (opcode == OP_ELSE && is_empty) {
        last->sources[0].modifier = last->sources[0].modifier ? MODIFIER_NONE : MODIFIER_NOT;
    } else {
        return false;
    }
    return true;
}

static bool moves_to_itself(const Instruction *instruction)
{
    const Operand *dest = &instruction->dest, *source = &instruction->sources[0];
    if (instruction->opcode != OP_MOV || instruction->saturate || source->modifier || dest->kind != source->kind ||
        dest->index != source->index)
        return false;
    for (int lane = 0; lane < 4; lane++)
        if (dest->mask >> lane & 1 && swizzle_lane(source->swizzle, lane) != lane)
            return false;
    return true;
}

static void write_node(Writer *writer, const Node *node)
{
    const Value *address = node_address(node);
    if (address && lane_of_address(writer, address) < 0)
        load_addresses(writer, node, address);
    Instruction instruction = instruction_of(writer, node);
    if (opcode_is(node->opcode, OPCODE_FLOW) && node->opcode != OP_IF && node->opcode != OP_IFC)
        memset(writer->addresses, 0, sizeof writer->addresses);
    if ((node->opcode == OP_ELSE || node->opcode == OP_ENDIF) && absorbs(writer, node->opcode))
        return;
    if (!moves_to_itself(&instruction))
        append(writer, &instruction);
}

BytecodeProgram write_program(Graph *graph)
{
    Writer writer = {graph, .program = {.profile = graph->profile, .pos = graph->shader->pos}};
    lay_out_constants(graph, place_uniforms(graph), &writer.program);
    declare_all(&writer);
    EACH_NODE (node, graph)
        if (node->opcode != OP_NOP)
            write_node(&writer, node);
    return writer.program;
}
