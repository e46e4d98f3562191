/* Numbers the constant registers. A parameter that asks for a register has it; everything else takes the first that
 * are free. */
#include "d3d9/codegen/constants.h"

#include "d3d9/codegen/codes.h"
#include "d3d9/container/preshader.h"
#include "d3d9/shader/codes.h"
#include "d3d9/shader/constant_table.h"
#include "effect/bind.h"

enum { SET_COUNT = SET_FLOAT + 1 };

typedef struct Layout {
    Graph *graph;
    BytecodeProgram *program;
    ConstantTable table;
    int *entries[SET_COUNT]; /* by binding_of: its place in the table plus one */
    LIST(bool) taken[SET_COUNT];
    int lowest_free[SET_COUNT];
    Names rounds;              /* what each defi holds */
    LIST(int) round_registers; /* by the id of that */
} Layout;

static const Parameter *parameter_at(const Layout *layout, int index)
{
    return &layout->graph->shader->effect->parameters.items[index];
}

static const RegisterRequest *request_of(const Layout *layout, int parameter, RegisterSet set)
{
    return requested_register(NULL, parameter_at(layout, parameter), layout->graph->shader->profile,
                              letter_of_set(set));
}

/* ---- Ranges of registers ---- */

static bool is_taken(const Layout *layout, RegisterSet set, int index)
{
    return index < layout->taken[set].count && layout->taken[set].items[index];
}

static void take(Layout *layout, RegisterSet set, int first, int count)
{
    if (first + count > REGISTER_INFO[REG_CONST].most) {
        graph_refuse_registers(layout->graph, kind_of_set(set), REGISTER_INFO[REG_CONST].most);
        return;
    }
    while (layout->taken[set].count < first + count)
        LIST_PUSH(layout->graph->arena, layout->taken[set], false);
    memset(&layout->taken[set].items[first], true, (size_t)count);
    while (is_taken(layout, set, layout->lowest_free[set]))
        layout->lowest_free[set]++;
}

static int take_free(Layout *layout, RegisterSet set, int count)
{
    int first = layout->lowest_free[set];
    for (int index = first; index < first + count && !layout->graph->refusal.text; index++)
        if (is_taken(layout, set, index))
            first = index + 1;
    take(layout, set, first, count);
    return first;
}

/* ---- Parameters ---- */

static TableConstant *add_constant(Layout *layout, int index, RegisterSet set)
{
    const Parameter *parameter = parameter_at(layout, index);
    LIST_PUSH(layout->graph->arena, layout->table.constants,
              (TableConstant){parameter->name, set, .type = parameter->type, .defaults = parameter->defaults,
                              .parameter = index, .pos = parameter->pos});
    return &layout->table.constants.items[layout->table.constants.count - 1];
}

static TableConstant *constant_of(Layout *layout, int parameter, RegisterSet set)
{
    const Graph *graph = layout->graph;
    if (!layout->entries[set])
        layout->entries[set] = NEW_ARRAY(graph->arena, int, graph->shader->constants.count);
    int *entry = &layout->entries[set][binding_of(graph, parameter)];
    if (!*entry) {
        add_constant(layout, parameter, set)->count = 1;
        *entry = layout->table.constants.count;
    }
    return &layout->table.constants.items[*entry - 1];
}

static bool is_on_parameter(const Node *node)
{
    return (node->opcode == OP_IF || node->opcode == OP_REP || node->opcode == OP_LOOP) &&
           node->control->home.parameter != NO_PARAMETER;
}

static RegisterSet set_of_flow(const Node *node)
{
    return node->opcode == OP_IF ? SET_BOOL : SET_INT;
}

static void note_read(Layout *layout, const Home *home, RegisterSet set)
{
    TableConstant *constant = constant_of(layout, home->parameter, set);
    constant->count = MAX(constant->count, home->limit);
}

static int register_of(Layout *layout, const Home *home, RegisterSet set)
{
    return constant_of(layout, home->parameter, set)->first + home->slot;
}

static void find_parameters(Layout *layout)
{
    EACH_NODE (node, layout->graph) {
        if (is_on_parameter(node))
            note_read(layout, &node->control->home, set_of_flow(node));
        for (int i = 0; i < node->source_count; i++) {
            const Home *home = node->sources[i].values[0]->web->home;
            if (home && !home->table)
                note_read(layout, home, SET_FLOAT);
        }
    }
}

/* A game may set a register that another shader of the effect reads. */
static void reserve_requests(Layout *layout)
{
    enum { STEPS_PER_REQUEST = 4 };
    const Shader *shader = layout->graph->shader;
    int count = shader->effect->with_registers.count;
    job_spend(layout->graph->job, (uint64_t)count * STEPS_PER_REQUEST, shader->pos);
    for (int i = 0; i < count; i++) {
        int parameter = shader->effect->with_registers.items[i];
        const RegisterRequest *request = request_of(layout, parameter, SET_FLOAT);
        if (request && request->index < IR_INT_REGISTERS)
            take(layout, SET_FLOAT, request->index,
                 MIN(parameter_at(layout, parameter)->type->slots, IR_INT_REGISTERS));
    }
}

static void place_as_requested(Layout *layout, TableConstant *constant)
{
    Graph *graph = layout->graph;
    const RegisterRequest *request = request_of(layout, constant->parameter, constant->set);
    if (!request)
        return;
    constant->requested = true;
    constant->first = request->index;
    for (int i = 0; i < constant->count && !graph->refusal.text; i++)
        if (is_taken(layout, constant->set, constant->first + i))
            graph_refuse(graph, request->pos, CODE_REGISTER_TAKEN,
                         arena_format(graph->arena, "'%s' asks for register %c%d, which another parameter has",
                                      constant->name, request->set, constant->first + i));
    take(layout, constant->set, constant->first, constant->count);
}

static void place_parameters(Layout *layout)
{
    TableConstant *constants = layout->table.constants.items;
    int count = layout->table.constants.count;
    for (int i = 0; i < count; i++)
        place_as_requested(layout, &constants[i]);
    if (!layout->graph->strategy.compact)
        reserve_requests(layout);
    for (int is_single = 0; is_single < 2; is_single++)
        for (int i = 0; i < count; i++)
            if (!constants[i].requested && (constants[i].count == 1) == is_single)
                constants[i].first = take_free(layout, constants[i].set, constants[i].count);
}

/* The table says what a plain `sampler` is used as. */
static const Type *sampler_type(Arena *arena, const Type *type, efg_texture_kind kind)
{
    static const efg_type BASES[] = {[EFG_TEXTURE_2D] = EFG_TYPE_SAMPLER_2D,
                                     [EFG_TEXTURE_CUBE] = EFG_TYPE_SAMPLER_CUBE,
                                     [EFG_TEXTURE_VOLUME] = EFG_TYPE_SAMPLER_3D};
    if (type->base != EFG_TYPE_SAMPLER)
        return type;
    const Type *element = type_object(arena, BASES[kind]);
    return type->elements ? type_array(arena, element, type->elements) : element;
}

static void add_samplers(Layout *layout)
{
    const Shader *shader = layout->graph->shader;
    int first_entry = layout->table.constants.count;
    for (int i = 0; i < shader->samplers.count; i++) {
        const SamplerBinding *sampler = &shader->samplers.items[i];
        int parameter = shader->effect->objects.items[sampler->object].parameter;
        if (parameter == NO_PARAMETER)
            continue;
        TableConstant *constant = NULL;
        for (int entry = first_entry; entry < layout->table.constants.count; entry++)
            if (layout->table.constants.items[entry].parameter == parameter)
                constant = &layout->table.constants.items[entry];
        constant = constant ? constant : add_constant(layout, parameter, SET_SAMPLER);
        constant->count = sampler->object - parameter_at(layout, parameter)->first_object + 1;
        constant->type = sampler_type(layout->graph->arena, constant->type, sampler->kind);
        constant->first = sampler->unit + 1 - constant->count;
        constant->requested = request_of(layout, parameter, SET_SAMPLER);
    }
}

/* ---- Literals and the preshader ---- */

static Instruction *define(Layout *layout, Opcode opcode, int index)
{
    BytecodeProgram *program = layout->program;
    Operand dest = dest_operand(opcode == OP_DEF ? REG_CONST : REG_INT, index, MASK_XYZW);
    LIST_PUSH(layout->graph->arena, program->instructions, (Instruction){.opcode = opcode, .dest = dest});
    return &program->instructions.items[program->instructions.count - 1];
}

static int define_rows(Layout *layout, const float *numbers, int count)
{
    int first = take_free(layout, SET_FLOAT, count);
    for (int row = 0; row < count; row++)
        memcpy(define(layout, OP_DEF, first + row)->reals, &numbers[4 * row], 4 * sizeof *numbers);
    return first;
}

static void define_literals(Layout *layout, FilledList filled)
{
    for (int i = 0; i < filled.count; i++) {
        float numbers[4] = {0};
        double number;
        if (filled.items[i]->is_computed)
            continue;
        for (int lane = 0; lane < 4; lane++)
            if (filled.items[i]->held[lane] && value_is_literal(layout->graph, filled.items[i]->held[lane], &number))
                numbers[lane] = (float)number;
        filled.items[i]->lanes[0]->web->index = define_rows(layout, numbers, 1);
    }
}

/* `fault` is null if the bytes are whole. */
static void add_comment(Layout *layout, uint32_t tag, const Buffer *bytes, const char *fault)
{
    if (fault)
        graph_refuse(layout->graph, 0, CODE_LIMIT, fault);
    LIST_PUSH(layout->graph->arena, layout->program->comments, (Comment){tag, bytes->data, bytes->size, 0});
}

static void add_preshader(Layout *layout, FilledList filled)
{
    Graph *graph = layout->graph;
    LIST(PreshaderOutput) outputs = {0};
    for (int i = 0; i < filled.count; i++) {
        if (!filled.items[i]->is_computed)
            continue;
        PreshaderOutput output = {.target = take_free(layout, SET_FLOAT, 1)};
        filled.items[i]->lanes[0]->web->index = output.target;
        for (int lane = 0; lane < 4; lane++)
            if (filled.items[i]->held[lane])
                output.value.lanes[lane] = uniform_lane(graph, filled.items[i]->held[lane]);
        if (output.target >= IR_INT_REGISTERS)
            graph_refuse_registers(graph, REG_CONST, IR_INT_REGISTERS);
        LIST_PUSH(graph->arena, outputs, output);
    }
    if (!outputs.count || graph->refusal.text)
        return;
    Buffer bytes = {.arena = graph->arena};
    bool fits = preshader_write(&bytes, graph->shader->effect, graph->uniforms->shader, outputs.items, outputs.count);
    add_comment(layout, COMMENT_PRESHADER, &bytes,
                fits ? NULL : "this shader's preshader passes the limit of 128 KiB, or of 256 numbers at once");
}

static int define_rounds(Layout *layout, const Control *loop)
{
    const int32_t wholes[4] = {loop->rounds, loop->start, loop->step};
    int id = names_intern(&layout->rounds, (const char *)wholes, sizeof wholes)->id;
    if (id == layout->round_registers.count) {
        int index = take_free(layout, SET_INT, 1);
        memcpy(define(layout, OP_DEFI, index)->wholes, wholes, sizeof wholes);
        LIST_PUSH(layout->graph->arena, layout->round_registers, index);
    }
    return layout->round_registers.items[id];
}

/* ---- Nodes ---- */

static void number_operands(Layout *layout)
{
    static const float SINCOS_SERIES[] = {-1.5500992e-6F, -2.1701389e-5F, 0.0026041667F, 0.00026041668F,
                                          -0.020833334F,  -0.125F,        1.0F,          0.5F};
    int series = -1;
    EACH_NODE (node, layout->graph) {
        if (is_on_parameter(node))
            node->index = register_of(layout, &node->control->home, set_of_flow(node));
        else if (node->opcode == OP_REP || node->opcode == OP_LOOP)
            node->index = define_rounds(layout, node->control);
        else if (node->opcode == OP_SINCOS_2)
            node->index = series = series < 0 ? define_rows(layout, SINCOS_SERIES, 2) : series;
        for (int i = 0; i < node->source_count; i++) {
            Web *web = node->sources[i].values[0]->web;
            Table *table = web->home ? web->home->table : NULL;
            if (table && table->first_register < 0)
                table->first_register = define_rows(layout, table->rows[0], table->count);
            if (web->home)
                web->index = table ? table->first_register : register_of(layout, web->home, SET_FLOAT);
        }
    }
}

void lay_out_constants(Graph *graph, FilledList filled, BytecodeProgram *program)
{
    Layout layout = {
        graph, program,
        .table = {.target = PROFILE_INFO[graph->profile].spelling, .version = version_token(graph->profile)},
        .rounds = {.arena = graph->arena}};
    find_parameters(&layout);
    place_parameters(&layout);
    add_samplers(&layout);
    Buffer bytes = {.arena = graph->arena};
    bool fits = constant_table_write(&bytes, &layout.table);
    add_comment(&layout, COMMENT_CONSTANT_TABLE, &bytes,
                fits ? NULL
                     : "this shader's constant table passes the limit of 128 KiB, or of 65,535 elements in an array");
    add_preshader(&layout, filled);
    number_operands(&layout);
    define_literals(&layout, filled);
}
