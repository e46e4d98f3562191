/* IR written as preshader code and lifted again must compute what it did. */
#include "binaries.h"

#include "d3d9/container/preshader_code.h"
#include "d3d9/shader/link.h"
#include "ir/evaluate.h"

#include <math.h>

enum { SLOT_COUNT = 5, MOST_OUTPUTS = 3 };

/* An effect whose one parameter is `float4 Table[5]`, and a program under way that reads it. */
typedef struct Bench {
    Job *job;
    Effect *effect;
    IrBuilder *builder;
    double table[SLOT_COUNT][4], results[MOST_OUTPUTS][4];
} Bench;

static Bench make_bench(Job *job)
{
    Bench bench = {job, effect_create(job),
                   .table = {{0.75, -0.5, 0, 1}, {2, -0.5, 2.5, -3.25}, {-1, 0, 1, 2}, {5, 6, 7, 8}, {9, 10, 11, 12}}};
    const Type *vector = type_numeric(&job->scratch, EFG_CLASS_VECTOR, EFG_TYPE_FLOAT, 1, 4);
    effect_add_parameter(job, bench.effect,
                         (Parameter){"Table", .type = type_array(&job->scratch, vector, SLOT_COUNT)});
    bench.builder = ir_builder(job, &job->scratch, EFG_STAGE_VERTEX);
    return bench;
}

static IrVec slot(Bench *bench, int index, IrLane offset)
{
    IrRead read = {.slot = index, .limit = SLOT_COUNT, .type = EFG_TYPE_FLOAT};
    return ir_read(bench->builder, IR_PARAM, read, offset);
}

static void on_read(void *user, const IrInstr *instr, int index, double value[4])
{
    (void)instr;
    memcpy(value, ((Bench *)user)->table[index], sizeof(double[4]));
}

static void on_output(void *user, const IrInstr *instr, const double value[4])
{
    memcpy(((Bench *)user)->results[instr->semantic.index], value, sizeof(double) * (size_t)ir_width(instr->args[0]));
}

static const IrShader *evaluate(Bench *bench, IrBuilder *builder, const IrVec *values, int count)
{
    for (int i = 0; i < count; i++)
        ir_output(builder, (IrSemantic){IR_USAGE_RESULT, .index = i}, values[i]);
    const IrShader *shader = ir_finish(builder, "test");
    memset(bench->results, 0, sizeof bench->results);
    double *workspace = NEW_ARRAY(&bench->job->scratch, double, ir_workspace_size(shader));
    ir_evaluate(shader, &(IrEnvironment){on_read, .output = on_output, .user = bench}, workspace);
    return shader;
}

static void run_code(Bench *bench, Reader code, const int *targets, int count)
{
    Job *job = bench->job;
    ConstantTable inputs = preshader_check(&job->scratch, code, false, NULL);
    linker_link(linker_create(bench->effect, allowance_for(&code)), &inputs);
    IrBuilder *builder = ir_builder(job, &job->scratch, EFG_STAGE_VERTEX);
    builder->rewrites = IR_REWRITE_NONE;
    IrVec registers[IR_REGISTER_COUNT] = {0}, values[MOST_OUTPUTS];
    preshader_lift(builder, bench->effect, &inputs, code, registers);
    for (int i = 0; i < count; i++)
        values[i] = registers[targets[i]];
    evaluate(bench, builder, values, count);
}

/* Keeps to what both D3DX and MojoShader run: see preshader_select.c. */
static void check_portable(Reader code)
{
    Steps steps = steps_open(code);
    int last_start = -1, last_temp = -1;
    for (int i = 0; i < steps.count; i++) {
        Step step;
        steps_next(&steps, &step);
        assert_true(step.op != STEP_DIV && step.op != STEP_MOVC && step.op != STEP_DOT_ANY);
        for (int source = 0; source < step.source_count; source++) {
            StepOperand operand = step.sources[source];
            assert_true(!operand.index.bank && operand.cell.offset % 4 + step_source_width(&step, source) <= 4);
        }
        assert_true(step.op != STEP_DOT || step.dest.bank == BANK_TEMP);
        assert_true(step.width == 1 || !strstr("rcp exp log rsq asin acos atan2", STEP_INFO[step.op].spelling));
        if (step.dest.bank == BANK_TEMP) {
            last_start = MAX(last_start, step.dest.offset);
            last_temp = MAX(last_temp, step.dest.offset + step.width - 1);
        }
    }
    assert_int_equal(last_start, last_temp);
    assert_true(last_temp < 256);
}

/* Holds the code's results to those of the IR. Returns its length. */
static int check_round_trip(Bench *bench, const IrVec *values, const int *targets, int count)
{
    const IrShader *shader = evaluate(bench, bench->builder, values, count);
    Bench expected = *bench;
    PreshaderOutput outputs[MOST_OUTPUTS];
    for (int i = 0; i < count; i++)
        outputs[i] = (PreshaderOutput){targets[i], values[i]};
    Buffer bytes = {.arena = &bench->job->scratch};
    assert_true(preshader_write(&bytes, bench->effect, shader, outputs, count));
    Reader code = {bench->job, (const unsigned char *)bytes.data, bytes.size, .what = "the preshader"};
    check_portable(code);
    run_code(bench, code, targets, count);
    for (int i = 0; i < count * 4; i++) {
        double want = expected.results[i / 4][i % 4], got = bench->results[i / 4][i % 4];
        if (isfinite(want) && !(fabs(want - got) <= 1e-6 * fmax(1, fabs(want))))
            fail_msg("number %d is %g, not %g", i, got, want);
    }
    return preshader_count_instructions(code);
}

static int check_value(Bench *bench, IrVec value)
{
    return check_round_trip(bench, &value, (int[]){7}, 1);
}

static IrVec apply_op(Bench *bench, IrOp op, IrVec a, IrVec b, IrVec c)
{
    bool takes_bools = op == IR_NOT || op == IR_AND || op == IR_OR;
    IrVec args[] = {takes_bools || op == IR_SELECT ? ir_to_bool(bench->builder, a) : a,
                    takes_bools ? ir_to_bool(bench->builder, b) : b, c};
    return ir_lanewise(bench->builder, op, args);
}

static bool is_arithmetic(int op)
{
    return ir_op_is((IrOp)op, IR_LANEWISE) && preshader_can_compute(&(IrInstr){.op = (IrOp)op});
}

JOB_TEST(each_operation_on_each_shape)
{
    static const char *const SWIZZLES[][2] = {{"xyzw", "xyzw"}, {"wzyx", "xyzw"}, {"yyyy", "xyzw"},
                                              {"xyzw", "zzzz"}, {"www", "xxx"},   {"yz", "zw"}};
    for (int op = 0; op < IR_OP_COUNT; op++)
        for (int i = 0; is_arithmetic(op) && i < COUNT_OF(SWIZZLES); i++) {
            Bench bench = make_bench(job);
            IrVec a = ir_swizzle(slot(&bench, 0, 0), SWIZZLES[i][0]),
                  b = ir_swizzle(slot(&bench, 1, 0), SWIZZLES[i][1]);
            check_value(&bench, apply_op(&bench, (IrOp)op, a, b, ir_swizzle(slot(&bench, 3, 0), SWIZZLES[i][1])));
        }
}

JOB_TEST(a_vector_takes_one_instruction)
{
    Bench bench = make_bench(job);
    assert_int_equal(
        check_value(&bench, ir_mul(bench.builder, slot(&bench, 1, 0), ir_swizzle(slot(&bench, 0, 0), "y"))), 1);
}

JOB_TEST(indices_choose)
{
    for (int lane = 0; lane < 4; lane++) {
        Bench bench = make_bench(job);
        IrLane offset = ir_unary(bench.builder, IR_FLOOR, slot(&bench, 2, 0)).lanes[lane];
        IrVec elements[] = {slot(&bench, 4, 0), ir_swizzle(slot(&bench, 3, 0), "wxxy"), slot(&bench, 0, 0)};
        IrVec values[] = {
            slot(&bench, 1, offset),
            ir_pick(bench.builder, ir_unary(bench.builder, IR_ABS, ir_scalar(offset)).lanes[0], elements, 3)};
        check_round_trip(&bench, values, (int[]){0, 255}, 2);
    }
}

JOB_TEST(temporaries_are_used_again)
{
    Bench bench = make_bench(job);
    IrBuilder *builder = bench.builder;
    IrVec early = ir_mul(builder, slot(&bench, 1, 0), slot(&bench, 3, 0)), sum = early;
    for (int i = 0; i < 200; i++) {
        IrVec part = ir_mul(builder, ir_add(builder, slot(&bench, i % SLOT_COUNT, 0), ir_number(builder, i)), early);
        sum =
            ir_add(builder, ir_swizzle(sum, "yzwx"), ir_add(builder, part, ir_dot(builder, part, slot(&bench, 0, 0))));
    }
    check_round_trip(&bench, (IrVec[]){sum, early}, (int[]){0, 1}, 2);
}

JOB_TEST(fills_bool_and_int_registers)
{
    Bench bench = make_bench(job);
    IrVec x = ir_swizzle(slot(&bench, 1, 0), "z");
    IrVec values[] = {x, ir_to_bool(bench.builder, x), ir_unary(bench.builder, IR_FLOOR, x)};
    check_round_trip(&bench, values, (int[]){3, IR_BOOL_REGISTERS + 2, IR_INT_REGISTERS + 15}, 3);
}

/* Operations with no steps, so that rounding cannot change a result by much. */
JOB_TEST(random_programs)
{
    static const IrOp OPS[] = {IR_ADD, IR_MUL, IR_MIN, IR_MAX, IR_NEG, IR_ABS, IR_SAT, IR_SIN, IR_DOT};
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        Bench bench = make_bench(job);
        LIST(IrLane) lanes = {0};
        IrVec picked[MOST_OUTPUTS];
        for (int i = 0; i < 12; i++)
            LIST_PUSH(&job->scratch, lanes,
                      i < 8 ? slot(&bench, i / 4, 0).lanes[i % 4] : ir_constant(bench.builder, i - 9));
        for (int step = 0; step <= 12; step++) {
            int width = 2 + random_below(&seed, 3);
            for (int i = 0; i < MOST_OUTPUTS; i++) {
                int first = random_below(&seed, lanes.count), stride = random_below(&seed, 3);
                picked[i] = (IrVec){{0}};
                for (int lane = 0; lane < width; lane++)
                    picked[i].lanes[lane] = lanes.items[(first + lane * stride) % lanes.count];
            }
            IrOp op = OPS[random_below(&seed, COUNT_OF(OPS))];
            picked[0] =
                op == IR_DOT ? ir_dot(bench.builder, picked[0], picked[1]) : ir_lanewise(bench.builder, op, picked);
            for (int lane = 0; lane < ir_width(picked[0]); lane++)
                LIST_PUSH(&job->scratch, lanes, picked[0].lanes[lane]);
        }
        check_round_trip(&bench, picked, (int[]){4, 5, 9}, MOST_OUTPUTS);
    }
}

/* Instructions that fxc writes and Effigy does not, token by token. */
JOB_TEST(lifts_and_lists_the_other_instructions)
{
    /* clang-format off */
    static const uint32_t CODE[] = {
        0x46580201,
        0x000AFFFE, COMMENT_LITERALS, 4, 0, 0, 0, 0x40000000, 0, 0x40080000, 0, 0x40140000, /* 0, 2, 3, 5 */
        0x0039FFFE, COMMENT_STEPS, 4,
        0x70E00001, 4, 0, 1, 1, 0, 1, 3, 0, 1, 2, 0, 1, 3, 0, 4, 0,
        0x30100002, 3, 0, 1, 0, 0, 1, 1, 0, 1, 2, 0, 4, 1,
        0xD0000002, 2, 0, 1, 1, 0, 1, 2, 0, 7, 0,
        0x20800001, 2, 0, 7, 0, 1, 1, 0, 1, 3, 0, 4, 3,
        0xFFFF};
    /* clang-format on */
    Bench bench = make_bench(job);
    Reader code = {job, (const unsigned char *)CODE, sizeof CODE, .what = "the preshader"};
    run_code(&bench, code, (int[]){0}, 1);
    assert_memory_equal(bench.results[0], ((double[]){2 * 3 + 5 * 5, 3, 3, (2 * 3 + 2 * 5) / 5.0}), sizeof(double[4]));
    Buffer text = {.arena = &job->scratch};
    preshader_list(&job->scratch, &text, code, 0);
    assert_contains(buffer_string(&text), "movc c0.yz, (0, 2), (2, 3), (3, 5)\n");
}

JOB_TEST(an_empty_comment_is_no_preshader)
{
    Reader code = {job, (const unsigned char *)"", 0, .what = "the preshader"};
    assert_int_equal(preshader_check(&job->scratch, code, false, NULL).constants.count, 0);
    assert_int_equal(preshader_count_instructions(code), 0);
}

static bool list_texture_shader(const char *source, efg_blob *text, efg_log *log)
{
    efg_effect *effect =
        efg_effect_load_memory(source, strlen(source), "test", &(efg_load_options){.profile = "tx_1_0"}, log);
    bool listed = effect && efg_shader_listing(efg_shader_at(effect, 0), NULL, text, log);
    efg_effect_free(effect);
    return listed;
}

TEST(writes_texture_shaders)
{
    efg_log log = {0};
    efg_blob text;
    assert_true(list_texture_shader("float Scale = 2; float4 main(float3 p : POSITION, float2 size : PSIZE) : COLOR\n"
                                    "{ return float4(noise(p * Scale), size, 1); }",
                                    &text, &log));
    assert_contains(text.data, "tx_1_0\n    mul r0.xyz, c0.x, vPos.xyz\n    noise r0.w, r0.xyz\n");
    efg_blob_free(&text);
    assert_false(list_texture_shader("float4 main(float x : POSITION) : COLOR { while (x < 9) x *= x; return x; }",
                                     &text, &log));
    assert_int_equal(log.messages[0].code, CODE_CANNOT_UNROLL);
    efg_log_free(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_operation_on_each_shape),
        cmocka_unit_test(a_vector_takes_one_instruction),
        cmocka_unit_test(indices_choose),
        cmocka_unit_test(temporaries_are_used_again),
        cmocka_unit_test(fills_bool_and_int_registers),
        cmocka_unit_test(random_programs),
        cmocka_unit_test(lifts_and_lists_the_other_instructions),
        cmocka_unit_test(an_empty_comment_is_no_preshader),
        cmocka_unit_test(writes_texture_shaders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
