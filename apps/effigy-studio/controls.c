#include "controls.h"

#include <effigy/assets.h>
#include <math.h>
#include <string.h>

/* The first that the parameter has, of DXSAS 0.8's name and 1.0's. */
static efg_param annotation(const efg_effect *effect, efg_param param, const char *name, const char *later_name)
{
    efg_param found = efg_find_annotation(effect, param, name);
    return found || !later_name ? found : efg_find_annotation(effect, param, later_name);
}

static const char *text_of(const efg_effect *effect, efg_param found)
{
    const char *text = efg_get_string(efg_defaults(effect), found);
    return text && *text ? text : NULL;
}

/* Authors also write numbers and truths as strings. */
static double number_of(const efg_effect *effect, efg_param found, double fallback)
{
    const char *text = text_of(effect, found);
    float number = (float)fallback;
    if (!text)
        efg_get_floats(efg_defaults(effect), found, &number, 1);
    else
        number = g_ascii_strcasecmp(text, "true") == 0 ? 1 : (float)g_ascii_strtod(text, NULL);
    return isfinite(number) ? number : fallback;
}

/* Whether the text holds any of the words, which have bars between them, in any letter case. */
static bool mentions(const char *words, const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text ? text : "", -1);
    g_auto(GStrv) list = g_strsplit(words, "|", -1);
    for (char **word = list; *word; word++)
        if (strstr(lower, *word))
            return true;
    return false;
}

static bool is_texture(efg_type type)
{
    return type >= EFG_TYPE_TEXTURE && type <= EFG_TYPE_TEXTURE_CUBE;
}

static bool is_sampler(efg_type type)
{
    return type >= EFG_TYPE_SAMPLER && type <= EFG_TYPE_SAMPLER_CUBE;
}

/* With no limits, a slider reaches the next power of ten above the default, and as far below zero if that is. */
static void find_range(const efg_effect *effect, efg_param param, efg_param top, Control *control)
{
    float numbers[4] = {0};
    efg_get_floats(efg_defaults(effect), param, numbers, 4);
    double largest = 0, least = 0;
    for (int i = 0; i < control->columns; i++) {
        largest = fmax(largest, isfinite(numbers[i]) ? fabsf(numbers[i]) : 0);
        least = fmin(least, numbers[i]);
    }
    double reach = largest == 1 ? 2 : pow(10, largest > 0 ? floor(log10(largest)) + 1 : 0);
    reach = control->is_whole ? fmax(reach, 10) : reach;
    control->low = number_of(effect, annotation(effect, top, "UIMin", "SasUiMin"), least < 0 ? -reach : 0);
    control->high = number_of(effect, annotation(effect, top, "UIMax", "SasUiMax"), reach);
    control->is_open_ended =
        !annotation(effect, top, "UIMin", "SasUiMin") && !annotation(effect, top, "UIMax", "SasUiMax");
    if (control->high <= control->low)
        control->high = control->low + reach;
    control->step = fabs(number_of(effect, annotation(effect, top, "UIStep", NULL), 0));
    if (control->is_whole)
        control->step = fmax(round(control->step), 1);
}

static ControlKind kind_of_numbers(const efg_effect *effect, efg_param_info info, efg_param top)
{
    static const char COLORS[] = "color|colour|tint|diffuse|specular|ambient|emissive|albedo";
    const char *widget = text_of(effect, annotation(effect, top, "UIWidget", "SasUiControl"));
    if (info.components == 1 && (info.type == EFG_TYPE_BOOL || mentions("check|toggle|switch", widget)))
        return CONTROL_SWITCH;
    if (info.shape > EFG_CLASS_VECTOR || info.type == EFG_TYPE_BOOL)
        return CONTROL_NUMBERS;
    if (info.columns >= 3 && info.type == EFG_TYPE_FLOAT &&
        (widget ? mentions("color|colour", widget) : mentions(COLORS, info.name) || mentions(COLORS, info.semantic)))
        return CONTROL_COLOR;
    if (mentions("numeric|spinner|text", widget) && !annotation(effect, top, "UIMax", "SasUiMax"))
        return CONTROL_NUMBERS;
    bool slides = info.columns == 1 || mentions("slider", widget) || annotation(effect, top, "UIMax", "SasUiMax");
    return slides ? CONTROL_SLIDERS : CONTROL_NUMBERS;
}

Control control_for(const efg_effect *effect, efg_param param, efg_param top)
{
    efg_param_info info = efg_describe_param(effect, param);
    const char *label = param == top ? text_of(effect, annotation(effect, top, "UIName", "SasUiLabel")) : NULL;
    Control control = {.label = label ? label : info.name,
                       .help = text_of(effect, annotation(effect, top, "UIHelp", "SasUiDescription")),
                       .rows = info.rows,
                       .columns = info.columns,
                       .is_whole = info.type != EFG_TYPE_FLOAT};
    if (info.elements || info.members)
        control.kind = info.components || info.members || is_texture(info.type) ? CONTROL_GROUP : CONTROL_NONE;
    else if (is_texture(info.type) || (is_sampler(info.type) && !efg_sampler_texture(effect, param)))
        control.kind = CONTROL_TEXTURE;
    else if (info.type == EFG_TYPE_STRING)
        control.kind = CONTROL_TEXT;
    else if (info.components)
        control.kind = kind_of_numbers(effect, info, top);
    if (control.kind == CONTROL_SLIDERS)
        find_range(effect, param, top, &control);
    return control;
}

bool uses_enable(const efg_effect *effect)
{
    for (int i = 0; i < efg_param_count(effect); i++)
        if (efg_find_annotation(effect, efg_param_at(effect, i), "Enable"))
            return true;
    return false;
}

bool is_exposed(const efg_effect *effect, efg_param param, bool effect_uses_enable)
{
    efg_param_info info = efg_describe_param(effect, param);
    efg_param enable = annotation(effect, param, "Enable", "SasUiVisible");
    if (enable)
        return number_of(effect, enable, 1) != 0;
    if (info.type == EFG_TYPE_STRING ||
        mentions("none", text_of(effect, annotation(effect, param, "UIWidget", "SasUiControl"))))
        return false;
    return !effect_uses_enable || info.annotations;
}

efg_texture_kind kind_of_slot(const efg_effect *effect, efg_param param)
{
    efg_type type = efg_describe_param(effect, param).type;
    if (type == EFG_TYPE_SAMPLER_CUBE || type == EFG_TYPE_SAMPLER_3D)
        return type == EFG_TYPE_SAMPLER_CUBE ? EFG_TEXTURE_CUBE : EFG_TEXTURE_VOLUME;
    return efg_describe_texture_source(effect, param).image.kind;
}
