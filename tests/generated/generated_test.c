/* Random effects must compute the same whether or not they are optimised, as IR and as bytecode.
 *
 * With the arguments FIRST COUNT it tries those seeds; with FIRST COUNT FOLDER it only writes their effects there, for
 * another compiler to be held against ours. */
#include "base/names.h"
#include "effect/model.h"
#include "generated/generator.h"
#include "ir/evaluate.h"
#include "support/test.h"

#include <effigy/effigy.h>
#include <math.h>
#include <stdlib.h>

enum { POINTS = 6, NUDGES = 8, OUTPUTS = 16 };

#define TOLERANCE 0.004
#define NUDGE 0.0005
#define SERIES_ERROR 0.0001 /* the most by which bytecode's sin, asin and their kin are out */
#define MARGIN 10           /* a point is judged delicate by changes this many times as large */

static int first_seed, seed_count = 300;

/* A shader at a point: every input and parameter is a function of its name and of `point`. */
typedef struct Trial {
    const Shader *shader;
    int point, nudge;
    double outputs[OUTPUTS][4];
} Trial;

static double number_for(const Trial *trial, const char *name, int component, efg_type type)
{
    if (strcmp(name, "Slack") == 0) /* which the generator adds to the result of each series */
        return trial->nudge ? (trial->nudge % 2 ? MARGIN : -MARGIN) * SERIES_ERROR : 0;
    uint64_t seed = hash_bytes(name, strlen(name)) + 1000003U * (uint64_t)component + ((uint64_t)trial->point << 40);
    if (type != EFG_TYPE_FLOAT)
        return random_below(&seed, type == EFG_TYPE_BOOL ? 2 : 4);
    double value = (float)random_between(&seed, -1.5, 1.5);
    seed += (uint64_t)trial->nudge;
    return trial->nudge ? value + random_between(&seed, -NUDGE, NUDGE) : value;
}

static void read_value(void *user, const IrInstr *instr, int slot, double value[4])
{
    const Trial *trial = user;
    for (int i = 0; i < 4; i++) {
        if (instr->op == IR_INPUT) {
            value[i] =
                number_for(trial, ir_usage_name(instr->semantic.usage), 4 * instr->semantic.index + i, EFG_TYPE_FLOAT);
        } else if (instr->op == IR_PARAM || instr->op == IR_PARAM_AT) {
            const Parameter *parameter = &trial->shader->effect->parameters.items[instr->read.parameter];
            int component = type_component_at(parameter->type, slot, i);
            if (component >= 0)
                value[i] = number_for(trial, parameter->name, component, type_place(parameter->type, component).base);
        }
    }
}

static void sample(void *user, const IrInstr *instr, int sampler, const double coordinate[4], double value[4])
{
    const Shader *shader = ((const Trial *)user)->shader;
    (void)instr;
    for (int i = 0; i < shader->samplers.count; i++)
        for (int lane = 0; lane < 4 && shader->samplers.items[i].unit == sampler; lane++)
            value[lane] = sin(coordinate[0] + 2 * coordinate[1] + lane +
                              shader->effect->objects.items[shader->samplers.items[i].object].parameter);
}

static void keep_output(void *user, const IrInstr *instr, const double value[4])
{
    int index = instr->semantic.usage == EFG_USAGE_POSITION ? OUTPUTS - 1 : instr->semantic.index;
    int width = instr->semantic.usage == EFG_USAGE_TEXCOORD && index == 1 ? 3 : 4; /* as the generator declares them */
    memcpy(((Trial *)user)->outputs[index], value, (size_t)width * sizeof *value);
}

static Trial run(Job *job, const Shader *shader, const IrShader *ir, int point, int nudge)
{
    Trial trial = {shader, point, .nudge = nudge};
    double *workspace = NEW_ARRAY(&job->scratch, double, ir_workspace_size(ir));
    assert_int_equal(ir_evaluate(ir, &(IrEnvironment){read_value, sample, keep_output, .user = &trial}, workspace),
                     IR_FINISHED);
    return trial;
}

/* The first lane in which they differ by more than `tolerance`, or -1. */
static int first_difference(const Trial *expected, const Trial *actual, double tolerance)
{
    for (int i = 0; i < 4 * OUTPUTS; i++) {
        double want = expected->outputs[i / 4][i % 4], got = actual->outputs[i / 4][i % 4];
        if (!(fabs(want - got) <= tolerance * MAX(1, fabs(want))))
            return i;
    }
    return -1;
}

/* Near a step or a steep slope, the approximations that bytecode makes of atan and its kin may rightly show. */
static bool is_delicate(Job *job, const Trial *expected)
{
    for (int nudge = 1; nudge <= NUDGES; nudge++) {
        Trial near = run(job, expected->shader, expected->shader->ir, expected->point, nudge);
        if (first_difference(expected, &near, MARGIN * TOLERANCE) >= 0)
            return true;
    }
    return false;
}

static const Shader *shader_of_stage(const Effect *effect, efg_stage stage)
{
    return effect->shaders.items[shader_stage(effect->shaders.items[0]) != stage];
}

typedef struct Comparison {
    const Effect *expected, *actual;
    const char *what;
    int seed;
} Comparison;

static void compare(Job *job, void *data)
{
    const Comparison *comparison = data;
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++) {
        const Shader *plain = shader_of_stage(comparison->expected, stage);
        const Shader *other = shader_of_stage(comparison->actual, stage);
        const IrShader *ir = shader_ir(job, &job->scratch, other);
        for (int point = 0; point < POINTS; point++) {
            Trial expected = run(job, plain, plain->ir, point, 0), actual = run(job, other, ir, point, 0);
            int at = first_difference(&expected, &actual, TOLERANCE);
            if (at >= 0 && !is_delicate(job, &expected))
                job_error(job, 0, CODE_INTERNAL, "seed %d, %s, %s: output %d.%c is %g, not %g", comparison->seed,
                          comparison->what, PROFILE_INFO[plain->profile].spelling, at / 4, "xyzw"[at % 4],
                          actual.outputs[at / 4][at % 4], expected.outputs[at / 4][at % 4]);
            job_stop_on_error(job);
        }
    }
}

/* Frees `actual`. A null one failed to compile, as the log says. */
static void check(const Effect *expected, Effect *actual, const char *what, int seed, efg_log *log)
{
    Job job = {.log = log};
    if (actual && job_run(&job, compare, &(Comparison){expected, actual, what, seed}))
        arena_free(&job.result);
    efg_effect_free(actual);
}

static Effect *through_bytecode(const Effect *effect, efg_bytecode_options options, efg_log *log)
{
    efg_blob binary = {0};
    options.no_validation = true; /* the shaders are of any length */
    Effect *loaded = efg_write_fxb(effect, &options, &binary, log)
                         ? efg_effect_load_memory(binary.data, binary.size, "generated.fxb", NULL, log)
                         : NULL;
    efg_blob_free(&binary);
    return loaded;
}

static void check_seed(Job *job, void *data)
{
    int seed = *(const int *)data;
    const char *source = generate_effect(&job->scratch, (uint64_t)seed);
    const char *name = arena_format(&job->scratch, "%d.fx", seed);
    efg_log *log = job->log;
    keep_seed("hlsl", source, strlen(source));
    Effect *plain =
        efg_effect_load_memory(source, strlen(source), name, &(efg_load_options){.no_optimization = true}, log);
    Effect *optimised = efg_effect_load_memory(source, strlen(source), name, NULL, log);
    if (plain && optimised) {
        efg_bytecode_options unoptimised = {.no_optimization = true, .no_preshaders = true};
        check(plain, through_bytecode(optimised, (efg_bytecode_options){0}, log), "optimised bytecode", seed, log);
        check(plain, through_bytecode(plain, unoptimised, log), "unoptimised bytecode", seed, log);
    }
    check(plain, plain ? optimised : NULL, "optimised IR", seed, log);
    efg_effect_free(plain);
}

TEST(optimising_changes_no_result)
{
    int failures = 0;
    for (int seed = first_seed; seed < first_seed + seed_count; seed++) {
        efg_log log = {0};
        Job job = {.log = &log};
        assert_true(job_run(&job, check_seed, &seed));
        for (int i = 0; i < log.count; i++)
            if (log.messages[i].severity == EFG_ERROR)
                print_error("%d.fx(%d): %s\n", seed, log.messages[i].line, log.messages[i].text);
        failures += log.errors != 0;
        efg_log_free(&log);
    }
    assert_int_equal(failures, 0);
}

static void write_effects(Job *job, void *folder)
{
    for (int seed = first_seed; seed < first_seed + seed_count; seed++) {
        const char *source = generate_effect(&job->scratch, (uint64_t)seed);
        const char *path = arena_format(&job->scratch, "%s/%d.fx", (const char *)folder, seed);
        job->errors += !efg_write_file(path, source, strlen(source), NULL);
    }
}

int main(int argc, char **argv)
{
    if (argc > 2) {
        first_seed = (int)strtol(argv[1], NULL, 10);
        seed_count = (int)strtol(argv[2], NULL, 10);
    }
    if (argc > 3)
        return !job_run(&(Job){0}, write_effects, argv[3]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(optimising_changes_no_result)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
