/* Feeding an effect's numbers. A convention replaces a default of zero; any other default gives way only to a semantic
 * for the camera, the frame or a light's place, or to the time. --set has the last word. */
#include "stage.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool is_matrix(const Input *input)
{
    return input->info.shape == EFG_CLASS_MATRIX_ROWS;
}

static bool is_zero(const efg_instance *instance, const Input *input)
{
    float *numbers = allocate((size_t)input->info.components, sizeof *numbers);
    bool zero = efg_get_floats(instance, input->param, numbers, input->info.components);
    for (int i = 0; i < input->info.components; i++)
        zero &= numbers[i] == 0;
    free(numbers);
    return zero;
}

static bool is_identity(const efg_instance *instance, const Input *input)
{
    float numbers[16];
    int columns = input->info.columns;
    bool identity = efg_get_floats(instance, input->param, numbers, input->info.rows * columns);
    for (int i = 0; identity && i < input->info.rows * columns; i++)
        identity = numbers[i] == (float)(i / columns == i % columns);
    return identity;
}

static bool recognize(Input *input, const char *qualifier, const char *name)
{
    if (!name)
        return false;
    char *whole = format_text("%s%s", qualifier ? qualifier : "", name), *key = key_of(whole);
    if (is_matrix(input))
        input->parts = matrix_parts(key);
    else
        input->convention = find_convention(key, input->info.columns);
    const char *last = *key ? key + strlen(key) - 1 : key;
    input->unit = *last >= '0' && *last <= '9' ? *last - '0' : NOT_CHOSEN;
    free(whole);
    free(key);
    return input->parts || input->convention;
}

static const char *annotation_text(const Stage *stage, efg_param param, const char *name)
{
    return efg_get_string(efg_defaults(stage->effect), efg_find_annotation(stage->effect, param, name));
}

/* `Position` and `Direction` with an `Object` annotation ask for a light of the scene, whatever their default. */
static bool asks_for_place(const Input *input, const char *object)
{
    const char *semantic = input->info.semantic;
    return object && semantic && (strcasecmp(semantic, "Position") == 0 || strcasecmp(semantic, "Direction") == 0);
}

static void choose_feed(const Stage *stage, Input *input)
{
    const char *object = is_matrix(input) ? NULL : annotation_text(stage, input->param, "Object");
    bool by_semantic = recognize(input, object, input->info.semantic) || recognize(input, NULL, input->info.semantic) ||
                       recognize(input, NULL, annotation_text(stage, input->param, "SasBindAddress"));
    if (!by_semantic && !recognize(input, NULL, input->path))
        recognize(input, NULL, input->info.name);
    const efg_instance *defaults = efg_defaults(stage->effect);
    const Convention *convention = input->convention;
    if (is_matrix(input))
        input->is_fed = by_semantic || is_zero(defaults, input) || is_identity(defaults, input);
    else if (convention && (convention->source == SOURCE_TIME || (by_semantic && convention->source > SOURCE_SHARE) ||
                            asks_for_place(input, object)))
        input->is_fed = true;
    else
        input->is_fed = convention && is_zero(defaults, input);
}

/* Takes over `path`. */
static void add_inputs(Stage *stage, efg_param root, efg_param param, char *path)
{
    const efg_effect *effect = stage->effect;
    efg_param_info info = efg_describe_param(effect, param);
    if (holds_numbers(info)) {
        stage->inputs = append(stage->inputs, &stage->input_count, sizeof *stage->inputs);
        Input *input = &stage->inputs[stage->input_count - 1];
        *input = (Input){.param = param, .root = root, .info = info, .path = path};
        input->info.semantic = efg_descriptor_semantic(stage->descriptor, effect, param);
        choose_feed(stage, input);
        return;
    }
    for (int i = 0; info.members && i < info.elements; i++)
        add_inputs(stage, root, efg_element(effect, param, i), format_text("%s[%d]", path, i));
    for (int i = 0; !info.elements && i < info.members; i++) {
        efg_param member = efg_member_at(effect, param, i);
        add_inputs(stage, root, member, format_text("%s.%s", path, efg_describe_param(effect, member).name));
    }
    free(path);
}

/* Whether one path is the other, or leads to a part of it. */
static bool paths_overlap(const char *a, const char *b)
{
    for (; *a && *a == *b; a++)
        b++;
    return (!*a && strchr("=.[", *b)) || (*b == '=' && strchr(".[", *a));
}

/* Obeys `vs:c4=...` or `ps:c0=...`, once there is a device. False if it is not of that form. */
static bool set_registers(Stage *stage, const char *assignment)
{
    enum { REGISTERS = 256 };
    if (strncmp(assignment, "vs:c", 4) != 0 && strncmp(assignment, "ps:c", 4) != 0)
        return false;
    char *end;
    float numbers[4 * REGISTERS] = {0};
    long first = strtol(assignment + 4, &end, 10);
    int count = (read_numbers(strchr(assignment, '=') + 1, numbers, COUNT_OF(numbers)) + 3) / 4;
    if (*end != '=' || end == assignment + 4 || first < 0 || first > REGISTERS - count)
        refuse_value(stage->arguments, OPTION_SET, assignment, "registers from c0 to c255");
    if (stage->device)
        efg_set_float_registers(stage->device, *assignment == 'v' ? EFG_STAGE_VERTEX : EFG_STAGE_PIXEL, (int)first,
                                numbers, count);
    return true;
}

static void obey_set_options(Stage *stage)
{
    const Words *assignments = &stage->arguments->values[OPTION_SET];
    for (int i = 0; i < assignments->count; i++) {
        if (set_registers(stage, assignments->items[i]))
            continue;
        efg_param param = set_parameter(stage->instance, assignments->items[i], &stage->log);
        if (!param)
            check(false, &stage->log);
        for (Input *input = stage->inputs; input < stage->inputs + stage->input_count; input++)
            input->is_set |= input->root == param || paths_overlap(input->path, assignments->items[i]);
    }
}

/* A value in the descriptor is not fed over. */
static void keep_described_values(Stage *stage)
{
    efg_descriptor_info info = efg_describe_descriptor(stage->descriptor);
    for (const efg_variable *variable = info.variables; variable < info.variables + info.variable_count; variable++) {
        efg_param param = variable->number_count ? efg_variable_param(variable, stage->effect) : 0;
        for (Input *input = stage->inputs; param && input < stage->inputs + stage->input_count; input++) {
            input->is_set |= input->param == param || (variable->name && paths_overlap(input->path, variable->name));
            input->is_fed &= !input->is_set;
        }
    }
}

void find_inputs(Stage *stage)
{
    for (int i = 0; i < efg_param_count(stage->effect); i++) {
        efg_param param = efg_param_at(stage->effect, i);
        add_inputs(stage, param, param, format_text("%s", efg_describe_param(stage->effect, param).name));
    }
    if (stage->descriptor)
        keep_described_values(stage);
    obey_set_options(stage);
}

void free_inputs(Stage *stage)
{
    for (int i = 0; i < stage->input_count; i++)
        free(stage->inputs[i].path);
    free(stage->inputs);
}

bool shader_reads(const efg_shader *shader, const Input *input)
{
    for (int i = 0, count = shader ? efg_describe_shader(shader).constants : 0; i < count; i++)
        if (efg_shader_constant_at(shader, i).param == input->root)
            return true;
    return false;
}

static Matrix matrix_of(const Stage *stage, const Shot *shot, unsigned parts)
{
    return camera_matrix(&shot->camera, stage->settings.width, stage->settings.height, parts);
}

static unsigned parts_in_shot(const Shot *shot, const Input *input)
{
    if (input == shot->carrier)
        return MATRIX_VIEW | MATRIX_PROJECTION | (input->parts & MATRIX_TRANSPOSE);
    bool stands_aside = (shot->carrier || shot->space != SPACE_WORLD) && !(input->parts & MATRIX_INVERSE);
    return stands_aside && shader_reads(shot->shaders[EFG_STAGE_VERTEX], input) ? 0 : input->parts;
}

typedef struct Value {
    float at[4];
} Value;

static Value value_of(const Stage *stage, const Shot *shot, const Input *input)
{
    const float *constant = input->convention->value;
    float width = (float)stage->settings.width, height = (float)stage->settings.height;
    efg_texture *texture = texture_given_for(stage, shot, input->unit);
    if (texture) {
        width = (float)efg_describe_texture(texture).width;
        height = (float)efg_describe_texture(texture).height;
    }
    Vector eye = shot->camera.eye, forward = camera_forward(&shot->camera);
    float share = input->info.elements ? 1 / (float)input->info.elements : 1;
    const Value values[] = {
        [SOURCE_CONSTANT] = {{constant[0], constant[1], constant[2], constant[3]}},
        [SOURCE_SHARE] = {{constant[0] * share, constant[1] * share, constant[2] * share, constant[3] * share}},
        [SOURCE_TIME] = {{stage->time}},
        [SOURCE_FRAME_TIME] = {{1 / (float)stage->settings.frames_per_second}},
        [SOURCE_EYE] = {{eye.x, eye.y, eye.z, 1}},
        [SOURCE_FORWARD] = {{forward.x, forward.y, forward.z}},
        [SOURCE_SIZE] = {{width, height, 1 / width, 1 / height}},
        [SOURCE_TEXEL] = {{1 / width, 1 / height, width, height}},
        [SOURCE_HALF_TEXEL] = {{0.5F / width, 0.5F / height}},
        [SOURCE_HEIGHT] = {{height}},
        [SOURCE_ASPECT] = {{width / height}},
        [SOURCE_CENTER] = {{width / 2, height / 2}},
        [SOURCE_RECTANGLE] = {{0, 0, width, height}},
    };
    return values[input->convention->source];
}

static void feed_input(Stage *stage, const Shot *shot, const Input *input)
{
    for (int i = 0; i == 0 || i < input->info.elements; i++) {
        efg_param param = input->info.elements ? efg_element(stage->effect, input->param, i) : input->param;
        if (is_matrix(input))
            efg_set_matrix(stage->instance, param, matrix_of(stage, shot, parts_in_shot(shot, input)).at);
        else
            efg_set_floats(stage->instance, param, value_of(stage, shot, input).at, input->info.columns);
    }
}

/* Assembly that names no parameters finds its transform in c0 to c3 more often than anywhere else. */
static void feed_device(Stage *stage, const Shot *shot)
{
    static const efg_material MATERIAL = {{1, 1, 1, 1}, {1, 1, 1, 1}, {0.5F, 0.5F, 0.5F, 1}, .power = 32};
    const Vector to_light = {TO_LIGHT};
    const efg_light light = {EFG_LIGHT_DIRECTIONAL,
                             {1, 1, 1, 1},
                             {1, 1, 1, 1},
                             {0.25F, 0.25F, 0.28F, 1},
                             .direction = {-to_light.x, -to_light.y, -to_light.z}};
    unsigned parts = shot->space == SPACE_WORLD ? MATRIX_VIEW | MATRIX_PROJECTION | MATRIX_TRANSPOSE : 0;
    efg_set_float_registers(stage->device, EFG_STAGE_VERTEX, 0, matrix_of(stage, shot, parts).at, 4);
    efg_set_transform(stage->device, EFG_TRANSFORM_VIEW, matrix_of(stage, shot, MATRIX_VIEW).at);
    efg_set_transform(stage->device, EFG_TRANSFORM_PROJECTION, matrix_of(stage, shot, MATRIX_PROJECTION).at);
    efg_set_material(stage->device, &MATERIAL);
    efg_set_light(stage->device, 0, &light);
    efg_enable_light(stage->device, 0, true);
}

void feed_inputs(Stage *stage, const Shot *shot, bool is_first_pass)
{
    for (Input *input = stage->inputs; input < stage->inputs + stage->input_count; input++) {
        if (input->is_fed)
            feed_input(stage, shot, input);
    }
    if (is_first_pass)
        feed_device(stage, shot);
    obey_set_options(stage);
}

static void print_feed(FILE *out, const Stage *stage, const Input *input)
{
    float numbers[16];
    int count = input->info.rows * input->info.columns;
    efg_get_floats(stage->instance, input->param, numbers, count);
    fprintf(out, " %s%s=", input->path, input->info.elements ? "[0]" : "");
    for (int i = 0; i < count; i++)
        fprintf(out, "%s%g", i ? "," : "", numbers[i]);
}

/* Whether only states read it, or the choice of a shader. */
static bool steers_technique(const Stage *stage, const Input *input)
{
    bool steers = efg_technique_uses(stage->effect, efg_get_technique(stage->instance), input->root);
    for (int i = 0; steers && i < efg_shader_count(stage->effect); i++)
        steers = !shader_reads(efg_shader_at(stage->effect, i), input);
    return steers;
}

void report_inputs(const Stage *stage)
{
    efg_blob zeros, guesses;
    FILE *zero_list = open_text(&zeros), *guess_list = open_text(&guesses);
    for (const Input *input = stage->inputs; input < stage->inputs + stage->input_count; input++) {
        if (input->is_set || !(input->was_read || steers_technique(stage, input)))
            continue;
        bool is_guess = input->is_fed && !is_matrix(input) && input->convention->source <= SOURCE_SHARE;
        if ((is_guess || !input->is_fed) && is_zero(stage->instance, input))
            fprintf(zero_list, "%s%s", ftell(zero_list) ? ", " : "", input->path);
        else if (is_guess || (input->is_fed && option_value(stage->arguments, OPTION_VERBOSE)))
            print_feed(guess_list, stage, input);
    }
    close_text(zero_list);
    close_text(guess_list);
    if (guesses.size)
        fprintf(stderr, "effigy: set by convention:%s\n", guesses.data);
    if (zeros.size)
        warn("left at zero (--set NAME=VALUE gives a value): %s", zeros.data);
    efg_blob_free(&guesses);
    efg_blob_free(&zeros);
}
