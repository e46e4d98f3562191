/* Constant tables meet parameters: bindings, layouts, and what the lifted code then computes. */
#include "d3d9/shader/codes.h"
#include "d3d9/shader/load.h"
#include "ir/evaluate.h"
#include "shaders.h"

typedef struct Run {
    const Effect *effect;
    double input, result[4];
} Run;

/* Parameters have their defaults, and each lane of each input is the same number. */
static void read_value(void *user, const IrInstr *instr, int slot, double value[4])
{
    const Run *run = user;
    for (int lane = 0; lane < 4; lane++)
        value[lane] = instr->op == IR_INPUT ? run->input : 0;
    if (instr->op != IR_PARAM && instr->op != IR_PARAM_AT)
        return;
    const Parameter *parameter = &run->effect->parameters.items[instr->read.parameter];
    for (int lane = 0; lane < 4; lane++) {
        int component = type_component_at(parameter->type, slot, lane);
        if (component < 0)
            continue;
        Word word = parameter->defaults[component];
        value[lane] = type_place(parameter->type, component).base == EFG_TYPE_FLOAT ? (double)word.real : word.whole;
    }
}

static void keep_output(void *user, const IrInstr *instr, const double value[4])
{
    (void)instr;
    memcpy(((Run *)user)->result, value, 4 * sizeof *value);
}

static void assert_gives(Job *job, const Shader *shader, double input, const double expected[4])
{
    const IrShader *ir = shader_ir(job, &job->scratch, shader);
    Run run = {shader->effect, .input = input};
    IrEnvironment environment = {.read = read_value, .output = keep_output, .user = &run};
    assert_int_equal(ir_evaluate(ir, &environment, NEW_ARRAY(&job->scratch, double, ir_workspace_size(ir))),
                     IR_FINISHED);
    for (int lane = 0; lane < 4; lane++)
        if (run.result[lane] != expected[lane])
            fail_msg("lane %d is %g, not %g", lane, run.result[lane], expected[lane]);
}

static void assert_binding(const Shader *shader, int index, const char *name, int first, int count)
{
    const ConstantBinding *binding = &shader->constants.items[index];
    assert_string_equal(shader->effect->parameters.items[binding->parameter].name, name);
    assert_int_equal(binding->first_register, first);
    assert_int_equal(binding->count, count);
}

JOB_TEST(a_single_shader_brings_its_parameters)
{
    Buffer bytes = compiled_sample(job);
    Reader code = reader_of_bytes(job, bytes.data, bytes.size);
    assert_true(is_shader_binary(bytes.data, bytes.size));
    Effect *effect = effect_create(job);
    const Shader *shader = shader_load_alone(effect, &code);
    assert_int_equal(effect->parameters.count, 5);
    assert_int_equal(shader->constants.count, 4);
    assert_binding(shader, 0, "k", 9, 1);
    assert_binding(shader, 1, "n", IR_INT_REGISTERS, 1);
    assert_binding(shader, 2, "q", IR_BOOL_REGISTERS, 2);
    assert_binding(shader, 3, "s", 0, 4);
    assert_int_equal(shader->samplers.count, 1);
    assert_int_equal(shader->samplers.items[0].object, effect->parameters.items[4].first_object);
    assert_gives(job, shader, 0, (double[]){1e8, 1e8, 1e8, 1e8}); /* 1 + 8 + 1, squared three times */
}

/* An effect whose one parameter, P, has the components 1, 2, 3 and so on. */
static Linker *effect_with(Job *job, const Type *type)
{
    Word *defaults = NEW_ARRAY(&job->result, Word, type->components);
    for (int i = 0; i < type->components; i++)
        defaults[i] = type->base == EFG_TYPE_FLOAT ? (Word){.real = (float)i + 1} : (Word){.whole = i % 2};
    Effect *effect = effect_create(job);
    effect_add_parameter(job, effect, (Parameter){"P", .type = type, .defaults = defaults});
    return linker_create(effect, allowance_for(&(Reader){.job = job}));
}

static Reader code_with(Job *job, TableConstant constant, const char *source)
{
    BytecodeProgram program = assemble_text(job, source);
    Buffer table = {.arena = &job->scratch}, bytes = table;
    constant_table_write(&table, &(ConstantTable){.constants = {&constant, 1, 1}});
    LIST_PUSH(&job->scratch, program.comments, (Comment){COMMENT_CONSTANT_TABLE, table.data, table.size, 0});
    program_encode(&bytes, &program);
    return reader_of_bytes(job, bytes.data, bytes.size);
}

static const Shader *load_with(Linker *linker, TableConstant constant, const char *source)
{
    Reader code = code_with(linker->job, constant, source);
    return shader_load(linker, &code);
}

static const Type *two_matrices(Job *job, efg_class shape)
{
    return type_array(&job->result, type_numeric(&job->result, shape, EFG_TYPE_FLOAT, 2, 3), 2);
}

#define INDEXED "vs_2_0|dcl_position v0|mova a0.x, v0.x|mov oPos, c5[a0.x]"

JOB_TEST(the_first_table_settles_a_layout_and_a_later_one_still_reads_right)
{
    const Type *rows = two_matrices(job, EFG_CLASS_MATRIX_ROWS), *columns = two_matrices(job, EFG_CLASS_MATRIX_COLUMNS);
    Linker *linker = effect_with(job, columns);
    const Shader *by_rows = load_with(linker, (TableConstant){"P", SET_FLOAT, 4, 4, .type = rows}, INDEXED);
    const Shader *by_columns = load_with(linker, (TableConstant){"P", SET_FLOAT, 4, 5, .type = columns}, INDEXED);
    assert_int_equal(linker->effect->parameters.items[0].type->shape, EFG_CLASS_MATRIX_ROWS);
    assert_binding(by_rows, 0, "P", 4, 4);
    assert_gives(job, by_rows, 2, (double[]){10, 11, 12, 0});
    assert_gives(job, by_rows, -1, (double[]){1, 2, 3, 0});
    assert_binding(by_columns, 0, "P", IR_REGISTER_COUNT, 4);
    assert_gives(job, by_columns, 3, (double[]){8, 11, 0, 0});
}

JOB_TEST(the_second_of_two_loose_shaders_leaves_the_layout_of_the_first)
{
    const Type *rows = two_matrices(job, EFG_CLASS_MATRIX_ROWS), *columns = two_matrices(job, EFG_CLASS_MATRIX_COLUMNS);
    Effect *effect = effect_with(job, rows)->effect;
    Reader first = code_with(job, (TableConstant){"P", SET_FLOAT, 4, 4, .type = rows}, INDEXED);
    Reader second = code_with(job, (TableConstant){"P", SET_FLOAT, 4, 5, .type = columns}, INDEXED);
    const Shader *by_rows = shader_load_alone(effect, &first), *by_columns = shader_load_alone(effect, &second);
    assert_gives(job, by_rows, 2, (double[]){10, 11, 12, 0});
    assert_gives(job, by_columns, 3, (double[]){8, 11, 0, 0});
}

JOB_TEST(a_bool_vector_takes_a_register_for_each_component)
{
    const Type *type = type_numeric(&job->result, EFG_CLASS_VECTOR, EFG_TYPE_BOOL, 1, 3);
    const Shader *shader = load_with(
        effect_with(job, type), (TableConstant){"P", SET_BOOL, 2, 3, .type = type},
        "vs_2_0|def c0, 0, 1, 0, 0|mov r0, c0.x|if b2|mov r0.x, c0.y|endif|if b3|mov r0.y, c0.y|endif|mov oPos, r0");
    assert_binding(shader, 0, "P", IR_REGISTER_COUNT, 1);
    assert_gives(job, shader, 0, (double[]){0, 1, 0, 0});
}

JOB_TEST(an_int_parameter_counts_a_loop_from_0_by_1)
{
    const Type *type = type_array(&job->result, type_numeric(&job->result, EFG_CLASS_SCALAR, EFG_TYPE_FLOAT, 1, 1), 2);
    const Shader *shader = load_with(effect_with(job, type), (TableConstant){"P", SET_INT, 0, 2, .type = type},
                                     "vs_2_0|def c0, 0, 0, 0, 0|def c1, 1, 2, 3, 4|def c2, 10, 20, 30, 40|mov r0, "
                                     "c0|loop aL, i1|add r0, r0, c1[aL]|endloop|mov oPos, r0");
    assert_gives(job, shader, 0, (double[]){11, 22, 33, 44});
}

JOB_TEST(an_array_of_literals_can_be_read_from_its_middle)
{
    const Type *type = two_matrices(job, EFG_CLASS_MATRIX_ROWS);
    const Shader *shader = load_with(effect_with(job, type), (TableConstant){"P", SET_FLOAT, 0, 4, .type = type},
                                     "vs_2_0|def c4, 4, 0, 0, 1|def c5, 5, 0, 0, 1|def c6, 6, 0, 0, 1|dcl_position "
                                     "v0|mova a0.x, v0.x|mov oPos, c5[a0.x]");
    for (int offset = -1; offset <= 1; offset++)
        assert_gives(job, shader, offset, (double[]){5 + offset, 0, 0, 1});
}

static void load_mismatch(Job *job, void *data)
{
    TableConstant constant = *(TableConstant *)data;
    constant.type = constant.set == SET_SAMPLER ? type_object(&job->result, EFG_TYPE_SAMPLER)
                                                : type_numeric(&job->result, EFG_CLASS_SCALAR, EFG_TYPE_FLOAT, 1, 1);
    load_with(effect_with(job, two_matrices(job, EFG_CLASS_MATRIX_ROWS)), constant, "ps_2_0");
}

TEST(a_table_must_agree_with_the_parameters)
{
    assert_job_fails(load_mismatch, &(TableConstant){"Q", SET_FLOAT, .count = 1}, CODE_UNKNOWN_CONSTANT);
    assert_job_fails(load_mismatch, &(TableConstant){"P", SET_FLOAT, .count = 1}, CODE_UNKNOWN_CONSTANT);
    assert_job_fails(load_mismatch, &(TableConstant){"P", SET_SAMPLER, .count = 1}, CODE_UNKNOWN_CONSTANT);
}

static int count_op(const IrShader *shader, IrOp op)
{
    int count = 0;
    for (uint32_t id = 1; id < shader->count; id++)
        count += shader->instrs[id]->op == op;
    return count;
}

JOB_TEST(what_a_compiler_expands_is_recovered)
{
    static const struct {
        const char *code;
        IrOp op;
    } CASES[] = {
        {"frc r0, v0|add r0, -r0, v0", IR_FLOOR},
        {"frc r1, v0|cmp r0, -r1, c0.x, c0.y|add r1, -r1, v0|cmp r0, v0, c0.x, r0|add r0, r0, r1", IR_TRUNC},
        {"cmp r0, -v0, c0.x, c0.y|cmp r1, v0, c0.x, -c0.y|add r0, r1, r0", IR_SIGN},
        {"add r0, v0.x, -v0.y|cmp r0, -r0_abs, c0.y, c0.x", IR_EQ},
        {"log r0, v0.x|mul r0, r0, v0.y|exp r0, r0.x", IR_POW},
        {"rsq r0, v0.x|rcp r0, r0.x", IR_SQRT},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        BytecodeProgram program =
            assemble_text(job, arena_format(&job->scratch, "ps_3_0|def c0, 0, 1, 0, 0|dcl_texcoord v0|%s|mov oC0, r0",
                                            CASES[i].code));
        const IrShader *ir = shader_ir(job, &job->scratch, shader_load_program(job, effect_create(job), &program));
        ir = ir_prune(job, &job->scratch, ir);
        assert_int_equal(count_op(ir, CASES[i].op), 1);
        assert_int_equal(count_op(ir, IR_ADD) + count_op(ir, IR_MUL) + count_op(ir, IR_SELECT), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_single_shader_brings_its_parameters),
        cmocka_unit_test(the_first_table_settles_a_layout_and_a_later_one_still_reads_right),
        cmocka_unit_test(the_second_of_two_loose_shaders_leaves_the_layout_of_the_first),
        cmocka_unit_test(a_bool_vector_takes_a_register_for_each_component),
        cmocka_unit_test(an_int_parameter_counts_a_loop_from_0_by_1),
        cmocka_unit_test(an_array_of_literals_can_be_read_from_its_middle),
        cmocka_unit_test(a_table_must_agree_with_the_parameters),
        cmocka_unit_test(what_a_compiler_expands_is_recovered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
