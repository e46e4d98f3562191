/* The options of `effigy render` that can be checked before anything is loaded. */
#include "stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_SIDE = 512, LARGEST_SIDE = 8192, MAX_FRAMES = 100000, DEFAULT_RATE = 30, HIGHEST_RATE = 1000 };

static void read_size(const Arguments *arguments, Settings *settings)
{
    const char *value = option_value(arguments, OPTION_SIZE);
    if (!value)
        return;
    char *end;
    long width = strtol(value, &end, 10), height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : width;
    if (*end || width < 1 || width > LARGEST_SIDE || height < 1 || height > LARGEST_SIDE)
        refuse_usage(arguments, "--size takes WIDTHxHEIGHT, each from 1 to %d, not '%s'", LARGEST_SIDE, value);
    settings->width = (int)width;
    settings->height = (int)height;
}

/* A mesh from a file is seen from where the cube is. */
static void read_mesh(const Arguments *arguments, Settings *settings)
{
    const char *value = option_value(arguments, OPTION_MESH);
    settings->shape = value ? efg_find_shape(value) : NOT_CHOSEN;
    if (!value || settings->shape >= 0)
        return;
    if (!strpbrk(value, "./"))
        refuse_value(arguments, OPTION_MESH, value, "quad, sphere, cube, torus, plane or a file");
    settings->mesh = value;
    settings->shape = EFG_SHAPE_CUBE;
}

static void read_camera(const Arguments *arguments, Settings *settings)
{
    const char *value = option_value(arguments, OPTION_CAMERA);
    if (!value)
        return;
    float numbers[7] = {[6] = camera_for(EFG_SHAPE_SPHERE).degrees};
    int count = read_numbers(value, numbers, COUNT_OF(numbers));
    if ((count != 3 && count != 6 && count != 7) || numbers[6] <= 0 || numbers[6] >= 180)
        refuse_value(arguments, OPTION_CAMERA, value, "X,Y,Z or X,Y,Z,X,Y,Z or X,Y,Z,X,Y,Z,DEGREES (under 180)");
    settings->has_camera = true;
    settings->camera = (Camera){{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}, numbers[6]};
    Vector forward = camera_forward(&settings->camera);
    if (!(fabsf(dot(forward, forward) - 1) < 0.5F))
        refuse_value(arguments, OPTION_CAMERA, value, "an eye that is apart from what it looks at");
}

static void read_background(const Arguments *arguments, Settings *settings)
{
    const char *value = option_value(arguments, OPTION_BACKGROUND);
    int count = value ? read_numbers(value, settings->background, 4) : 3;
    if (count != 3 && count != 4)
        refuse_value(arguments, OPTION_BACKGROUND, value, "R,G,B, R,G,B,A, #rrggbb or #rrggbbaa");
    settings->keeps_alpha = count == 4;
}

Settings read_settings(const Arguments *arguments)
{
    Settings settings = {.output = output_option(arguments, NULL),
                         .width = DEFAULT_SIDE,
                         .height = DEFAULT_SIDE,
                         .background = {0.2F, 0.2F, 0.24F, 1},
                         .time = 1,
                         .frames = option_count(arguments, OPTION_FRAMES, 1, MAX_FRAMES),
                         .frames_per_second = option_count(arguments, OPTION_FPS, DEFAULT_RATE, HIGHEST_RATE)};
    read_size(arguments, &settings);
    read_mesh(arguments, &settings);
    read_camera(arguments, &settings);
    read_background(arguments, &settings);
    const char *time = option_value(arguments, OPTION_TIME);
    if (time && read_numbers(time, &settings.time, 1) != 1)
        refuse_value(arguments, OPTION_TIME, time, "a number of seconds");
    if (settings.output && *ending_of(settings.output) && strcasecmp(ending_of(settings.output), "png") != 0)
        refuse_value(arguments, OPTION_OUTPUT, settings.output, "the name of a PNG file");
    check_assignments(arguments, OPTION_SET);
    check_assignments(arguments, OPTION_TEXTURE);
    return settings;
}

char *frame_path(const Settings *settings, int frame)
{
    const char *path = settings->output;
    for (const char *sign = file_name_of(path); (sign = strchr(sign, '%')); sign++) {
        int digits = sign[1] == '0' && sign[2] >= '1' && sign[2] <= '9' ? sign[2] - '0' : 0;
        const char *letter = sign + (digits ? 3 : 1);
        if (*letter == 'd')
            return format_text("%.*s%0*d%s", (int)(sign - path), path, digits, frame, letter + 1);
    }
    return frame == settings->frames - 1 ? format_text("%s", path) : NULL;
}
