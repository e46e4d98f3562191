/* Effigy, in three ways: one instance whose values are set for each object, an instance an object, and the first again
 * through the queue: drawn once, drawn in parts, and filled by several threads. */
#include "bench.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct Drawing {
    efg_device *device;
    efg_queue *queue, *queue_of_parts;
    efg_mesh *quad;
    efg_instance *shared;
    efg_param transform, color;
} Drawing;

static Drawing made;
static efg_instance *instances[OBJECTS], *apart[THREADS];

typedef struct Member {
    efg_lane *lane;
    efg_instance *instance;
    const Object *objects;
} Member;

/* The first member is the main thread. The others sleep at the gate between frames, until the program ends. */
static struct {
    efg_queue *queue;
    Member members[THREADS];
    pthread_barrier_t gate;
    atomic_int done;
} team;

static void fill_lane(efg_lane *lane, efg_instance *instance, const Object *objects, int count)
{
    const Drawing with = made;
    efg_queued_draw draw = {.instance = instance, .mesh = with.quad};
    for (const Object *object = objects; object < objects + count; object++) {
        efg_set_matrix(instance, with.transform, object->matrix);
        efg_set_vector(instance, with.color, object->color);
        efg_enqueue(lane, &draw);
    }
}

static void fill_share(const Member *member)
{
    fill_lane(member->lane, member->instance, member->objects, OBJECTS / THREADS);
    atomic_fetch_add(&team.done, 1);
}

static void *serve(void *member)
{
    for (;;) {
        pthread_barrier_wait(&team.gate);
        fill_share(member);
    }
    return NULL;
}

/* Their instances are far apart in memory, so that none shares a cache line with another. */
static bool start_team(const Scene *scene)
{
    team.queue = efg_queue_create(made.device, &(efg_queue_options){.lanes = THREADS});
    bool ready = team.queue && pthread_barrier_init(&team.gate, NULL, THREADS) == 0;
    for (int i = 0; i < THREADS && ready; i++) {
        int first = i * (OBJECTS / THREADS);
        team.members[i] = (Member){efg_queue_lane(team.queue, i), apart[i], scene->objects + first};
        pthread_t thread;
        ready = apart[i] && (i == 0 || pthread_create(&thread, NULL, serve, &team.members[i]) == 0);
    }
    return ready;
}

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
    made.queue_of_parts = efg_queue_create(device, NULL);
    bool ready = made.queue && made.queue_of_parts && made.quad && made.shared && efg_set_targets(device, &targets);
    for (int i = 0; i < OBJECTS && ready; i++) {
        if (i % (OBJECTS / THREADS) == 0)
            apart[i / (OBJECTS / THREADS)] = efg_instance_create(scene->effect);
        instances[i] = efg_instance_create(scene->effect);
        ready = instances[i] && efg_set_matrix(instances[i], made.transform, scene->objects[i].matrix) &&
                efg_set_vector(instances[i], made.color, scene->objects[i].color);
    }
    return ready && start_team(scene);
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
    fill_lane(efg_queue_lane(made.queue, 0), made.shared, scene->objects, OBJECTS);
    efg_queue_draw(made.queue);
}

void effigy_queue_in_parts(const Scene *scene)
{
    efg_begin(made.device);
    for (int part = 0; part < PARTS; part++) {
        int first = part_start(part, PARTS);
        fill_lane(efg_queue_lane(made.queue_of_parts, 0), made.shared, scene->objects + first,
                  part_start(part + 1, PARTS) - first);
        efg_queue_draw(made.queue_of_parts);
    }
    efg_end(made.device);
}

void effigy_queue_from_threads(const Scene *scene)
{
    (void)scene;
    pthread_barrier_wait(&team.gate);
    fill_share(&team.members[0]);
    while (atomic_load(&team.done) < THREADS)
        sched_yield();
    atomic_store(&team.done, 0);
    efg_queue_draw(team.queue);
}

void effigy_stop(void)
{
    for (int i = 0; i < OBJECTS; i++)
        efg_instance_free(instances[i]);
    efg_instance_free(made.shared);
    for (int i = 0; i < THREADS; i++)
        efg_instance_free(apart[i]);
    efg_queue_destroy(team.queue);
    efg_queue_destroy(made.queue_of_parts);
    efg_queue_destroy(made.queue);
    efg_device_destroy(made.device);
}
