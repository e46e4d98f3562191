/* bench-draw [OBJECTS.fxb]: what it costs to draw 20,000 small objects, each with its own matrix and colour.
 *
 * The ways to draw take turns, round after round, and each is given its median time from the first call until the
 * pixels are there. MojoShader draws from the binary that is named, or else from Effigy's own of objects.fx. */
#include "bench.h"
#include "common/measure.h"
#include "objects.fx.h"

#include <effigy/bytecode.h>

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 41, WARM_UP_ROUNDS = 3, OBJECT_SIDE = 2, COLUMNS = WIDTH / OBJECT_SIDE };
enum {
    BY_HAND,
    MOJOSHADER,
    MOJOSHADER_TUNED,
    SETTING_VALUES,
    INSTANCES,
    INSTANCED_BY_HAND,
    PARTS_BY_HAND,
    QUEUED,
    QUEUED_IN_PARTS,
    THREADED,
    WAYS
};

static const struct {
    const char *name;
    void (*draw)(const Scene *scene);
} WAY[WAYS] = {
    [BY_HAND] = {"hand-written GL", gl_draw},
    [MOJOSHADER] = {"MojoShader, as FNA calls it", mojoshader_draw_as_fna},
    [MOJOSHADER_TUNED] = {"MojoShader, with the fewest calls", mojoshader_draw_with_fewest_calls},
    [SETTING_VALUES] = {"Effigy, values set for each object", effigy_draw_setting_values},
    [INSTANCES] = {"Effigy, an instance an object", effigy_draw_instances},
    [INSTANCED_BY_HAND] = {"hand-written GL, instanced", gl_draw_instanced},
    [PARTS_BY_HAND] = {"hand-written GL, likewise in parts", gl_draw_instanced_in_parts},
    [QUEUED] = {"Effigy, values set and queued", effigy_queue_setting_values},
    [QUEUED_IN_PARTS] = {"Effigy, likewise in parts", effigy_queue_in_parts},
    [THREADED] = {"Effigy, queued by four threads", effigy_queue_from_threads},
};

typedef struct Times {
    double wall[ROUNDS], processor[ROUNDS];
} Times;

static uint8_t object_channel(int object, int channel)
{
    return channel == 3 ? 255 : (uint8_t)((uint32_t)(object + 1) * 2654435761U >> (8 + 8 * channel));
}

/* The objects tile the target. Each starts a quarter of a pixel early, so that it covers the same pixels whether
 * their centres are Direct3D's or OpenGL's. */
static void place_objects(Scene *scene)
{
    static const float CORNERS[4][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
    static const uint16_t INDICES[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    memcpy(scene->corners, CORNERS, sizeof CORNERS);
    memcpy(scene->indices, INDICES, sizeof INDICES);
    for (int i = 0; i < OBJECTS; i++) {
        int left = i % COLUMNS * OBJECT_SIDE, top = i / COLUMNS * OBJECT_SIDE;
        Object *object = &scene->objects[i];
        object->matrix[0] = 2.0f * OBJECT_SIDE / WIDTH;
        object->matrix[5] = -2.0f * OBJECT_SIDE / HEIGHT;
        object->matrix[10] = object->matrix[15] = 1;
        object->matrix[12] = 2 * ((float)left - 0.25f) / WIDTH - 1;
        object->matrix[13] = 1 - 2 * ((float)top - 0.25f) / HEIGHT;
        object->matrix[14] = 0.5f;
        for (int channel = 0; channel < 4; channel++)
            object->color[channel] = (float)object_channel(i, channel) / 255;
    }
}

static GLuint make_buffer(const void *data, size_t size)
{
    GLuint name;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return name;
}

static void make_gl_objects(Scene *scene)
{
    GLuint pixels;
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, WIDTH, HEIGHT);
    glGenFramebuffers(1, &scene->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, scene->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    glViewport(0, 0, WIDTH, HEIGHT);
    scene->vertex_buffer = make_buffer(scene->corners, sizeof scene->corners);
    scene->index_buffer = make_buffer(scene->indices, sizeof scene->indices);
}

static bool has_right_pixels(int way)
{
    static uint8_t pixels[HEIGHT][WIDTH][4];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH * 4; x++) {
            int object = y / OBJECT_SIDE * COLUMNS + x / 4 / OBJECT_SIDE;
            if (pixels[HEIGHT - 1 - y][x / 4][x % 4] != object_channel(object, x % 4)) {
                fprintf(stderr, "error: %s: pixel (%d, %d) is not its object's colour\n", WAY[way].name, x / 4, y);
                return false;
            }
        }
    }
    return true;
}

/* Of all the process's threads. */
static double processor_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static bool run_rounds(const Scene *scene, Times times[WAYS])
{
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
        for (int turn = 0; turn < WAYS; turn++) {
            /* 0, 1, -1, 2, -2 and so on from each start: with an even number, each way follows every other in turn. */
            int way = (round + WARM_UP_ROUNDS + (turn % 2 ? (turn + 1) / 2 : WAYS - turn / 2)) % WAYS;
            glClear(GL_COLOR_BUFFER_BIT);
            glFinish();
            double wall = seconds_now(), processor = processor_seconds();
            WAY[way].draw(scene);
            glFinish();
            times[way].wall[round < 0 ? 0 : round] = seconds_now() - wall;
            times[way].processor[round < 0 ? 0 : round] = processor_seconds() - processor;
            if ((round == -1 || round == ROUNDS - 1) && !has_right_pixels(way))
                return false;
        }
    }
    return true;
}

static double median_for_an_object(double seconds[ROUNDS])
{
    return percentile(seconds, ROUNDS, 0.5) * 1e9 / OBJECTS;
}

static void report(const efg_device *host, Times times[WAYS])
{
    double wall[WAYS];
    efg_device_info info = efg_describe_device(host);
    printf("%s, OpenGL %s\n", info.name, info.version);
    printf("%d objects, medians of %d rounds, equal pixels\n", OBJECTS, ROUNDS);
    printf("%-36s %12s %12s %14s\n", "", "ns an object", "over GL", "processor ns");
    for (int way = 0; way < WAYS; way++) {
        wall[way] = median_for_an_object(times[way].wall);
        printf("%-36s %12.1f %11.2fx %14.1f\n", WAY[way].name, wall[way], wall[way] / wall[BY_HAND],
               median_for_an_object(times[way].processor));
    }
    printf("Speed over MojoShader as FNA calls it, with values set for each object: %.1fx queued in %d parts, and\n"
           "%.1fx by %d threads. By one thread, and with the queue drawn once:\n",
           wall[MOJOSHADER] / wall[QUEUED_IN_PARTS], PARTS, wall[MOJOSHADER] / wall[THREADED], THREADS);
    printf("immediate %.1fx queued %.1fx\n", wall[MOJOSHADER] / wall[SETTING_VALUES], wall[MOJOSHADER] / wall[QUEUED]);
}

int main(int argc, char **argv)
{
    static Scene scene;
    static Times times[WAYS];
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fputs("usage: bench-draw [OBJECTS.fxb]\n", stderr);
        return 2;
    }
    efg_effect *effect = efg_effect_load_memory(EFFECT, sizeof EFFECT - 1, "objects.fx", NULL, &scene.log);
    scene.effect = effect;
    bool ready = effect && (argc == 2 ? efg_read_file(argv[1], &scene.binary, &scene.log)
                                      : efg_write_fxb(effect, NULL, &scene.binary, &scene.log));
    /* This device only provides the context. */
    efg_device *host = ready ? efg_device_create(&(efg_device_options){.log = &scene.log}) : NULL;
    if (host) {
        place_objects(&scene);
        make_gl_objects(&scene);
    }
    bool measured =
        host && gl_start(&scene) && mojoshader_start(&scene) && effigy_start(&scene) && run_rounds(&scene, times);
    if (measured)
        report(host, times);
    fputs(efg_log_text(&scene.log), stderr);
    effigy_stop();
    mojoshader_stop();
    efg_device_destroy(host);
    efg_blob_free(&scene.binary);
    efg_effect_free(effect);
    efg_log_free(&scene.log);
    return !measured;
}
