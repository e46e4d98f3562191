/* Presets: the user's values, macros and technique as an XML descriptor. */
#include "studio.h"

static void take_variable(Studio *studio, const efg_variable *variable, const efg_effect *effect)
{
    const char *path =
        variable->name ? variable->name : efg_describe_param(effect, efg_variable_param(variable, effect)).name;
    if (path && variable->type == EFG_VARIABLE_TEXTURE && variable->text) {
        set_value(studio, "", path, g_variant_new_bytestring(variable->text));
    } else if (path && variable->number_count) {
        g_autofree float *numbers = g_new(float, variable->number_count);
        for (int i = 0; i < variable->number_count; i++)
            numbers[i] = (float)variable->numbers[i];
        set_numbers(studio, "", path, numbers, variable->number_count);
    }
}

/* Whether the preset suits the open effect, as that is with the preset's macros. */
static bool check_preset(Studio *studio, const efg_descriptor *preset, const efg_effect *open)
{
    efg_descriptor_info info = efg_describe_descriptor(preset);
    efg_load_options options = studio->subject.options;
    options.defines = info.defines;
    options.define_count = info.define_count;
    options.reader = files_reader(studio->files);
    efg_effect *effect = efg_effect_load(efg_file_at(open, 0), &options, &studio->log);
    efg_instance *instance = efg_instance_create(effect);
    bool suits = instance && efg_descriptor_apply(preset, instance, NULL, NULL, &studio->log);
    efg_instance_free(instance);
    efg_effect_free(effect);
    return suits;
}

void load_preset(void *user, const char *path)
{
    Studio *studio = user;
    efg_instance *instance = describe_stage(studio).instance;
    efg_descriptor *preset = instance ? efg_descriptor_load(path, NULL, &studio->log) : NULL;
    if (preset && check_preset(studio, preset, efg_instance_effect(instance))) {
        efg_descriptor_info info = efg_describe_descriptor(preset);
        end_change(studio);
        drop_values(studio);
        if (info.define_count)
            set_value(studio, "", MACROS, g_variant_new_strv(info.defines, info.define_count));
        for (int i = 0; i < info.variable_count; i++)
            take_variable(studio, &info.variables[i], efg_instance_effect(instance));
        end_change(studio);
        g_free(studio->subject.technique);
        studio->subject.technique = g_strdup(info.technique);
        redraw(studio);
    }
    efg_descriptor_free(preset);
    show_messages(studio);
}

static const char *texture_path(const Studio *studio, efg_param param)
{
    const efg_effect *effect = efg_instance_effect(describe_stage(studio).instance);
    GVariant *value = value_of(studio, "", efg_describe_param(effect, param).name);
    if (value && g_variant_is_of_type(value, G_VARIANT_TYPE_BYTESTRING))
        return g_variant_get_bytestring(value);
    return NULL;
}

/* The user's macros take the place of the descriptor's own of the same names. */
static bool merge_defines(Studio *studio, efg_descriptor *preset)
{
    g_auto(GStrv) own = current_defines(studio);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    efg_descriptor_info info = efg_describe_descriptor(preset);
    for (int i = 0; i < info.define_count; i++) {
        size_t length = strcspn(info.defines[i], "=");
        char **same = own;
        while (*same && (strcspn(*same, "=") != length || strncmp(*same, info.defines[i], length) != 0))
            same++;
        if (!*same)
            g_strv_builder_add(builder, info.defines[i]);
    }
    g_strv_builder_addv(builder, (const char **)own);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    return efg_descriptor_set_defines(preset, (const char *const *)all, (int)g_strv_length(all), &studio->log);
}

/* Where a descriptor is open, the textures that the user has left alone are its own. */
typedef struct Capture {
    Studio *studio;
    efg_descriptor *opened;
} Capture;

static bool wants(void *user, efg_param param)
{
    const Capture *capture = user;
    return !(efg_feed_follows(describe_stage(capture->studio).feed, param) & EFG_FED_LIVE);
}

static const char *file_of(void *user, efg_param param)
{
    const Capture *capture = user;
    const char *path = texture_path(capture->studio, param);
    const efg_effect *effect = efg_instance_effect(describe_stage(capture->studio).instance);
    efg_descriptor_info info = capture->opened ? efg_describe_descriptor(capture->opened) : (efg_descriptor_info){0};
    for (int i = 0; !path && i < info.variable_count; i++)
        if (efg_variable_param(&info.variables[i], effect) == param)
            path = info.variables[i].text;
    return path;
}

void save_preset(void *user, const char *path)
{
    Studio *studio = user;
    efg_instance *instance = describe_stage(studio).instance;
    if (!instance)
        return;
    const char *source = studio->subject.path;
    efg_descriptor_options files = {.reader = files_reader(studio->files)};
    Capture capture = {studio, efg_descriptor_load(source, &files, NULL)};
    efg_descriptor *preset = capture.opened ? efg_descriptor_load(source, &files, &studio->log)
                                            : efg_descriptor_create(source, NULL, &studio->log);
    efg_capture_options options = {.wants = wants, .texture_path = file_of, .user = &capture};
    if (preset && merge_defines(studio, preset) && efg_descriptor_capture(preset, instance, &options, &studio->log))
        efg_descriptor_save(preset, path, &studio->log);
    efg_descriptor_free(preset);
    efg_descriptor_free(capture.opened);
    show_messages(studio);
}
