#include "d3d9/codegen/graph.h"

#include "d3d9/shader/codes.h"

#include <math.h>
#include <stdlib.h>

void graph_refuse(Graph *graph, SourcePos pos, int code, const char *text)
{
    if (!graph->refusal.text)
        graph->refusal = (Refusal){text, code, pos ? pos : graph->shader->pos};
}

void graph_refuse_need(Graph *graph, int count, const char *what, int limit)
{
    if (!graph->refusal.text)
        graph_refuse(graph, 0, CODE_SHADER_OVER_LIMIT,
                     arena_format(graph->arena, "this shader needs more than %d %s, and %s has %d", count, what,
                                  PROFILE_INFO[graph->profile].spelling, limit));
}

void graph_refuse_registers(Graph *graph, RegisterKind kind, int count)
{
    graph_refuse_need(graph, count, REGISTER_INFO[kind].plural, graph->limits->registers[kind]);
}

static int compare_with_binding(const void *parameter, const void *binding)
{
    return *(const int *)parameter - ((const ConstantBinding *)binding)->parameter;
}

/* A shader from source has its bindings in the order of their parameters. */
int binding_of(const Graph *graph, int parameter)
{
    const ConstantBinding *bindings = graph->shader->constants.items;
    const ConstantBinding *found =
        bsearch(&parameter, bindings, (size_t)graph->shader->constants.count, sizeof *bindings, compare_with_binding);
    return (int)(found - bindings);
}

/* ---- Values ---- */

Web *web_create(Graph *graph, RegisterKind kind)
{
    Web *web = arena_take(graph->arena, sizeof *web);
    *web = (Web){.kind = (uint8_t)kind, .pinned = kind != REG_TEMP, .index = -1};
    return web;
}

Value *value_create(Graph *graph, Web *web, int lane)
{
    Value *value = arena_take(graph->arena, sizeof *value);
    *value = (Value){.web = web, .lane = (uint8_t)lane, .id = graph->value_count++};
    if (web) {
        value->next = web->members;
        web->members = value;
        web->size++;
    }
    return value;
}

/* The pair of values that a lane and its negation are. Zero is its own opposite. */
static Value *create_uniform(Graph *graph, IrLane lane)
{
    const IrShader *uniforms = graph->uniforms->shader;
    const IrFacts *facts = &uniforms->facts[lane];
    Value *value = value_create(graph, NULL, 0);
    value->opposite = ir_equals(uniforms, lane, 0) ? value : value_create(graph, NULL, 0);
    value->opposite->opposite = value;
    value->opposite->negated = true;
    value->negated = false;
    value->uniform = value->opposite->uniform = lane;
    value->finite = value->opposite->finite =
        ir_op_of(uniforms, lane) == IR_PARAM || (isfinite(facts->low) && isfinite(facts->high));
    value->unit = facts->low >= 0 && facts->high <= 1;
    return value;
}

Value *uniform_value(Graph *graph, IrLane lane)
{
    const IrShader *uniforms = graph->uniforms->shader;
    double number;
    if (ir_op_of(uniforms, lane) == IR_NEG)
        return uniform_value(graph, ir_operand(uniforms, lane, 0))->opposite;
    if (ir_op_of(uniforms, lane) == IR_UNDEFINED)
        return literal_value(graph, 0);
    if (ir_is_constant(uniforms, lane, &number) && (number < 0 || number != (float)number) && !isnan(number))
        return literal_value(graph, number);
    while (graph->uniform_values.count <= (int)lane)
        LIST_PUSH(graph->arena, graph->uniform_values, NULL);
    if (!graph->uniform_values.items[lane])
        graph->uniform_values.items[lane] = create_uniform(graph, lane);
    return graph->uniform_values.items[lane];
}

Value *literal_value(Graph *graph, double number)
{
    if (graph->one && (number == 0 || number == 1))
        return number ? graph->one : graph->zero;
    Value *value = uniform_value(graph, ir_constant(graph->uniforms, (float)fabs(number)));
    return number < 0 ? value->opposite : value;
}

bool value_is_literal(const Graph *graph, const Value *value, double *number)
{
    if (!is_uniform(value) || !ir_is_constant(graph->uniforms->shader, value->uniform, number))
        return false;
    if (number && value->negated)
        *number = -*number;
    return true;
}

bool value_equals(const Graph *graph, const Value *value, double number)
{
    double literal;
    return value_is_literal(graph, value, &literal) && literal == number;
}

IrLane uniform_lane(Graph *graph, const Value *value)
{
    return value->negated ? ir_unary(graph->uniforms, IR_NEG, ir_scalar(value->uniform)).lanes[0] : value->uniform;
}

Value *parameter_value(Graph *graph, int parameter, int slot, int lane)
{
    const Shader *shader = graph->shader;
    if (!graph->parameter_values)
        graph->parameter_values = NEW_ARRAY(graph->arena, Value **, shader->constants.count);
    Value ***values = &graph->parameter_values[binding_of(graph, parameter)];
    if (!*values)
        *values = NEW_ARRAY(graph->arena, Value *, 4 * shader->effect->parameters.items[parameter].type->slots);
    Value **lanes = &(*values)[4 * slot];
    if (!lanes[0]) {
        Web *web = web_create(graph, REG_CONST);
        Home home = {.parameter = parameter, .slot = slot, .limit = slot + 1};
        web->home = arena_copy(graph->arena, &home, sizeof home);
        for (int i = 0; i < 4; i++) {
            lanes[i] = value_create(graph, web, i);
            lanes[i]->finite = true;
        }
    }
    return lanes[lane];
}

/* ---- Nodes ---- */

Node *node_create(Graph *graph, Opcode opcode, const Node *model)
{
    enum { STEPS_PER_NODE = 128 }; /* for all the passes that it will go through */
    job_spend(graph->job, STEPS_PER_NODE, graph->shader->pos);
    if (++graph->node_count > MAX_NODES)
        job_fail(graph->job, graph->shader->pos, CODE_LIMIT,
                 "this shader passes the limit of %d operations on single numbers that bytecode is made from",
                 MAX_NODES);
    Node *node = arena_take(graph->arena, sizeof *node);
    memset(node, 0, offsetof(Node, results));
    node->opcode = opcode;
    node->block = model->block;
    node->pos = model->pos;
    node->group = model->group;
    node->segment = model->segment;
    node->position = model->position;
    return node;
}

Value *node_add_result(Graph *graph, Node *node, Web *web, int lane)
{
    Value *value = value_create(graph, web ? web : web_create(graph, REG_TEMP), lane);
    value->def = node;
    node->results[node->result_count++] = value;
    return value;
}

void node_insert_before(Node *node, Node *anchor)
{
    node->previous = anchor->previous;
    node->next = anchor;
    node->previous->next = anchor->previous = node;
}

void node_remove(Node *node)
{
    node->previous->next = node->next;
    node->next->previous = node->previous;
    node->removed = true;
}

void source_negate(Source *source)
{
    if (!is_uniform(source->values[0]))
        source->negate = !source->negate;
    else
        for (int i = 0; i < source->count; i++)
            source->values[i] = source->values[i]->opposite;
}

bool same_source(const Source *a, const Source *b)
{
    if (a->count != b->count || a->negate != b->negate || a->absolute != b->absolute)
        return false;
    for (int i = 0; i < a->count; i++)
        if (a->values[i] != b->values[i])
            return false;
    return true;
}

int group_size(const Node *node)
{
    int size = 0;
    for (const Node *sibling = group_first(node->next->previous); sibling->group == node->group;
         sibling = sibling->next)
        size++;
    return size;
}

bool can_read_together(const Source *a, const Source *b)
{
    const Value *first = a->values[0], *second = b->values[0];
    if (is_constant(first))
        return !is_constant(second) || (first->web == second->web && a->absolute == b->absolute);
    return is_temporary(first) || !second->web || first->web->kind != second->web->kind || first->web == second->web;
}

bool can_read_all(const Source *sources, int count)
{
    int constants = 0;
    for (int i = 0; i < count; i++) {
        if (is_temporary(sources[i].values[0]))
            continue;
        constants += is_constant(sources[i].values[0]);
        for (int earlier = 0; earlier < i; earlier++)
            if (!can_read_together(&sources[earlier], &sources[i]))
                return false;
    }
    return constants < 3;
}
