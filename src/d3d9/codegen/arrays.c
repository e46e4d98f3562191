/* Parameters, and reads at an index that is known only as the shader runs. A vertex shader addresses constant
 * registers; anything else takes every element in turn and keeps the right one. */
#include "d3d9/codegen/selector.h"
#include "effect/bind.h"

#include <math.h>

/* A game may set a parameter that has a register of its own through that register, behind the preshader's back. */
bool can_hoist(const Graph *graph, int parameter)
{
    const Shader *shader = graph->shader;
    return !graph->strategy.no_preshader &&
           !requested_register(NULL, &shader->effect->parameters.items[parameter], shader->profile, 'c');
}

Term parameter_term(Selector *selector, IrRead read, int lane)
{
    Graph *graph = selector->graph;
    if (!can_hoist(graph, read.parameter))
        return plain(parameter_value(graph, read.parameter, read.slot, lane));
    if (read.parameter != selector->last_read.parameter || read.slot != selector->last_read.slot ||
        !selector->last_slot.lanes[0]) {
        selector->last_read = read;
        selector->last_slot = ir_read(graph->uniforms, IR_PARAM, read, 0);
    }
    return plain(uniform_value(graph, selector->last_slot.lanes[lane]));
}

/* ---- Addressing ---- */

/* An index need not be rounded down for what does so itself. */
static Term index_term(Selector *selector, IrLane lane, bool rounds_down)
{
    Term term = term_of(selector, lane);
    if (rounds_down && ir_op_of(selector->shader, lane) == IR_FLOOR && !is_uniform(term.value))
        return term_of(selector, ir_operand(selector->shader, lane, 0));
    return term;
}

static void read_at_address(Selector *selector, const IrInstr *instr, Home home)
{
    Graph *graph = selector->graph;
    IrLane offset = instr->args[0].lanes[0];
    home.by_counter = use_loop_counter(selector, offset);
    if (!home.by_counter) {
        Term index = index_term(selector, offset, graph_is(graph, VS_11));
        home.address = is_constant(index.value) ? move(selector, index, NULL, 0) : unmodified(selector, index);
    }
    Web *web = web_create(graph, REG_CONST);
    web->home = arena_copy(graph->arena, &home, sizeof home);
    for (int i = 0; i < instr->width; i++) {
        selector->terms[ir_lane(instr, i)] = plain(value_create(graph, web, i));
        web->members->finite = true;
    }
}

/* Null unless every element is a literal. */
static Table *table_of(Selector *selector, const IrInstr *pick)
{
    Graph *graph = selector->graph;
    Table table = {.count = pick->arg_count - 1, .first_register = -1};
    table.rows = arena_zeroed(graph->arena, (size_t)table.count, sizeof *table.rows);
    for (int row = 0; row < table.count; row++)
        for (int i = 0; i < pick->width; i++) {
            double number;
            if (!value_is_literal(graph, term_of(selector, pick->args[row + 1].lanes[i]).value, &number))
                return NULL;
            table.rows[row][i] = (float)number;
        }
    int id = names_intern(&graph->table_rows, (const char *)table.rows, sizeof *table.rows * (size_t)table.count)->id;
    if (id == graph->tables.count)
        LIST_PUSH(graph->arena, graph->tables, arena_copy(graph->arena, &table, sizeof table));
    return graph->tables.items[id];
}

/* ---- Choosing ---- */

/* Takes in one more element, whose index is above those of the elements that `chosen` comes from. */
static Term choose_element(Selector *selector, Term index, int place, Term element, Term chosen)
{
    Term at = literal(selector, place);
    if (graph_is(selector->graph, PS_ALL))
        return chosen.value ? choose(selector, compare(selector, IR_GE, index, at), element, chosen) : element;
    Term part = product(selector, compare(selector, IR_EQ, index, at), element);
    return sum(selector, part, chosen.value ? chosen : literal(selector, 0));
}

/* Outside the array there is zero, as under fxc; rounding takes the indices of real shaders there. */
static Term before_elements(Selector *selector, const IrFacts *index, int first)
{
    return index->low < first ? literal(selector, 0) : (Term){0};
}

static Term after_elements(Selector *selector, const IrFacts *facts, Term index, int last, Term chosen)
{
    return facts->high > last ? choose_element(selector, index, last + 1, literal(selector, 0), chosen) : chosen;
}

void select_pick(Selector *selector, const IrInstr *instr)
{
    Table *table = graph_is(selector->graph, VS_ALL) ? table_of(selector, instr) : NULL;
    if (table) {
        read_at_address(selector, instr, (Home){.parameter = NO_PARAMETER, .table = table});
        return;
    }
    Term index = index_term(selector, instr->args[0].lanes[0], graph_is(selector->graph, PS_ALL));
    const IrFacts *facts = &selector->shader->facts[instr->args[0].lanes[0]];
    for (int i = 0; i < instr->width; i++) {
        Term chosen = before_elements(selector, facts, 0);
        begin_lane(selector, i);
        for (int place = 0; place + 1 < instr->arg_count; place++)
            chosen = choose_element(selector, index, place, term_of(selector, instr->args[place + 1].lanes[i]), chosen);
        selector->terms[ir_lane(instr, i)] = after_elements(selector, facts, index, instr->arg_count - 2, chosen);
    }
}

/* How many slots apart the elements are. `offset` becomes the number of the element. */
static int take_stride(const IrShader *shader, IrLane *offset)
{
    double factor;
    for (int side = 0; ir_op_of(shader, *offset) == IR_MUL && side < 2; side++) {
        IrLane index = ir_operand(shader, *offset, !side);
        if (ir_is_constant(shader, ir_operand(shader, *offset, side), &factor) && factor >= 1 &&
            factor <= MAX_TYPE_SIZE && factor == floor(factor) && (shader->facts[index].flags & IR_WHOLE)) {
            *offset = index;
            return (int)factor;
        }
    }
    return 1;
}

void select_parameter_at(Selector *selector, const IrInstr *instr)
{
    IrRead read = instr->read;
    if (graph_is(selector->graph, VS_ALL)) {
        read_at_address(selector, instr, (Home){.parameter = read.parameter, .slot = read.slot, .limit = read.limit});
        return;
    }
    IrLane offset = instr->args[0].lanes[0];
    int stride = take_stride(selector->shader, &offset);
    const IrFacts *facts = &selector->shader->facts[offset];
    int lowest = -(read.slot / stride), highest = (read.limit - 1 - read.slot) / stride;
    int first = (int)fmin(fmax(facts->low, lowest), highest), last = (int)fmax(fmin(facts->high, highest), first);
    Term index = index_term(selector, offset, true);
    for (int i = 0; i < instr->width; i++) {
        Term chosen = before_elements(selector, facts, first);
        if (!selector->live[ir_lane(instr, i)])
            continue;
        begin_lane(selector, i);
        for (int place = first; place <= last; place++) {
            IrRead element = {read.parameter, read.slot + place * stride, .type = read.type};
            chosen = choose_element(selector, index, place, parameter_term(selector, element, i), chosen);
        }
        selector->terms[ir_lane(instr, i)] = after_elements(selector, facts, index, last, chosen);
    }
}
