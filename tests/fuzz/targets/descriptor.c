/* Descriptors: read, applied to one effect, changed, and written. What is written must read again. */
#include "fuzz/target.h"

#include "base/job.h"

#include <effigy/descriptor.h>
#include <stdlib.h>

static const char EFFECT[] = "struct Lamp { float3 color; int kind; }; Lamp Lamps[2]; float4x4 Transform;"
                             "float4 Tint : Diffuse; float3 Direction; float2 Shift; float Gain, Weights[3];"
                             "int Count; bool Shines; string Title; texture Pattern; sampler Sampler;"
                             "technique Plain { pass {} } technique Frosted { pass {} }";

static bool open_effect(void *user, const char *path, const void **data, size_t *size)
{
    (void)user;
    *data = EFFECT;
    *size = strlen(EFFECT);
    return strchr(path, '.');
}

static const char *texture_path(void *user, efg_param param)
{
    (void)user, (void)param;
    return "maps/b.png";
}

static bool write_and_read(const Input *input, const efg_descriptor *descriptor, const char *path)
{
    efg_blob text;
    if (!efg_descriptor_write(descriptor, path, &text, input->log))
        return false;
    efg_descriptor *again = efg_descriptor_load_memory(text.data, text.size, path, NULL, NULL);
    efg_descriptor_info old = efg_describe_descriptor(descriptor);
    if (!again || efg_describe_descriptor(again).variable_count != old.variable_count ||
        efg_describe_descriptor(again).define_count != old.define_count)
        abort();
    efg_descriptor_free(again);
    efg_blob_free(&text);
    return true;
}

static bool change(const Input *input, efg_descriptor *descriptor, const efg_effect *effect)
{
    efg_instance *instance = efg_instance_create(effect);
    efg_capture_options options = {.texture_path = texture_path, .defaults_too = input->size % 2};
    bool changed = efg_descriptor_apply(descriptor, instance, NULL, NULL, input->log);
    efg_set_float(instance, efg_find_param(effect, "Gain"), 0.1F);
    efg_set_string(instance, efg_find_param(effect, "Title"), "<\"\xC3\xA9\">\n");
    efg_set_technique(instance, 1);
    efg_descriptor_semantic(descriptor, effect, efg_find_param(effect, "Transform"));
    changed = changed && efg_descriptor_capture(descriptor, instance, &options, input->log) &&
              efg_descriptor_set_defines(descriptor, (const char *[]){"COUNT=a&b", "B"}, 2, input->log);
    efg_instance_free(instance);
    return changed;
}

/* The effect has the C library's memory, as failing the compiler's is for its own target. */
bool try_input(const Input *input)
{
    efg_descriptor *descriptor = efg_descriptor_load_memory(
        input->data, input->size, "a.xml", &(efg_descriptor_options){.allocator = input->allocator}, input->log);
    if (!descriptor)
        return false;
    efg_effect *effect =
        efg_descriptor_load_effect(descriptor, &(efg_load_options){.reader.open = open_effect}, input->log);
    bool accepted = write_and_read(input, descriptor, NULL) && effect && change(input, descriptor, effect) &&
                    write_and_read(input, descriptor, "presets/a.xml");
    efg_effect_free(effect);
    efg_descriptor_free(descriptor);
    return accepted;
}

void give_samples(TakeSample *take)
{
    static const char *const SAMPLES[] = {
        "<Effect name='a.fx' technique='1'>\r\n\t<Macros><macro name='COUNT' value='7'/><macro name='C'/></Macros>\r\n"
        "\t<Variables><!-- c --><float4 semantic='Diffuse' value='1, .5 0 1f'/><int value='3'>lamps[1].kind</int>"
        "<texture value='a\\b.png'>Pattern</texture><string value='&amp;'>Title</string></Variables>\r\n</Effect>",
        "<?xml version='1.0' encoding='ISO-8859-1'?><e name='\xE9.fx' other=''/>"};
    static const char WIDE[] = "\xFF\xFE<\0e\0 \0n\0a\0m\0e\0=\0'\0.\0'\0/\0>";
    for (int i = 0; i < COUNT_OF(SAMPLES); i++)
        take(SAMPLES[i], strlen(SAMPLES[i]));
    take(WIDE, sizeof WIDE);
}
