/* One shader at and past each limit of docs/assembly.md. */
#include "d3d9/shader/load.h"
#include "shaders.h"

/* Bytecode, or else assembly. */
typedef struct Input {
    Buffer bytes;
    const char *text;
} Input;

static void load_and_lift(Job *job, void *data)
{
    const Input *input = data;
    Effect *effect = effect_create(job);
    if (input->text) {
        BytecodeProgram program = assemble_text(job, input->text);
        shader_load_program(job, effect, &program);
    } else {
        Reader code = reader_of_bytes(job, input->bytes.data, input->bytes.size);
        shader_load_alone(effect, &code);
    }
    shader_ir(job, &job->scratch, effect->shaders.items[0]);
}

static void assert_within(Input input)
{
    assert_job_succeeds(load_and_lift, &input);
}

static void assert_past(Input input, const char *limit)
{
    efg_log log = {0};
    assert_false(job_run(&(Job){.log = &log}, load_and_lift, &input));
    assert_contains(log.messages[0].text, limit);
    efg_log_free(&log);
}

static const char *repeated(Job *job, const char *part, int count)
{
    Buffer text = {.arena = &job->scratch};
    while (count--)
        buffer_text(&text, part);
    return buffer_string(&text);
}

static Input of_one_token(Job *job, const uint32_t *token, int size, int count)
{
    Input input = {{.arena = &job->scratch}, NULL};
    buffer_u32(&input.bytes, version_token(PROFILE_VS_3_0));
    while (count--)
        words_encode(&input.bytes, token, size);
    buffer_u32(&input.bytes, END_TOKEN);
    return input;
}

JOB_TEST(instructions_and_comments)
{
    static const uint32_t NOP[] = {0}, COMMENT[] = {1 << 16 | COMMENT_TOKEN, 0};
    assert_within(of_one_token(job, NOP, 1, 131072));
    assert_past(of_one_token(job, NOP, 1, 131073), "limit of 131072 instructions");
    assert_past(of_one_token(job, COMMENT, 2, 131073), "limit of 131072 instructions");
    assert_past((Input){.text = arena_format(&job->scratch, "vs_3_0|%s", repeated(job, "nop|", 131073))},
                "limit of 131072 instructions");
}

static Input nested(Job *job, int depth)
{
    return (Input){.text = arena_format(&job->scratch, "vs_3_0|%s%s", repeated(job, "if b0|", depth),
                                        repeated(job, "endif|", depth))};
}

JOB_TEST(blocks)
{
    assert_within(nested(job, 64));
    assert_past(nested(job, 65), "limit of 64 deep");
}

/* Each subroutine calls the next, `calls` times. */
static Input chain(Job *job, int depth, int calls)
{
    Buffer text = {.arena = &job->scratch};
    buffer_text(&text, "vs_3_0|");
    for (int label = 0; label < depth; label++)
        buffer_format(&text, "%sret|label l%d|", repeated(job, arena_format(&job->scratch, "call l%d|", label), calls),
                      label);
    buffer_text(&text, "ret");
    return (Input){.text = buffer_string(&text)};
}

/* With two calls each, n levels are 4 * 2^n - 3 instructions. */
JOB_TEST(calls)
{
    assert_within(chain(job, 32, 1));
    assert_past(chain(job, 33, 1), "limit of 32 deep");
    assert_within(chain(job, 15, 2));
    assert_past(chain(job, 16, 2), "with calls inlined, the shader passes the limit of 131072");
}

/* With no table, each read has to allow for a def in any register. */
JOB_TEST(relative_reads)
{
    const char *format = "vs_3_0|dcl_position v0|mova a0, v0|%s", *read = "mov r0, c8191[a0.x]|";
    assert_within((Input){.text = arena_format(&job->scratch, format, repeated(job, read, 256))});
    assert_past((Input){.text = arena_format(&job->scratch, format, repeated(job, read, 2000))}, "steps");
}

/* A shader whose table has `count` constants of the same name and type. */
static Input with_constants(Job *job, const char *name, const Type *type, int count)
{
    TableConstant *constants = NEW_ARRAY(&job->scratch, TableConstant, count);
    for (int i = 0; i < count; i++)
        constants[i] = (TableConstant){name, SET_FLOAT, .type = type};
    Buffer table = {.arena = &job->scratch};
    Input input = {table, NULL};
    assert_true(constant_table_write(&table, &(ConstantTable){.constants = {constants, count, count}}));
    Comment comment = {COMMENT_CONSTANT_TABLE, table.data, table.size, 0};
    program_encode(&input.bytes, &(BytecodeProgram){PROFILE_VS_3_0, .comments = {&comment, 1, 1}});
    return input;
}

/* Structs of `width` members, `depth` deep, that end in floats. */
static const Type *tree(Job *job, int depth, int width)
{
    if (!depth)
        return type_numeric(&job->scratch, EFG_CLASS_SCALAR, EFG_TYPE_FLOAT, 1, 1);
    const Type *inner = tree(job, depth - 1, width);
    Member *members = NEW_ARRAY(&job->scratch, Member, width);
    for (int i = 0; i < width; i++)
        members[i] = (Member){"m", .type = inner};
    return type_struct(&job->scratch, NULL, members, width);
}

JOB_TEST(constant_tables)
{
    const Type *matrix = type_numeric(&job->scratch, EFG_CLASS_MATRIX_ROWS, EFG_TYPE_FLOAT, 4, 4);
    assert_within(with_constants(job, "A", type_array(&job->scratch, matrix, 65535), 4));
    assert_past(with_constants(job, "A", type_array(&job->scratch, matrix, 65535), 5), "limit of 4194304 numbers");
    assert_within(with_constants(job, "A", tree(job, 64, 1), 1));
    assert_past(with_constants(job, "A", tree(job, 65, 1), 1), "limit of 64 structs");
    assert_within(with_constants(job, repeated(job, "A", 1024), matrix, 1));
    assert_past(with_constants(job, repeated(job, "A", 1025), matrix, 1), "limit of 1024 bytes");
    assert_within(with_constants(job, "A", tree(job, 10, 2), 1));
    assert_past(with_constants(job, "A", tree(job, 16, 2), 1), "the same data again and again");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instructions_and_comments),
        cmocka_unit_test(blocks),
        cmocka_unit_test(calls),
        cmocka_unit_test(relative_reads),
        cmocka_unit_test(constant_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
