/* Scenes in a viewer. The settings' camera is an entity of the viewer's own, so that the scene's can be returned to. */
#include "scene/viewer/viewer.h"

#include <effigy/scene.h>

bool open_scene(efg_viewer *viewer, const char *path, const efg_viewer_options *options)
{
    if (options->load.on_file)
        options->load.on_file(options->load.user, path);
    viewer->scene = efg_scene_load(viewer->device, path,
                                   &(efg_scene_options){.log = options->log, .resources.effects = options->load});
    viewer->scene_samples = viewer->scene ? efg_scene_settings_of(viewer->scene)->samples : 0;
    return viewer->scene;
}

static bool take_camera(efg_viewer *viewer, efg_rect size)
{
    efg_scene *scene = viewer->scene;
    const efg_orbit *orbit = &viewer->settings.camera;
    if (!viewer->free_camera)
        viewer->free_camera = efg_entity_add(scene, NULL);
    if (efg_scene_get_camera(scene) != viewer->free_camera)
        viewer->scene_camera = efg_scene_get_camera(scene);
    const efg_scene_camera *own = efg_describe_entity(scene, viewer->scene_camera).camera;
    efg_scene_camera camera = own ? *own : (efg_scene_camera){0};
    camera.height = 0;
    camera.field_of_view = glm_deg(upright_angle(orbit, size.width, size.height));
    efg_placement placement = {.position = {orbit->eye[0], orbit->eye[1], orbit->eye[2]}};
    efg_look_at(&placement, orbit->target);
    viewer->camera = *orbit;
    return efg_entity_place(scene, viewer->free_camera, &placement) &&
           efg_entity_set_camera(scene, viewer->free_camera, &camera) &&
           efg_scene_choose_camera(scene, viewer->free_camera);
}

/* The scene's camera as an orbit: about what the middle of the picture shows, or else the point nearest the origin. */
static efg_orbit orbit_of_scene(efg_scene *scene, efg_rect size)
{
    float aspect = (float)size.width / (float)size.height, view[16], projection[16], distance;
    efg_scene_view(scene, aspect, view, projection);
    efg_ray ray = efg_scene_ray(scene, aspect, 0.5F, 0.5F);
    glm_vec3_normalize(ray.direction);
    if (!efg_scene_pick(scene, ray, &distance))
        distance = fmaxf(-glm_vec3_dot(ray.origin, ray.direction), 1);
    float zoom = fmaxf(projection[0], projection[5]) * (projection[11] == 0 ? distance : 1);
    efg_orbit orbit = {.degrees = glm_deg(2 * atanf(1 / zoom))};
    glm_vec3_copy(ray.origin, orbit.eye);
    glm_vec3_copy(ray.origin, orbit.target);
    glm_vec3_muladds(ray.direction, distance, orbit.target);
    return orbit;
}

bool draw_scene_frame(efg_viewer *viewer)
{
    efg_scene *scene = viewer->scene;
    efg_rect size = size_of_surface(efg_get_targets(viewer->device).colors[0]);
    bool has_camera = viewer->settings.has_camera;
    if (has_camera && !take_camera(viewer, size))
        return false;
    if (!has_camera && viewer->free_camera && efg_scene_get_camera(scene) == viewer->free_camera)
        efg_scene_choose_camera(scene, viewer->scene_camera);
    efg_scene_settings_of(scene)->samples =
        viewer->settings.samples > 0 ? viewer->settings.samples : viewer->scene_samples;
    efg_frame_options frame = {.immediate = viewer->settings.immediate};
    if (!efg_scene_update(scene, viewer->settings.time) || !efg_scene_draw(scene, &frame))
        return false;
    if (!has_camera)
        viewer->camera = orbit_of_scene(scene, size);
    viewer->draws = efg_scene_counts(scene).draws;
    return true;
}
