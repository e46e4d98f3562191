/* Resources one by one: finding the one for a file, holding it, and what it shows. */
#include "assets/manager.h"
#include "assets/paths.h"
#include "base/buffer.h"
#include "base/names.h"

typedef struct Request {
    efg_resources *manager;
    efg_resource_kind kind;
    const char *path;
    const char *const *defines;
    int define_count;
    efg_resource *resource;
} Request;

static efg_resource **link_of(efg_resources *manager, const char *key)
{
    efg_resource **link = &manager->buckets[hash_bytes(key, strlen(key)) % RESOURCE_BUCKETS];
    while (*link && strcmp((*link)->key, key) != 0)
        link = &(*link)->next_in_bucket;
    return link;
}

static const char *key_of_request(Arena *arena, const Request *request)
{
    int shape = request->kind == EFG_RESOURCE_MESH ? efg_find_shape(request->path) : -1;
    const char *path = shape < 0 ? path_in_full(arena, &request->manager->options.effects.reader, request->path) : "";
    Buffer key = {.arena = arena};
    buffer_format(&key, "%d %d %zu:%s", (int)request->kind, shape, strlen(path), path);
    for (int i = 0; i < request->define_count; i++)
        buffer_format(&key, " %zu:%s", strlen(request->defines[i]), request->defines[i]);
    return buffer_string(&key);
}

static const char *place_text(char **room, const char *text)
{
    const char *copy = memcpy(*room, text, strlen(text) + 1);
    *room += strlen(text) + 1;
    return copy;
}

/* Its defines are the manager's and then its own, all of which are in its key. */
static efg_resource *new_resource(const Request *request, const char *key)
{
    efg_resources *manager = request->manager;
    efg_load_options effects = manager->options.effects;
    int count = effects.define_count + request->define_count;
    size_t size =
        sizeof(efg_resource) + (size_t)count * sizeof(char *) + 2 * (strlen(key) + 1) + strlen(request->path) + 1;
    efg_resource *resource = memory_resize(allocator_of(manager), NULL, size);
    if (!resource)
        return NULL;
    const char **defines = (const char **)(resource + 1);
    char *room = (char *)(defines + count);
    for (int i = 0; i < count; i++)
        defines[i] = i < effects.define_count ? effects.defines[i]
                                              : place_text(&room, request->defines[i - effects.define_count]);
    effects.defines = defines;
    effects.define_count = count;
    *resource = (efg_resource){.manager = manager, .previous = manager->last, .key = place_text(&room, key)};
    resource->order =
        (Order){request->kind, place_text(&room, request->path), effects, manager->options.limits, manager->watcher};
    *(manager->last ? &manager->last->next : &manager->first) = resource;
    manager->last = resource;
    return resource;
}

static void find_or_add(Job *job, void *data)
{
    Request *request = data;
    const char *key = key_of_request(&job->scratch, request);
    efg_resource **link = link_of(request->manager, key);
    if (!*link && (*link = new_resource(request, key))) {
        efg_resource_reload(*link);
        if (!(*link)->load)
            resource_destroy(*link);
    }
    request->resource = efg_resource_retain(*link);
}

static efg_resource *obey(Request request)
{
    job_run(&(Job){.allocator = *allocator_of(request.manager)}, find_or_add, &request);
    return request.resource;
}

efg_resource *efg_request_texture(efg_resources *resources, const char *path)
{
    return obey((Request){resources, EFG_RESOURCE_TEXTURE, .path = path});
}

efg_resource *efg_request_mesh(efg_resources *resources, const char *path)
{
    return obey((Request){resources, EFG_RESOURCE_MESH, .path = path});
}

efg_resource *efg_request_effect(efg_resources *resources, const char *path, const char *const *defines,
                                 int define_count)
{
    return obey((Request){resources, EFG_RESOURCE_EFFECT, path, defines, define_count, NULL});
}

efg_resource *efg_resource_retain(efg_resource *resource)
{
    if (resource)
        resource->holds++;
    return resource;
}

void resource_destroy(efg_resource *resource)
{
    efg_resources *manager = resource->manager;
    abandon_effect(resource);
    *link_of(manager, resource->key) = resource->next_in_bucket;
    *(resource->previous ? &resource->previous->next : &manager->first) = resource->next;
    *(resource->next ? &resource->next->previous : &manager->last) = resource->previous;
    load_free(resource->load);
    goods_free(&resource->goods);
    efg_log_free(&resource->log);
    stamps_free(manager->watcher, resource->stamps);
    memory_free(allocator_of(manager), resource);
}

void efg_resource_release(efg_resource *resource)
{
    if (resource && --resource->holds == 0 && !resource->load)
        resource_destroy(resource);
}

void efg_resource_reload(efg_resource *resource)
{
    if (!resource)
        return;
    efg_resources *manager = resource->manager;
    resource->wants_reload = resource->load;
    if (resource->load || !(resource->load = memory_resize(allocator_of(manager), NULL, sizeof(Load))))
        return;
    *resource->load = (Load){.order = &resource->order, .resource = resource, .log.allocator = *allocator_of(manager)};
    manager->pending++;
    workers_give(manager->workers, resource->load);
}

efg_resource *efg_next_resource(const efg_resources *resources, const efg_resource *resource)
{
    efg_resource *next = resource ? resource->next : resources->first;
    while (next && !next->holds)
        next = next->next;
    return next;
}

efg_resource_info efg_describe_resource(const efg_resource *resource)
{
    if (!resource)
        return (efg_resource_info){0};
    return (efg_resource_info){resource->order.kind, resource->order.path, resource->version,
                               resource->load,       resource->failed,     &resource->log};
}

static const Goods *goods_of(const efg_resource *resource, efg_resource_kind kind)
{
    static const Goods NONE = {0};
    if (!resource || resource->order.kind != kind)
        return &NONE;
    return resource->version ? &resource->goods : &resource->manager->stand_ins;
}

efg_texture *efg_resource_texture(const efg_resource *resource)
{
    return goods_of(resource, EFG_RESOURCE_TEXTURE)->texture;
}

const efg_mesh *efg_resource_mesh(const efg_resource *resource)
{
    return goods_of(resource, EFG_RESOURCE_MESH)->mesh;
}

const efg_model *efg_resource_model(const efg_resource *resource)
{
    const Goods *goods = goods_of(resource, EFG_RESOURCE_MESH);
    return goods->mesh ? &goods->model : NULL;
}

const efg_effect *efg_resource_effect(const efg_resource *resource)
{
    return goods_of(resource, EFG_RESOURCE_EFFECT)->effect;
}

const efg_descriptor *efg_resource_descriptor(const efg_resource *resource)
{
    return goods_of(resource, EFG_RESOURCE_EFFECT)->descriptor;
}
