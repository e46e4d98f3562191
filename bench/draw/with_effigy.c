/* Effigy, in both ways of use: one instance whose values are set for each object, and an instance an object. */
#include "bench.h"

static efg_device *device;
static efg_mesh *quad;
static efg_instance *shared, *instances[OBJECTS];
static efg_param transform, color;

bool effigy_start(Scene *scene)
{
    device = efg_device_create(&(efg_device_options){.current_context = true, .log = &scene->log});
    if (!device)
        return false;
    efg_gl_object framebuffer = {scene->framebuffer, {.width = WIDTH, .height = HEIGHT}, false};
    efg_targets targets = {.colors = {{.texture = efg_wrap_gl_framebuffer(device, &framebuffer)}}};
    efg_geometry geometry = {.streams = {{.data = scene->corners, .size = sizeof scene->corners}},
                             .indices = {.data = scene->indices, .size = sizeof scene->indices}};
    efg_declare_fvf(&geometry.declaration, EFG_FVF_XYZ);
    quad = efg_mesh_create(device, &geometry);
    /* As OpenGL starts, and so as the others draw. */
    efg_set_render_state(device, EFG_RS_ZENABLE, false);
    efg_set_render_state(device, EFG_RS_CULLMODE, EFG_CULL_NONE);

    transform = efg_find_param(scene->effect, "Transform");
    color = efg_find_param(scene->effect, "Color");
    shared = efg_instance_create(scene->effect);
    bool made = quad && shared && efg_set_targets(device, &targets);
    for (int i = 0; i < OBJECTS && made; i++) {
        instances[i] = efg_instance_create(scene->effect);
        made = instances[i] && efg_set_matrix(instances[i], transform, scene->objects[i].matrix) &&
               efg_set_vector(instances[i], color, scene->objects[i].color);
    }
    return made;
}

void effigy_draw_setting_values(const Scene *scene)
{
    efg_begin(device);
    for (const Object *object = scene->objects; object < scene->objects + OBJECTS; object++) {
        efg_set_matrix(shared, transform, object->matrix);
        efg_set_vector(shared, color, object->color);
        efg_apply(device, shared, 0);
        efg_draw(device, quad);
    }
    efg_end(device);
}

void effigy_draw_instances(const Scene *scene)
{
    (void)scene;
    efg_begin(device);
    for (int i = 0; i < OBJECTS; i++) {
        efg_apply(device, instances[i], 0);
        efg_draw(device, quad);
    }
    efg_end(device);
}

void effigy_stop(void)
{
    for (int i = 0; i < OBJECTS; i++)
        efg_instance_free(instances[i]);
    efg_instance_free(shared);
    efg_device_destroy(device);
}
