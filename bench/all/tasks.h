/* What is done with an input: calls of the library, or a program. A row of the table is one task on one input. */
#ifndef BENCH_ALL_TASKS_H
#define BENCH_ALL_TASKS_H

#include "inputs.h"

#include <effigy/scene.h>

/* What a task's steps share. They run in a process of their own, so what is not timed need not be freed. */
typedef struct Work {
    const char *path;
    efg_log log;
    efg_effect *effect;
    efg_instance *instance;
    efg_bitmap bitmap;
    efg_device *device;
    efg_texture *texture;
    efg_mesh *mesh;
    efg_scene *scene;
    int frame;
} Work;

typedef bool Step(Work *work);

enum { MOST_PREPARATIONS = 4, MOST_WORDS = 10 };

typedef struct Task {
    const char *name;
    unsigned kinds;
    Step *run, *preparations[MOST_PREPARATIONS];
    bool loads;   /* so it also takes the inputs that are only loaded */
    bool is_cold; /* each run is the first in its process */

    /* In place of steps. The input stands for "IN", and "OUT.png" is a file of that name in the folder of inputs. */
    const char *command[MOST_WORDS];
} Task;

/* tasks.c */

extern const Task TASKS[];
extern const int TASK_COUNT;

/* calls.c: each frees what it makes, but for those that keep. */

Step keep_effect, keep_bitmap;
Step preprocess_source, load_effect, compile_effect, inspect_effect, translate_effect, disassemble_binary,
    decompile_binary;
Step load_descriptor, fill_texture, load_bitmap, encode_bitmap, load_model, decode_with_stb, run_with_lua;

/* drawing.c: each waits until the device has drawn. */

Step keep_device, keep_shape, keep_texture, keep_scene;
Step draw_once, draw_a_thousand, upload_bitmap, preview_texture, draw_frame;

/* timing.c */

typedef struct Timing {
    int runs;
    double first_ms, median_ms, processor_ms, peak_megabytes;
} Timing;

/* Runs it once, and again until the time is spent. On failure it prints why, and gives false. */
bool time_task(const Task *task, const char *path, const char *folder, double seconds, Timing *timing);

#endif
