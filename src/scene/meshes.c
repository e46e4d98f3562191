/* A scene's meshes: resources, or models of its own. */
#include "base/job.h"
#include "base/log.h"
#include "scene/world.h"

static efg_scene_mesh *new_mesh(efg_scene *scene)
{
    GUARD(scene, NULL);
    efg_scene_mesh *mesh = NEW(&scene->arena, efg_scene_mesh);
    mesh->index = scene->meshes.count;
    LIST_PUSH(&scene->arena, scene->meshes, mesh);
    return mesh;
}

/* Whether it has changed. */
static bool follow_mesh(efg_scene_mesh *mesh)
{
    int version = mesh->version;
    if (mesh->resource) {
        mesh->version = efg_describe_resource(mesh->resource).version;
        mesh->mesh = efg_resource_mesh(mesh->resource);
        mesh->model = efg_resource_model(mesh->resource);
    }
    return version != mesh->version;
}

efg_scene_mesh *efg_scene_add_mesh(efg_scene *scene, const char *path)
{
    efg_scene_mesh *mesh = path ? new_mesh(scene) : NULL;
    if (!mesh)
        return NULL;
    if (!(mesh->resource = efg_request_mesh(scene->resources, path))) {
        note_no_memory(scene);
        return NULL;
    }
    follow_mesh(mesh);
    return mesh;
}

efg_scene_mesh *efg_scene_add_model(efg_scene *scene, efg_model *model)
{
    efg_scene_mesh *mesh = new_mesh(scene);
    if (!mesh) {
        efg_model_free(model);
        return NULL;
    }
    mesh->own_model = *model;
    *model = (efg_model){0};
    mesh->model = &mesh->own_model;
    mesh->mesh = mesh->own_mesh = efg_mesh_create(scene->device, &mesh->model->geometry);
    return mesh->mesh ? mesh : NULL;
}

const efg_model *efg_scene_mesh_model(const efg_scene_mesh *mesh)
{
    return !mesh ? NULL : mesh->resource ? efg_resource_model(mesh->resource) : mesh->model;
}

bool is_own_mesh(const efg_scene *scene, const efg_scene_mesh *mesh)
{
    if (mesh && mesh->index < scene->meshes.count && scene->meshes.items[mesh->index] == mesh)
        return true;
    log_report(scene->log, EFG_ERROR, NULL, CODE_BAD_CALL, "a mesh is null, or is another scene's");
    return false;
}

void follow_meshes(efg_scene *scene)
{
    bool has_changed = false;
    for (int i = 0; i < scene->meshes.count; i++)
        has_changed |= follow_mesh(scene->meshes.items[i]);
    for (int i = 0; has_changed && i < scene->entities.count; i++)
        if (scene->entities.items[i].drawable.mesh)
            make_stale(scene, i);
}

void free_meshes(efg_scene *scene)
{
    for (int i = 0; i < scene->meshes.count; i++) {
        efg_mesh_destroy(scene->meshes.items[i]->own_mesh);
        efg_model_free(&scene->meshes.items[i]->own_model);
    }
}
