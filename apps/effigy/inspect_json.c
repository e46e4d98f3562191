/* `effigy inspect --json`. docs/commands.md describes the fields. */
#include "inspect.h"

typedef struct Json {
    const Inspection *inspection;
    FILE *out;
    int depth;
    bool is_empty; /* the open object or array */
} Json;

/* Starts a field, or with no key an element. */
static void start_item(Json *json, const char *key)
{
    if (json->depth)
        fprintf(json->out, "%s\n%*s", json->is_empty ? "" : ",", 2 * json->depth, "");
    if (key)
        fprintf(json->out, "\"%s\": ", key);
    json->is_empty = false;
}

static void open_group(Json *json, const char *key, char bracket)
{
    start_item(json, key);
    fputc(bracket, json->out);
    json->depth++;
    json->is_empty = true;
}

static void close_group(Json *json, char bracket)
{
    json->depth--;
    if (!json->is_empty)
        fprintf(json->out, "\n%*s", 2 * json->depth, "");
    fputc(bracket, json->out);
    json->is_empty = false;
}

static void put_text(Json *json, const char *key, const char *text)
{
    start_item(json, key);
    if (text)
        print_quoted(json->out, text);
    else
        fputs("null", json->out);
}

/* A negative number is null. */
static void put_number(Json *json, const char *key, int number)
{
    start_item(json, key);
    if (number >= 0)
        fprintf(json->out, "%d", number);
    else
        fputs("null", json->out);
}

static void put_bool(Json *json, const char *key, bool value)
{
    start_item(json, key);
    fputs(value ? "true" : "false", json->out);
}

static int index_of(const efg_shader *shader)
{
    return shader ? efg_describe_shader(shader).index : -1;
}

static void put_assignment(Json *json, const efg_assignment *assignment)
{
    open_group(json, NULL, '{');
    put_text(json, "name", assignment->name);
    put_number(json, "index", assignment->index);
    put_text(json, "value", assignment->value);
    put_bool(json, "computed", assignment->computed);
    put_text(json, "parameter", efg_describe_param(json->inspection->effect, assignment->param).name);
    put_number(json, "shader", index_of(assignment->shader));
    close_group(json, '}');
}

/* A sampler's states or a shader's index; for an array, a list of these. */
static void put_object(Json *json, const char *key, efg_param param)
{
    const efg_effect *effect = json->inspection->effect;
    efg_param_info info = efg_describe_param(effect, param);
    if (!info.elements && info.type >= EFG_TYPE_PIXEL_SHADER) {
        put_number(json, key, index_of(efg_get_shader(efg_defaults(effect), param)));
        return;
    }
    open_group(json, key, '[');
    for (int i = 0; i < info.elements; i++)
        put_object(json, NULL, efg_element(effect, param, i));
    efg_assignment assignment;
    for (int i = 0; !info.elements && (assignment = efg_sampler_assignment(effect, param, i)).name; i++)
        put_assignment(json, &assignment);
    close_group(json, ']');
}

static void put_parameter(Json *json, efg_param param, bool is_member);

static void put_annotations(Json *json, Owner owner)
{
    open_group(json, "annotations", '[');
    efg_param annotation;
    for (int i = 0; (annotation = annotation_at(json->inspection->effect, owner, i)); i++)
        put_parameter(json, annotation, false);
    close_group(json, ']');
}

static void put_parameter(Json *json, efg_param param, bool is_member)
{
    const efg_effect *effect = json->inspection->effect;
    efg_param_info info = efg_describe_param(effect, param);
    open_group(json, NULL, '{');
    put_text(json, "name", info.name);
    start_item(json, "type");
    fputc('"', json->out);
    print_type(json->out, info);
    fputc('"', json->out);
    put_number(json, "elements", info.elements);
    if (!info.is_annotation)
        put_text(json, "semantic", info.semantic);
    if (info.members) {
        open_group(json, "members", '[');
        for (int i = 0; i < info.members; i++)
            put_parameter(json, efg_member_at(effect, info.elements ? efg_element(effect, param, 0) : param, i), true);
        close_group(json, ']');
    }
    if (!is_member && has_value(info)) {
        start_item(json, "value");
        print_value(json->inspection, param, true);
    } else if (!is_member && info.type >= EFG_TYPE_SAMPLER) {
        put_object(json, info.type >= EFG_TYPE_PIXEL_SHADER ? "shader" : "states", param);
    }
    if (!is_member && !info.is_annotation) {
        put_bool(json, "shared", info.shared);
        put_annotations(json, (Owner){.param = param});
    }
    close_group(json, '}');
}

static void put_pass(Json *json, int technique, int pass)
{
    const efg_effect *effect = json->inspection->effect;
    open_group(json, NULL, '{');
    put_text(json, "name", efg_describe_pass(effect, technique, pass).name);
    put_annotations(json, (Owner){0, technique, pass});
    open_group(json, "states", '[');
    efg_assignment assignment;
    for (int i = 0; (assignment = efg_pass_assignment(effect, technique, pass, i)).name; i++)
        put_assignment(json, &assignment);
    close_group(json, ']');
    close_group(json, '}');
}

static void put_technique(Json *json, int technique)
{
    efg_technique_info info = efg_describe_technique(json->inspection->effect, technique);
    open_group(json, NULL, '{');
    put_text(json, "name", info.name);
    put_annotations(json, (Owner){0, technique, NOT_CHOSEN});
    open_group(json, "passes", '[');
    for (int pass = 0; pass < info.passes; pass++)
        put_pass(json, technique, pass);
    close_group(json, ']');
    close_group(json, '}');
}

static void put_shader(Json *json, int index)
{
    const efg_effect *effect = json->inspection->effect;
    const efg_shader *shader = efg_shader_at(effect, index);
    efg_shader_info info = efg_describe_shader(shader);
    ShaderCounts counts = json->inspection->counts[index];
    open_group(json, NULL, '{');
    put_text(json, "profile", info.profile);
    put_text(json, "entry", info.entry);
    put_number(json, "slots", counts.known ? counts.slots : -1);
    put_number(json, "texture_slots", counts.known ? counts.texture_slots : -1);
    put_number(json, "preshader_instructions", counts.known ? counts.preshader_instructions : -1);
    open_group(json, "samplers", '[');
    for (int i = 0; i < info.samplers; i++) {
        efg_shader_sampler sampler = efg_shader_sampler_at(shader, i);
        open_group(json, NULL, '{');
        put_number(json, "register", sampler.index);
        put_text(json, "parameter", efg_describe_param(effect, sampler.param).name);
        close_group(json, '}');
    }
    close_group(json, ']');
    close_group(json, '}');
}

void print_as_json(const Inspection *inspection)
{
    const efg_effect *effect = inspection->effect;
    Json json = {.inspection = inspection, .out = inspection->out};
    open_group(&json, NULL, '{');
    open_group(&json, "parameters", '[');
    for (int i = 0; i < efg_param_count(effect); i++)
        put_parameter(&json, efg_param_at(effect, i), false);
    close_group(&json, ']');
    open_group(&json, "techniques", '[');
    for (int i = 0; i < efg_technique_count(effect); i++)
        put_technique(&json, i);
    close_group(&json, ']');
    open_group(&json, "shaders", '[');
    for (int i = 0; i < efg_shader_count(effect); i++)
        put_shader(&json, i);
    close_group(&json, ']');
    close_group(&json, '}');
    fputc('\n', json.out);
}
