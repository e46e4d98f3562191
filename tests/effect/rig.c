#include "rig.h"

#include <stdio.h>

static efg_effect *load(const char *source, efg_log *log)
{
    char text[8192];
    assert_true(snprintf(text, sizeof text, "%s\ntechnique Last { pass {} }", source) < (int)sizeof text);
    return efg_effect_load_memory(text, strlen(text), "test.fx", NULL, log);
}

efg_effect *compile(const char *source)
{
    efg_log log = {0};
    efg_effect *effect = load(source, &log);
    if (!effect)
        fail_msg("%s", efg_log_text(&log));
    efg_log_free(&log);
    return effect;
}

efg_instance *instance_of(const char *source)
{
    efg_effect *effect = compile(source);
    efg_instance *instance = efg_instance_create(effect);
    efg_effect_free(effect);
    assert_non_null(instance);
    return instance;
}

void assert_refused(const char *source, int code)
{
    efg_log log = {0};
    assert_null(load(source, &log));
    const efg_message *error = log.messages;
    while (error->severity != EFG_ERROR)
        error++;
    assert_int_equal(error->code, code);
    efg_log_free(&log);
}

efg_param named(const efg_instance *instance, const char *path)
{
    efg_param param = efg_find_param(efg_instance_effect(instance), path);
    assert_true(param);
    return param;
}

PRINTF_LIKE(2, 3) static void note(void *user, const char *format, ...)
{
    Record *record = user;
    size_t length = strlen(record->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(record->text + length, sizeof record->text - length, format, arguments);
    va_end(arguments);
}

static void note_floats(void *user, const float *values, int count, const char *end)
{
    for (int i = 0; i < count; i++)
        note(user, i ? " %g" : "%g", values[i]);
    note(user, "%s", end);
}

void assert_floats(const float *values, int count, const char *expected)
{
    Record record = {""};
    note_floats(&record, values, count, "");
    assert_string_equal(record.text, expected);
}

void assert_numbers(const efg_instance *instance, const char *path, const char *expected)
{
    float values[64];
    efg_param param = named(instance, path);
    assert_true(efg_get_floats(instance, param, values, COUNT_OF(values)));
    assert_floats(values, efg_describe_param(efg_instance_effect(instance), param).components, expected);
}

static void on_render_state(void *user, efg_render_state state, uint32_t value)
{
    note(user, "render %d=%x; ", state, (unsigned)value);
}

static void on_stage_state(void *user, int stage, efg_stage_state state, uint32_t value)
{
    note(user, "stage%d %d=%x; ", stage, state, (unsigned)value);
}

static void on_sampler_state(void *user, int unit, efg_sampler_state state, uint32_t value)
{
    note(user, "sampler%d %d=%x; ", unit, state, (unsigned)value);
}

static void on_texture(void *user, int unit, efg_texture *texture)
{
    note(user, "texture%d %s; ", unit, texture ? (const char *)texture : "null");
}

static void on_shader(void *user, efg_stage stage, const efg_shader *shader)
{
    efg_shader_info info = efg_describe_shader(shader);
    note(user, "%s %s; ", stage == EFG_STAGE_VERTEX ? "vs" : "ps", info.entry ? info.entry : shader ? "asm" : "null");
}

static void on_constants(void *user, efg_stage stage, int first_register, const float *values, int count)
{
    note(user, "%s%d ", stage == EFG_STAGE_VERTEX ? "vc" : "pc", first_register);
    note_floats(user, values, 4 * count, "; ");
}

static void on_transform(void *user, efg_transform transform, const float matrix[16])
{
    note(user, "transform%d ", transform);
    note_floats(user, matrix, 16, "; ");
}

static void on_material(void *user, const efg_material *material)
{
    note(user, "material power %g diffuse ", material->power);
    note_floats(user, material->diffuse, 4, "; ");
}

static void on_light(void *user, int index, const efg_light *light)
{
    note(user, "light%d type %d range %g direction ", index, (int)light->type, light->range);
    note_floats(user, light->direction, 3, "; ");
}

static void on_light_enable(void *user, int index, bool enable)
{
    note(user, "light%d %s; ", index, enable ? "on" : "off");
}

static void on_fvf(void *user, uint32_t code)
{
    note(user, "fvf %x; ", (unsigned)code);
}

static void on_patch_segments(void *user, float segments)
{
    note(user, "patches %g; ", segments);
}

const efg_state_callbacks RECORDER = {on_render_state, on_stage_state,  on_sampler_state, on_texture,
                                      on_shader,       on_constants,    on_transform,     on_material,
                                      on_light,        on_light_enable, on_fvf,           on_patch_segments};

void assert_applies(efg_instance *instance, int pass, const char *expected)
{
    Record record = {""};
    assert_true(efg_apply_to(&RECORDER, &record, instance, pass));
    assert_string_equal(record.text, expected);
}

void assert_commits(efg_instance *instance, const char *expected)
{
    Record record = {""};
    assert_true(efg_commit_to(&RECORDER, &record, instance));
    assert_string_equal(record.text, expected);
}
