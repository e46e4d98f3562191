/* What the builder and the optimiser make of particular shapes, and what the validator refuses. */
#include "ir/running.h"

static IrBuilder *start(Job *job)
{
    return ir_builder(job, &job->scratch, EFG_STAGE_PIXEL);
}

static const IrShader *finish(IrBuilder *builder, IrVec value, IrTarget target)
{
    test_output(builder, 0, value);
    return ir_optimize(builder->job, builder->arena, ir_finish(builder, "the test"), &target);
}

static IrVec x_of(IrVec vec)
{
    return ir_swizzle(vec, "x");
}

static IrVec sample_at(IrBuilder *builder, IrVec sampler, IrVec at)
{
    return ir_sample(builder, IR_SAMPLE, EFG_TEXTURE_2D, (IrVec[]){sampler, ir_swizzle(at, "xx")});
}

JOB_TEST(lanes_are_folded_shared_and_dropped_one_by_one)
{
    IrBuilder *builder = start(job);
    IrVec input = test_input(builder, 0);
    IrVec factors = {
        {ir_constant(builder, 1), ir_constant(builder, 0), ir_constant(builder, 3), ir_constant(builder, 5)}};
    IrVec product = ir_mul(builder, input, factors);
    assert_int_equal(product.lanes[0], input.lanes[0]);
    assert_true(ir_equals(builder->shader, product.lanes[1], 0));
    assert_true(ir_same(ir_mul(builder, factors, input), product));
    assert_string_equal(shader_text(job, finish(builder, ir_swizzle(product, "xyw"), (IrTarget){0})),
                        "%4 = mul input(TEXCOORD0).w, 5\noutput(COLOR0) input(TEXCOORD0).x 0 %4\n");
}

JOB_TEST(ranges_remove_clamps_and_settle_comparisons)
{
    IrBuilder *builder = start(job);
    IrVec fraction = ir_unary(builder, IR_FRAC, test_input(builder, 0)), square = ir_mul(builder, fraction, fraction);
    assert_true(ir_same(ir_unary(builder, IR_SAT, square), square));
    assert_true(ir_equals(builder->shader, ir_binary(builder, IR_LT, square, ir_number(builder, 2)).lanes[0], 1));
}

JOB_TEST(a_loose_rule_waits_for_permission)
{
    IrBuilder *builder = start(job);
    IrVec input = test_input(builder, 0);
    builder->rewrites = IR_REWRITE_EXACT;
    assert_int_equal(ir_op_of(builder->shader, ir_sub(builder, input, input).lanes[0]), IR_ADD);
    builder->rewrites = IR_REWRITE_ALL;
    assert_true(ir_equals(builder->shader, ir_sub(builder, input, input).lanes[0], 0));
}

typedef IrVec Term(IrBuilder *builder, IrVec counter);

/* for (i = 0; i < bound; i++) sum += term(i) */
static IrVec sum_loop(IrBuilder *builder, IrVec bound, IrHint hint, Term *term)
{
    IrVariable counter = ir_variable(builder, 1, "i"), sum = ir_variable(builder, 1, "sum");
    ir_store(builder, counter, ir_number(builder, 0));
    ir_store(builder, sum, ir_number(builder, 0));
    ir_loop(builder, hint, 0);
    IrVec i = ir_load(builder, counter);
    ir_break_if(builder, ir_binary(builder, IR_GE, i, bound).lanes[0]);
    ir_store(builder, sum, ir_add(builder, ir_load(builder, sum), x_of(term(builder, i))));
    ir_store(builder, counter, ir_add(builder, i, ir_number(builder, 1)));
    ir_end_loop(builder);
    return ir_load(builder, sum);
}

static IrVec wave(IrBuilder *builder, IrVec counter)
{
    return ir_unary(builder, IR_SIN, ir_add(builder, counter, x_of(test_input(builder, 0))));
}

static IrVec element(IrBuilder *builder, IrVec counter)
{
    return test_slot(builder, 1, counter.lanes[0]);
}

static IrVec from_each_sampler(IrBuilder *builder, IrVec counter)
{
    return sample_at(builder, counter, test_input(builder, 0));
}

static const IrShader *optimised_sum(Job *job, int rounds, IrHint hint, Term *term, IrTarget target)
{
    IrBuilder *builder = start(job);
    return finish(builder, sum_loop(builder, ir_number(builder, rounds), hint, term), target);
}

JOB_TEST(loops_unroll_when_short_asked_or_forced)
{
    assert_int_equal(count_ops(optimised_sum(job, 4, IR_HINT_NONE, wave, (IrTarget){0}), IR_SIN), 4);
    assert_int_equal(count_ops(optimised_sum(job, 4, IR_HINT_KEEP, wave, (IrTarget){0}), IR_LOOP), 1);
    assert_int_equal(count_ops(optimised_sum(job, 200, IR_HINT_NONE, wave, (IrTarget){0}), IR_LOOP), 1);
    assert_int_equal(count_ops(optimised_sum(job, 200, IR_HINT_FLAT, wave, (IrTarget){0}), IR_SIN), 200);
    assert_int_equal(count_ops(optimised_sum(job, 200, IR_HINT_KEEP, wave, (IrTarget){.no_loops = true}), IR_SIN), 200);
    assert_int_equal(count_ops(optimised_sum(job, 3, IR_HINT_KEEP, from_each_sampler, (IrTarget){0}), IR_SAMPLE), 3);
    assert_int_equal(count_ops(optimised_sum(job, 5000, IR_HINT_FLAT, wave, (IrTarget){0}), IR_LOOP), 1);
}

JOB_TEST(a_kept_loop_has_a_known_count_and_counter)
{
    const IrShader *shader = optimised_sum(job, 37, IR_HINT_KEEP, wave, (IrTarget){0});
    const IrInstr *loop = shader->body.first, *counter = loop->flow->blocks[0].first;
    assert_int_equal(ir_count_rounds(job, &job->scratch, shader, loop, 255), 37);
    assert_int_equal(ir_count_rounds(job, &job->scratch, shader, loop, 36), -1);
    assert_string_equal(counter->name, "i");
    assert_int_equal(shader->facts[ir_lane(counter, 0)].flags, IR_WHOLE | IR_UNIFORM);
    assert_false(ir_is_uniform(shader, ir_lane(counter->next, 0)));
}

JOB_TEST(an_array_bounds_a_loop_that_must_unroll)
{
    IrBuilder *builder = start(job);
    IrVec sum = sum_loop(builder, x_of(test_slot(builder, 0, 0)), IR_HINT_NONE, element);
    const IrShader *shader = finish(builder, sum, (IrTarget){.no_loops = true});
    assert_int_equal(count_ops(shader, IR_LOOP) + count_ops(shader, IR_PARAM_AT), 0);
    for (int rounds = 0; rounds < RUN_SLOTS; rounds++) {
        Run run = {.slots = {{rounds}, {1}, {2}, {3}, {4}, {5}, {6}, {7}}};
        run_shader(job, shader, &run);
        assert_true(2 * run.outputs[0][0] == rounds * (rounds + 1));
    }
}

static int ifs_left(Job *job, bool varying, bool gradient)
{
    IrBuilder *builder = start(job);
    IrVariable colour = ir_variable(builder, 4, NULL);
    IrVec input = test_input(builder, 0);
    ir_store(builder, colour, input);
    ir_if(builder, ir_to_bool(builder, varying ? input : test_slot(builder, 0, 0)).lanes[0], IR_HINT_KEEP);
    ir_store(builder, colour,
             gradient ? sample_at(builder, ir_number(builder, 0), input) : ir_unary(builder, IR_SIN, input));
    ir_end_if(builder);
    return count_ops(finish(builder, ir_load(builder, colour), (IrTarget){0}), IR_IF);
}

JOB_TEST(gradients_leave_branches_that_vary)
{
    assert_int_equal(ifs_left(job, true, true), 0);
    assert_int_equal(ifs_left(job, true, false), 1);
    assert_int_equal(ifs_left(job, false, true), 1);
}

JOB_TEST(a_skipped_loop_does_not_run_for_ever_once_flattened)
{
    IrBuilder *builder = start(job);
    IrVariable at = ir_variable(builder, 1, NULL);
    IrVec step = x_of(test_input(builder, 0)), zero = ir_number(builder, 0);
    ir_store(builder, at, zero);
    ir_if(builder, ir_binary(builder, IR_LT, zero, step).lanes[0], IR_HINT_FLAT);
    ir_loop(builder, IR_HINT_NONE, 0);
    ir_break_if(builder, ir_binary(builder, IR_GE, ir_load(builder, at), ir_number(builder, 1)).lanes[0]);
    ir_store(builder, at, ir_add(builder, ir_load(builder, at), step));
    ir_end_loop(builder);
    ir_end_if(builder);
    Run run = {0};
    run_shader(job, finish(builder, ir_load(builder, at), (IrTarget){0}), &run);
    assert_int_equal(run.outcome, IR_FINISHED);
}

JOB_TEST(runs_share_a_budget_of_steps)
{
    const IrShader *shader = optimised_sum(job, 100, IR_HINT_KEEP, wave, (IrTarget){0});
    double *workspace = NEW_ARRAY(&job->scratch, double, ir_workspace_size(shader));
    uint64_t steps_left = 1000000;
    const IrEnvironment environment = {.steps_left = &steps_left};
    assert_int_equal(ir_evaluate(shader, &environment, workspace), IR_FINISHED);
    uint64_t taken = 1000000 - steps_left;
    assert_in_range(taken, 100, 200 * shader->count);
    steps_left = taken + taken / 2;
    assert_int_equal(ir_evaluate(shader, &environment, workspace), IR_FINISHED);
    assert_int_equal(ir_evaluate(shader, &environment, workspace), IR_TOO_LONG);
}

static void sample_a_varying_sampler(Job *job, void *data)
{
    (void)data;
    IrBuilder *builder = start(job);
    finish(builder, from_each_sampler(builder, x_of(test_input(builder, 1))), (IrTarget){0});
}

static void use_a_value_out_of_its_block(Job *job, void *data)
{
    (void)data;
    IrBuilder *builder = start(job);
    ir_if(builder, ir_to_bool(builder, test_input(builder, 0)).lanes[0], IR_HINT_NONE);
    IrVec inside = wave(builder, ir_number(builder, 1));
    ir_end_if(builder);
    test_output(builder, 0, inside);
    ir_validate(job, builder->shader, "the test");
}

static IrVec nested_sum(IrBuilder *builder, IrVec counter)
{
    return ir_mul(builder, counter, sum_loop(builder, ir_number(builder, 1000), IR_HINT_FLAT, wave));
}

static IrVec twice_nested_sum(IrBuilder *builder, IrVec counter)
{
    return ir_mul(builder, counter, sum_loop(builder, ir_number(builder, 1000), IR_HINT_FLAT, nested_sum));
}

static void unroll_a_billion_rounds(Job *job, void *data)
{
    (void)data;
    optimised_sum(job, 1000, IR_HINT_FLAT, twice_nested_sum, (IrTarget){0});
}

TEST(what_cannot_be_done_is_refused)
{
    assert_job_fails(sample_a_varying_sampler, NULL, CODE_SAMPLER_NOT_CONSTANT);
    assert_job_fails(use_a_value_out_of_its_block, NULL, CODE_INTERNAL);
    assert_job_fails(unroll_a_billion_rounds, NULL, CODE_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanes_are_folded_shared_and_dropped_one_by_one),
        cmocka_unit_test(ranges_remove_clamps_and_settle_comparisons),
        cmocka_unit_test(a_loose_rule_waits_for_permission),
        cmocka_unit_test(loops_unroll_when_short_asked_or_forced),
        cmocka_unit_test(a_kept_loop_has_a_known_count_and_counter),
        cmocka_unit_test(an_array_bounds_a_loop_that_must_unroll),
        cmocka_unit_test(gradients_leave_branches_that_vary),
        cmocka_unit_test(a_skipped_loop_does_not_run_for_ever_once_flattened),
        cmocka_unit_test(runs_share_a_budget_of_steps),
        cmocka_unit_test(what_cannot_be_done_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
