/* What a frame of a scene costs.
 *
 *     bench-scene          100,000 objects, of which 5% are in view and 1% move
 *     bench-scene FILE     a scene file at 1920 by 1080, waiting for the GPU after each frame                        */
#include "common/measure.h"

#include <effigy/scene.h>
#include <stdio.h>

enum { OBJECTS = 100000, MOVING_ONE_IN = 100, MATERIALS = 16, WARM_UP = 5, LEAST_FRAMES = 5, MOST_FRAMES = 600 };

static const double MOST_SECONDS = 4;

typedef enum Part { UPDATE, PREPARE, BEFORE_DRAWING, CALLS, WHOLE, PARTS } Part;

static const char *const PART_NAMES[PARTS] = {"update", "cull, feed, queue and sort", "both, before any GL call",
                                              "with the GL calls", "until the frame is drawn"};

static float random_up_to(uint32_t *state, float most)
{
    *state = *state * 1664525 + 1013904223;
    return (float)(*state >> 8) / (1 << 24) * most;
}

static bool add_object(efg_scene *scene, const efg_drawable *drawable, bool moves, uint32_t *random)
{
    efg_placement placement = {0};
    efg_animation animation = {.spin = {0, 90, 0}, .sway = {10, 1, 10}};
    for (int axis = 0; axis < 3; axis++) {
        placement.position[axis] = axis == 1 ? random_up_to(random, 10) : random_up_to(random, 2000) - 1000;
        placement.rotation[axis] = random_up_to(random, 360);
        animation.period[axis] = 4 + random_up_to(random, 4);
    }
    efg_entity entity = efg_entity_add(scene, NULL);
    return efg_entity_place(scene, entity, &placement) && efg_entity_set_drawable(scene, entity, drawable) &&
           (!moves || efg_entity_set_animation(scene, entity, &animation));
}

/* Cubes in no order over a square of side 2000, of which the camera's triangle covers a twentieth. */
static bool fill_with_crowd(efg_scene *scene)
{
    efg_drawable drawables[MATERIALS];
    efg_scene_mesh *cube = efg_scene_add_mesh(scene, "cube");
    uint32_t random = 1;
    bool is_made = true;
    for (int i = 0; i < MATERIALS; i++) {
        drawables[i] = (efg_drawable){.mesh = cube, .material = efg_scene_add_material(scene, NULL)};
        is_made &= efg_material_set_floats(drawables[i].material, "Color", (float[]){(float)i / MATERIALS, 1, 0, 1}, 4);
    }
    for (int i = 0; is_made && i < OBJECTS; i++)
        is_made = add_object(scene, &drawables[(int)random_up_to(&random, MATERIALS)], i % MOVING_ONE_IN == 0, &random);
    efg_entity camera = efg_entity_add(scene, "camera");
    return is_made && efg_entity_set_camera(scene, camera, &(efg_scene_camera){.far_plane = 521}) &&
           efg_entity_set_animation(scene, camera, &(efg_animation){.spin = {0, 20, 0}}) && efg_scene_wait(scene);
}

static bool time_frame(efg_device *device, efg_scene *scene, int frame, double milliseconds[PARTS])
{
    double start = seconds_now();
    bool is_drawn = efg_scene_update(scene, frame / 60.0);
    milliseconds[UPDATE] = (seconds_now() - start) * 1e3;
    is_drawn &= efg_scene_draw(scene, NULL);
    milliseconds[CALLS] = (seconds_now() - start) * 1e3;
    efg_finish(device);
    milliseconds[WHOLE] = (seconds_now() - start) * 1e3;
    milliseconds[PREPARE] = efg_scene_counts(scene).prepare_ms;
    milliseconds[BEFORE_DRAWING] = milliseconds[UPDATE] + milliseconds[PREPARE];
    return is_drawn;
}

static bool measure(efg_device *device, efg_scene *scene, int width, int height)
{
    static double times[PARTS][MOST_FRAMES];
    efg_texture *target = efg_texture_create(device, &(efg_image){.width = width, .height = height},
                                             &(efg_texture_options){.target = true});
    if (!target || !efg_set_targets(device, &(efg_targets){.colors = {{.texture = target}}}))
        return false;
    int frames = -WARM_UP;
    for (double end = seconds_now() + MOST_SECONDS;
         frames < MOST_FRAMES && (frames < LEAST_FRAMES || seconds_now() < end); frames++) {
        double frame[PARTS];
        if (!time_frame(device, scene, frames + WARM_UP, frame))
            return false;
        for (int part = 0; frames >= 0 && part < PARTS; part++)
            times[part][frames] = frame[part];
    }
    efg_frame_counts counts = efg_scene_counts(scene);
    printf("%s, %d by %d, %d frames\n%d objects, %d in view, %d lights; %d commands in %d draws\n\n",
           efg_describe_device(device).name, width, height, frames, counts.objects, counts.visible, counts.lights,
           counts.commands, counts.draws);
    printf("%-28s %10s %10s\n", "milliseconds a frame", "median", "99%");
    for (int part = 0; part < PARTS; part++)
        printf("%-28s %10.3f %10.3f\n", PART_NAMES[part], percentile(times[part], frames, 0.5),
               percentile(times[part], frames, 0.99));
    printf("\n%.1f frames a second\n", 1e3 / percentile(times[WHOLE], frames, 0.5));
    return true;
}

static bool run(efg_device *device, const char *path, efg_log *log)
{
    efg_scene_options options = {.log = log};
    efg_scene *scene = path ? efg_scene_load(device, path, &options) : efg_scene_create(device, &options);
    bool is_measured = scene && (path ? measure(device, scene, 1920, 1080)
                                      : fill_with_crowd(scene) && measure(device, scene, 320, 180));
    efg_scene_destroy(scene);
    return is_measured;
}

int main(int count, char **arguments)
{
    if (count > 2 || (count == 2 && arguments[1][0] == '-')) {
        fputs("usage: bench-scene [SCENE.lua]\n", stderr);
        return 2;
    }
    efg_log log = {0};
    efg_device *device = efg_device_create(&(efg_device_options){.log = &log});
    bool is_measured = device && run(device, arguments[1], &log);
    efg_device_destroy(device);
    fputs(efg_log_text(&log), stderr);
    efg_log_free(&log);
    return is_measured ? 0 : 1;
}
