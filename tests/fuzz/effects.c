#include "fuzz/effects.h"

#include "base/job.h"

#include <effigy/bytecode.h>
#include <effigy/emit.h>
#include <stdio.h>
#include <stdlib.h>

/* Of each list, so that a run stays short. */
enum { MOST_USED = 32, DEEPEST_USED = 3 };

static void use_param(efg_instance *instance, efg_param param, int depth)
{
    const efg_effect *effect = efg_instance_effect(instance);
    efg_param_info info = efg_describe_param(effect, param);
    float numbers[16] = {0};
    efg_get_floats(instance, param, numbers, COUNT_OF(numbers));
    efg_set_floats(instance, param, numbers, COUNT_OF(numbers));
    efg_get_matrix(instance, param, numbers);
    efg_get_vector(instance, param, numbers);
    efg_get_string(instance, param);
    efg_find_param(effect, info.name);
    for (int i = 0; efg_sampler_assignment(effect, param, i).name; i++)
        continue;
    if (depth == DEEPEST_USED)
        return;
    if (info.elements)
        use_param(instance, efg_element(effect, param, info.elements - 1), depth + 1);
    for (int i = 0; i < MIN(info.members, MOST_USED) && !info.elements; i++)
        use_param(instance, efg_member_at(effect, param, i), depth + 1);
    for (int i = 0; i < MIN(info.annotations, MOST_USED); i++)
        use_param(instance, efg_annotation_at(effect, param, i), depth + 1);
}

/* Reads both ends, for the sanitizer to see. */
static void on_constants(void *sum, efg_stage stage, int first_register, const float *values, int count)
{
    (void)stage, (void)first_register;
    *(float *)sum += count ? values[0] + values[4 * count - 1] : 0;
}

static void apply_passes(efg_instance *instance, int technique, efg_log *log)
{
    const efg_effect *effect = efg_instance_effect(instance);
    float sum = 0;
    efg_check_technique(instance, technique, NULL, log);
    for (int pass = 0; pass < MIN(efg_pass_count(instance), MOST_USED); pass++) {
        efg_apply_to(&(efg_state_callbacks){.constants = on_constants}, &sum, instance, pass);
        for (int i = 0; efg_pass_assignment(effect, technique, pass, i).name; i++)
            continue;
    }
}

static void use_instance(const efg_effect *effect, efg_log *log)
{
    efg_instance *instance = efg_instance_create(effect);
    if (!instance)
        return;
    for (int i = 0; i < MIN(efg_param_count(effect), MOST_USED); i++)
        use_param(instance, efg_param_at(effect, i), 0);
    for (int technique = 0; technique < MOST_USED && efg_set_technique(instance, technique); technique++)
        apply_passes(instance, technique, log);
    efg_instance_free(instance);
}

/* False if it has no bytecode. */
static bool use_shader(const efg_shader *shader, efg_log *log)
{
    efg_stage stage = efg_describe_shader(shader).stage;
    efg_glsl_free(efg_glsl_create(stage == EFG_STAGE_VERTEX ? shader : NULL, stage == EFG_STAGE_PIXEL ? shader : NULL,
                                  NULL, log));
    efg_bytecode bytecode;
    bool written = efg_shader_bytecode(shader, NULL, &bytecode, log);
    efg_bytecode_free(&bytecode);
    return written;
}

static _Noreturn void give_up(const char *reason, const efg_log *log)
{
    fprintf(stderr, "%s\n%s", reason, efg_log_text(log));
    abort();
}

/* A binary refers to parameters by name, which does not tell apart those of two namespaces, say. */
static bool names_find_parameters(const efg_effect *effect)
{
    for (int i = 0; i < efg_param_count(effect); i++) {
        efg_param param = efg_param_at(effect, i);
        if (efg_find_param(effect, efg_describe_param(effect, param).name) != param)
            return false;
    }
    return true;
}

static void require_loadable(const efg_blob *binary)
{
    efg_log log = {0};
    efg_effect *effect = efg_effect_load_memory(binary->data, binary->size, "written", NULL, &log);
    if (!effect && log.messages[0].code != CODE_LIMIT)
        give_up("what was written does not load", &log);
    efg_effect_free(effect);
    efg_log_free(&log);
}

void use_effect(const efg_effect *effect, efg_log *log)
{
    use_instance(effect, log);
    bool has_bytecode = true;
    for (int i = 0; i < MIN(efg_shader_count(effect), MOST_USED); i++)
        has_bytecode &= use_shader(efg_shader_at(effect, i), log);
    efg_blob output;
    efg_decompile(effect, &output, log);
    efg_blob_free(&output);
    if (!has_bytecode) /* the rest would take as long to fail in the same way */
        return;
    efg_effect_listing(effect, NULL, &output, log);
    efg_blob_free(&output);
    if (efg_write_xnb(effect, NULL, &output, log) && names_find_parameters(effect))
        require_loadable(&output);
    efg_blob_free(&output);
}

bool load_and_use(const Input *input)
{
    efg_load_options options = {.allocator = input->allocator, .reader = {.folders = (const char *const[]){NULL}}};
    efg_effect *effect = efg_effect_load_memory(input->data, input->size, "input", &options, input->log);
    if (!effect)
        return false;
    use_effect(effect, input->log);
    efg_effect_free(effect);
    return true;
}

bool refuse_format(const Input *input)
{
    efg_log_add(input->log, &(efg_message){EFG_ERROR, .text = "this is not of the target's format"});
    return false;
}

efg_effect *sample_effect(const char *source)
{
    efg_log log = {0};
    efg_effect *effect = efg_effect_load_memory(source, strlen(source), "sample", NULL, &log);
    if (!effect)
        give_up("a sample does not compile", &log);
    efg_log_free(&log);
    return effect;
}
