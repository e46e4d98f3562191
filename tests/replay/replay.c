/* replay EFFECT INPUTS OUTPUT: draws passes of an effect with recorded inputs, to compare with Direct3D's pixels.
 *
 * INPUTS holds vertices.f32, DDS textures, and two kinds of table with a name, a tab and values in each line:
 *     vV-parameters.tsv          a parameter's path, and its numbers
 *     vV-tT-pP-samplers.tsv      a sampler's path, and its texture's file; it asks for pass P of technique T
 * Target N of that pass is written to OUTPUT/vV-tT-pP-colorN.rgba32f. */
#include <effigy/assets.h>

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 64, MAX_PATH = 4096, MAX_NAME = 256, MAX_TEXTURES = 64, MAX_NUMBERS = 16, STAND_INS = 4 };

static const char PASS_THROUGH[] =
    "void main(inout float4 position : POSITION, inout float4 colors[2] : COLOR, inout float4 uvs[8] : TEXCOORD) {}";

/* Whatever could hide what the shaders compute is turned off. */
static const struct {
    efg_render_state state;
    uint32_t value;
} FORCED[] = {{EFG_RS_CULLMODE, EFG_CULL_NONE},
              {EFG_RS_FILLMODE, EFG_FILL_SOLID},
              {EFG_RS_ZENABLE, 0},
              {EFG_RS_STENCILENABLE, 0},
              {EFG_RS_ALPHABLENDENABLE, 0},
              {EFG_RS_ALPHATESTENABLE, 0},
              {EFG_RS_FOGENABLE, 0},
              {EFG_RS_SCISSORTESTENABLE, 0},
              {EFG_RS_SRGBWRITEENABLE, 0},
              {EFG_RS_COLORWRITEENABLE, 15},
              {EFG_RS_COLORWRITEENABLE1, 15},
              {EFG_RS_COLORWRITEENABLE2, 15},
              {EFG_RS_COLORWRITEENABLE3, 15}};

typedef struct Replay {
    const char *inputs, *output;
    efg_log log;
    efg_effect *effect, *pass_through[2]; /* for shader models 2 and 3 */
    efg_device *device;
    efg_mesh *mesh;
    efg_targets targets;
    struct {
        char name[MAX_NAME];
        efg_texture *texture;
    } textures[MAX_TEXTURES];
    int texture_count;
} Replay;

static bool fail(Replay *replay, const char *file, const char *text)
{
    efg_log_add(&replay->log, &(efg_message){.severity = EFG_ERROR, .code = 9005, .file = file, .text = text});
    return false;
}

static bool read_input(Replay *replay, const char *name, efg_blob *contents)
{
    char path[MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", replay->inputs, name);
    return efg_read_file(path, contents, &replay->log);
}

/* Cuts the next line of a table into its name and the rest. */
static bool next_row(char **text, char **name, char **rest)
{
    if (!**text)
        return false;
    char *end = *text + strcspn(*text, "\n");
    *name = *text;
    *text = *end ? end + 1 : end;
    *end = 0;
    *rest = *name + strcspn(*name, "\t");
    if (**rest)
        *(*rest)++ = 0;
    return true;
}

static bool set_parameters(Replay *replay, efg_instance *instance, int variant)
{
    char file[MAX_NAME], *name, *rest;
    efg_blob table;
    snprintf(file, sizeof file, "v%d-parameters.tsv", variant);
    if (!read_input(replay, file, &table))
        return false;
    for (char *text = table.data; next_row(&text, &name, &rest);) {
        float numbers[MAX_NUMBERS];
        int32_t wholes[MAX_NUMBERS];
        int count = 0;
        for (char *end; count < MAX_NUMBERS; count++, rest = end) {
            double number = strtod(rest, &end);
            if (end == rest)
                break;
            numbers[count] = (float)number;
            wholes[count] = number >= INT32_MIN && number <= INT32_MAX ? (int32_t)number : 0;
        }
        efg_param param = efg_find_param(replay->effect, name);
        if (efg_describe_param(replay->effect, param).type == EFG_TYPE_INT)
            efg_set_ints(instance, param, wholes, count);
        else
            efg_set_floats(instance, param, numbers, count);
    }
    efg_blob_free(&table);
    return true;
}

static efg_texture *find_texture(Replay *replay, const char *name)
{
    for (int i = 0; i < replay->texture_count; i++)
        if (strcmp(replay->textures[i].name, name) == 0)
            return replay->textures[i].texture;
    if (replay->texture_count == MAX_TEXTURES) {
        fail(replay, name, "too many textures");
        return NULL;
    }
    char path[MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", replay->inputs, name);
    snprintf(replay->textures[replay->texture_count].name, MAX_NAME, "%s", name);
    return replay->textures[replay->texture_count++].texture =
               efg_texture_load(replay->device, path, NULL, &replay->log);
}

static bool names_sampler(const efg_effect *effect, const char *path, efg_param sampler)
{
    efg_param named = efg_find_param(effect, path);
    return sampler && (named == sampler || efg_element(effect, named, 0) == sampler);
}

static bool bind_textures(Replay *replay, efg_stage stage, const char *table_name)
{
    const efg_shader *shader = efg_bound_shader(replay->device, stage);
    int first_unit = stage == EFG_STAGE_VERTEX ? EFG_VERTEX_SAMPLER_0 : 0;
    char stand_in[MAX_NAME], *name, *file;
    for (int i = 0; i < (stage == EFG_STAGE_VERTEX ? EFG_VERTEX_SAMPLERS : EFG_PIXEL_SAMPLERS); i++) {
        snprintf(stand_in, sizeof stand_in, "2d-%d.dds", i % STAND_INS);
        efg_bind_texture(replay->device, first_unit + i, find_texture(replay, stand_in));
    }
    efg_blob table;
    if (!read_input(replay, table_name, &table))
        return false;
    for (char *text = table.data; shader && next_row(&text, &name, &file);) {
        for (int i = 0; i < efg_describe_shader(shader).samplers; i++) {
            efg_shader_sampler sampler = efg_shader_sampler_at(shader, i);
            if (names_sampler(replay->effect, name, sampler.param))
                efg_bind_texture(replay->device, first_unit + sampler.index, find_texture(replay, file));
        }
    }
    efg_blob_free(&table);
    return !replay->log.errors;
}

static bool ensure_vertex_shader(Replay *replay)
{
    if (efg_bound_shader(replay->device, EFG_STAGE_VERTEX))
        return true;
    const efg_shader *pixel = efg_bound_shader(replay->device, EFG_STAGE_PIXEL);
    bool model_3 = pixel && efg_describe_shader(pixel).major == 3;
    efg_effect **effect = &replay->pass_through[model_3];
    efg_load_options options = {.profile = model_3 ? "vs_3_0" : "vs_2_0"};
    if (!*effect)
        *effect = efg_effect_load_memory(PASS_THROUGH, strlen(PASS_THROUGH), "pass-through", &options, &replay->log);
    return *effect && efg_bind_shader(replay->device, EFG_STAGE_VERTEX, efg_shader_at(*effect, 0));
}

static bool write_targets(Replay *replay, int variant, int technique, int pass)
{
    static float pixels[SIDE][SIDE][4];
    for (int i = 0; i < EFG_MAX_TARGETS; i++) {
        char path[MAX_PATH];
        snprintf(path, sizeof path, "%s/v%d-t%d-p%d-color%d.rgba32f", replay->output, variant, technique, pass, i);
        if (!efg_read_pixels(replay->targets.colors[i], (efg_rect){0}, EFG_FORMAT_A32B32G32R32F, pixels) ||
            !efg_write_file(path, pixels, sizeof pixels, &replay->log))
            return false;
    }
    return true;
}

static bool draw_pass(Replay *replay, const char *table_name, int variant, int technique, int pass)
{
    efg_device *device = replay->device;
    efg_instance *instance = efg_instance_create(replay->effect);
    efg_reset_states(device);
    bool applied = instance && set_parameters(replay, instance, variant) &&
                   (efg_set_technique(instance, technique) || fail(replay, table_name, "no such technique")) &&
                   efg_apply(device, instance, pass);
    efg_instance_free(instance);
    if (!applied || !bind_textures(replay, EFG_STAGE_VERTEX, table_name) ||
        !bind_textures(replay, EFG_STAGE_PIXEL, table_name) || !ensure_vertex_shader(replay))
        return false;
    for (size_t i = 0; i < sizeof FORCED / sizeof FORCED[0]; i++)
        efg_set_render_state(device, FORCED[i].state, FORCED[i].value);
    return efg_clear(device, EFG_CLEAR_COLOR, NULL, 1, 0) && efg_draw(device, replay->mesh) &&
           write_targets(replay, variant, technique, pass);
}

static bool make_mesh(Replay *replay)
{
    static const efg_usage USAGES[] = {EFG_USAGE_NORMAL, EFG_USAGE_TANGENT,     EFG_USAGE_BINORMAL,    EFG_USAGE_COLOR,
                                       EFG_USAGE_COLOR,  EFG_USAGE_BLENDWEIGHT, EFG_USAGE_BLENDINDICES};
    efg_blob vertices;
    if (!read_input(replay, "vertices.f32", &vertices))
        return false;
    efg_geometry geometry = {.streams = {{.data = vertices.data, .size = vertices.size}}};
    efg_declare(&geometry.declaration, 0, EFG_ELEMENT_FLOAT3, EFG_USAGE_POSITION, 0);
    for (size_t i = 0; i < sizeof USAGES / sizeof USAGES[0]; i++)
        efg_declare(&geometry.declaration, 0, EFG_ELEMENT_FLOAT4, USAGES[i], i && USAGES[i] == USAGES[i - 1]);
    for (int i = 0; i < EFG_TEXTURE_STAGES; i++)
        efg_declare(&geometry.declaration, 0, EFG_ELEMENT_FLOAT4, EFG_USAGE_TEXCOORD, i);
    replay->mesh = efg_mesh_create(replay->device, &geometry);
    efg_blob_free(&vertices);
    return replay->mesh;
}

static bool make_device(Replay *replay)
{
    replay->device = efg_device_create(&(efg_device_options){.log = &replay->log});
    efg_image image = {.format = EFG_FORMAT_A32B32G32R32F, .width = SIDE, .height = SIDE};
    for (int i = 0; replay->device && i < EFG_MAX_TARGETS; i++)
        replay->targets.colors[i].texture =
            efg_texture_create(replay->device, &image, &(efg_texture_options){.target = true});
    return !replay->log.errors && efg_set_targets(replay->device, &replay->targets) && make_mesh(replay);
}

/* Reads a letter and the number after it. */
static bool take_number(const char **text, const char *prefix, int *number)
{
    char *end;
    if (strncmp(*text, prefix, strlen(prefix)) != 0)
        return false;
    *number = (int)strtol(*text + strlen(prefix), &end, 10);
    *text = end;
    return true;
}

static bool draw_all(Replay *replay)
{
    DIR *folder = opendir(replay->inputs);
    if (!folder)
        return fail(replay, replay->inputs, "cannot open this folder");
    bool drawn = true;
    for (const struct dirent *entry; drawn && (entry = readdir(folder));) {
        const char *rest = entry->d_name;
        int variant, technique, pass;
        if (take_number(&rest, "v", &variant) && take_number(&rest, "-t", &technique) &&
            take_number(&rest, "-p", &pass) && strcmp(rest, "-samplers.tsv") == 0)
            drawn = draw_pass(replay, entry->d_name, variant, technique, pass);
    }
    closedir(folder);
    return drawn;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: replay EFFECT INPUTS OUTPUT\n", stderr);
        return 2;
    }
    static Replay replay;
    replay.inputs = argv[2];
    replay.output = argv[3];
    replay.effect = efg_effect_load(argv[1], NULL, &replay.log);
    bool drawn = replay.effect && make_device(&replay) && draw_all(&replay);
    if (!drawn)
        fputs(efg_log_text(&replay.log), stderr);
    efg_device_destroy(replay.device);
    efg_effect_free(replay.effect);
    efg_effect_free(replay.pass_through[0]);
    efg_effect_free(replay.pass_through[1]);
    efg_log_free(&replay.log);
    return !drawn;
}
