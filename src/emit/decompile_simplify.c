/* Undoes what fxc adds when it compiles, so that people need not read it and compiling again does not add it twice. */
#include "emit/decompiler.h"

static const double TURN = 6.283185307179586;

/* Takes `factor` times x, plus `term`, apart. */
static bool is_scaled_and_moved(const IrShader *shader, IrVec vec, double factor, double term, IrVec *x)
{
    IrVec product, constant;
    return operands_of(shader, vec, IR_ADD, 1, &constant) && is_about(shader, constant, term) &&
           operands_of(shader, vec, IR_ADD, 0, &product) && operands_of(shader, product, IR_MUL, 1, &constant) &&
           is_about(shader, constant, factor) && operands_of(shader, product, IR_MUL, 0, x);
}

/* fxc brings an angle into range as frac(angle / turn + 0.5) * turn - turn / 2. */
static bool restore_angle(IrBuilder *builder, IrVec reduced, IrVec *angle)
{
    const IrShader *shader = builder->shader;
    IrVec turns;
    if (!is_scaled_and_moved(shader, reduced, TURN, -TURN / 2, &turns) ||
        !operands_of(shader, turns, IR_FRAC, 0, &turns))
        return false;
    if (is_scaled_and_moved(shader, turns, 1 / TURN, 0.5, angle))
        return true;
    builder->rewrites = IR_REWRITE_ALL; /* to fold the constants */
    *angle = ir_mul(builder, ir_sub(builder, turns, ir_number(builder, 0.5)), ir_number(builder, TURN));
    builder->rewrites = IR_REWRITE_RECOVER;
    return true;
}

/* Bytecode compares a difference with zero. */
static bool restore_comparison(IrBuilder *builder, IrOp op, const IrVec *args, IrVec *result)
{
    const IrShader *shader = builder->shader;
    for (int zero = 0; zero < 2; zero++) {
        IrVec terms[2], sides[2];
        if (!is_about(shader, args[zero], 0) || !operands_of(shader, args[!zero], IR_ADD, 0, &terms[0]))
            continue;
        operands_of(shader, args[!zero], IR_ADD, 1, &terms[1]);
        bool swapped = ir_op_of(shader, terms[0].lanes[0]) == IR_NEG;
        if (!swapped && ir_op_of(shader, terms[1].lanes[0]) != IR_NEG && !is_literal(shader, terms[1].lanes[0]))
            continue;
        sides[!zero] = terms[swapped];
        sides[zero] = ir_unary(builder, IR_NEG, terms[!swapped]);
        if (swapped && ir_is_constant(shader, terms[1].lanes[0], NULL) && (op == IR_EQ || op == IR_NE))
            *result = ir_binary(builder, op, sides[1], sides[0]);
        else
            *result = ir_binary(builder, op, sides[0], sides[1]);
        return true;
    }
    return false;
}

/* Bytecode negates a factor, where people subtract the product. */
static bool negate_product(IrBuilder *builder, const IrInstr *instr, const IrVec *args, IrVec *result)
{
    for (int side = 0; side < 2; side++) {
        IrVec plain;
        if (operands_of(builder->shader, args[side], IR_NEG, 0, &plain) &&
            !is_literal(builder->shader, args[!side].lanes[0])) {
            *result =
                ir_unary(builder, IR_NEG,
                         ir_copy_instr(builder, instr, (IrVec[]){side ? args[0] : plain, side ? plain : args[1]}));
            return true;
        }
    }
    return false;
}

/* Whether the bool `test` says that `x` is below zero, perhaps of x before it was scaled. */
static bool tests_sign_of(const IrShader *shader, IrLane test, IrLane x)
{
    if (ir_op_of(shader, test) != IR_LT)
        return false;
    IrLane left = ir_operand(shader, test, 0), right = ir_operand(shader, test, 1);
    if (left != x && ir_op_of(shader, x) == IR_MUL && shader->facts[ir_operand(shader, x, 1)].low > 0)
        x = ir_operand(shader, x, 0);
    if (ir_op_of(shader, x) != IR_ADD || ir_operand(shader, x, 0) != left)
        return left == x && ir_equals(shader, right, 0);
    IrLane taken = ir_operand(shader, x, 1);
    double bound;
    if (ir_is_constant(shader, right, &bound))
        return ir_equals(shader, taken, -bound);
    return ir_op_of(shader, taken) == IR_NEG && ir_operand(shader, taken, 0) == right;
}

/* fxc truncates as floor(x) + (x < 0 && 0 < frac(x)). */
static bool restore_truncation(IrBuilder *builder, const IrVec *args, IrVec *result)
{
    const IrShader *shader = builder->shader;
    for (int choice = 0; choice < 4; choice++) {
        IrVec x, sign, inexact, zero, fraction;
        bool found = operands_of(shader, args[choice & 1], IR_FLOOR, 0, &x) &&
                     operands_of(shader, args[!(choice & 1)], IR_AND, choice >> 1, &sign) &&
                     operands_of(shader, args[!(choice & 1)], IR_AND, !(choice >> 1), &inexact) &&
                     operands_of(shader, inexact, IR_LT, 0, &zero) && is_about(shader, zero, 0) &&
                     operands_of(shader, inexact, IR_LT, 1, &fraction) &&
                     operands_of(shader, fraction, IR_FRAC, 0, &fraction) && ir_same(fraction, x);
        for (int i = 0; found && i < ir_width(x); i++)
            found = tests_sign_of(shader, sign.lanes[i], x.lanes[i]);
        if (found) {
            *result = ir_unary(builder, IR_TRUNC, x);
            return true;
        }
    }
    return false;
}

static bool simplify(void *data, IrBuilder *builder, const IrInstr *instr, const IrVec *args, IrVec *result)
{
    (void)data;
    IrVec angle;
    if (instr->op == IR_ADD)
        return restore_truncation(builder, args, result);
    if (instr->op == IR_MUL || instr->op == IR_DOT)
        return negate_product(builder, instr, args, result);
    if (instr->op >= IR_LT && instr->op <= IR_NE)
        return restore_comparison(builder, instr->op, args, result);
    if ((instr->op != IR_SIN && instr->op != IR_COS) || !restore_angle(builder, args[0], &angle))
        return false;
    *result = ir_unary(builder, instr->op, angle);
    return true;
}

const IrShader *simplify_for_reading(Function *function, const IrShader *shader)
{
    const Decompiler *decompiler = function->decompiler;
    IrBuilder *builder = ir_builder(decompiler->job, decompiler->work, shader->stage);
    builder->rewrites = IR_REWRITE_RECOVER;
    ir_copy(builder, shader, simplify, NULL);
    shader = ir_finish(builder, "simplify_for_reading");

    builder = ir_builder(decompiler->job, decompiler->work, shader->stage);
    builder->rewrites = IR_REWRITE_NONE;
    function->zero = ir_constant(builder, 0);
    function->one = ir_constant(builder, 1);
    ir_copy(builder, shader, NULL, NULL);
    return ir_finish(builder, "prune_for_reading");
}
