/* What is worked out once for an effect, and again whenever it loads. */
#include "compile/again.h"
#include "scene/renderer.h"

#define AS_TEXT(name, text) text,
static const char *const VARIABLE_NAMES[] = {ENGINE_VARIABLES(AS_TEXT)};

static efg_effect *load_pair(efg_scene *scene, const efg_material_options *options)
{
    efg_load_options load = scene->load;
    const char **defines = NEW_ARRAY(&scene->arena, const char *, load.define_count + options->define_count + 1);
    for (int i = 0; i < load.define_count + options->define_count; i++)
        defines[i] = i < load.define_count ? load.defines[i] : options->defines[i - load.define_count];
    load.defines = defines;
    load.define_count += options->define_count;
    efg_shader_file vertex = {.path = options->vertex}, pixel = {.path = options->pixel};
    return efg_effect_load_pair(vertex.path ? &vertex : NULL, pixel.path ? &pixel : NULL, &load, scene->log);
}

static bool is_spelt_as(const Program *program, const efg_material_options *options)
{
    bool is_same = program->resource && program->define_count == options->define_count &&
                   strcmp(efg_describe_resource(program->resource).path, options->effect) == 0;
    for (int i = 0; is_same && i < options->define_count; i++)
        is_same = strcmp(program->defines[i], options->defines[i]) == 0;
    return is_same;
}

/* Null if loose shaders fail to load. A request asks the disk which file a path is, so spellings are compared first. */
Program *program_for(efg_scene *scene, const efg_material_options *options)
{
    for (int i = 0; options->effect && i < scene->programs.count; i++)
        if (is_spelt_as(scene->programs.items[i], options))
            return scene->programs.items[i];
    efg_resource *resource = NULL;
    if (options->effect)
        resource = need_memory(
            scene, efg_request_effect(scene->resources, options->effect, options->defines, options->define_count));
    for (int i = 0; resource && i < scene->programs.count; i++)
        if (scene->programs.items[i]->resource == resource)
            return scene->programs.items[i];
    Program *program = NEW(&scene->arena, Program);
    LIST_PUSH(&scene->arena, scene->programs, program);
    program->resource = resource;
    program->defines = copy_texts(&scene->arena, options->defines, options->define_count);
    program->define_count = options->define_count;
    if (!resource && !(program->own_effect = load_pair(scene, options))) {
        scene->programs.count--;
        return NULL;
    }
    follow_program(scene, program);
    return program;
}

static void forget_effect(Program *program)
{
    efg_host_destroy(program->host);
    efg_feed_free(program->feed);
    efg_feed_free(program->quick_feed);
    efg_instance_free(program->hosted);
    program->host = NULL;
    program->feed = program->quick_feed = NULL;
    program->hosted = NULL;
}

void free_program(Program *program)
{
    forget_effect(program);
    efg_effect_free(program->own_effect);
}

/* A live instance carries the old host's textures over to the new effect. */
static void take_back_textures(efg_scene *scene, Program *program)
{
    for (int i = 0; program->lent.count && i < scene->materials.count; i++) {
        const efg_scene_material *material = scene->materials.items[i];
        efg_instance *instance = material->program == program ? efg_material_instance(material) : NULL;
        for (int at = 0; instance && at < efg_param_count(program->effect); at++)
            for (int lent = 0; lent < program->lent.count; lent++)
                if (efg_get_texture(instance, efg_param_at(program->effect, at)) == program->lent.items[lent])
                    efg_set_texture(instance, efg_param_at(program->effect, at), NULL);
    }
    program->lent.count = 0;
}

static efg_feed *new_feed(efg_scene *scene, const Program *program, efg_log *log)
{
    efg_feed_options options = {.descriptor = efg_resource_descriptor(program->resource),
                                .allocator = scene->load.allocator};
    efg_feed *feed = need_memory(scene, efg_feed_create(program->effect, &options, log));
    for (int i = 0; i < VARIABLE_COUNT; i++)
        if (program->variables[i])
            efg_feed_keep(feed, program->variables[i]);
    return feed;
}

static bool is_ever_read(const efg_effect *effect, efg_param param)
{
    for (int technique = 0; technique < efg_technique_count(effect); technique++)
        if (efg_technique_uses(effect, technique, param))
            return true;
    return false;
}

void follow_program(efg_scene *scene, Program *program)
{
    int version = program->resource ? efg_describe_resource(program->resource).version : 1;
    if (program->host && version == program->version)
        return;
    program->version = version;
    program->effect = program->resource ? efg_resource_effect(program->resource) : program->own_effect;
    take_back_textures(scene, program);
    forget_effect(program);

    bool has_types = efg_find_param(program->effect, VARIABLE_NAMES[VARIABLE_HDR_BLEND]);
    for (int i = 0; i < VARIABLE_COUNT; i++)
        program->variables[i] = has_types ? efg_find_param(program->effect, VARIABLE_NAMES[i]) : 0;
    program->feed = new_feed(scene, program, scene->log);
    program->quick_feed = new_feed(scene, program, NULL);
    for (int i = 0; i < efg_param_count(program->effect); i++)
        if (!is_ever_read(program->effect, efg_param_at(program->effect, i)))
            efg_feed_keep(program->quick_feed, efg_param_at(program->effect, i));
    program->reads_color_buffer = is_ever_read(program->effect, program->variables[VARIABLE_COLOR_BUFFER]);
    program->follows = efg_feed_follows(program->quick_feed, 0);
    program->hosted = need_memory(scene, efg_instance_create(program->effect));
    efg_host_options host = {{.reader = scene->load.reader, .allocator = scene->load.allocator}, scene->log};
    program->host = need_memory(scene, efg_host_create(scene->device, program->hosted, program->feed, &host));
}

bool is_texture_param(const efg_effect *effect, efg_param param)
{
    efg_type type = efg_describe_param(effect, param).type;
    return type >= EFG_TYPE_TEXTURE && type <= EFG_TYPE_TEXTURE_CUBE;
}

efg_host *host_for(const efg_scene_material *material)
{
    const Program *program = material->program;
    efg_set_technique(program->hosted, efg_get_technique(material->instance));
    for (int i = 0; i < efg_param_count(program->effect); i++) {
        efg_param param = efg_param_at(program->effect, i);
        if (!is_texture_param(program->effect, param) ||
            (efg_get_texture(material->instance, param) && !efg_host_is_target(program->host, param)))
            efg_copy_value(program->hosted, param, material->instance, param);
    }
    return program->host;
}

static bool is_lent(const Program *program, const efg_texture *texture)
{
    for (int i = 0; i < program->lent.count; i++)
        if (program->lent.items[i] == texture)
            return true;
    return false;
}

/* The host fills what its instance lacks, so that is given just what the material has, or will have from the engine. */
static void lend_textures(efg_scene_material *material, efg_texture *placeholder)
{
    Program *program = material->program;
    for (int i = 0; i < efg_param_count(program->effect); i++) {
        efg_param param = efg_param_at(program->effect, i);
        if (!is_texture_param(program->effect, param) || efg_host_is_target(program->host, param))
            continue;
        bool is_fed =
            param == program->variables[VARIABLE_COLOR_BUFFER] || param == program->variables[VARIABLE_SHADOW_MAP];
        efg_texture *own = is_fed ? placeholder : efg_get_texture(material->instance, param);
        if (own || !is_lent(program, efg_get_texture(program->hosted, param)))
            efg_set_texture(program->hosted, param, own);
    }
    efg_host_set_textures(program->host);
    for (int i = 0; i < efg_param_count(program->effect); i++) {
        efg_param param = efg_param_at(program->effect, i);
        efg_texture *texture = efg_get_texture(program->hosted, param);
        if (!texture || texture == placeholder || efg_get_texture(material->instance, param) ||
            efg_host_is_target(program->host, param))
            continue;
        if (!is_lent(program, texture))
            LIST_PUSH(&material->scene->arena, program->lent, texture);
        efg_set_texture(material->instance, param, texture);
    }
}

/* The technique that an annotation of the material's own names. */
static int technique_named_by(const efg_scene_material *material, const char *annotation)
{
    const efg_effect *effect = material->program->effect;
    const char *name =
        efg_get_string(efg_defaults(effect), efg_find_technique_annotation(effect, material->technique, annotation));
    return name ? efg_find_technique(effect, name) : -1;
}

static bool uses(const efg_scene_material *material, Variable variable)
{
    return efg_technique_uses(material->program->effect, material->technique, material->program->variables[variable]);
}

void study_technique(efg_scene_material *material)
{
    Program *program = material->program;
    material->technique = efg_get_technique(material->instance);
    material->surface_technique = technique_named_by(material, "Deferred");
    material->shadow_technique = technique_named_by(material, "Shadow");
    material->reads_light = uses(material, VARIABLE_LIGHT_COLOR) || uses(material, VARIABLE_LIGHT_POSITION);
    material->reads_color_buffer = uses(material, VARIABLE_COLOR_BUFFER);
    material->is_lit =
        material->reads_light && (uses(material, VARIABLE_HDR_BLEND) || uses(material, VARIABLE_DEST_BLEND));
    material->is_fixed_function = false;
    for (int pass = 0; pass < efg_pass_count(material->instance); pass++)
        material->is_fixed_function |= !efg_pass_shader(material->instance, pass, EFG_STAGE_VERTEX);
    efg_set_technique(program->hosted, material->technique);
    material->is_scripted = !efg_describe_host(program->host).is_plain;
    if (!material->is_engines)
        lend_textures(material, material->scene->renderer->blank);
}
