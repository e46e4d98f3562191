/* The life of a scene, and its step from frame to frame. */
#include "assets/words.h"
#include "base/job.h"
#include "base/log.h"
#include "scene/renderer.h"

void note_no_memory(efg_scene *scene)
{
    scene->is_out_of_memory = true;
    log_report(scene->log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
}

void had_memory(efg_scene *scene, bool had)
{
    if (!had)
        longjmp(scene->escape, ESCAPE_OUT_OF_MEMORY);
}

void *need_memory(efg_scene *scene, void *memory)
{
    had_memory(scene, memory);
    return memory;
}

void *scene_allocate(efg_scene *scene, size_t size)
{
    return memset(need_memory(scene, memory_resize(&scene->arena.allocator, NULL, MAX(size, 1))), 0, size);
}

void scene_free(const efg_scene *scene, void *memory)
{
    memory_free(&scene->arena.allocator, memory);
}

typedef struct Passing {
    const efg_message *message;
    efg_log *log;
} Passing;

static void pass_on_with_source(Job *job, void *data)
{
    const Passing *passing = data;
    const efg_message *message = passing->message;
    SourceFile *file = message->file && message->line ? source_open(job, message->file) : NULL;
    if (!file)
        return;
    source_use_as_text(job, file);
    SourcePlace place = source_locate(&job->sources, pos_of_line(file, message->line));
    place.name = message->file;
    place.line = message->line;
    place.column = message->column;
    log_add_at(passing->log, message->severity, &place, message->code, message->text);
}

static void pass_on_load(void *user, efg_resource *resource)
{
    efg_scene *scene = user;
    const efg_log *log = efg_describe_resource(resource).log;
    bool has_said_enough = !scene->log || (scene->file.locate && scene->log->errors >= MOST_ERRORS);
    for (int i = 0; !has_said_enough && i < log->count; i++) {
        Job job = {.allocator = scene->load.allocator, .reader = scene->load.reader};
        Passing passing = {&log->messages[i], scene->log};
        job_run(&job, pass_on_with_source, &passing);
        efg_log_add(scene->log, passing.message); /* a repeat, unless that failed */
        arena_free(&job.result);
    }
    if (log->out_of_memory)
        log_report(scene->log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
    scene->has_news = true;
    if (scene->on_load)
        scene->on_load(scene->user, resource);
}

static void pass_on_wake(void *user)
{
    const efg_scene *scene = user;
    if (scene->wake)
        scene->wake(scene->user);
}

static bool start(efg_scene *scene, const efg_scene_options *options)
{
    GUARD(scene, false);
    lead_to_engine_files(scene, &options->resources.effects, options->folder);
    efg_resources_options manager = options->resources;
    manager.effects = scene->load;
    manager.on_load = pass_on_load;
    manager.wake = pass_on_wake;
    manager.user = scene;
    scene->resources = efg_resources_create(scene->device, &manager, scene->log);
    return scene->resources && start_renderer(scene);
}

efg_scene *efg_scene_create(efg_device *device, const efg_scene_options *options)
{
    static const efg_scene_options DEFAULTS = {0};
    options = options ? options : &DEFAULTS;
    const efg_resources_options *manager = &options->resources;
    efg_scene *scene = memory_resize(&manager->effects.allocator, NULL, sizeof *scene);
    if (!scene) {
        log_report(options->log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    *scene = (efg_scene){.device = device,
                         .log = options->log,
                         .arena = {.allocator = manager->effects.allocator, .escape = &scene->escape},
                         .settings.background = {0, 0, 0, 1},
                         .first_spare = NO_ENTITY,
                         .objects.arena = &scene->arena,
                         .lights.arena = &scene->arena,
                         .spellings.arena = &scene->arena,
                         .spelling.arena = &scene->arena,
                         .on_load = manager->on_load,
                         .wake = manager->wake,
                         .user = manager->user};
    if (start(scene, options))
        return scene;
    efg_scene_destroy(scene);
    return NULL;
}

void efg_scene_destroy(efg_scene *scene)
{
    if (!scene)
        return;
    for (int i = 0; i < scene->entities.count; i++)
        free_entity(scene, i);
    scene_free(scene, scene->entities.items);
    kd_free(&scene->objects);
    kd_free(&scene->lights);
    free_renderer(scene);
    free_materials(scene);
    free_meshes(scene);
    efg_resources_destroy(scene->resources);
    efg_allocator allocator = scene->arena.allocator;
    arena_free(&scene->arena);
    memory_free(&allocator, scene);
}

efg_resources *efg_scene_resources(const efg_scene *scene)
{
    return scene->resources;
}

efg_scene_settings *efg_scene_settings_of(efg_scene *scene)
{
    return &scene->settings;
}

bool take_news(efg_scene *scene)
{
    if (!scene->has_news)
        return true;
    scene->has_news = false;
    follow_meshes(scene);
    return follow_materials(scene);
}

static bool take_news_guarded(efg_scene *scene)
{
    GUARD(scene, false);
    return take_news(scene);
}

static bool request_guarded(efg_scene *scene)
{
    GUARD(scene, false);
    request_engine_effects(scene);
    return true;
}

bool efg_scene_wait(efg_scene *scene)
{
    bool have_loaded = request_guarded(scene) && efg_resources_wait(scene->resources);
    return take_news_guarded(scene) && have_loaded;
}

static bool move_guarded(efg_scene *scene)
{
    GUARD(scene, false);
    move_entities(scene);
    return true;
}

bool efg_scene_update(efg_scene *scene, double time)
{
    if (scene->is_out_of_memory)
        return false;
    scene->elapsed = fmax(time - scene->time, 0);
    scene->time = time;
    efg_resources_update(scene->resources);
    take_news_guarded(scene);
    update_components(scene);
    return move_guarded(scene);
}
