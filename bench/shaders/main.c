/* bench-shaders [FOLDER]: how fast Effigy's GLSL for some of the examples runs, beside GLSL written by hand.
 *
 * Both draw the same sphere with the same values, in so many layers that nothing but drawing counts, and must give the
 * same pixels. They take turns, and each is given its median time. FOLDER is the project's source. */
#include "bench.h"
#include "common/measure.h"

#include <effigy/render.h>
#include <stdio.h>
#include <stdlib.h>

enum { BY_HAND, EFFIGY, WAYS };
enum { ROUNDS = 15, LONGEST_PATH = 4096 };

/* Steps of a byte that rounding explains, and the pixels of a million that may differ by more, as on an edge. */
enum { ROUNDING = 2, MOST_STRAYS = 100 };

static const double SECONDS_A_TURN = 0.03;

typedef struct Subject {
    const char *name, *effect;
    int pass;
    bool is_seen_from_inside;
} Subject;

static const Subject SUBJECTS[] = {{"glass", "glass.fx", 1, false},
                                   {"bubble", "bubble/bubble.fx", 0, false},
                                   {"room", "bubble/room.fx", 0, true},
                                   {"surface", "lighting/surface.fx", 0, false}};

typedef struct Way {
    GLuint program, vertex_array;
    double seconds[ROUNDS];
    uint8_t pixels[SIDE * SIDE][4];
} Way;

static double time_layers(const Way *way, int layers)
{
    glUseProgram(way->program);
    glBindVertexArray(way->vertex_array);
    glClear(GL_COLOR_BUFFER_BIT);
    glFinish();
    double start = seconds_now();
    props_draw(layers);
    glFinish();
    return seconds_now() - start;
}

static bool make_programs(const char *folder, const Subject *subject, Way ways[WAYS], efg_log *log)
{
    char path[LONGEST_PATH], engine[LONGEST_PATH];
    snprintf(path, sizeof path, "%s/examples/%s", folder, subject->effect);
    snprintf(engine, sizeof engine, "%s/engine", folder);
    efg_load_options options = {.include_folders = (const char *[]){engine}, .include_folder_count = 1};
    efg_effect *effect = efg_effect_load(path, &options, log);
    efg_instance *instance = efg_instance_create(effect);
    efg_effect_free(effect);
    if (!instance)
        return false;
    props_set_values(instance);
    snprintf(path, sizeof path, "%s/bench/shaders/%s.glsl", folder, subject->name);
    ways[BY_HAND].program = program_by_hand(instance, path, log);
    ways[EFFIGY].program = program_from_effect(instance, subject->pass, log);
    efg_instance_free(instance);
    return ways[BY_HAND].program && ways[EFFIGY].program;
}

static bool have_equal_pixels(const Subject *subject, const Way ways[WAYS])
{
    int strays = 0, lit = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint8_t *ours = ways[EFFIGY].pixels[i], *theirs = ways[BY_HAND].pixels[i];
        bool differs = false;
        for (int channel = 0; channel < 4; channel++)
            differs |= abs(ours[channel] - theirs[channel]) > ROUNDING;
        strays += differs;
        lit += ours[0] || ours[1] || ours[2];
    }
    if (strays <= MOST_STRAYS && lit > SIDE * SIDE / 2)
        return true;
    fprintf(stderr, "error: %s: %d pixels differ, and %d of %d are lit\n", subject->name, strays, lit, SIDE * SIDE);
    return false;
}

static bool measure(const Subject *subject, Way ways[WAYS])
{
    glCullFace(subject->is_seen_from_inside ? GL_FRONT : GL_BACK);
    for (Way *way = ways; way < ways + WAYS; way++) {
        way->vertex_array = props_connect(way->program);
        time_layers(way, 1);
        glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, way->pixels);
    }
    if (!have_equal_pixels(subject, ways))
        return false;
    int layers = 1;
    while (time_layers(&ways[BY_HAND], layers) < SECONDS_A_TURN)
        layers *= 2;
    for (int turn = 0; turn < ROUNDS * WAYS; turn++) {
        Way *way = &ways[(turn + turn / WAYS) % WAYS];
        way->seconds[turn / WAYS] = time_layers(way, layers) / layers;
    }
    double by_hand = percentile(ways[BY_HAND].seconds, ROUNDS, 0.5),
           ours = percentile(ways[EFFIGY].seconds, ROUNDS, 0.5);
    printf("%-20s %7d %12.4f %12.4f %9.3fx\n", subject->effect, layers, by_hand * 1e3, ours * 1e3, ours / by_hand);
    return true;
}

int main(int argc, char **argv)
{
    static Way ways[WAYS];
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fputs("usage: bench-shaders [FOLDER]\n", stderr);
        return 2;
    }
    efg_log log = {0};
    efg_device *host = efg_device_create(&(efg_device_options){.log = &log}); /* it only provides the context */
    bool measured = host;
    if (host) {
        props_create();
        printf("%s, OpenGL %s\n", efg_describe_device(host).name, efg_describe_device(host).version);
        printf("Milliseconds a layer at %dx%d, medians of %d rounds, equal pixels\n", SIDE, SIDE, ROUNDS);
        printf("%-20s %7s %12s %12s %10s\n", "", "layers", "by hand", "Effigy", "ratio");
    }
    for (size_t i = 0; host && i < sizeof SUBJECTS / sizeof *SUBJECTS; i++)
        measured &=
            make_programs(argc == 2 ? argv[1] : SOURCE_FOLDER, &SUBJECTS[i], ways, &log) && measure(&SUBJECTS[i], ways);
    fputs(efg_log_text(&log), stderr);
    efg_device_destroy(host);
    efg_log_free(&log);
    return !measured;
}
