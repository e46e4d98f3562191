/* Effigy, in three ways: one instance whose values are set for each object, an instance an object, and the first again
 * through the queue. */
#include "bench.h"

typedef struct Drawing {
    efg_device *device;
    efg_queue *queue;
    efg_mesh *quad;
    efg_instance *shared;
    efg_param transform, color;
} Drawing;

static Drawing made;
static efg_instance *instances[OBJECTS];

bool effigy_start(Scene *scene)
{
    efg_device *device = made.device =
        efg_device_create(&(efg_device_options){.current_context = true, .log = &scene->log});
    if (!device)
        return false;
    efg_gl_object framebuffer = {scene->framebuffer, {.width = WIDTH, .height = HEIGHT}, false};
    efg_targets targets = {.colors = {{.texture = efg_wrap_gl_framebuffer(device, &framebuffer)}}};
    efg_geometry geometry = {.streams = {{.data = scene->corners, .size = sizeof scene->corners}},
                             .indices = {.data = scene->indices, .size = sizeof scene->indices}};
    efg_declare_fvf(&geometry.declaration, EFG_FVF_XYZ);
    made.quad = efg_mesh_create(device, &geometry);
    /* As OpenGL starts, and so as the others draw. */
    efg_set_render_state(device, EFG_RS_ZENABLE, false);
    efg_set_render_state(device, EFG_RS_CULLMODE, EFG_CULL_NONE);

    made.transform = efg_find_param(scene->effect, "Transform");
    made.color = efg_find_param(scene->effect, "Color");
    made.shared = efg_instance_create(scene->effect);
    made.queue = efg_queue_create(device, NULL);
    bool ready = made.queue && made.quad && made.shared && efg_set_targets(device, &targets);
    for (int i = 0; i < OBJECTS && ready; i++) {
        instances[i] = efg_instance_create(scene->effect);
        ready = instances[i] && efg_set_matrix(instances[i], made.transform, scene->objects[i].matrix) &&
                efg_set_vector(instances[i], made.color, scene->objects[i].color);
    }
    return ready;
}

void effigy_draw_setting_values(const Scene *scene)
{
    const Drawing with = made;
    efg_begin(with.device);
    for (const Object *object = scene->objects; object < scene->objects + OBJECTS; object++) {
        efg_set_matrix(with.shared, with.transform, object->matrix);
        efg_set_vector(with.shared, with.color, object->color);
        efg_apply(with.device, with.shared, 0);
        efg_draw(with.device, with.quad);
    }
    efg_end(with.device);
}

void effigy_draw_instances(const Scene *scene)
{
    const Drawing with = made;
    (void)scene;
    efg_begin(with.device);
    for (int i = 0; i < OBJECTS; i++) {
        efg_apply(with.device, instances[i], 0);
        efg_draw(with.device, with.quad);
    }
    efg_end(with.device);
}

void effigy_queue_setting_values(const Scene *scene)
{
    const Drawing with = made;
    efg_lane *lane = efg_queue_lane(with.queue, 0);
    efg_queued_draw draw = {.instance = with.shared, .mesh = with.quad};
    for (const Object *object = scene->objects; object < scene->objects + OBJECTS; object++) {
        efg_set_matrix(with.shared, with.transform, object->matrix);
        efg_set_vector(with.shared, with.color, object->color);
        efg_enqueue(lane, &draw);
    }
    efg_queue_draw(with.queue);
}

void effigy_stop(void)
{
    for (int i = 0; i < OBJECTS; i++)
        efg_instance_free(instances[i]);
    efg_instance_free(made.shared);
    efg_queue_destroy(made.queue);
    efg_device_destroy(made.device);
}
