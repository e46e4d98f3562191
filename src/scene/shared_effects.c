/* What is worked out once for an effect, and again whenever it loads. */
#include "base/log.h"
#include "scene/materials.h"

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

static void spell(Buffer *spelling, const char *text)
{
    buffer_char(spelling, text ? '+' : '-');
    buffer_bytes(spelling, text, text ? strlen(text) + 1 : 0);
}

/* Its place in `spelt`, which holds null if it is new. */
static int number_of_spelling(efg_scene *scene, const char *bytes, size_t size)
{
    int number = names_intern(&scene->spellings, bytes, size)->id;
    if (number == scene->spelt.count)
        LIST_PUSH(&scene->arena, scene->spelt, NULL);
    return number;
}

static int number_of_options(efg_scene *scene, const efg_material_options *options)
{
    Buffer *spelling = &scene->spelling;
    spelling->size = 0;
    spell(spelling, options->effect);
    spell(spelling, options->vertex);
    spell(spelling, options->pixel);
    for (int i = 0; i < options->define_count; i++)
        spell(spelling, options->defines[i]);
    return number_of_spelling(scene, spelling->data, spelling->size);
}

static SharedEffect *add_shared_effect(efg_scene *scene, efg_resource *resource)
{
    SharedEffect *shared = NEW(&scene->arena, SharedEffect);
    LIST_PUSH(&scene->arena, scene->effects, shared);
    shared->resource = resource;
    return shared;
}

/* Paths that are spelt apart may be of one file, and so give one resource. */
static SharedEffect *share_file(efg_scene *scene, const efg_material_options *options)
{
    efg_resource *resource = need_memory(
        scene, efg_request_effect(scene->resources, options->effect, options->defines, options->define_count));
    uintptr_t spelling[] = {0, (uintptr_t)resource}; /* no other starts with a zero */
    int number = number_of_spelling(scene, (const char *)spelling, sizeof spelling);
    if (!scene->spelt.items[number])
        scene->spelt.items[number] = add_shared_effect(scene, resource);
    return scene->spelt.items[number];
}

static SharedEffect *share_pair(efg_scene *scene, const efg_material_options *options)
{
    SharedEffect *shared = add_shared_effect(scene, NULL);
    if ((shared->own_effect = load_pair(scene, options)))
        return shared;
    scene->effects.count--;
    return NULL;
}

SharedEffect *shared_effect_for(efg_scene *scene, const efg_material_options *options)
{
    int number = number_of_options(scene, options);
    SharedEffect *shared = scene->spelt.items[number];
    if (shared)
        return shared;
    shared = options->effect ? share_file(scene, options) : share_pair(scene, options);
    if (!shared || (!follow_shared_effect(scene, shared) && !shared->resource))
        return NULL;
    return scene->spelt.items[number] = shared;
}

static void forget_effect(SharedEffect *shared)
{
    efg_host_destroy(shared->host);
    efg_feed_free(shared->feed);
    efg_feed_free(shared->quick_feed);
    efg_instance_free(shared->hosted);
    shared->host = NULL;
    shared->feed = shared->quick_feed = NULL;
    shared->hosted = NULL;
}

void free_shared_effect(SharedEffect *shared)
{
    forget_effect(shared);
    efg_effect_free(shared->own_effect);
}

/* A live instance carries the old host's textures over to the new effect. */
static void take_back_textures(efg_scene *scene, SharedEffect *shared)
{
    for (int i = 0; shared->lent.count && i < scene->materials.count; i++) {
        const efg_scene_material *material = scene->materials.items[i];
        efg_instance *instance = material->shared == shared ? efg_material_instance(material) : NULL;
        for (int at = 0; instance && at < efg_param_count(shared->effect); at++)
            for (int lent = 0; lent < shared->lent.count; lent++)
                if (efg_get_texture(instance, efg_param_at(shared->effect, at)) == shared->lent.items[lent])
                    efg_set_texture(instance, efg_param_at(shared->effect, at), NULL);
    }
    shared->lent.count = 0;
}

static efg_feed *new_feed(const efg_scene *scene, const SharedEffect *shared, efg_log *log)
{
    efg_feed_options options = {.descriptor = efg_resource_descriptor(shared->resource),
                                .allocator = scene->load.allocator};
    efg_feed *feed = efg_feed_create(shared->effect, &options, log);
    for (int i = 0; feed && i < VARIABLE_COUNT; i++)
        if (shared->variables[i])
            efg_feed_keep(feed, shared->variables[i]);
    return feed;
}

static bool is_ever_read(const efg_effect *effect, efg_param param)
{
    for (int technique = 0; technique < efg_technique_count(effect); technique++)
        if (efg_technique_uses(effect, technique, param))
            return true;
    return false;
}

static void list_object_inputs(efg_scene *scene, SharedEffect *shared)
{
    shared->world = 0;
    shared->object_inputs.count = 0;
    for (int i = 0; i < shared->quick_feed->fed.count; i++) {
        const Input *input = shared->quick_feed->fed.items[i];
        if (!(input->follows & (EFG_FED_OBJECT | EFG_FED_LIGHTS)))
            continue;
        if (!shared->world && is_matrix(input) && input->parts == MATRIX_WORLD && !input->is_of_light &&
            !input->info.elements)
            shared->world = input->param;
        else
            LIST_PUSH(&scene->arena, shared->object_inputs, input);
    }
}

static bool make_feeds(efg_scene *scene, SharedEffect *shared)
{
    const efg_effect *effect = shared->effect;
    if (!(shared->feed = new_feed(scene, shared, scene->log)) || !(shared->quick_feed = new_feed(scene, shared, NULL)))
        return false;
    for (int i = 0; i < efg_param_count(effect); i++) {
        efg_param param = efg_param_at(effect, i);
        if (efg_feed_follows(shared->quick_feed, param) && !is_ever_read(effect, param))
            efg_feed_keep(shared->quick_feed, param);
    }
    shared->follows = efg_feed_follows(shared->quick_feed, 0);
    list_object_inputs(scene, shared);
    return true;
}

static bool make_host(efg_scene *scene, SharedEffect *shared)
{
    efg_host_options options = {{.reader = scene->load.reader, .allocator = scene->load.allocator}, scene->log};
    shared->hosted = need_memory(scene, efg_instance_create(shared->effect));
    shared->host = efg_host_create(scene->device, shared->hosted, shared->feed, &options);
    return shared->host;
}

bool follow_shared_effect(efg_scene *scene, SharedEffect *shared)
{
    int version = shared->resource ? efg_describe_resource(shared->resource).version : 1;
    if (shared->effect && version == shared->version)
        return shared->host;
    shared->version = version;
    shared->effect = shared->resource ? efg_resource_effect(shared->resource) : shared->own_effect;
    take_back_textures(scene, shared);
    forget_effect(shared);

    bool has_types = efg_find_param(shared->effect, VARIABLE_NAMES[VARIABLE_HDR_BLEND]);
    for (int i = 0; i < VARIABLE_COUNT; i++)
        shared->variables[i] = has_types ? efg_find_param(shared->effect, VARIABLE_NAMES[i]) : 0;
    shared->reads_color_buffer = is_ever_read(shared->effect, shared->variables[VARIABLE_COLOR_BUFFER]);
    if (make_feeds(scene, shared) && make_host(scene, shared))
        return true;
    log_report(scene->log, EFG_ERROR, efg_file_at(shared->effect, 0), CODE_UNUSABLE_FILE,
               "the scene cannot draw with this effect");
    return false;
}
