/* Binaries made by hand, at and past each limit of docs/binaries.md; and effects that are too large to write. */
#include "binaries.h"

#include "d3d9/container/format.h"
#include "d3d9/shader/program.h"

#include <effigy/emit.h>

#define WORDS(bytes, ...) \
    words_encode(bytes, (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

/* An effect under way. Its heap opens with a zero, which serves as no name and as a value. */
typedef struct Craft {
    Buffer heap, structure;
    uint32_t parameters, techniques;
} Craft;

static Craft begin(Job *job)
{
    Craft craft = {{.arena = &job->scratch}, {.arena = &job->scratch}, 0, 0};
    buffer_u32(&craft.heap, 0);
    return craft;
}

static uint32_t here(const Craft *craft)
{
    return (uint32_t)craft->heap.size;
}

static uint32_t add_copies(Craft *craft, uint32_t word, size_t count)
{
    uint32_t offset = here(craft);
    while (count--)
        buffer_u32(&craft->heap, word);
    return offset;
}

/* Each adds a type, and returns its offset. A struct's one member is the next that is added. */
static uint32_t add_floats(Craft *craft, uint32_t elements)
{
    uint32_t offset = here(craft);
    WORDS(&craft->heap, EFG_TYPE_FLOAT, EFG_CLASS_SCALAR, 0, 0, elements, 1, 1);
    return offset;
}

static uint32_t add_structs(Craft *craft, uint32_t elements, int depth)
{
    uint32_t offset = here(craft);
    for (int i = 0; i < depth; i++)
        WORDS(&craft->heap, EFG_TYPE_VOID, EFG_CLASS_STRUCT, 0, 0, i ? 0 : elements, 1);
    return offset;
}

static void add_parameters(Craft *craft, uint32_t type, uint32_t value, uint32_t count)
{
    craft->parameters += count;
    while (count--)
        WORDS(&craft->structure, type, value, 0, 0);
}

static Buffer finish(const Craft *craft)
{
    Buffer file = {.arena = craft->heap.arena};
    WORDS(&file, EFFECT_TAG, here(craft));
    buffer_bytes(&file, craft->heap.data, craft->heap.size);
    WORDS(&file, craft->parameters, craft->techniques, 0, 1);
    buffer_bytes(&file, craft->structure.data, craft->structure.size);
    WORDS(&file, 0, 0);
    return file;
}

static void assert_within(Buffer file)
{
    efg_effect_free(load_bytes(file.data, file.size));
}

static void assert_past(Buffer file, const char *limit)
{
    assert_refused(file.data, file.size, CODE_LIMIT, limit);
}

JOB_TEST(size_of_a_file)
{
    static const char *const STARTS[] = {"\x01\x09\xFF\xFE", "XNBw\5", "\x01\x01\xFE\xFF"};
    Buffer file = {.data = NEW_ARRAY(&job->scratch, char, (64 << 20) + 1), .size = (64 << 20) + 1};
    for (int i = 0; i < COUNT_OF(STARTS); i++) {
        memcpy(file.data, STARTS[i], strlen(STARTS[i]));
        assert_past(file, "limit of 64 MiB");
    }
    assert_refused("XNBw\5\x40\0\0\0\0\1\0\0\4", 14, CODE_LIMIT, "would expand to 67108865 bytes");
}

/* `count` parameters that share a type and a value. */
static Buffer of_floats(Job *job, uint32_t count, int depth, uint32_t elements)
{
    Craft craft = begin(job);
    uint32_t type = add_structs(&craft, elements, depth);
    add_floats(&craft, depth ? 0 : elements);
    add_parameters(&craft, type, add_copies(&craft, 0x3F800000, MAX(elements, 1)), count);
    return finish(&craft);
}

JOB_TEST(types)
{
    assert_within(of_floats(job, 1, 0, 1 << 20));
    assert_past(of_floats(job, 1, 0, (1 << 20) + 1), "limit of 1048576 numbers");
    assert_within(of_floats(job, 1, 64, 0));
    assert_past(of_floats(job, 1, 65, 0), "limit of 64 deep");
}

/* Each parameter names 16,020 bytes, and the allowance is a little over 1,177,000. */
JOB_TEST(data_that_is_named_again)
{
    assert_within(of_floats(job, 70, 0, 4000));
    assert_past(of_floats(job, 80, 0, 4000), "again and again, past the limit of 8 times its size plus 1 MiB");
}

JOB_TEST(arrays_of_nothing_count_as_data)
{
    Craft craft = begin(job);
    uint32_t type = add_structs(&craft, 1 << 20, 1);
    WORDS(&craft.heap, EFG_TYPE_VOID, EFG_CLASS_STRUCT, 0, 0, 1 << 20, 0);
    add_parameters(&craft, type, 0, 1);
    assert_past(finish(&craft), "again and again");
}

JOB_TEST(records)
{
    Craft craft = begin(job);
    size_t size = (size_t)12 << 20;
    craft.techniques = 1;
    WORDS(&craft.structure, 0, 0, 1 << 20);
    buffer_bytes(&craft.structure, NEW_ARRAY(&job->scratch, char, size), size);
    assert_past(finish(&craft), "limit of 1048576 types, shaders, techniques, passes and states");
}

static Buffer with_name(Job *job, uint32_t length)
{
    Craft craft = begin(job);
    uint32_t name = add_copies(&craft, length + 1, 1);
    add_copies(&craft, FOURCC('a', 'a', 'a', 'a'), length / 4 + 1);
    craft.heap.data[name + 4 + length] = 0;
    craft.techniques = 1;
    WORDS(&craft.structure, name, 0, 0);
    return finish(&craft);
}

JOB_TEST(names)
{
    assert_within(with_name(job, 1024));
    assert_past(with_name(job, 1025), "limit of 1024 bytes");
}

/* The same state `count` times in a pass, or else in a sampler. */
static Buffer with_states(Job *job, int state, uint32_t numbers, uint32_t count)
{
    Craft craft = begin(job);
    uint32_t type = add_floats(&craft, numbers), value = add_copies(&craft, 0, numbers), sampler = here(&craft);
    bool in_sampler = state_is_in_samplers(state);
    if (in_sampler) {
        WORDS(&craft.heap, EFG_TYPE_SAMPLER, EFG_CLASS_OBJECT, 0, 0, 0, count);
        add_parameters(&craft, sampler, sampler + 20, 1);
    } else {
        craft.techniques = 1;
        WORDS(&craft.structure, 0, 0, 1, 0, 0, count);
    }
    while (count--)
        WORDS(in_sampler ? &craft.heap : &craft.structure, (uint32_t)state, 0, type, value);
    return finish(&craft);
}

JOB_TEST(states)
{
    assert_within(with_states(job, STATE_FOGEND, 1, 4096));
    assert_past(with_states(job, STATE_FOGEND, 1, 4097), "a pass has more than the limit of 4096 states");
    assert_within(with_states(job, STATE_ADDRESSU, 1, 256));
    assert_past(with_states(job, STATE_ADDRESSU, 1, 257), "a sampler has more than the limit of 256 states");
    assert_within(with_states(job, STATE_VERTEXSHADERCONSTANT, 1024, 1));
    assert_past(with_states(job, STATE_VERTEXSHADERCONSTANT, 1025, 1), "limit of 1024 numbers");
}

/* Frees the effect and the log. */
static void assert_not_written(efg_effect *effect, bool written, efg_log *log, const char *limit)
{
    assert_false(written);
    assert_int_equal(log->messages[log->count - 1].code, CODE_LIMIT);
    assert_contains(efg_log_text(log), limit);
    efg_log_free(log);
    efg_effect_free(effect);
}

/* Each element is 63 braces that open and close, on lines that are indented 128 spaces on average. */
JOB_TEST(length_of_decompiled_text)
{
    Craft craft = begin(job);
    uint32_t type = add_structs(&craft, 8000, 63);
    add_floats(&craft, 5);
    add_parameters(&craft, type, add_copies(&craft, 1, 40000), 1);
    Buffer file = finish(&craft);
    efg_effect *effect = load_bytes(file.data, file.size);
    efg_log log = {0};
    assert_not_written(effect, efg_decompile(effect, &(efg_blob){0}, &log), &log, "limit of 64 MiB");
}

static void assert_source_not_written(const char *source, const char *limit)
{
    efg_effect *effect = load_text(source);
    efg_log log = {0};
    assert_not_written(effect, efg_write_fxb(effect, NULL, &(efg_blob){0}, &log), &log, limit);
}

TEST(what_is_too_large_to_write)
{
    assert_source_not_written("typedef float4x4 T[65536]; T a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p;"
                              "technique { pass {} }",
                              "limit of 64 MiB");
    assert_source_not_written("float A[65536]; float4 f(float4 t : TEXCOORD) : COLOR { return t * A[0]; }"
                              "technique { pass { PixelShader = compile ps_2_0 f(); } }",
                              "65,535 elements");
    assert_source_not_written("float A[257]; technique { pass { VertexShaderConstant[0] = (A); } }",
                              "limit of 256 registers");
    assert_source_not_written(
        "float K; float f(float x) { for (int i = 0; i < 1000; i++) x = frac(frac(x * x - K) * x); return x; }"
        "technique { pass { FogEnd = (f(K)); } }",
        "must each fit in 131064 bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(size_of_a_file),
        cmocka_unit_test(types),
        cmocka_unit_test(data_that_is_named_again),
        cmocka_unit_test(arrays_of_nothing_count_as_data),
        cmocka_unit_test(records),
        cmocka_unit_test(names),
        cmocka_unit_test(states),
        cmocka_unit_test(length_of_decompiled_text),
        cmocka_unit_test(what_is_too_large_to_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
