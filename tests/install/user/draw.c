/* Draws the effect that is named, and prints the middle pixel. It is C and C++ at once, and calls all three libraries.
 */
#include <effigy/viewer.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 16 };

/* A game's own functions, whose names the libraries have inside them too. */
#ifdef __cplusplus
#define GAME_FUNCTION(name) extern "C" void name(void)
#else
#define GAME_FUNCTION(name) \
    void name(void); \
    void name(void)
#endif

GAME_FUNCTION(arena_free)
{
    abort();
}

GAME_FUNCTION(mutex_lock)
{
    abort();
}

GAME_FUNCTION(path_beside)
{
    abort();
}

static bool draw(efg_device *device, const char *path, efg_log *log, unsigned char pixel[4])
{
    static efg_image image;
    static efg_texture_options use;
    static efg_targets targets;
    static efg_viewer_options options;
    image.width = image.height = SIDE;
    use.target = true;
    options.log = log;
    targets.colors[0].texture = efg_texture_create(device, &image, &use);
    efg_rect middle = {SIDE / 2, SIDE / 2, 1, 1};
    efg_viewer *viewer = efg_viewer_open(device, path, &options);
    bool drawn = viewer && efg_set_targets(device, &targets) && efg_viewer_draw(viewer) &&
                 efg_read_pixels(targets.colors[0], middle, EFG_FORMAT_A8B8G8R8, pixel);
    efg_viewer_destroy(viewer);
    return drawn;
}

int main(int count, char **words)
{
    static efg_log log;
    static efg_device_options options;
    options.software = true;
    options.log = &log;
    efg_device *device = efg_device_create(&options);
    unsigned char pixel[4];
    bool drawn = count == 2 && device && draw(device, words[1], &log, pixel);
    if (drawn)
        printf("%d %d %d\n", pixel[0], pixel[1], pixel[2]);
    fputs(efg_log_text(&log), stderr);
    efg_device_destroy(device);
    efg_log_free(&log);
    return drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
