/* Intrinsics that bytecode spells out, recognised again.
 *
 * A pattern is in prefix notation. Its operations are those of LETTERS, a digit is an argument of the form, and a
 * capital is a constant of CONSTANTS. It must match in every lane. */
#include "emit/decompiler.h"

#include <math.h>

enum { MOST_ARGUMENTS = 3 };

static const struct {
    char letter;
    IrOp op;
} LETTERS[] = {{'+', IR_ADD}, {'*', IR_MUL},  {'-', IR_NEG},    {'/', IR_RCP},   {'.', IR_DOT}, {'q', IR_SQRT},
               {'r', IR_RSQ}, {'e', IR_EXP2}, {'l', IR_LOG2},   {'f', IR_FLOOR}, {'<', IR_MIN}, {'>', IR_MAX},
               {'s', IR_SAT}, {'g', IR_GE},   {'?', IR_SELECT}, {'a', IR_ABS},   {'x', IR_DDX}, {'y', IR_DDY}};

static const struct {
    char letter;
    double value;
} CONSTANTS[] = {
    {'Z', 0}, {'O', 1}, {'M', -1}, {'N', -2}, {'T', 3}, {'E', 1.4426950408889634}, {'L', 0.6931471805599453}};

typedef struct Idiom {
    const char *pattern, *text;
    bool (*holds)(const Writer *writer, const IrInstr *instr, IrVec *args); /* may be null, and may change them */
} Idiom;

bool is_about(const IrShader *shader, IrVec vec, double value)
{
    for (int i = 0; i < ir_width(vec); i++) {
        double constant;
        if (!ir_is_constant(shader, vec.lanes[i], &constant) || fabs(constant - value) > 5e-7 * fabs(value))
            return false;
    }
    return true;
}

/* a.yzx * b.zxy - a.zxy * b.yzx, given as the four factors. */
static bool describe_cross(Writer *writer, const IrInstr *instr, Form *form)
{
    const IrShader *shader = writer->shader;
    for (int choice = 0; instr->op == IR_ADD && instr->width == 3 && choice < 8; choice++) {
        IrVec given = instr->args[choice & 1], taken = instr->args[!(choice & 1)], factors[4];
        int swap = choice >> 1 & 1, other = choice >> 2;
        if (!operands_of(shader, taken, IR_NEG, 0, &taken) || !operands_of(shader, given, IR_MUL, swap, &factors[0]) ||
            !operands_of(shader, taken, IR_MUL, other, &factors[2]))
            continue;
        operands_of(shader, given, IR_MUL, !swap, &factors[1]);
        operands_of(shader, taken, IR_MUL, !other, &factors[3]);
        IrVec args[] = {ir_swizzle(factors[0], "zxy"), ir_swizzle(factors[1], "yzx")};
        if (ir_same(factors[2], ir_swizzle(args[0], "zxy")) && ir_same(factors[3], ir_swizzle(args[1], "yzx"))) {
            form_take(writer, form, 2, args);
            form->text = "cross($f0, $f1)";
            return true;
        }
    }
    return false;
}

typedef struct Match {
    const IrShader *shader;
    IrVec args[MOST_ARGUMENTS];
} Match;

/* The lanes that the rest of the pattern has yet to match. */
typedef struct Pending {
    IrVec vec;
    const struct Pending *next;
} Pending;

static bool match(Match *state, const char *pattern, const Pending *pending);

static bool match_argument(Match *state, const char *pattern, const Pending *pending)
{
    IrVec *arg = &state->args[*pattern - '0'], before = *arg;
    if (arg->lanes[0] && !ir_same(*arg, pending->vec))
        return false;
    *arg = pending->vec;
    if (match(state, pattern + 1, pending->next))
        return true;
    *arg = before;
    return false;
}

static bool gather_operands(const IrShader *shader, IrVec vec, IrOp op, IrVec operands[3])
{
    const IrInstr *first = ir_def(shader, vec.lanes[0]);
    if (first->op != op || (op == IR_DOT && !is_splat(vec)))
        return false;
    for (int i = 0; i < first->arg_count; i++) {
        if (op == IR_DOT)
            operands[i] = first->args[i];
        else if (!operands_of(shader, vec, op, i, &operands[i]))
            return false;
    }
    return true;
}

static bool match_operation(Match *state, IrOp op, const char *pattern, const Pending *pending)
{
    IrVec operands[3];
    if (!gather_operands(state->shader, pending->vec, op, operands))
        return false;
    int count = IR_OP_INFO[op].arg_count;
    for (int swap = 0; swap <= (ir_op_is(op, IR_COMMUTES) != 0); swap++) {
        Pending list[3];
        for (int i = 0; i < count; i++)
            list[i] = (Pending){operands[swap ? !i : i], i + 1 < count ? &list[i + 1] : pending->next};
        if (match(state, pattern, list))
            return true;
    }
    return false;
}

static bool match(Match *state, const char *pattern, const Pending *pending)
{
    if (!pending)
        return true;
    if (ascii_is_digit(*pattern))
        return match_argument(state, pattern, pending);
    for (int i = 0; i < COUNT_OF(CONSTANTS); i++)
        if (CONSTANTS[i].letter == *pattern)
            return is_about(state->shader, pending->vec, CONSTANTS[i].value) &&
                   match(state, pattern + 1, pending->next);
    for (int i = 0; i < COUNT_OF(LETTERS); i++)
        if (LETTERS[i].letter == *pattern)
            return match_operation(state, LETTERS[i].op, pattern + 1, pending);
    return false;
}

/* ---- The idioms ---- */

static bool is_scalar(const Writer *writer, const IrInstr *instr, IrVec *args)
{
    (void)writer, (void)args;
    return instr->width == 1;
}

static bool are_constant(const IrShader *shader, IrVec vec)
{
    for (int i = 0; i < ir_width(vec); i++)
        if (!ir_is_constant(shader, vec.lanes[i], NULL))
            return false;
    return true;
}

static bool has_constant_bounds(const Writer *writer, const IrInstr *instr, IrVec *args)
{
    (void)instr;
    return are_constant(writer->shader, args[1]) && are_constant(writer->shader, args[2]);
}

/* A reciprocal that serves elsewhere too is better left as it is. */
static bool divides_once(const Writer *writer, const IrInstr *instr, IrVec *args)
{
    const uint32_t *uses = ((const Function *)writer->user)->uses;
    IrVec divisor, factors = instr->args[1];
    if (!operands_of(writer->shader, factors, IR_RCP, 0, &divisor) || !ir_same(divisor, args[1]))
        factors = instr->args[0];
    return uses[factors.lanes[0]] <= (uint32_t)instr->width;
}

/* The first that matches wins. */
static const Idiom IDIOMS[] = {
    {"*0r.00", "normalize($f0)", NULL},
    {"q.+0-1+0-1", "distance($f0, $f1)", is_scalar},
    {"q.00", "length($f0)", is_scalar},
    {"+0*1-+.01.01", "reflect($f0, $f1)", NULL},
    {"+0-*1+.01.01", "reflect($f0, $f1)", NULL},
    {"+0*2+1-0", "lerp($f0, $s1, $s2)", NULL},
    {"*+*s0NT*s0s0", "smoothstep(0.0, 1.0, $f0)", NULL},
    {"e*l01", "pow($f0, $s1)", NULL},
    {"e*0E", "exp($f0)", NULL},
    {"*l0L", "log($f0)", NULL},
    {"-f-0", "ceil($f0)", NULL},
    {"<>012", "clamp($f0, $s1, $s2)", has_constant_bounds},
    {"+ax0ay0", "fwidth($f0)", NULL},
    {"*0/1", "$f0 / $s1", divides_once},
};

/* A parameter may have an intrinsic's name. */
static bool is_hidden(const Writer *writer, const char *text)
{
    return names_find(writer->taken, text, strcspn(text, "("));
}

bool describe_idiom(Writer *writer, const IrInstr *instr, Form *form)
{
    if (!ir_op_is(instr->op, IR_LANEWISE))
        return false;
    if (!is_hidden(writer, "cross") && describe_cross(writer, instr, form))
        return true;
    for (const Idiom *idiom = IDIOMS; idiom < IDIOMS + COUNT_OF(IDIOMS); idiom++) {
        Match state = {.shader = writer->shader};
        if (!match(&state, idiom->pattern, &(Pending){ir_result(instr), NULL}) || is_hidden(writer, idiom->text) ||
            (idiom->holds && !idiom->holds(writer, instr, state.args)))
            continue;
        form_take(writer, form, 1 + (state.args[1].lanes[0] != 0) + (state.args[2].lanes[0] != 0), state.args);
        form->text = idiom->text;
        form->divides = idiom->text[0] == '$';
        form->binding = form->divides ? BINDS_AS_PRODUCT : BINDS_AS_CALL;
        return true;
    }
    return false;
}
