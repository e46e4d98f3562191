/* Statements: declarations, ifs, and loops as while or for where they have that shape. Joins become variables. */
#include "emit/writer.h"

#include <math.h>

/* fxc gives a loop with no bound of its own this many rounds. */
enum { NO_COUNTER = -1, PATIENT_SWEEPS = 4, IMPLIED_ROUNDS = 255, LARGEST_COUNT = 1 << 16 };

/* How a loop is written. */
typedef struct Loop {
    const IrInstr *instr;
    const IrInstr *test;    /* the if that opens it and only breaks, which becomes its condition; or null */
    const IrInstr *implied; /* a test before that, which only counts to IMPLIED_ROUNDS and is left out; or null */
    bool breaks_if_true;
    int counter; /* the join that a for statement steps */
    double step;
} Loop;

static void write_block(Writer *writer, const IrBlock *block, const Loop *loop);

static void start_line(Writer *writer, const char *text)
{
    for (int i = 0; i <= writer->depth; i++)
        buffer_bytes(writer->text, "    ", 4);
    buffer_text(writer->text, text);
}

static void write_declarator(Writer *writer, const Node *node, const char *name)
{
    buffer_text(writer->text, writer->language->types[node->form.type][node->form.width - 1]);
    buffer_char(writer->text, ' ');
    buffer_text(writer->text, name);
}

static void write_initial_value(Writer *writer, const Node *node, IrVec value)
{
    buffer_text(writer->text, " = ");
    write_vector(writer, value, node->form.type, BINDS_AS_CHOICE);
}

/* `value` may be null. */
static void declare(Writer *writer, const Node *node, const char *name, const IrVec *value)
{
    start_line(writer, "");
    write_declarator(writer, node, name);
    if (value)
        write_initial_value(writer, node, *value);
    buffer_text(writer->text, ";\n");
}

static Node *join_variable(const Writer *writer, const IrInstr *owner, int index)
{
    Node **joins = writer->nodes[owner->id].joins;
    return joins ? joins[index] : NULL;
}

/* Whether passing `value` to a join leaves its variable as it is. */
static bool keeps(const Writer *writer, const Node *variable, IrVec value)
{
    for (int i = 0; variable && i < ir_width(value); i++)
        if (node_of(writer, value.lanes[i])->variable != variable->variable || ir_component(value.lanes[i]) != i)
            return false;
    return true;
}

/* The arguments of a yield or a break, which are assigned as if all at once. */
typedef struct Transfer {
    const IrInstr *instr, *owner;
    int *readers; /* by join: how often arguments that are still waiting read its variable, its own aside */
    bool *waiting;
} Transfer;

static void count_readers(const Writer *writer, Transfer *transfer, int reader, IrVec vec, int change)
{
    for (int i = 0; i < ir_width(vec); i++) {
        const IrInstr *def = ir_def(writer->shader, written_lane(writer, vec.lanes[i]));
        const Node *node = &writer->nodes[def->id];
        if (def->op == IR_JOIN && def->join.owner == transfer->owner && def->join.index != reader)
            transfer->readers[def->join.index] += change;
        if (node->variable || (i && node == node_of(writer, vec.lanes[i - 1])))
            continue;
        for (int arg = 0; arg < node->form.arg_count; arg++)
            count_readers(writer, transfer, reader, node->form.args[arg], change);
    }
}

static void stop_waiting(const Writer *writer, Transfer *transfer, int index)
{
    transfer->waiting[index] = false;
    count_readers(writer, transfer, index, transfer->instr->args[index], -1);
}

/* As `sum += term` where it can be. */
static void assign(Writer *writer, const Node *variable, IrVec value)
{
    const Node *node = node_of(writer, value.lanes[0]);
    const Form *form = &node->form;
    start_line(writer, variable->variable);
    bool arithmetic = !node->variable && (form->binding == BINDS_AS_SUM || form->binding == BINDS_AS_PRODUCT);
    if (arithmetic && form->text[0] == '$' && !form->divides && form->width == ir_width(value) &&
        ir_same(value, ir_result(ir_def(writer->shader, value.lanes[0]))) && keeps(writer, variable, form->args[0])) {
        const char *rest = form->text + strlen("$f0 + ");
        buffer_format(writer->text, " %c= ", rest[-2]);
        write_form(writer, &(Form){.args = form->args}, rest);
    } else {
        write_initial_value(writer, variable, value);
    }
    buffer_text(writer->text, ";\n");
}

/* A variable is assigned once nothing else needs its old value. In a cycle, a new value waits in a variable of its own.
 */
static void assign_joins(Writer *writer, const IrInstr *instr, const IrInstr *owner, int skipped)
{
    int count = instr->arg_count, left = 0;
    Transfer transfer = {instr, owner, NEW_ARRAY(writer->arena, int, count), NEW_ARRAY(writer->arena, bool, count)};
    const char **held = NEW_ARRAY(writer->arena, const char *, count);
    for (int i = 0; i < count; i++) {
        transfer.waiting[i] = i != skipped && !keeps(writer, join_variable(writer, owner, i), instr->args[i]);
        if (transfer.waiting[i])
            count_readers(writer, &transfer, i, instr->args[i], 1);
        left += transfer.waiting[i];
    }
    for (int sweep = 0; left; sweep++) {
        for (int i = 0; i < count; i++) {
            if (!transfer.waiting[i] || (transfer.readers[i] && sweep < PATIENT_SWEEPS))
                continue;
            if (transfer.readers[i]) {
                held[i] = writer_new_name(writer, "next");
                declare(writer, join_variable(writer, owner, i), held[i], &instr->args[i]);
            } else {
                assign(writer, join_variable(writer, owner, i), instr->args[i]);
            }
            stop_waiting(writer, &transfer, i);
            left--;
        }
    }
    for (int i = 0; i < count; i++) {
        if (held[i]) {
            start_line(writer, join_variable(writer, owner, i)->variable);
            buffer_format(writer->text, " = %s;\n", held[i]);
        }
    }
}

static void write_nested(Writer *writer, const IrBlock *block, const Loop *loop)
{
    buffer_text(writer->text, " {\n");
    writer->depth++;
    write_block(writer, block, loop);
    writer->depth--;
    start_line(writer, "}");
}

static bool only_yields(const IrBlock *block)
{
    return block->first->op == IR_YIELD;
}

/* Whether to ask for real control flow. fxc refuses that around a gradient, and may move one into a varying branch. */
static bool keeps_flow(const Writer *writer, const IrInstr *instr)
{
    const IrBlock *blocks = instr->flow->blocks;
    if (!writer->language->like_hlsl || instr->flow->hint != IR_HINT_KEEP)
        return false;
    if (instr->op == IR_IF && (blocks[0].last->op == IR_BREAK || blocks[1].last->op == IR_BREAK ||
                               (writer->has_gradient && !ir_is_uniform(writer->shader, instr->args[0].lanes[0]))))
        return false;
    return !ir_has_gradient(&blocks[0]) && !ir_has_gradient(&blocks[1]);
}

/* An arm that only yields is not written: its values are those that the variables start with. */
static void write_if(Writer *writer, const IrInstr *instr, const Loop *loop)
{
    const IrBlock *blocks = instr->flow->blocks;
    bool negated = only_yields(&blocks[0]) && !only_yields(&blocks[1]);
    const IrBlock *first = &blocks[negated], *second = &blocks[!negated];
    for (const IrInstr *join = instr->next; join && join->op == IR_JOIN; join = join->next) {
        const Node *node = &writer->nodes[join->id];
        declare(writer, node, node->variable, only_yields(second) ? &second->first->args[join->join.index] : NULL);
    }
    start_line(writer, keeps_flow(writer, instr) ? "[branch] if (" : "if (");
    write_condition(writer, instr->args[0].lanes[0], negated);
    buffer_char(writer->text, ')');
    write_nested(writer, first, loop);
    if (!only_yields(second)) {
        buffer_text(writer->text, " else");
        write_nested(writer, second, loop);
    }
    buffer_char(writer->text, '\n');
}

static bool only_breaks(const Writer *writer, const IrBlock *block, const IrInstr *loop)
{
    const IrInstr *instr = block->first;
    for (int i = 0; instr->op == IR_BREAK && i < instr->arg_count; i++)
        if (!keeps(writer, join_variable(writer, loop, i), instr->args[i]))
            return false;
    return instr->op == IR_BREAK;
}

static void find_test(const Writer *writer, Loop *loop)
{
    const IrInstr *first = loop->implied ? loop->implied->next : loop->instr->flow->blocks[0].first;
    while (first->op == IR_JOIN || (first->width && !writer->nodes[first->id].variable))
        first = first->next;
    for (int arm = 0; first->op == IR_IF && first->next->op != IR_JOIN && arm < 2; arm++) {
        if (only_breaks(writer, &first->flow->blocks[arm], loop->instr) && only_yields(&first->flow->blocks[!arm])) {
            loop->test = first;
            loop->breaks_if_true = arm == 0;
        }
    }
}

/* A counter is a scalar that the test compares and each round adds a constant to. */
static void find_counter(const Writer *writer, Loop *loop)
{
    const IrShader *shader = writer->shader;
    const IrInstr *yield = loop->instr->flow->blocks[0].last;
    const Form *test = &node_of(writer, loop->test->args[0].lanes[0])->form;
    for (int arg = 0; yield->op == IR_YIELD && arg < test->arg_count; arg++) {
        IrLane lane = test->args[arg].lanes[0];
        const IrInstr *join = ir_def(shader, lane);
        if (join->op != IR_JOIN || join->join.owner != loop->instr || join->width != 1)
            continue;
        IrLane next = yield->args[join->join.index].lanes[0];
        for (int side = 0; side < 2 && ir_op_of(shader, next) == IR_ADD; side++)
            if (ir_operand(shader, next, side) == lane &&
                ir_is_constant(shader, ir_operand(shader, next, !side), &loop->step))
                loop->counter = join->join.index;
    }
}

static bool is_used_after(const Writer *writer, const IrInstr *loop, int index)
{
    for (const IrInstr *join = loop->next; join && join->op == IR_JOIN; join = join->next)
        if (join->join.index == index)
            return writer->nodes[join->id].uses > 0;
    return false;
}

/* Turns a loop that counts to IMPLIED_ROUNDS for no other purpose, and has a test of its own, into a while loop. */
static void drop_implied_counter(Writer *writer, Loop *loop)
{
    const IrShader *shader = writer->shader;
    const IrInstr *test = ir_def(shader, loop->test->args[0].lanes[0]);
    const Node *counter = join_variable(writer, loop->instr, loop->counter);
    if (test->op != (loop->breaks_if_true ? IR_GE : IR_LT) || test->width != 1 || loop->step != 1 ||
        !ir_equals(shader, test->args[1].lanes[0], IMPLIED_ROUNDS) ||
        !ir_equals(shader, loop->instr->args[loop->counter].lanes[0], 0) ||
        is_used_after(writer, loop->instr, loop->counter) || writer->nodes[test->id].variable ||
        node_of(writer, loop->instr->flow->blocks[0].last->args[loop->counter].lanes[0])->variable)
        return;
    Loop plain = {.instr = loop->instr, .implied = loop->test, .counter = NO_COUNTER};
    find_test(writer, &plain);
    if (!plain.test)
        return;
    int passed_on = 0; /* by the two breaks */
    for (int i = 0; i < 2; i++) {
        const Loop *each = i ? &plain : loop;
        const IrInstr *exit = each->test->flow->blocks[!each->breaks_if_true].first;
        passed_on += node_of(writer, exit->args[loop->counter].lanes[0]) == counter;
    }
    if (counter->uses != 2 + passed_on) /* the test and the step */
        return;
    writer->nodes[loop->instr->id].joins[loop->counter] = NULL;
    *loop = plain;
}

static bool is_small_whole(const IrShader *shader, IrLane lane)
{
    double value;
    return ir_is_constant(shader, lane, &value) && value == floor(value) && fabs(value) < LARGEST_COUNT;
}

/* Drivers unroll a loop only if it counts in ints, from one constant to another. */
static bool counts_in_ints(const Writer *writer, const Loop *loop)
{
    const Form *test = &node_of(writer, loop->test->args[0].lanes[0])->form;
    IrLane start = loop->instr->args[loop->counter].lanes[0];
    if (loop->step != floor(loop->step))
        return false;
    if (writer->language->like_hlsl)
        return writer->shader->facts[start].flags & IR_WHOLE;
    return fabs(loop->step) < LARGEST_COUNT && test->binding == BINDS_AS_COMPARISON &&
           is_small_whole(writer->shader, start) &&
           (is_small_whole(writer->shader, test->args[0].lanes[0]) ||
            is_small_whole(writer->shader, test->args[1].lanes[0]));
}

static void write_test_of_ints(Writer *writer, const Loop *loop)
{
    const Form *test = &node_of(writer, loop->test->args[0].lanes[0])->form;
    const char *of_floats = loop->breaks_if_true ? test->opposite : test->text;
    char *text = arena_string(writer->arena, of_floats, strlen(of_floats));
    for (char *mark = text; (mark = strchr(mark, '$'));)
        *++mark = 'i';
    write_form(writer, test, text);
}

static void write_for(Writer *writer, const Loop *loop)
{
    Node *counter = join_variable(writer, loop->instr, loop->counter);
    IrVec start = loop->instr->args[loop->counter];
    buffer_text(writer->text, "for (");
    if (!is_used_after(writer, loop->instr, loop->counter)) {
        counter->form.type = counts_in_ints(writer, loop) ? SCALAR_INT : SCALAR_FLOAT;
        if (!strncmp(counter->variable, "value", strlen("value")) && !strchr(counter->variable, '_'))
            counter->variable = writer_new_name(writer, "i");
        write_declarator(writer, counter, counter->variable);
        write_initial_value(writer, counter, start);
    }
    buffer_text(writer->text, "; ");
    if (counter->form.type == SCALAR_INT && !writer->language->like_hlsl)
        write_test_of_ints(writer, loop);
    else
        write_condition(writer, loop->test->args[0].lanes[0], loop->breaks_if_true);
    buffer_format(writer->text, "; %s", counter->variable);
    if (fabs(loop->step) == 1) {
        buffer_text(writer->text, loop->step > 0 ? "++" : "--");
    } else {
        buffer_text(writer->text, " += ");
        if (counter->form.type == SCALAR_INT)
            buffer_float(writer->text, (float)loop->step);
        else
            write_float(writer->text, writer->language, (float)loop->step);
    }
    buffer_char(writer->text, ')');
}

static void write_loop(Writer *writer, const IrInstr *instr)
{
    Loop loop = {.instr = instr, .counter = NO_COUNTER};
    int rounds = instr->flow->max_rounds;
    if (!rounds)
        find_test(writer, &loop);
    if (loop.test)
        find_counter(writer, &loop);
    if (loop.counter != NO_COUNTER && writer->language->like_hlsl)
        drop_implied_counter(writer, &loop);
    for (int i = 0; i < instr->arg_count; i++) {
        const Node *variable = join_variable(writer, instr, i);
        if (variable && (i != loop.counter || is_used_after(writer, instr, i)))
            declare(writer, variable, variable->variable, &instr->args[i]);
    }
    start_line(writer, keeps_flow(writer, instr) ? "[loop] " : "");
    if (rounds) {
        const char *round = writer_new_name(writer, "round");
        buffer_format(writer->text, "for (int %s = 0; %s < %d; %s++)", round, round, rounds, round);
    } else if (loop.counter != NO_COUNTER) {
        write_for(writer, &loop);
    } else if (loop.test) {
        buffer_text(writer->text, "while (");
        write_condition(writer, loop.test->args[0].lanes[0], loop.breaks_if_true);
        buffer_char(writer->text, ')');
    } else {
        buffer_text(writer->text, "while (true)");
    }
    write_nested(writer, &instr->flow->blocks[0], &loop);
    buffer_char(writer->text, '\n');
}

static void write_line(Writer *writer, const Node *node, const char *text)
{
    start_line(writer, "");
    if (node->variable && text == node->form.text) {
        write_declarator(writer, node, node->variable);
        buffer_text(writer->text, " = ");
    }
    write_form(writer, &node->form, text);
    for (int i = 0; node->form.lane_names && i < node->form.width; i++)
        buffer_format(writer->text, i ? "%s" : ".%s", node->form.lane_names[i]);
    buffer_text(writer->text, ";\n");
}

static void write_block(Writer *writer, const IrBlock *block, const Loop *loop)
{
    IR_EACH (instr, block) {
        const Node *node = &writer->nodes[instr->id];
        if (instr->op == IR_JOIN || instr == loop->test || instr == loop->implied)
            continue;
        if (instr->op == IR_IF) {
            write_if(writer, instr, loop);
        } else if (instr->op == IR_LOOP) {
            write_loop(writer, instr);
        } else if (instr->op == IR_YIELD) {
            assign_joins(writer, instr, block->owner, block->owner == loop->instr ? loop->counter : NO_COUNTER);
        } else if (instr->op == IR_BREAK) {
            assign_joins(writer, instr, loop->instr, NO_COUNTER);
            start_line(writer, "break;\n");
        } else if (node->form.text && (node->variable || !instr->width)) {
            if (node->form.before)
                write_line(writer, node, node->form.before);
            write_line(writer, node, node->form.text);
        }
    }
}

void write_body(Writer *writer)
{
    writer->has_gradient = writer->language->like_hlsl && ir_has_gradient(&writer->shader->body);
    write_block(writer, &writer->shader->body, &(Loop){.counter = NO_COUNTER});
}
