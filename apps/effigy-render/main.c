/* The helper that `effigy render` becomes. It takes the words that follow `render`. */
#include "settings.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Rendering {
    const Arguments *arguments;
    Settings settings;
    Guard guard;
    efg_log log;
    efg_device *device;
    efg_viewer *viewer;
    efg_model model;
} Rendering;

/* ---- Opening ---- */

/* FILE or FILE:ENTRY. A file whose own name has a colon wins. Free the path. */
static efg_shader_file read_shader_option(const Arguments *arguments, OptionId id)
{
    const char *value = option_value(arguments, id);
    if (!value)
        return (efg_shader_file){0};
    const char *colon = access(value, F_OK) == 0 ? NULL : strrchr(file_name_of(value), ':');
    return (efg_shader_file){.path = format_text("%.*s", (int)(colon ? (size_t)(colon - value) : strlen(value)), value),
                             .entry = colon ? colon + 1 : option_value(arguments, OPTION_ENTRY)};
}

static bool is_pair(const Arguments *arguments)
{
    return option_value(arguments, OPTION_VS) || option_value(arguments, OPTION_PS);
}

static efg_viewer *open_pair(const Rendering *rendering, const efg_viewer_options *options)
{
    const Arguments *arguments = rendering->arguments;
    efg_shader_file vertex = read_shader_option(arguments, OPTION_VS), pixel = read_shader_option(arguments, OPTION_PS);
    efg_effect *effect =
        efg_effect_load_pair(vertex.path ? &vertex : NULL, pixel.path ? &pixel : NULL, &options->load, options->log);
    efg_viewer *viewer = efg_viewer_create(rendering->device, effect, NULL, options);
    free((void *)vertex.path);
    free((void *)pixel.path);
    efg_effect_free(effect);
    return viewer;
}

/* The name of the file, or of the first loose shader, in the current folder. */
static char *default_output(const Arguments *arguments)
{
    char *path =
        is_pair(arguments)
            ? (char *)read_shader_option(arguments, option_value(arguments, OPTION_VS) ? OPTION_VS : OPTION_PS).path
            : format_text("%s", only_file(arguments));
    const char *name = file_name_of(path), *ending = ending_of(path);
    char *output = format_text("%.*s.png", (int)(ending - name) - (*ending != 0), name);
    free(path);
    return output;
}

static void refuse_effect_options(const Arguments *arguments)
{
    static const OptionId IDS[] = {OPTION_MESH, OPTION_TECHNIQUE, OPTION_PASS,
                                   OPTION_SET,  OPTION_TEXTURE,   OPTION_BACKGROUND};
    for (int i = 0; i < COUNT_OF(IDS); i++)
        if (option_value(arguments, IDS[i]))
            refuse_usage(arguments, "a scene takes no --mesh, --technique, --pass, --set, --texture or --background");
}

static void obey_effect_options(Rendering *rendering, efg_file_reader reader)
{
    const Arguments *arguments = rendering->arguments;
    const Settings *settings = &rendering->settings;
    efg_viewer_settings *view = efg_viewer_settings_of(rendering->viewer);
    efg_log *log = &rendering->log;
    Selection selection;
    check(
        select_passes(arguments, efg_instance_effect(efg_describe_viewer(rendering->viewer).instance), &selection, log),
        log);
    view->technique = selection.technique == NOT_CHOSEN ? view->technique : selection.technique;
    view->pass = selection.pass == NOT_CHOSEN ? EFG_AUTOMATIC : selection.pass;
    view->shape = settings->shape < 0 ? EFG_AUTOMATIC : settings->shape;
    if (settings->mesh) {
        check(efg_model_load(settings->mesh, &(efg_model_options){.reader = reader}, &rendering->model, log), log);
        view->model = &rendering->model;
    }
    if (settings->background_numbers)
        memcpy(view->background, settings->background, sizeof view->background);
    view->keeps_alpha = settings->background_numbers == 4;
    obey_set_options(arguments, rendering->viewer, log);
    obey_texture_options(arguments, rendering->device, rendering->viewer, reader, log);
}

static void open_viewer(Rendering *rendering)
{
    const Arguments *arguments = rendering->arguments;
    efg_viewer_options options = {.load = load_options(arguments), .log = &rendering->log};
    options.computes_textures = !arguments->values[OPTION_TEXTURE].count;
    options.load.on_file = options.load.reader.on_read = note_input;
    options.load.user = options.load.reader.user = &rendering->guard;
    options.load.watch_variables = rendering->settings.probes;
    rendering->viewer = is_pair(arguments) ? open_pair(rendering, &options)
                                           : efg_viewer_open(rendering->device, only_file(arguments), &options);
    check(rendering->viewer, &rendering->log);
    if (efg_describe_viewer(rendering->viewer).scene)
        refuse_effect_options(arguments);
    else
        obey_effect_options(rendering, options.load.reader);
    efg_viewer_settings *view = efg_viewer_settings_of(rendering->viewer);
    view->has_camera = rendering->settings.has_camera;
    view->camera = rendering->settings.camera;
    view->elapsed = 1 / (float)rendering->settings.frames_per_second;
}

/* ---- Frames ---- */

static void write_frame(Rendering *rendering, const char *path)
{
    const Settings *settings = &rendering->settings;
    efg_log *log = &rendering->log;
    void *pixels = allocate((size_t)settings->width * (size_t)settings->height, 4);
    efg_image image = {.format = settings->background_numbers == 4 ? EFG_FORMAT_A8B8G8R8 : EFG_FORMAT_X8B8G8R8,
                       .width = settings->width,
                       .height = settings->height,
                       .data = pixels};
    efg_blob png = {0};
    bool written =
        efg_read_pixels(efg_get_targets(rendering->device).colors[0], (efg_rect){0}, EFG_FORMAT_A8B8G8R8, pixels) &&
        efg_encode_png(&image, &png, log) && write_output(path, &png, log);
    efg_blob_free(&png);
    free(pixels);
    check(written, log);
}

static void report_first_frame(Rendering *rendering)
{
    efg_viewer_warn(rendering->viewer, &rendering->log);
    bool has_warnings = rendering->log.count;
    check(true, &rendering->log);
    if (has_warnings)
        fputs("effigy: --texture NAME=FILE gives a texture, and --set NAME=VALUE a value\n", stderr);
    efg_blob fed;
    unsigned what = option_value(rendering->arguments, OPTION_VERBOSE) ? EFG_FED_ALL : EFG_FED_GUESS | EFG_FED_LIGHTS;
    check(efg_viewer_list_fed(rendering->viewer, what, &fed), &rendering->log);
    if (fed.size)
        fprintf(stderr, "effigy: set by convention:%s\n", fed.data);
    efg_blob_free(&fed);
}

/* A terminal gets one line that is rewritten, and anything else a line for each tenth. */
static void show_progress(int done, int frames)
{
    if (frames > 1 && isatty(STDERR_FILENO))
        fprintf(stderr, done < frames ? "\rframe %d of %d" : "\rframe %d of %d\n", done, frames);
    else if (frames > 1 && done * 10 / frames != (done - 1) * 10 / frames)
        fprintf(stderr, "frame %d of %d\n", done, frames);
}

static void print_summary(const Rendering *rendering)
{
    const Settings *settings = &rendering->settings;
    FILE *out = strcmp(settings->output, "-") == 0 ? stderr : stdout;
    efg_viewer_info info = efg_describe_viewer(rendering->viewer);
    char *last = frame_path(settings, settings->frames - 1);
    fprintf(out, "%s: %dx%d", last, settings->width, settings->height);
    free(last);
    if (info.instance) {
        const char *name = efg_describe_technique(efg_instance_effect(info.instance), info.technique).name;
        fprintf(out, ", technique %d%s%s", info.technique, *name ? " " : "", name);
    }
    efg_device_info device = efg_describe_device(rendering->device);
    fprintf(out, "\ndevice: %s, %s%s\n", device.name, device.api == EFG_API_GL ? "OpenGL " : "", device.version);
}

static void draw_frames(Rendering *rendering)
{
    const Settings *settings = &rendering->settings;
    efg_image image = {.width = settings->width, .height = settings->height};
    efg_texture *target = efg_texture_create(rendering->device, &image, &(efg_texture_options){.target = true});
    check(target && efg_set_targets(rendering->device, &(efg_targets){.colors = {{.texture = target}}}),
          &rendering->log);
    for (int frame = 0; frame < settings->frames; frame++) {
        efg_viewer_settings_of(rendering->viewer)->time =
            settings->time + (float)frame / (float)settings->frames_per_second;
        if (settings->probes && frame == settings->frames - 1)
            draw_probed(settings, rendering->device, rendering->viewer, &rendering->log);
        else
            check(efg_viewer_draw(rendering->viewer), &rendering->log);
        protect_inputs(&rendering->guard, rendering->arguments, settings);
        if (frame == 0)
            report_first_frame(rendering);
        char *path = frame_path(settings, frame);
        if (path)
            write_frame(rendering, path);
        free(path);
        show_progress(frame + 1, settings->frames);
    }
}

static int run_render(const Arguments *arguments)
{
    Rendering rendering = {.arguments = arguments, .settings = read_settings(arguments)};
    if (is_pair(arguments) && (arguments->files.count || option_value(arguments, OPTION_PROFILE)))
        refuse_usage(arguments, "--vs and --ps take the place of FILE and --profile");
    if (!is_pair(arguments))
        only_file(arguments);
    char *output = rendering.settings.output ? NULL : default_output(arguments);
    if (output)
        rendering.settings.output = output;
    efg_device_options options = device_options(arguments, &rendering.log);
    rendering.device = efg_device_create(&options);
    check(rendering.device, &rendering.log);
    start_guard(&rendering.guard, &rendering.settings);
    open_viewer(&rendering);
    protect_inputs(&rendering.guard, arguments, &rendering.settings);
    draw_frames(&rendering);
    print_summary(&rendering);
    efg_viewer_destroy(rendering.viewer);
    efg_device_destroy(rendering.device);
    efg_model_free(&rendering.model);
    free(rendering.guard.outputs);
    free(output);
    return EXIT_SUCCESS;
}

int main(int count, char **words)
{
    static const Command RENDER = {
        "render", "FILE [-o OUT.png]",
        "Draws a scene, or an effect with a mesh, a camera, a light and stand-in textures. Parameters are fed by\n"
        "their semantics and conventional names. With no --technique, it takes the first that shows. With no OUT,\n"
        "the picture is FILE's name with .png, in the current folder.",
        TAKES(OUTPUT) | TAKES(SIZE) | TAKES(MESH) | TAKES(TECHNIQUE) | TAKES(PASS) | TAKES(SET) | TAKES(TEXTURE) |
            TAKES(CAMERA) | TAKES(BACKGROUND) | TAKES(TIME) | TAKES(FRAMES) | TAKES(FPS) | TAKES(VS) | TAKES(PS) |
            TAKES(GLES) | TAKES(SOFTWARE) | TAKES(VERBOSE) | TAKES(PROBE) | TAKES_SOURCE,
        run_render};
    return run_command(&RENDER, count, words);
}
