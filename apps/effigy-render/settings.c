/* The options of `effigy render` that can be checked before anything is loaded. */
#include "settings.h"

#include <string.h>

enum { DEFAULT_SIDE = 512, DEFAULT_DEGREES = 40, MAX_FRAMES = 100000, DEFAULT_RATE = 30, HIGHEST_RATE = 1000 };

static void read_mesh(const Arguments *arguments, Settings *settings)
{
    const char *value = option_value(arguments, OPTION_MESH);
    settings->shape = value ? efg_find_shape(value) : NOT_CHOSEN;
    if (!value || settings->shape >= 0)
        return;
    if (!strpbrk(value, "./"))
        refuse_value(arguments, OPTION_MESH, value, "quad, sphere, cube, torus, plane or a file");
    settings->mesh = value;
}

static void read_camera(const Arguments *arguments, Settings *settings)
{
    const char *value = option_value(arguments, OPTION_CAMERA);
    if (!value)
        return;
    float numbers[7] = {[6] = DEFAULT_DEGREES};
    int count = read_numbers(value, numbers, COUNT_OF(numbers));
    if ((count != 3 && count != 6 && count != 7) || numbers[6] <= 0 || numbers[6] >= 180)
        refuse_value(arguments, OPTION_CAMERA, value, "X,Y,Z or X,Y,Z,X,Y,Z or X,Y,Z,X,Y,Z,DEGREES (under 180)");
    settings->has_camera = true;
    settings->camera =
        (efg_orbit){{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}, numbers[6]};
    if (numbers[0] == numbers[3] && numbers[1] == numbers[4] && numbers[2] == numbers[5])
        refuse_value(arguments, OPTION_CAMERA, value, "an eye that is apart from what it looks at");
}

Settings read_settings(const Arguments *arguments)
{
    Settings settings = {.output = png_option(arguments),
                         .width = DEFAULT_SIDE,
                         .height = DEFAULT_SIDE,
                         .time = 1,
                         .frames = option_count(arguments, OPTION_FRAMES, 1, MAX_FRAMES),
                         .frames_per_second = option_count(arguments, OPTION_FPS, DEFAULT_RATE, HIGHEST_RATE)};
    size_option(arguments, &settings.width, &settings.height);
    read_probe_option(arguments, &settings);
    read_mesh(arguments, &settings);
    read_camera(arguments, &settings);
    settings.background_numbers = background_option(arguments, settings.background);
    const char *time = option_value(arguments, OPTION_TIME);
    if (time && read_numbers(time, &settings.time, 1) != 1)
        refuse_value(arguments, OPTION_TIME, time, "a number of seconds");
    check_assignments(arguments, OPTION_SET);
    check_assignments(arguments, OPTION_TEXTURE);
    return settings;
}
