#include "common/choices.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

efg_load_options load_options(const Arguments *arguments)
{
    return (efg_load_options){.defines = arguments->values[OPTION_DEFINE].items,
                              .define_count = arguments->values[OPTION_DEFINE].count,
                              .include_folders = arguments->values[OPTION_INCLUDE].items,
                              .include_folder_count = arguments->values[OPTION_INCLUDE].count,
                              .profile = option_value(arguments, OPTION_PROFILE),
                              .entry = option_value(arguments, OPTION_ENTRY),
                              .row_major = option_value(arguments, OPTION_ROW_MAJOR),
                              .no_optimization = option_value(arguments, OPTION_NO_OPTIMIZATION),
                              .warnings_are_errors = option_value(arguments, OPTION_WERROR)};
}

efg_bytecode_options bytecode_options(const Arguments *arguments)
{
    return (efg_bytecode_options){.no_preshaders = option_value(arguments, OPTION_NO_PRESHADERS),
                                  .no_optimization = option_value(arguments, OPTION_NO_OPTIMIZATION),
                                  .no_validation = option_value(arguments, OPTION_NO_VALIDATION),
                                  .warnings_are_errors = option_value(arguments, OPTION_WERROR)};
}

efg_device_options device_options(const Arguments *arguments, efg_log *log)
{
    return (efg_device_options){.api = option_value(arguments, OPTION_GLES) ? EFG_API_GLES : EFG_API_GL,
                                .software = option_value(arguments, OPTION_SOFTWARE),
                                .log = log};
}

const char *png_option(const Arguments *arguments)
{
    const char *path = output_option(arguments, NULL);
    if (path && *ending_of(path) && strcasecmp(ending_of(path), "png") != 0)
        refuse_value(arguments, OPTION_OUTPUT, path, "the name of a PNG file");
    return path;
}

void size_option(const Arguments *arguments, int *width, int *height)
{
    enum { LARGEST_SIDE = 8192 };
    const char *value = option_value(arguments, OPTION_SIZE);
    if (!value)
        return;
    char *end;
    long across = strtol(value, &end, 10), down = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : across;
    if (*end || across < 1 || across > LARGEST_SIDE || down < 1 || down > LARGEST_SIDE)
        refuse_usage(arguments, "--size takes WIDTHxHEIGHT, each from 1 to %d, not '%s'", LARGEST_SIDE, value);
    *width = (int)across;
    *height = (int)down;
}

int background_option(const Arguments *arguments, float color[4])
{
    const char *value = option_value(arguments, OPTION_BACKGROUND);
    if (!value)
        return 0;
    color[3] = 1;
    int count = read_numbers(value, color, 4);
    if (count != 3 && count != 4)
        refuse_value(arguments, OPTION_BACKGROUND, value, "R,G,B, R,G,B,A, #rrggbb or #rrggbbaa");
    return count;
}

efg_effect *load_only_file(const Arguments *arguments)
{
    efg_log log = {0};
    efg_load_options options = load_options(arguments);
    efg_effect *effect = efg_effect_load(only_file(arguments), &options, &log);
    check(effect, &log);
    return effect;
}

/* The name of a pass of `technique`, or of a technique if that is NOT_CHOSEN. Null past the last. */
static const char *name_at(const efg_effect *effect, int technique, int index)
{
    return technique == NOT_CHOSEN ? efg_describe_technique(effect, index).name
                                   : efg_describe_pass(effect, technique, index).name;
}

/* Finds by exact name, else by name in any letter case, else by number. */
static int find_named(const efg_effect *effect, int technique, const char *wanted)
{
    int found = NOT_CHOSEN, count = 0;
    for (const char *name; (name = name_at(effect, technique, count)); count++) {
        if (strcmp(name, wanted) == 0)
            return count;
        if (found == NOT_CHOSEN && strcasecmp(name, wanted) == 0)
            found = count;
    }
    char *end;
    long number = strtol(wanted, &end, 10);
    return found == NOT_CHOSEN && *wanted && !*end && number >= 0 && number < count ? (int)number : found;
}

static bool refuse_name(const efg_effect *effect, int technique, const char *wanted, efg_log *log)
{
    efg_blob names;
    FILE *stream = open_text(&names);
    const char *name;
    for (int i = 0; (name = name_at(effect, technique, i)); i++)
        fprintf(stream, "%s%d%s%s", i ? ", " : "", i, *name ? " " : "", name);
    close_text(stream);
    const char *list = names.size ? names.data : "none";
    if (technique == NOT_CHOSEN)
        log_error(log, efg_file_at(effect, 0), "there is no technique '%s'; the effect has %s", wanted, list);
    else
        log_error(log, efg_file_at(effect, 0), "there is no pass '%s'; technique '%s' has %s", wanted,
                  efg_describe_technique(effect, technique).name, list);
    efg_blob_free(&names);
    return false;
}

bool select_passes(const Arguments *arguments, const efg_effect *effect, Selection *selection, efg_log *log)
{
    const char *technique = option_value(arguments, OPTION_TECHNIQUE), *pass = option_value(arguments, OPTION_PASS);
    *selection = (Selection){technique ? find_named(effect, NOT_CHOSEN, technique) : NOT_CHOSEN, NOT_CHOSEN};
    if (technique && selection->technique == NOT_CHOSEN)
        return refuse_name(effect, NOT_CHOSEN, technique, log);
    if (!pass)
        return true;
    int first = technique ? selection->technique : 0, end = technique ? first + 1 : efg_technique_count(effect);
    for (selection->technique = first; selection->technique < end; selection->technique++) {
        selection->pass = find_named(effect, selection->technique, pass);
        if (selection->pass != NOT_CHOSEN)
            return true;
    }
    return end ? refuse_name(effect, first, pass, log) : refuse_name(effect, NOT_CHOSEN, "0", log);
}

void follow_shaders(const efg_instance *instance, int pass, const efg_shader *shaders[2])
{
    efg_pass_info info = efg_describe_pass(efg_instance_effect(instance), efg_get_technique(instance), pass);
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++)
        if (info.sets_shader[stage])
            shaders[stage] = efg_pass_shader(instance, pass, stage);
}

efg_param find_parameter(const efg_effect *effect, const char *name)
{
    efg_param param = efg_find_param(effect, name);
    for (int i = 0; !param && i < efg_param_count(effect); i++)
        if (strcasecmp(efg_describe_param(effect, efg_param_at(effect, i)).name, name) == 0)
            param = efg_param_at(effect, i);
    return param ? param : efg_find_semantic(effect, name);
}

bool holds_numbers(efg_param_info info)
{
    return info.type >= EFG_TYPE_BOOL && info.type <= EFG_TYPE_FLOAT;
}

void check_assignments(const Arguments *arguments, OptionId id)
{
    for (int i = 0; i < arguments->values[id].count; i++) {
        const char *text = arguments->values[id].items[i], *sign = strchr(text, '=');
        if (!sign || sign == text || !sign[1] || (id == OPTION_SET && !read_numbers(sign + 1, NULL, 0)))
            refuse_value(arguments, id, text,
                         id == OPTION_SET ? "NAME=VALUE, with a value such as 0.5, true, 1,0,0 or #ff8000"
                                          : "NAME=FILE");
    }
}

/* One number fills the whole, three make an opaque colour, and an array may be given its first elements alone. */
static bool set_numbers(efg_instance *instance, efg_param param, const char *name, const char *text, efg_log *log)
{
    const efg_effect *effect = efg_instance_effect(instance);
    efg_param_info info = efg_describe_param(effect, param);
    float *numbers = allocate((size_t)info.components, sizeof *numbers);
    int count = read_numbers(text, numbers, info.components);
    if (count == 1) {
        for (; count < info.components; count++)
            numbers[count] = numbers[0];
    } else if (count == 3 && info.components == 4 && info.shape == EFG_CLASS_VECTOR) {
        numbers[count++] = 1;
    }
    bool fits = count == info.components ||
                (info.elements && count < info.components && count % (info.components / info.elements) == 0);
    if (!fits)
        log_error(log, efg_file_at(effect, 0), "'%s' holds %d number%s, and --set gives it %d", name, info.components,
                  info.components == 1 ? "" : "s", count);
    else if (!(fits = efg_set_floats(instance, param, numbers, count)))
        log_error(log, efg_file_at(effect, 0), "'%s' cannot be set", name);
    free(numbers);
    return fits;
}

efg_param set_parameter(efg_instance *instance, const char *assignment, efg_log *log)
{
    const efg_effect *effect = efg_instance_effect(instance);
    int length = (int)strcspn(assignment, "=");
    char *name = format_text("%.*s", length, assignment);
    efg_param param = find_parameter(effect, name);
    bool done;
    if (!param)
        done = log_error(log, efg_file_at(effect, 0), "there is no parameter '%s'; 'effigy inspect' lists them", name);
    else if (!efg_describe_param(effect, param).components)
        done = log_error(log, efg_file_at(effect, 0), "'%s' holds no numbers; for a texture, use --texture", name);
    else
        done = set_numbers(instance, param, name, assignment + length + 1, log);
    free(name);
    return done ? param : 0;
}
