/* --set and --texture. */
#include "settings.h"

#include <stdlib.h>
#include <string.h>

/* Obeys `vs:c4=...` or `ps:c0=...`. False if it is not of that form. */
static bool set_registers(const Arguments *arguments, efg_viewer *viewer, const char *assignment)
{
    enum { REGISTERS = 256 };
    if (strncmp(assignment, "vs:c", 4) != 0 && strncmp(assignment, "ps:c", 4) != 0)
        return false;
    char *end;
    float numbers[4 * REGISTERS] = {0};
    long first = strtol(assignment + 4, &end, 10);
    int count = (read_numbers(strchr(assignment, '=') + 1, numbers, COUNT_OF(numbers)) + 3) / 4;
    if (*end != '=' || end == assignment + 4 || first < 0 || first > REGISTERS - count)
        refuse_value(arguments, OPTION_SET, assignment, "registers from c0 to c255");
    return efg_viewer_set_registers(viewer, *assignment == 'v' ? EFG_STAGE_VERTEX : EFG_STAGE_PIXEL, (int)first,
                                    numbers, count);
}

void obey_set_options(const Arguments *arguments, efg_viewer *viewer, efg_log *log)
{
    const Words *assignments = &arguments->values[OPTION_SET];
    efg_viewer_info info = efg_describe_viewer(viewer);
    for (int i = 0; i < assignments->count; i++) {
        if (set_registers(arguments, viewer, assignments->items[i]))
            continue;
        efg_param param = set_parameter(info.instance, assignments->items[i], log);
        check(param, log);
        efg_feed_keep(info.feed, param);
    }
}

/* Of "s0" to "s15", and "vs:s0" to "vs:s3". */
static int unit_named(const char *name)
{
    bool is_vertex = strncmp(name, "vs:", 3) == 0;
    name += is_vertex || strncmp(name, "ps:", 3) == 0 ? 3 : 0;
    if (*name != 's' || !name[1] || name[1 + strspn(name + 1, "0123456789")])
        return NOT_CHOSEN;
    long number = strtol(name + 1, NULL, 10);
    if (number >= (is_vertex ? EFG_VERTEX_SAMPLERS : EFG_PIXEL_SAMPLERS))
        return NOT_CHOSEN;
    return (int)number + (is_vertex ? EFG_VERTEX_SAMPLER_0 : 0);
}

void obey_texture_options(const Arguments *arguments, efg_device *device, efg_viewer *viewer, efg_file_reader reader,
                          efg_log *log)
{
    const Words *assignments = &arguments->values[OPTION_TEXTURE];
    const efg_effect *effect = efg_instance_effect(efg_describe_viewer(viewer).instance);
    for (int i = 0; i < assignments->count; i++) {
        const char *text = assignments->items[i], *sign = strchr(text, '=');
        char *name = format_text("%.*s", (int)(sign - text), text);
        efg_param param = find_parameter(effect, name);
        efg_type type = efg_describe_param(effect, param).type;
        param = type >= EFG_TYPE_TEXTURE && type <= EFG_TYPE_SAMPLER_CUBE ? param : 0;
        int unit = unit_named(name);
        efg_texture *texture = param || unit != NOT_CHOSEN
                                   ? efg_texture_load(device, sign + 1, &(efg_image_options){.reader = reader}, log)
                                   : NULL;
        if (!param && unit == NOT_CHOSEN)
            log_error(log, efg_file_at(effect, 0),
                      "there is no texture, sampler or register '%s'; 'effigy inspect' lists the first two", name);
        bool is_set = texture && efg_viewer_set_texture(viewer, param, unit, texture, name);
        free(name);
        check(is_set, log);
    }
}
