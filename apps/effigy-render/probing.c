/* --probe: the last frame is drawn under a pixel probe, whose report is printed. */
#include "settings.h"

#include <effigy/probe.h>
#include <string.h>

void read_probe_option(const Arguments *arguments, Settings *settings)
{
    const char *value = option_value(arguments, OPTION_PROBE);
    if (!value)
        return;
    float at[2] = {0};
    const int sides[2] = {settings->width, settings->height};
    bool is_pixel = read_numbers(value, at, 2) == 2;
    for (int i = 0; i < 2; i++)
        is_pixel = is_pixel && at[i] >= 0 && at[i] < (float)sides[i] && at[i] == (float)(int)at[i];
    if (!is_pixel)
        refuse_value(arguments, OPTION_PROBE, value, "X,Y of a pixel of the picture, from 0,0 at its top left");
    settings->probes = true;
    settings->probed[0] = (int)at[0];
    settings->probed[1] = (int)at[1];
}

/* A viewer's first frame is full of trial draws. */
static void rehearse(efg_viewer *viewer, efg_log *log)
{
    if (!efg_viewer_draw(viewer))
        check(false, log);
    efg_host *host = efg_describe_viewer(viewer).host;
    if (host)
        efg_host_reset(host);
}

void draw_probed(const Settings *settings, efg_device *device, efg_viewer *viewer, efg_log *log)
{
    if (settings->frames == 1)
        rehearse(viewer, log);
    efg_surface frame = efg_get_targets(device).colors[0];
    bool drawn = efg_probe_begin(device, frame, settings->probed[0], settings->probed[1]) && efg_viewer_draw(viewer);
    efg_probe *probe = drawn ? efg_probe_end(device) : NULL;
    if (!probe)
        check(false, log);
    else
        fprintf(strcmp(settings->output, "-") == 0 ? stderr : stdout, "%s\n", probe->text);
    efg_probe_free(probe);
}
