/* Decides what a shader's text consists of: the form of each instruction that is needed, and which get variables. */
#include "emit/writer.h"

enum { LONGEST_NAME = 32, USUAL_NAME = 4, ARGUMENT_MARK = 3 };

typedef LIST(const IrInstr *) Instrs;

const char *numbered(Arena *arena, const char *prefix, int number, const char *suffix)
{
    char digits[12], *start = digits + sizeof digits;
    do
        *--start = (char)('0' + number % 10);
    while (number /= 10);
    size_t before = strlen(prefix), count = (size_t)(digits + sizeof digits - start), after = strlen(suffix) + 1;
    char *text = arena_take(arena, before + count + after);
    memcpy(text, prefix, before + 1);
    memcpy(text + before, start, count);
    memcpy(text + before + count, suffix, after);
    return text;
}

const char *writer_new_name(Writer *writer, const char *hint)
{
    for (;;) {
        const char *name = numbered(writer->arena, hint, ++writer->variable_count, "");
        if (!writer->taken || !names_find(writer->taken, name, strlen(name)))
            return name;
    }
}

/* A user's name keeps its letters and digits, and ends in an underscore and a number, as no reserved word does. */
static const char *name_variable(Writer *writer, const IrInstr *instr, const char *hint)
{
    char kept[LONGEST_NAME + 2];
    size_t length = 0;
    for (const char *at = instr->name; at && *at && length < LONGEST_NAME; at++)
        if ((ascii_lower(*at) >= 'a' && ascii_lower(*at) <= 'z') || (length && ascii_is_digit(*at)))
            kept[length++] = *at;
    memcpy(kept + length, "_", 2);
    return writer_new_name(writer, length && !same_word(kept, "gl_") ? kept : hint);
}

void form_take(Writer *writer, Form *form, int count, const IrVec *args)
{
    form->arg_count = count;
    form->args = arena_copy(writer->arena, args, (size_t)count * sizeof *args);
}

bool operands_of(const IrShader *shader, IrVec vec, IrOp op, int arg, IrVec *operands)
{
    IrVec found = {{0}};
    for (int i = 0; i < ir_width(vec); i++) {
        if (ir_op_of(shader, vec.lanes[i]) != op)
            return false;
        found.lanes[i] = ir_operand(shader, vec.lanes[i], arg);
    }
    *operands = found;
    return true;
}

static bool is_negative_constant(const IrShader *shader, IrVec vec)
{
    for (int i = 0; i < ir_width(vec); i++) {
        double value;
        if (!ir_is_constant(shader, vec.lanes[i], &value) || value >= 0)
            return false;
    }
    return true;
}

/* By whether the first argument, and whether the second, may be written as one number. */
#define BINARY(sign) \
    { \
        "$f0 " sign " $s1", "$s0 " sign " $f1" \
    }

static void describe_binary(Form *form, const char *const texts[2], Binding binding)
{
    form->text = texts[is_splat(form->args[0]) && !is_splat(form->args[1])];
    form->binding = binding;
}

/* Puts a chain of the same operation first, where it needs no parentheses. */
static void describe_commuting(Writer *writer, const IrInstr *instr, Form *form, const char *const texts[2],
                               Binding binding)
{
    IrVec unused;
    if (operands_of(writer->shader, instr->args[1], instr->op, 0, &unused) &&
        !operands_of(writer->shader, instr->args[0], instr->op, 0, &unused))
        form_take(writer, form, 2, (IrVec[]){instr->args[1], instr->args[0]});
    describe_binary(form, texts, binding);
}

static void describe_sum(Writer *writer, const IrInstr *instr, Form *form)
{
    static const char *const SUM[] = BINARY("+"), *const DIFFERENCE[] = BINARY("-");
    for (int second = 1; second >= 0; second--) {
        IrVec args[] = {instr->args[!second], instr->args[second]};
        bool constant = is_negative_constant(writer->shader, args[1]);
        if (constant || operands_of(writer->shader, args[1], IR_NEG, 0, &args[1])) {
            form_take(writer, form, 2, args);
            describe_binary(form, DIFFERENCE, BINDS_AS_SUM);
            if (constant)
                form->text = "$f0 - $m1";
            return;
        }
    }
    describe_commuting(writer, instr, form, SUM, BINDS_AS_SUM);
}

bool describe_operator(Writer *writer, const IrInstr *instr, Form *form)
{
    static const char *const PRODUCT[] = BINARY("*"), *const QUOTIENT[] = BINARY("/");
    static const struct {
        const char *text, *opposite;
        Binding binding;
        Scalar type;
        bool for_vectors; /* in GLSL too */
    } ROWS[IR_OP_COUNT] = {
        [IR_COPY] = {"($f0)", NULL, BINDS_AS_CALL, SCALAR_FLOAT, true},
        [IR_NEG] = {"-$f0", NULL, BINDS_AS_PREFIX, SCALAR_FLOAT, true},
        [IR_RCP] = {"1.0 / $f0", NULL, BINDS_AS_PRODUCT, SCALAR_FLOAT, true},
        [IR_NOT] = {"!$b0", "$b0", BINDS_AS_PREFIX, SCALAR_BOOL, false},
        [IR_LT] = {"$f0 < $s1", "$f0 >= $s1", BINDS_AS_COMPARISON, SCALAR_BOOL, false},
        [IR_GE] = {"$f0 >= $s1", "$f0 < $s1", BINDS_AS_COMPARISON, SCALAR_BOOL, false},
        [IR_EQ] = {"$f0 == $s1", "$f0 != $s1", BINDS_AS_COMPARISON, SCALAR_BOOL, false},
        [IR_NE] = {"$f0 != $s1", "$f0 == $s1", BINDS_AS_COMPARISON, SCALAR_BOOL, false},
        [IR_AND] = {"$b0 && $c1", NULL, BINDS_AS_AND, SCALAR_BOOL, false},
        [IR_OR] = {"$b0 || $c1", NULL, BINDS_AS_OR, SCALAR_BOOL, false},
    };
    IrOp op = instr->op;
    if (op == IR_ADD) {
        describe_sum(writer, instr, form);
    } else if (op == IR_MUL) {
        describe_commuting(writer, instr, form, PRODUCT, BINDS_AS_PRODUCT);
    } else if (op == IR_DIV) {
        describe_binary(form, QUOTIENT, BINDS_AS_PRODUCT);
        form->divides = true;
    } else if (op == IR_SELECT && (is_splat(instr->args[0]) || writer->language->like_hlsl)) {
        form->text = "$c0 ? $f1 : $f2";
        form->binding = BINDS_AS_CHOICE;
    } else if (ROWS[op].text && (instr->width == 1 || ROWS[op].for_vectors || writer->language->like_hlsl)) {
        form->text = ROWS[op].text;
        form->opposite = ROWS[op].opposite;
        form->binding = ROWS[op].binding;
        form->type = ROWS[op].type;
        form->repeats = op == IR_NEG;
    }
    return form->text != NULL;
}

static void list_in_order(Arena *arena, Instrs *order, const IrBlock *block)
{
    IR_EACH (instr, block) {
        LIST_PUSH(arena, *order, instr);
        if (instr->op == IR_IF || instr->op == IR_LOOP)
            list_in_order(arena, order, &instr->flow->blocks[0]);
        if (instr->op == IR_IF)
            list_in_order(arena, order, &instr->flow->blocks[1]);
    }
}

static void describe(Writer *writer, const IrInstr *instr)
{
    Form *form = &writer->nodes[instr->id].form;
    *form = (Form){.width = instr->width, .arg_count = instr->arg_count, .args = instr->args};
    form->repeats = ir_op_is(instr->op, IR_LEAF);
    if (instr->op < IR_JOIN || instr->op > IR_BREAK)
        writer->language->describe(writer, instr, form);
}

/* Adjacent lanes of one value are one use of it. */
static void count_uses(Writer *writer, const IrInstr *instr)
{
    const Node *user = &writer->nodes[instr->id];
    for (int arg = 0; arg < user->form.arg_count; arg++) {
        IrVec vec = user->form.args[arg];
        const Node *last = NULL;
        for (int i = 0; i < ir_width(vec); i++) {
            IrLane lane = written_lane(writer, vec.lanes[i]);
            Node *node = node_of(writer, lane);
            if (node != last && !is_literal(writer->shader, lane)) {
                if (!node->uses && !ir_def(writer->shader, lane)->block) {
                    describe(writer, ir_def(writer->shader, lane));
                    node->size = (int)strlen(node->form.text);
                }
                node->uses += user->form.repeats ? MIN(user->uses, 2) : 1;
                node->used_in = user->form.repeats ? user->used_in : instr->block;
                node->fills_statement =
                    !instr->width && i == 0 && node == node_of(writer, vec.lanes[ir_width(vec) - 1]);
            }
            last = node;
        }
    }
}

/* Roughly how many characters it has. */
static int size_of(const Writer *writer, const Form *form)
{
    int size = (int)strlen(form->text);
    for (int arg = 0; arg < form->arg_count; arg++) {
        const Node *last = NULL;
        for (int i = 0; i < ir_width(form->args[arg]); i++) {
            const Node *node = node_of(writer, form->args[arg].lanes[i]);
            if (node != last)
                size +=
                    (node->variable || !node->size ? USUAL_NAME : node->size) + (last ? USUAL_NAME : -ARGUMENT_MARK);
            last = node;
        }
    }
    return size;
}

/* The joins at the head of a loop and after it share a variable. */
static void plan_join(Writer *writer, const IrInstr *join)
{
    const IrInstr *owner = join->join.owner;
    Node *node = &writer->nodes[join->id], *flow = &writer->nodes[owner->id];
    if (!flow->joins) {
        const IrInstr *source = owner->op == IR_LOOP ? owner : owner->flow->blocks[0].last;
        if (source->op == IR_BREAK)
            source = owner->flow->blocks[1].last;
        flow->joins = NEW_ARRAY(writer->arena, Node *, MAX(source->arg_count, join->join.index + 1));
    }
    Node **shared = &flow->joins[join->join.index];
    node->form.width = join->width;
    node->variable = *shared ? (*shared)->variable : name_variable(writer, join, "value");
    if (!*shared)
        *shared = node;
    bool all_bools = owner->op == IR_IF;
    for (int i = 0; i < join->width; i++)
        all_bools &= ir_is_bool(writer->shader, ir_lane(join, i));
    node->form.type = all_bools ? SCALAR_BOOL : SCALAR_FLOAT;
}

static void plan_value(Writer *writer, const IrInstr *instr)
{
    Node *node = &writer->nodes[instr->id];
    node->size = size_of(writer, &node->form);
    bool moves = node->form.repeats || (node->uses == 1 && node->used_in == instr->block && !node->form.stays);
    if (!moves || (node->size > writer->language->longest && !(node->fills_statement && node->uses == 1)))
        node->variable = name_variable(writer, instr, node->form.hint ? node->form.hint : "t");
}

void writer_plan(Writer *writer)
{
    Instrs order = {0};
    list_in_order(writer->arena, &order, &writer->shader->body);
    writer->nodes = NEW_ARRAY(writer->arena, Node, writer->shader->count);
    for (int i = order.count - 1; i >= 0; i--) {
        const IrInstr *instr = order.items[i];
        if (ir_op_is(instr->op, IR_STATEMENT) || writer->nodes[instr->id].uses) {
            describe(writer, instr);
            count_uses(writer, instr);
        }
    }
    for (int i = 0; i < order.count; i++) {
        const IrInstr *instr = order.items[i];
        if (instr->op == IR_JOIN)
            plan_join(writer, instr);
        else if (writer->nodes[instr->id].uses)
            plan_value(writer, instr);
    }
}
