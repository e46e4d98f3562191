/* Deferred shading: surfaces are drawn once, into four targets, and then each light as a rectangle over the pixels that
 * it may reach. */
#include "scene/renderer.h"

static void clear_targets(efg_scene *scene, const efg_targets *targets)
{
    scene->renderer->has_failed |= !efg_set_targets(scene->device, targets);
    efg_clear(scene->device, EFG_CLEAR_COLOR, NULL, 0, 0);
}

static void draw_surfaces(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
    int kept = 0;
    stage_begin(scene, &renderer->camera);
    for (int i = 0; i < renderer->visible.count; i++) {
        KdPlace object = walk(&renderer->visible, i);
        efg_scene_material *material = studied(material_of(scene, object));
        if (material->surface_technique < 0 || material->is_blended)
            renderer->visible.items[kept++] = object;
        else
            stage_visit(scene, &(Visit){object, material, material->surface_technique, NO_ENTITY,
                                        .order = EFG_ORDER_AUTOMATIC});
    }
    renderer->visible.count = kept;
    stage_end(scene);
}

/* The box in clip space round the part of a light's reach that lies between the near and far planes. */
static efg_bounds reach_on_screen(efg_scene *scene, Entity *light)
{
    efg_view *camera = &scene->renderer->camera;
    efg_scene_camera lens = lens_of(scene);
    vec3 centre;
    glm_mat4_mulv3((vec4 *)camera->view, light->world[3], 1, centre);
    efg_bounds box = box_around(centre, range_of_lamp(&light->lamp)), reach = EMPTY_BOX;
    for (int corner = 0; corner < 8; corner++) {
        float depth = glm_clamp((corner & 4 ? box.max : box.min)[2], lens.near_plane, lens.far_plane);
        vec4 point = {(corner & 1 ? box.max : box.min)[0], (corner & 2 ? box.max : box.min)[1], depth, 1};
        glm_mat4_mulv((vec4 *)camera->projection, point, point);
        glm_vec4_divs(point, point[3], point);
        glm_vec4_clamp(point, -1, 1);
        efg_bounds at = box_around(point, 0);
        box_include(&reach, &at);
    }
    return reach;
}

static void visit_light(efg_scene *scene, int light, int technique, efg_bounds reach)
{
    efg_scene_material *material = studied(scene->renderer->own_materials[ENGINE_DEFERRED]);
    const efg_param *variables = material->shared->variables;
    efg_set_vector(material->instance, variables[VARIABLE_LIGHT_RECT],
                   (vec4){reach.min[0], reach.min[1], reach.max[0], reach.max[1]});
    efg_set_float(material->instance, variables[VARIABLE_LIGHT_DEPTH], fminf(reach.max[2] + 1e-6f, 1));
    if (technique >= 0)
        stage_visit(scene, &(Visit){{0}, material, technique, light, true, .order = EFG_ORDER_AS_QUEUED});
}

static void draw_lights(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
    const efg_scene_material *material = renderer->own_materials[ENGINE_DEFERRED];
    set_engine_texture(material, "tAlbedo", frame_target(scene, TARGET_ALBEDO));
    set_engine_texture(material, "tNormals", frame_target(scene, TARGET_NORMALS));
    set_engine_texture(material, "tDistance", frame_target(scene, TARGET_DISTANCE));
    int sun = engine_technique(material, "Sun"), lamp = engine_technique(material, "Lamp");
    stage_begin(scene, &renderer->camera);
    for (int i = 0; i < scene->suns.count; i++)
        visit_light(scene, scene->suns.items[i], sun, box_around(GLM_VEC3_ZERO, 1));
    for (int i = 0; i < renderer->lamps.count; i++) {
        int light = renderer->lamps.items[i].id;
        visit_light(scene, light, lamp, reach_on_screen(scene, &scene->entities.items[light]));
    }
    stage_end(scene);
}

void run_deferred_stages(efg_scene *scene)
{
    efg_targets light = efg_get_targets(scene->device), surfaces = {0};
    for (int i = 0; i < 3; i++)
        surfaces.colors[i].texture = frame_target(scene, TARGET_ALBEDO + i);
    clear_targets(scene, &surfaces);
    surfaces.colors[3] = light.colors[0];
    surfaces.depth = light.depth;
    scene->renderer->has_failed |= !efg_set_targets(scene->device, &surfaces);
    if (!scene->renderer->has_failed)
        draw_surfaces(scene);
    efg_set_targets(scene->device, &light);
    draw_lights(scene);
}
