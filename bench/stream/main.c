/* bench-stream: what streaming in 500 textures and 50 effects adds to the drawing thread's frames.
 *
 * Frames start 120 times a second. Each is timed by the clock until the device has drawn it, and also in the thread's
 * processor time, which other programs disturb less. The same scene is drawn with nothing loading, and then while ten
 * files are requested in each frame. The first draw with each effect, in which the driver compiles, is timed apart. */
#include "assets.h"
#include "common/measure.h"

#include <effigy/resources.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MAX_FRAMES = 20000, IDLE_FRAMES = 300, REQUESTS_PER_FRAME = 10, OBJECTS = 20, TARGET_SIDE = 16 };

#define FRAME_SECONDS (1.0 / 120)

typedef struct Bench {
    const char *folder;
    efg_device *device;
    efg_resources *resources;
    efg_resource *quad;
    efg_live *scene, *lives[EFFECTS];
    efg_resource *textures[TEXTURES];
    int requested, drawn; /* assets, and effects that have had their first draw */
    double frames[MAX_FRAMES], busy[MAX_FRAMES], first_draws[EFFECTS];
    int frame_count;
} Bench;

static double thread_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool draw(const Bench *bench, const efg_live *live, int count)
{
    bool drawn = true;
    for (int i = 0; drawn && i < count; i++)
        drawn = efg_apply(bench->device, efg_live_instance(live), 0) &&
                efg_draw(bench->device, efg_resource_mesh(bench->quad));
    efg_finish(bench->device);
    return drawn;
}

/* Every eleventh is an effect. */
static void request_next(Bench *bench)
{
    enum { CYCLE = ASSETS / EFFECTS };
    int round = bench->requested / CYCLE, place = bench->requested % CYCLE, texture = bench->requested++ - round;
    char path[LONGEST_PATH];
    asset_path(bench->folder, place == CYCLE - 1 ? TEXTURES + round : texture, path);
    if (place < CYCLE - 1) {
        bench->textures[texture] = efg_request_texture(bench->resources, path);
        return;
    }
    bench->lives[round] = efg_live_create(efg_request_effect(bench->resources, path, NULL, 0));
    efg_live_set_texture(bench->lives[round], "Map", bench->textures[texture - 1]);
}

static bool draw_new_effect(Bench *bench)
{
    if (bench->drawn == EFFECTS || !efg_describe_resource(efg_live_effect(bench->lives[bench->drawn])).version)
        return true;
    double start = seconds_now();
    bool drawn = draw(bench, bench->lives[bench->drawn], 1);
    bench->first_draws[bench->drawn++] = (seconds_now() - start) * 1e3;
    return drawn;
}

static bool run_frame(Bench *bench, bool streams)
{
    double start = seconds_now(), busy_start = thread_seconds();
    for (int i = 0; streams && i < REQUESTS_PER_FRAME && bench->requested < ASSETS; i++)
        request_next(bench);
    efg_resources_update(bench->resources);
    bool drawn = efg_clear(bench->device, EFG_CLEAR_COLOR, NULL, 1, 0) && draw(bench, bench->scene, OBJECTS);
    bench->busy[bench->frame_count] = (thread_seconds() - busy_start) * 1e3;
    bench->frames[bench->frame_count++] = (seconds_now() - start) * 1e3;
    drawn = drawn && draw_new_effect(bench);
    double rest = start + FRAME_SECONDS - seconds_now();
    if (rest > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)(rest * 1e9)}, NULL);
    return drawn && bench->frame_count < MAX_FRAMES;
}

static double report(const char *name, double *times, int count)
{
    double median = percentile(times, count, 0.5), high = percentile(times, count, 0.99);
    printf("%-34s %5d times: median %6.2f ms, 99th percentile %6.2f ms, longest %6.2f ms\n", name, count, median, high,
           times[count - 1]);
    return high;
}

static bool set_scene(Bench *bench)
{
    char path[LONGEST_PATH];
    asset_path(bench->folder, ASSETS, path);
    efg_texture *target = efg_texture_create(bench->device, &(efg_image){.width = TARGET_SIDE, .height = TARGET_SIDE},
                                             &(efg_texture_options){.target = true});
    bench->quad = efg_request_mesh(bench->resources, "quad");
    bench->scene = efg_live_create(efg_request_effect(bench->resources, path, NULL, 0));
    return efg_resources_wait(bench->resources) &&
           efg_set_targets(bench->device, &(efg_targets){.colors = {{.texture = target}}}) &&
           efg_clear(bench->device, EFG_CLEAR_COLOR, NULL, 1, 0) && draw(bench, bench->scene, OBJECTS);
}

static bool measure(Bench *bench, size_t bytes)
{
    bool done = set_scene(bench);
    while (done && bench->frame_count < IDLE_FRAMES)
        done = run_frame(bench, false);
    if (!done)
        return false;
    printf("%s; %zu MiB of textures\n", efg_describe_device(bench->device).name, bytes >> 20);
    double idle = report("frames with nothing loading", bench->frames, bench->frame_count);
    double idle_busy = report("  in processor time", bench->busy, bench->frame_count);
    for (bench->frame_count = 0; done && (bench->drawn < EFFECTS || efg_resources_pending(bench->resources));)
        done = run_frame(bench, true);
    if (!done || !efg_resources_wait(bench->resources))
        return false;
    double streaming = report("frames while streaming", bench->frames, bench->frame_count);
    double streaming_busy = report("  in processor time", bench->busy, bench->frame_count);
    report("first draws, with driver compiles", bench->first_draws, EFFECTS);
    printf("streaming adds %.2f ms at the 99th percentile, and %.2f ms in processor time\n", streaming - idle,
           streaming_busy - idle_busy);
    return true;
}

int main(void)
{
    static Bench bench;
    char folder[] = "/tmp/effigy-bench-XXXXXX", path[LONGEST_PATH];
    efg_log log = {0};
    size_t bytes = 0;
    bool done = (bench.folder = mkdtemp(folder)) != NULL;
    for (int asset = 0; done && asset <= ASSETS; asset++) /* the one more is the scene's effect */
        done = write_asset(folder, asset, &bytes, &log);
    bench.device = done ? efg_device_create(&(efg_device_options){.log = &log}) : NULL;
    bench.resources =
        bench.device ? efg_resources_create(bench.device, &(efg_resources_options){.watch = true}, &log) : NULL;
    done = bench.resources && measure(&bench, bytes);
    efg_resources_destroy(bench.resources);
    efg_device_destroy(bench.device);
    for (int asset = 0; asset <= ASSETS; asset++) {
        asset_path(folder, asset, path);
        remove(path);
    }
    rmdir(folder);
    if (!done)
        fprintf(stderr, "bench-stream: a file could not be written, loaded or drawn\n%s", efg_log_text(&log));
    efg_log_free(&log);
    return !done;
}
