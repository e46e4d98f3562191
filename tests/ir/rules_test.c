/* Every rewrite rule and every range, checked by working out both sides on numbers. */
#include "ir/rules.h"
#include "ir/running.h"

#include <math.h>

static const double NUMBERS[] = {0, 1, -1, 2, 0.5, -0.5, 0.25, 3, -2.75, 7.5, -4, 0.125, 100, INFINITY, -INFINITY};
enum { FINITE_NUMBERS = COUNT_OF(NUMBERS) - 2, TRIES = 3000 };

static bool takes_bool(IrOp op, int arg)
{
    return op == IR_NOT || op == IR_AND || op == IR_OR || (op == IR_SELECT && arg == 0);
}

static bool has_traits(double value, int traits)
{
    return !(traits & TRAIT_WHOLE && value != floor(value)) && !(traits & TRAIT_NOT_NEGATIVE && value < 0) &&
           !(traits & TRAIT_NOT_POSITIVE && value > 0) && !(traits & TRAIT_AT_MOST_ONE && value > 1);
}

static double compute_op(IrOp op, const Term *terms, const double *variables, bool *fits);

/* Clears `fits` if the numbers are not such as the pattern asks for. */
static double compute_term(const Term *term, const double *variables, bool *fits)
{
    if (term->kind == TERM_NUMBER)
        return term->number;
    if (term->kind == TERM_OP)
        return compute_op(term->op, term->args, variables, fits);
    *fits &= has_traits(variables[term->variable], (int)(term->needs % TRAIT_LIMIT));
    return variables[term->variable];
}

static double compute_op(IrOp op, const Term *terms, const double *variables, bool *fits)
{
    double args[3] = {0};
    for (int i = 0; i < IR_OP_INFO[op].arg_count; i++) {
        args[i] = compute_term(&terms[i], variables, fits);
        *fits &= !takes_bool(op, i) || args[i] == 0 || args[i] == 1;
    }
    return ir_compute(op, args[0], args[1], args[2]);
}

static bool leaves_a_choice(const Rule *rule)
{
    return (rule->args[1].needs | rule->args[2].needs) & OP_BIT(IR_UNDEFINED);
}

static void check_rule(IrOp op, int number, uint64_t *seed)
{
    const Rule *rule = &IR_RULES[op].rules[number];
    int checked = 0;
    for (int try = 0; try < TRIES; try++) {
        double variables[RULE_VARIABLES];
        for (int i = 0; i < RULE_VARIABLES; i++)
            variables[i] = NUMBERS[random_below(seed, try % 2 ? 3 : rule->exact ? COUNT_OF(NUMBERS) : FINITE_NUMBERS)];
        bool fits = true, result_fits = true;
        double before = compute_op(op, rule->args, variables, &fits);
        double after = compute_term(&rule->result, variables, &result_fits);
        if (!fits || isnan(before) || (!rule->exact && !isfinite(before)))
            continue;
        checked++;
        if (!result_fits || (before != after && (rule->exact || !(fabs(before - after) <= 1e-12 * (1 + fabs(before))))))
            fail_msg("%s rule %d gives %g for %g, with %g %g %g %g %g", IR_OP_INFO[op].spelling, number, after, before,
                     variables[0], variables[1], variables[2], variables[3], variables[4]);
    }
    assert_true(checked > 20);
}

TEST(each_rule_keeps_the_value)
{
    uint64_t seed = 1;
    for (IrOp op = 0; op < IR_OP_COUNT; op++)
        for (int i = 0; i < IR_RULES[op].count; i++)
            if (!leaves_a_choice(&IR_RULES[op].rules[i]))
                check_rule(op, i, &seed);
}

static void check_range(IrOp op, uint64_t *seed)
{
    Range ranges[3];
    double values[3];
    for (int i = 0; i < 3; i++) {
        int choices = takes_bool(op, i) ? 2 : COUNT_OF(NUMBERS);
        double a = NUMBERS[random_below(seed, choices)], b = NUMBERS[random_below(seed, choices)];
        values[i] = NUMBERS[random_below(seed, MIN(choices, FINITE_NUMBERS))];
        ranges[i] = (Range){MIN(MIN(a, b), values[i]), MAX(MAX(a, b), values[i])};
    }
    double value = ir_compute(op, values[0], values[1], values[2]), slack = isfinite(value) ? 1e-12 * fabs(value) : 0;
    Range range = range_of_op(op, ranges[0], ranges[1], ranges[2]);
    if (!isnan(value) && !(value >= range.low - slack && value <= range.high + slack))
        fail_msg("%s(%g, %g) is %g, outside %g to %g", IR_OP_INFO[op].spelling, values[0], values[1], value, range.low,
                 range.high);
}

TEST(each_range_holds_its_results)
{
    uint64_t seed = 2;
    for (IrOp op = 0; op < IR_OP_COUNT; op++)
        for (int try = 0; try < TRIES && ir_op_is(op, IR_LANEWISE); try++)
            check_range(op, &seed);
}

TEST(operations_have_direct3d_meanings)
{
    assert_true(ir_compute(IR_MUL, 0, INFINITY, 0) == 0);
    assert_true(ir_compute(IR_DIV, 0, 0, 0) == 0);
    assert_true(ir_compute(IR_RSQ, -4, 0, 0) == 0.5);
    assert_true(ir_compute(IR_LOG2, -8, 0, 0) == 3);
    assert_true(ir_compute(IR_POW, -2, 3, 0) == 8);
    assert_true(ir_compute(IR_FRAC, -0.25, 0, 0) == 0.75);
    assert_true(ir_compute(IR_TRUNC, -1.5, 0, 0) == -1);
    assert_true(ir_compute(IR_MUL, 49, 1.0 / 49, 0) == 1);
    assert_true(ir_compute(IR_RCP, -0.0, 0, 0) == INFINITY);
}

TEST(noise_is_smooth_bounded_and_zero_on_the_lattice)
{
    uint64_t seed = 3;
    double largest = 0;
    for (int try = 0; try < TRIES; try++) {
        int dimensions = 1 + try % 4;
        double point[4], near[4], corner[4];
        for (int i = 0; i < 4; i++) {
            point[i] = random_between(&seed, -300, 300);
            near[i] = point[i] + 1e-4;
            corner[i] = floor(point[i]);
        }
        double value = ir_compute_noise(point, dimensions);
        largest = MAX(largest, fabs(value));
        assert_true(fabs(value - ir_compute_noise(near, dimensions)) < 2e-3);
        assert_true(ir_compute_noise(corner, dimensions) == 0);
    }
    assert_true(largest > 0.4 && largest <= 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_keeps_the_value),
        cmocka_unit_test(each_range_holds_its_results),
        cmocka_unit_test(operations_have_direct3d_meanings),
        cmocka_unit_test(noise_is_smooth_bounded_and_zero_on_the_lattice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
