/* The resource manager's life, and its work in each frame. */
#include "assets/manager.h"
#include "assets/clock.h"

#include "assets/codes.h"
#include "base/log.h"

#include <errno.h>
#include <math.h>

#define DEFAULT_BUDGET_MS 1.0

static const char STAND_IN_EFFECT[] =
    "float4x4 WorldViewProjection : WorldViewProjection;\n"
    "float4 place(float4 position : POSITION) : POSITION { return mul(position, WorldViewProjection); }\n"
    "float4 shade() : COLOR { return float4(0.5, 0.5, 0.5, 1); }\n"
    "technique StandIn { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }\n";

static void wake(void *user)
{
    const efg_resources *manager = user;
    if (manager->options.wake)
        manager->options.wake(manager->options.user);
}

static void note_change(void *user)
{
    efg_resources *manager = user;
    atomic_store(&manager->files_changed, true);
    wake(manager);
}

/* A null pointer follows the copies. */
static const char *const *copy_texts(Arena *arena, const char *const *texts, int count)
{
    const char **copies = NEW_ARRAY(arena, const char *, count + 1);
    for (int i = 0; i < count; i++)
        copies[i] = arena_format(arena, "%s", texts[i]);
    return copies;
}

static const char *const *copy_folders(Arena *arena, const char *const *folders)
{
    int count = 0;
    while (folders && folders[count])
        count++;
    return folders ? copy_texts(arena, folders, count) : NULL;
}

static bool make_stand_ins(efg_resources *manager, efg_log *log)
{
    static const uint8_t GREY[] = {128, 128, 128, 255};
    Goods *goods = &manager->stand_ins;
    goods->texture = efg_texture_create(manager->device, &(efg_image){.width = 1, .height = 1, .data = GREY}, NULL);
    goods->effect = efg_effect_load_memory(STAND_IN_EFFECT, strlen(STAND_IN_EFFECT), "stand-in",
                                           &(efg_load_options){.allocator = *allocator_of(manager)}, log);
    if (efg_model_of_shape(EFG_SHAPE_CUBE, &goods->model, log))
        goods->mesh = efg_mesh_create(manager->device, &goods->model.geometry);
    return goods->texture && goods->effect && goods->mesh;
}

static void start(Job *job, void *data)
{
    efg_resources *manager = data;
    efg_load_options *effects = &manager->options.effects;
    effects->defines = copy_texts(&job->result, effects->defines, effects->define_count);
    effects->include_folders = copy_texts(&job->result, effects->include_folders, effects->include_folder_count);
    effects->on_file = NULL;
    effects->reader.folders = copy_folders(&job->result, effects->reader.folders);
    if (!make_stand_ins(manager, job->log))
        job_fail(job, 0, CODE_CANNOT_UPLOAD, "cannot make the stand-ins for resources");
    if (manager->options.watch && !(manager->watcher = watcher_create(&job->allocator, note_change, manager)))
        job_warning(job, 0, CODE_CANNOT_WATCH, "changes to files will not be seen: %s", strerror(errno));
    manager->workers = workers_create(&job->allocator, manager->options.threads, wake, manager);
    if (!manager->workers)
        job_fail(job, 0, CODE_OUT_OF_MEMORY, "cannot start a thread to load resources");
}

efg_resources *efg_resources_create(efg_device *device, const efg_resources_options *options, efg_log *log)
{
    efg_resources_options given = options ? *options : (efg_resources_options){0};
    efg_resources *manager = memory_resize(&given.effects.allocator, NULL, sizeof *manager);
    if (!manager) {
        log_report(log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    *manager = (efg_resources){.device = device, .options = given};
    Job job = {.allocator = given.effects.allocator, .log = log};
    if (!job_run(&job, start, manager)) {
        efg_resources_destroy(manager);
        return NULL;
    }
    manager->arena = job.result;
    return manager;
}

void efg_resources_destroy(efg_resources *resources)
{
    if (!resources)
        return;
    workers_destroy(resources->workers);
    for (efg_resource *resource = resources->first; resource; resource = resource->next)
        efg_resource_retain(resource);
    for (efg_resource *resource = resources->first; resource; resource = resource->next)
        abandon_effect(resource);
    while (resources->first)
        resource_destroy(resources->first);
    watcher_destroy(resources->watcher);
    goods_free(&resources->stand_ins);
    arena_free(&resources->arena);
    efg_allocator allocator = *allocator_of(resources);
    memory_free(&allocator, resources);
}

/* One that is loading is looked at when its load ends. */
static void reload_stale(efg_resources *manager)
{
    if (!atomic_exchange(&manager->files_changed, false))
        return;
    for (efg_resource *resource = manager->first; resource; resource = resource->next)
        if (!resource->load && stamps_are_stale(manager->watcher, resource->stamps))
            efg_resource_reload(resource);
}

/* The load takes away what the resource had. */
static void exchange(efg_resource *resource, Load *load)
{
    Load old = {.goods = resource->goods, .log = resource->log, .stamps = resource->stamps};
    resource->failed = load->failed;
    resource->log = load->log;
    resource->stamps = load->stamps;
    load->log = old.log;
    load->stamps = old.stamps;
    if (load->failed)
        return;
    resource->goods = load->goods;
    resource->version++;
    load->goods = old.goods;
}

/* False if the resource is no longer wanted, and so is gone. */
static bool end_load(efg_resources *manager, Load *load)
{
    efg_resource *resource = load->resource;
    manager->uploading = NULL;
    manager->pending--;
    workers_discard(manager->workers, &load->goods.bitmap);
    if (!resource->holds) {
        resource_destroy(resource);
        return false;
    }
    exchange(resource, load);
    resource->load = NULL;
    if (!resource->failed && resource->order.kind == EFG_RESOURCE_EFFECT)
        follow_effect(resource);
    load_free(load);
    return true;
}

/* The program hears of loads only once every live instance is up to date. */
static int announce(efg_resources *manager, efg_resource *ended)
{
    int count = 0;
    bool has_texture = false;
    for (const efg_resource *resource = ended; resource; resource = resource->next_ended, count++)
        has_texture |= resource->order.kind == EFG_RESOURCE_TEXTURE && !resource->failed;
    if (has_texture)
        follow_textures(manager);
    for (efg_resource *next; ended; ended = next) {
        next = ended->next_ended;
        if (manager->options.on_load)
            manager->options.on_load(manager->options.user, ended);
        if (ended->wants_reload || stamps_are_stale(manager->watcher, ended->stamps))
            efg_resource_reload(ended);
        efg_resource_release(ended);
    }
    return count;
}

static int update(efg_resources *manager, double budget_ms, bool wait)
{
    double deadline = milliseconds_now() + budget_ms;
    efg_resource *ended = NULL, **end = &ended;
    reload_stale(manager);
    while (manager->uploading ||
           (manager->uploading = workers_take(manager->workers, wait && manager->pending && !ended))) {
        Load *load = manager->uploading;
        efg_resource *resource = load->resource;
        if ((!resource->holds || upload_part(manager->device, load)) && end_load(manager, load)) {
            *end = efg_resource_retain(resource);
            end = &resource->next_ended;
            *end = NULL;
        }
        if (milliseconds_now() >= deadline) {
            wake(manager);
            break;
        }
    }
    return announce(manager, ended);
}

int efg_resources_update(efg_resources *resources)
{
    return update(resources, resources->options.budget_ms > 0 ? resources->options.budget_ms : DEFAULT_BUDGET_MS,
                  false);
}

bool efg_resources_wait(efg_resources *resources)
{
    do
        update(resources, INFINITY, true);
    while (resources->pending);
    const efg_resource *resource = resources->first;
    while (resource && !resource->failed)
        resource = resource->next;
    return !resource;
}

int efg_resources_pending(const efg_resources *resources)
{
    return resources->pending;
}
