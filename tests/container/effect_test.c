/* fx_2_0 in both directions. What the sample must give is what D3DX gives for sample.fxb. */
#include "binaries.h"

#include "base/number.h"

/* What a pass sets. */
typedef struct Device {
    uint32_t render_states[256], sampler_states[4][16];
    efg_texture *textures[4];
    const efg_shader *shaders[2];
    float constants[16][4], transforms[4][16];
    efg_material material;
} Device;

static void on_render_state(void *user, efg_render_state state, uint32_t value)
{
    ((Device *)user)->render_states[state] = value;
}

static void on_sampler_state(void *user, int unit, efg_sampler_state state, uint32_t value)
{
    ((Device *)user)->sampler_states[unit][state] = value;
}

static void on_texture(void *user, int unit, efg_texture *texture)
{
    ((Device *)user)->textures[unit] = texture;
}

static void on_shader(void *user, efg_stage stage, const efg_shader *shader)
{
    ((Device *)user)->shaders[stage] = shader;
}

static void on_constants(void *user, efg_stage stage, int first, const float *values, int count)
{
    if (stage == EFG_STAGE_VERTEX && first + count <= 16)
        memcpy(((Device *)user)->constants[first], values, sizeof(float[4]) * (size_t)count);
}

static void on_transform(void *user, efg_transform transform, const float matrix[16])
{
    memcpy(((Device *)user)->transforms[transform], matrix, sizeof(float[16]));
}

static void on_material(void *user, const efg_material *material)
{
    ((Device *)user)->material = *material;
}

static void apply(Device *device, efg_instance *instance, int pass)
{
    static const efg_state_callbacks CALLBACKS = {.render_state = on_render_state,
                                                  .sampler_state = on_sampler_state,
                                                  .texture = on_texture,
                                                  .shader = on_shader,
                                                  .constants = on_constants,
                                                  .transform = on_transform,
                                                  .material = on_material};
    assert_true(efg_apply_to(&CALLBACKS, device, instance, pass));
}

#define ASSERT_FLOATS(actual, ...) \
    assert_memory_equal(actual, ((const float[]){__VA_ARGS__}), sizeof((const float[]){__VA_ARGS__}))

static const float *values_of(const efg_effect *effect, efg_param param)
{
    static float values[16];
    assert_true(efg_get_floats(efg_defaults(effect), param, values, 16));
    return values;
}

static void check_declarations(const efg_effect *effect)
{
    assert_int_equal(efg_param_count(effect), 14);
    ASSERT_FLOATS(values_of(effect, efg_find_param(effect, "Columns")), 1, 2, 3, 4, 5, 6);
    ASSERT_FLOATS(values_of(effect, efg_find_param(effect, "Rows")), 7, 8, 9, 10, 11, 12);
    ASSERT_FLOATS(values_of(effect, efg_find_param(effect, "Lamps[1].cell")), 5, 6);
    ASSERT_FLOATS(values_of(effect, efg_find_param(effect, "Sun@Range")), -1, 9);
    ASSERT_FLOATS(values_of(effect, efg_find_technique_annotation(effect, 0, "Quality")), 3);
    ASSERT_FLOATS(values_of(effect, efg_find_pass_annotation(effect, 0, 0, "Last")), 0);
    assert_string_equal(efg_get_string(efg_defaults(effect), efg_find_param(effect, "Words[1]")), "three");
    assert_string_equal(efg_get_string(efg_defaults(effect), efg_find_param(effect, "Sun@Label")), "Sun");
    assert_string_equal(efg_describe_param(effect, efg_find_param(effect, "Lamps[0].power")).semantic, "POWER");
    assert_string_equal(efg_describe_pass(effect, 0, 1).name, "States");

    efg_param_info sun = efg_describe_param(effect, efg_find_semantic(effect, "DIRECTION"));
    assert_true(sun.shared && sun.rows == 1 && sun.columns == 3);
    efg_param_info columns = efg_describe_param(effect, efg_find_param(effect, "Columns"));
    assert_true(columns.column_major && !columns.shared && columns.rows == 2 && columns.columns == 3);
    assert_false(efg_describe_param(effect, efg_find_param(effect, "Rows")).column_major);
}

static void check_shaders(efg_instance *instance, efg_texture *picture)
{
    Device device = {0};
    apply(&device, instance, 0);
    assert_string_equal(efg_describe_shader(device.shaders[EFG_STAGE_VERTEX]).profile, "vs_2_0");
    assert_string_equal(efg_describe_shader(device.shaders[EFG_STAGE_PIXEL]).profile, "ps_2_0");
    assert_true(!device.textures[0] && device.textures[1] == picture && device.textures[2] == picture);
    assert_int_equal(device.sampler_states[1][EFG_SAMP_ADDRESSV], 2);
    assert_int_equal(device.sampler_states[2][EFG_SAMP_MAXANISOTROPY], 4);
}

static void check_states(efg_instance *instance, efg_texture *picture)
{
    Device device = {0};
    apply(&device, instance, 1);
    assert_string_equal(efg_describe_shader(device.shaders[EFG_STAGE_VERTEX]).profile, "vs_1_1");
    assert_null(device.shaders[EFG_STAGE_PIXEL]);
    assert_int_equal(device.render_states[EFG_RS_CULLMODE], 1);
    assert_int_equal(device.render_states[EFG_RS_ALPHAREF], 1);
    assert_int_equal(device.render_states[EFG_RS_FOGEND], float_to_bits(11));
    assert_int_equal(device.render_states[EFG_RS_ALPHABLENDENABLE], 1);
    ASSERT_FLOATS(device.transforms[EFG_TRANSFORM_VIEW], 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    ASSERT_FLOATS(device.transforms[EFG_TRANSFORM_PROJECTION], 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15, 4, 8, 12, 16);
    ASSERT_FLOATS(&device.material.diffuse, 1, 2, 3, 4);
    ASSERT_FLOATS(device.constants[5], 2, 5);
    ASSERT_FLOATS(device.constants[10], 9, 10, 11, 12);
    assert_true(device.textures[2] == picture && device.textures[3] == picture);
    assert_int_equal(device.sampler_states[3][EFG_SAMP_MINFILTER], 2);

    /* Nothing that depends on a parameter has become a constant. */
    const efg_effect *effect = efg_instance_effect(instance);
    efg_set_int(instance, efg_find_param(effect, "Count"), 2);
    efg_set_float(instance, efg_find_param(effect, "Level"), 1);
    apply(&device, instance, 1);
    assert_int_equal(device.render_states[EFG_RS_ALPHAREF], 2);
    assert_int_equal(device.render_states[EFG_RS_FOGEND], float_to_bits(12));
    assert_int_equal(device.render_states[EFG_RS_ALPHABLENDENABLE], 0);
    assert_int_equal(device.sampler_states[3][EFG_SAMP_MAXANISOTROPY], 5);
    efg_set_int(instance, efg_find_param(effect, "Count"), 0);
    assert_string_equal(efg_describe_shader(efg_pass_shader(instance, 0, EFG_STAGE_VERTEX)).profile, "vs_1_1");
}

/* Frees the effect. */
static void check_sample(efg_effect *effect)
{
    efg_instance *instance = efg_instance_create(effect);
    efg_texture *picture = (efg_texture *)instance; /* any pointer serves */
    assert_true(efg_set_texture(instance, efg_find_param(effect, "Picture"), picture));
    check_declarations(effect);
    check_shaders(instance, picture);
    check_states(instance, picture);
    efg_instance_free(instance);
    efg_effect_free(effect);
}

TEST(reads_microsofts_binary)
{
    check_sample(load_path(SAMPLE_BINARY));
}

TEST(writes_microsofts_binary_again)
{
    check_sample(written_and_read(load_path(SAMPLE_BINARY)));
}

TEST(writes_source)
{
    check_sample(written_and_read(load_path(SAMPLE_SOURCE)));
}

TEST(writes_the_counts_that_fxc_does)
{
    efg_effect *effect = load_path(SAMPLE_SOURCE);
    efg_blob ours = as_fxb(effect), theirs = contents_of(SAMPLE_BINARY);
    assert_int_equal(word_at(&ours, 0), word_at(&theirs, 0));
    assert_memory_equal(ours.data + 8 + word_at(&ours, 4), theirs.data + 8 + word_at(&theirs, 4), 16);
    efg_blob_free(&ours);
    efg_blob_free(&theirs);
    efg_effect_free(effect);
}

TEST(writes_the_same_bytes_each_time)
{
    efg_effect *first = load_path(SAMPLE_SOURCE), *second = load_path(SAMPLE_SOURCE);
    efg_blob a = as_fxb(first), b = as_fxb(second);
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.data, b.data, a.size);
    efg_blob_free(&a);
    efg_blob_free(&b);
    efg_effect_free(first);
    efg_effect_free(second);
}

TEST(equal_shaders_load_as_one)
{
    efg_effect *effect = written_and_read(load_text("float4 f() : COLOR { return 1; }\n"
                                                    "technique { pass { PixelShader = compile ps_2_0 f(); }\n"
                                                    "            pass { PixelShader = compile ps_2_0 f(); } }"));
    assert_int_equal(efg_shader_count(effect), 1);
    efg_effect_free(effect);
}

static const char SCALED[] = "float Scale; float4x3 Turn : register(c8); sampler Picture : register(s3);\n"
                             "float4 f(float4 t : TEXCOORD) : COLOR\n"
                             "{ return tex2D(Picture, mul(t, Turn).xz) * sin(Scale); }\n"
                             "technique { pass { PixelShader = compile ps_2_0 f(); } }";

TEST(gives_a_shaders_bytecode_and_constants)
{
    efg_effect *effect = load_text(SCALED);
    efg_bytecode hoisted, whole;
    assert_true(efg_shader_bytecode(efg_shader_at(effect, 0), NULL, &hoisted, NULL));
    assert_true(
        efg_shader_bytecode(efg_shader_at(effect, 0), &(efg_bytecode_options){.no_preshaders = true}, &whole, NULL));
    efg_effect_free(effect);

    assert_true(hoisted.preshader_instructions > 0 && whole.preshader_instructions == 0 && hoisted.slots < whole.slots);
    assert_int_equal(hoisted.constant_count, 2);
    assert_int_equal(whole.constant_count, 3);
    assert_int_equal(whole.texture_slots, 1);
    assert_int_equal(whole.tokens[0], 0xFFFF0200);
    assert_int_equal(whole.tokens[whole.size / 4 - 1], 0xFFFF);
    efg_constant picture = whole.constants[0], turn = whole.constants[2];
    assert_string_equal(picture.name, "Picture");
    assert_true(picture.set == EFG_REGISTERS_SAMPLER && picture.first_register == 3);
    assert_string_equal(turn.name, "Turn");
    assert_true(turn.first_register == 8 && turn.register_count == 3 && turn.shape == EFG_CLASS_MATRIX_COLUMNS);

    effect = load_bytes(whole.tokens, whole.size);
    assert_int_equal(efg_param_count(effect), 3);
    assert_ptr_equal(efg_pass_shader(efg_defaults(effect), 0, EFG_STAGE_PIXEL), efg_shader_at(effect, 0));
    efg_effect_free(effect);
    efg_bytecode_free(&hoisted);
    efg_bytecode_free(&whole);
}

/* The tokens that follow the opening comments. */
static const uint32_t *instructions_of(const efg_bytecode *bytecode)
{
    const uint32_t *token = bytecode->tokens + 1;
    while ((*token & 0xFFFF) == 0xFFFE)
        token += 1 + (*token >> 16);
    return token;
}

static void assert_same_instructions(const efg_shader *a, const efg_shader *b)
{
    efg_bytecode first, second;
    assert_true(efg_shader_bytecode(a, NULL, &first, NULL) && efg_shader_bytecode(b, NULL, &second, NULL));
    size_t size = first.size - (size_t)(instructions_of(&first) - first.tokens) * 4;
    assert_int_equal(size, second.size - (size_t)(instructions_of(&second) - second.tokens) * 4);
    assert_memory_equal(instructions_of(&first), instructions_of(&second), size);
    efg_bytecode_free(&first);
    efg_bytecode_free(&second);
}

TEST(a_listing_compiles_to_the_same_instructions)
{
    efg_effect *effect = load_path(SAMPLE_BINARY);
    efg_blob listing;
    assert_true(efg_effect_listing(effect, NULL, &listing, NULL));
    assert_contains(listing.data, "preshader");
    efg_effect *again = load_text(listing.data);
    check_declarations(again);
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++)
        assert_same_instructions(efg_pass_shader(efg_defaults(effect), 0, stage),
                                 efg_pass_shader(efg_defaults(again), 0, stage));
    efg_blob_free(&listing);
    efg_effect_free(effect);
    efg_effect_free(again);
}

TEST(nothing_to_write_is_an_error)
{
    efg_log log = {0};
    efg_blob blob;
    efg_bytecode bytecode;
    assert_false(efg_write_fxb(NULL, NULL, &blob, &log) || efg_shader_bytecode(NULL, NULL, &bytecode, &log));
    assert_true(!blob.data && !bytecode.tokens && log.messages[0].code == CODE_BAD_CALL);
    efg_log_free(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_microsofts_binary),
        cmocka_unit_test(writes_microsofts_binary_again),
        cmocka_unit_test(writes_source),
        cmocka_unit_test(writes_the_counts_that_fxc_does),
        cmocka_unit_test(writes_the_same_bytes_each_time),
        cmocka_unit_test(equal_shaders_load_as_one),
        cmocka_unit_test(gives_a_shaders_bytecode_and_constants),
        cmocka_unit_test(a_listing_compiles_to_the_same_instructions),
        cmocka_unit_test(nothing_to_write_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
