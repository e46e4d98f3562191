/* Applies the rules. Lanes that fit the same rule are rewritten together, so that vectors stay vectors. */
#include "ir/building.h"
#include "ir/rules.h"

_Static_assert(OP_BIT(IR_SELECT) && IR_OP_COUNT <= 64, "each lanewise operation needs a bit of the signature");

enum { MAX_REWRITE_DEPTH = 32 };

typedef struct Captures {
    IrLane lanes[RULE_VARIABLES];
} Captures;

static bool match_args(const IrShader *shader, IrOp op, const Term *terms, const IrLane *lanes, Captures *captures);

static bool has_needs(const IrShader *shader, const Term *term, IrLane lane)
{
    return !(term->needs & ~lane_signature(&shader->facts[lane]));
}

/* For a lane that has what the term needs. */
static inline bool match(const IrShader *shader, const Term *term, IrLane lane, Captures *captures)
{
    if (term->kind == TERM_VARIABLE) {
        IrLane *captured = &captures->lanes[term->variable];
        if (!*captured)
            *captured = lane;
        return *captured == lane;
    }
    if (term->kind != TERM_OP)
        return true;
    const IrInstr *def = ir_def(shader, lane);
    IrLane operands[3];
    ir_operands(def, ir_component(lane), operands);
    return match_args(shader, def->op, term->args, operands, captures);
}

/* Plain variables go first, so that they guide the choices within the other terms. */
static inline bool match_pair(const IrShader *shader, const Term *terms, IrLane a, IrLane b, Captures *captures)
{
    if (!has_needs(shader, &terms[0], a) || !has_needs(shader, &terms[1], b))
        return false;
    if (terms[0].kind == TERM_OP && (terms[1].kind != TERM_OP || !ir_op_is(terms[1].op, IR_COMMUTES)))
        return match(shader, &terms[1], b, captures) && match(shader, &terms[0], a, captures);
    return match(shader, &terms[0], a, captures) && match(shader, &terms[1], b, captures);
}

static bool match_args(const IrShader *shader, IrOp op, const Term *terms, const IrLane *lanes, Captures *captures)
{
    if (ir_op_is(op, IR_COMMUTES)) {
        Captures before = *captures;
        if (match_pair(shader, terms, lanes[0], lanes[1], captures))
            return true;
        *captures = before;
        return match_pair(shader, terms, lanes[1], lanes[0], captures);
    }
    for (int i = 0; i < IR_OP_INFO[op].arg_count; i++)
        if (!has_needs(shader, &terms[i], lanes[i]) || !match(shader, &terms[i], lanes[i], captures))
            return false;
    return true;
}

static IrVec build_term(IrBuilder *builder, const Term *term, const Captures *captures, int width)
{
    if (term->kind == TERM_NUMBER)
        return ir_splat(ir_constant(builder, term->number), width);
    IrVec args[3] = {{{0}}};
    if (term->kind == TERM_VARIABLE) {
        for (int i = 0; i < width; i++)
            args[0].lanes[i] = captures[i].lanes[term->variable];
        return args[0];
    }
    for (int i = 0; i < IR_OP_INFO[term->op].arg_count; i++)
        args[i] = build_term(builder, &term->args[i], captures, width);
    return ir_lanewise(builder, term->op, args);
}

/* Whether arguments that lack these bits of a signature could still fit the rule. */
static inline bool may_fit(const Rule *rule, const uint64_t lacks[3], bool commutes)
{
    uint64_t first = rule->args[0].needs, second = rule->args[1].needs;
    return !((first & lacks[0]) | (second & lacks[1]) | (rule->args[2].needs & lacks[2])) ||
           (commutes && !((first & lacks[1]) | (second & lacks[0])));
}

static void apply_rule(IrBuilder *builder, IrOp op, const Rule *rule, const IrVec *args, int width, IrVec *result)
{
    Captures captures[4];
    int components[4], count = 0;
    for (int i = 0; i < width; i++) {
        const IrLane operands[3] = {args[0].lanes[i], args[1].lanes[i], args[2].lanes[i]};
        captures[count] = (Captures){{0}};
        if (!result->lanes[i] && match_args(builder->shader, op, rule->args, operands, &captures[count]))
            components[count++] = i;
    }
    if (!count)
        return;
    builder->state->rewrite_depth++;
    IrVec built = build_term(builder, &rule->result, captures, count);
    builder->state->rewrite_depth--;
    for (int i = 0; i < count; i++)
        result->lanes[components[i]] = built.lanes[i];
}

void rewrite_lanes(IrBuilder *builder, IrOp op, const IrVec *args, int width, IrVec *result)
{
    const RuleList *list = &IR_RULES[op];
    if (!list->count || builder->state->rewrite_depth == MAX_REWRITE_DEPTH)
        return;
    const IrFacts *facts = builder->shader->facts;
    uint64_t lacks[3] = {UINT64_MAX, UINT64_MAX, UINT64_MAX}; /* what no lane of an argument has */
    for (int i = 0; i < width; i++) {
        if (result->lanes[i])
            continue;
        for (int arg = 0; arg < 3 && args[arg].lanes[i]; arg++)
            lacks[arg] &= ~lane_signature(&facts[args[arg].lanes[i]]);
    }
    bool commutes = ir_op_is(op, IR_COMMUTES);
    uint64_t both_lack = lacks[0] & lacks[1];
    for (const Rule *rule = list->rules, *end = rule + list->count; rule < end; rule++) {
        if ((rule->args[0].needs | rule->args[1].needs) & both_lack) /* which rules out most at a glance */
            continue;
        if (rule->modes >> builder->rewrites & 1 && may_fit(rule, lacks, commutes))
            apply_rule(builder, op, rule, args, width, result);
    }
}
