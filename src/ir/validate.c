/* Checks the rules that ir.h and ops.h state. */
#include "ir/ir.h"

typedef struct Validator {
    Job *job;
    const IrShader *shader;
    const char *pass;
    bool *in_sight; /* by id */
    uint32_t outputs[EFG_USAGE_VFACE + 1];
} Validator;

static void require(const Validator *validator, const IrInstr *instr, bool holds, const char *rule)
{
    if (!holds)
        job_fail(validator->job, instr->pos, CODE_INTERNAL, "internal error: after %s, %%%u (%s) breaks the rule: %s",
                 validator->pass, instr->id, IR_OP_INFO[instr->op].spelling, rule);
}

static void check_args(const Validator *validator, const IrInstr *instr)
{
    const IrShader *shader = validator->shader;
    int count = IR_OP_INFO[instr->op].arg_count;
    require(validator, instr, count == IR_ANY_COUNT || count == instr->arg_count, "the number of arguments");
    for (int arg = 0; arg < instr->arg_count; arg++) {
        int width = ir_width(instr->args[arg]);
        require(validator, instr, width > 0, "an argument has a lane");
        for (int i = 0; i < width; i++) {
            IrLane lane = instr->args[arg].lanes[i];
            require(validator, instr, lane >= 4 && lane < ir_lane_count(shader), "an argument has no holes");
            const IrInstr *def = ir_def(shader, lane);
            require(validator, instr, ir_component(lane) < def->width, "a lane is within its value");
            require(validator, instr, ir_op_is(def->op, IR_LEAF) || validator->in_sight[def->id],
                    "a value is defined before its use, in an enclosing block");
        }
    }
}

static bool has_widths(const IrInstr *instr, int first_arg, int width)
{
    for (int arg = first_arg; arg < instr->arg_count; arg++)
        if (ir_width(instr->args[arg]) != width)
            return false;
    return true;
}

static bool has_right_shape(const IrInstr *instr)
{
    int first = instr->arg_count ? ir_width(instr->args[0]) : 0;
    if (ir_op_is(instr->op, IR_LANEWISE))
        return has_widths(instr, 0, instr->width);
    switch (instr->op) {
    case IR_PARAM_AT:
    case IR_REGISTER_AT:
    case IR_IF:
        return first == 1;
    case IR_DOT:
        return first > 1 && has_widths(instr, 1, first);
    case IR_PICK:
        return first == 1 && instr->arg_count > 1 && has_widths(instr, 1, instr->width);
    case IR_SAMPLE:
    case IR_SAMPLE_GRAD:
        return first == 1 && ir_width(instr->args[1]) >= (instr->texture == EFG_TEXTURE_2D ? 2 : 3) &&
               ir_width(instr->args[1]) < 4;
    case IR_SAMPLE_PROJ:
    case IR_SAMPLE_BIAS:
    case IR_SAMPLE_LOD:
        return first == 1 && has_widths(instr, 1, 4);
    default:
        return true;
    }
}

/* The joins from `join` on must be one for each argument of `giver`, as wide as it. */
static void check_joins(const Validator *validator, const IrInstr *giver, const IrInstr *owner, const IrInstr *join)
{
    for (int i = 0; i < giver->arg_count; i++, join = join->next)
        require(validator, giver,
                join && join->op == IR_JOIN && join->join.owner == owner && join->join.index == i &&
                    join->width == ir_width(giver->args[i]),
                "each argument has its join");
    require(validator, giver, !join || join->op != IR_JOIN, "each join has its argument");
}

static void check_end(const Validator *validator, const IrInstr *end)
{
    const IrInstr *owner = end->block->owner;
    require(validator, end, owner && !end->next, "it ends a nested block");
    if (end->op == IR_BREAK) {
        while (owner && owner->op != IR_LOOP)
            owner = owner->block->owner;
        require(validator, end, owner, "it is in a loop");
        int listed = 0;
        for (int i = 0; i < owner->flow->break_count; i++)
            listed += owner->flow->breaks[i] == end;
        require(validator, end, listed == 1, "its loop lists it");
    }
    check_joins(validator, end, owner, owner->next);
}

static void check_output(Validator *validator, const IrInstr *output)
{
    uint32_t *written = &validator->outputs[output->semantic.usage];
    uint32_t bit = output->semantic.index < 32 ? 1U << output->semantic.index : 0;
    require(validator, output, !output->block->owner && !(*written & bit), "once, outside control flow");
    *written |= bit;
}

static void check_block(Validator *validator, const IrBlock *block, const IrInstr *owner)
{
    const IrInstr *last = NULL;
    IR_EACH (instr, block) {
        require(validator, instr, instr->block == block && validator->shader->instrs[instr->id] == instr,
                "it knows its block and its id");
        require(validator, instr, !ir_op_is(instr->op, IR_LEAF), "a leaf stands in no block");
        require(validator, instr, (instr->width == 0) == (ir_op_is(instr->op, IR_STATEMENT) != 0), "its width");
        check_args(validator, instr);
        require(validator, instr, has_right_shape(instr), "the widths of its arguments");
        if (instr->op == IR_LOOP) {
            check_joins(validator, instr, instr, instr->flow->blocks[0].first);
            check_joins(validator, instr, instr, instr->next);
        }
        for (int arm = 0; arm < (instr->op == IR_IF ? 2 : instr->op == IR_LOOP); arm++)
            check_block(validator, &instr->flow->blocks[arm], instr);
        if (instr->op == IR_YIELD || instr->op == IR_BREAK)
            check_end(validator, instr);
        if (instr->op == IR_OUTPUT)
            check_output(validator, instr);
        validator->in_sight[instr->id] = true;
        last = instr;
    }
    if (owner)
        require(validator, owner,
                block->owner == owner && last && block->last == last && (last->op == IR_YIELD || last->op == IR_BREAK),
                "its blocks end with a yield or a break");
    IR_EACH (instr, block)
        validator->in_sight[instr->id] = false;
}

void ir_validate(Job *job, const IrShader *shader, const char *pass)
{
    Validator validator = {job, shader, pass, .in_sight = NEW_ARRAY(&job->scratch, bool, shader->count)};
    check_block(&validator, &shader->body, NULL);
}
