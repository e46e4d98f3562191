/* The helper that `effigy render` becomes. It takes the words that follow `render`. */
#include "stage.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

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

static efg_effect *load_file(Stage *stage)
{
    const char *path = only_file(stage->arguments);
    if (strcasecmp(ending_of(path), "xml") != 0)
        return load_only_file(stage->arguments);
    efg_load_options options = load_options(stage->arguments);
    stage->descriptor = efg_descriptor_load(path, NULL, &stage->log);
    efg_effect *effect =
        stage->descriptor ? efg_descriptor_load_effect(stage->descriptor, &options, &stage->log) : NULL;
    check(effect, &stage->log);
    return effect;
}

/* Its textures wait for the device, and --technique wins over its own. */
static void obey_descriptor(Stage *stage)
{
    check(efg_descriptor_apply(stage->descriptor, stage->instance, NULL, NULL, &stage->log), &stage->log);
    if (stage->selection.technique == NOT_CHOSEN && efg_describe_descriptor(stage->descriptor).technique)
        stage->selection.technique = efg_get_technique(stage->instance);
}

static efg_effect *load_effect(Stage *stage)
{
    const Arguments *arguments = stage->arguments;
    if (!option_value(arguments, OPTION_VS) && !option_value(arguments, OPTION_PS))
        return load_file(stage);
    if (arguments->files.count || option_value(arguments, OPTION_PROFILE))
        refuse_usage(arguments, "--vs and --ps take the place of FILE and --profile");
    efg_shader_file vertex = read_shader_option(arguments, OPTION_VS), pixel = read_shader_option(arguments, OPTION_PS);
    efg_load_options options = load_options(arguments);
    efg_log log = {0};
    efg_effect *effect = efg_effect_load_pair(vertex.path ? &vertex : NULL, pixel.path ? &pixel : NULL, &options, &log);
    free((void *)vertex.path);
    free((void *)pixel.path);
    check(effect, &log);
    return effect;
}

/* The name of the effect, in the current folder. */
static char *default_output(const efg_effect *effect)
{
    const char *path = efg_file_at(effect, 0), *name = file_name_of(path), *ending = ending_of(path);
    return format_text("%.*s.png", (int)(ending - name) - (*ending != 0), name);
}

static void write_frame(Stage *stage, const char *path)
{
    efg_image image = {.format = stage->settings.keeps_alpha ? EFG_FORMAT_A8B8G8R8 : EFG_FORMAT_X8B8G8R8,
                       .width = stage->settings.width,
                       .height = stage->settings.height,
                       .data = stage->pixels};
    efg_blob png;
    check(efg_encode_png(&image, &png, &stage->log) && write_output(path, &png, &stage->log), &stage->log);
    efg_blob_free(&png);
}

static void print_summary(const Stage *stage, Take take)
{
    const Settings *settings = &stage->settings;
    FILE *out = strcmp(settings->output, "-") == 0 ? stderr : stdout;
    efg_device_info device = efg_describe_device(stage->device);
    const char *technique = efg_describe_technique(stage->effect, take.technique).name;
    fprintf(out, "%s: %dx%d, technique %d%s%s\n", settings->output, settings->width, settings->height, take.technique,
            *technique ? " " : "", technique);
    fprintf(out, "device: %s, %s%s\n", device.name, device.api == EFG_API_GL ? "OpenGL " : "", device.version);
}

static void shoot(Stage *stage)
{
    const Settings *settings = &stage->settings;
    stage->pixels = allocate((size_t)settings->width * (size_t)settings->height, 4);
    stage->time = settings->time;
    Take take = find_take(stage);
    report_stand_ins(stage);
    report_inputs(stage);
    for (int frame = 0; frame < settings->frames; frame++) {
        stage->time = settings->time + (float)frame / (float)settings->frames_per_second;
        if (frame)
            draw_frame(stage, take);
        char *path = frame_path(settings, frame);
        if (path)
            write_frame(stage, path);
        free(path);
    }
    print_summary(stage, take);
    free(stage->pixels);
}

static int run_render(const Arguments *arguments)
{
    Stage stage = {.arguments = arguments, .settings = read_settings(arguments)};
    efg_effect *effect = load_effect(&stage);
    if (stage.settings.mesh)
        check(efg_model_load(stage.settings.mesh, NULL, &stage.model, &stage.log), &stage.log);
    char *output = stage.settings.output ? NULL : default_output(effect);
    if (output)
        stage.settings.output = output;
    stage.effect = effect;
    stage.instance = efg_instance_create(effect);
    if (!stage.instance)
        fail(EXIT_BAD_INPUT, "out of memory");
    check(select_passes(arguments, effect, &stage.selection, &stage.log), &stage.log);
    if (stage.descriptor)
        obey_descriptor(&stage);
    find_inputs(&stage);
    stage.device =
        efg_device_create(&(efg_device_options){.api = option_value(arguments, OPTION_GLES) ? EFG_API_GLES : EFG_API_GL,
                                                .software = option_value(arguments, OPTION_SOFTWARE),
                                                .log = &stage.log});
    check(stage.device, &stage.log);
    open_textures(&stage);
    shoot(&stage);
    close_textures(&stage);
    free_inputs(&stage);
    efg_device_destroy(stage.device);
    efg_instance_free(stage.instance);
    efg_effect_free(effect);
    efg_descriptor_free(stage.descriptor);
    efg_model_free(&stage.model);
    free(output);
    return EXIT_SUCCESS;
}

int main(int count, char **words)
{
    static const Command RENDER = {"render", "FILE [-o OUT.png]",
                                   "Draws an effect with a mesh, a camera, a light and stand-in textures. Parameters "
                                   "are fed by their semantics and\n"
                                   "conventional names. With no --technique, it takes the first that shows. With no "
                                   "OUT, the picture is FILE's name\n"
                                   "with .png, in the current folder.",
                                   TAKES(OUTPUT) | TAKES(SIZE) | TAKES(MESH) | TAKES(TECHNIQUE) | TAKES(PASS) |
                                       TAKES(SET) | TAKES(TEXTURE) | TAKES(CAMERA) | TAKES(BACKGROUND) | TAKES(TIME) |
                                       TAKES(FRAMES) | TAKES(FPS) | TAKES(VS) | TAKES(PS) | TAKES(GLES) |
                                       TAKES(SOFTWARE) | TAKES(VERBOSE) | TAKES_SOURCE,
                                   run_render};
    return run_command(&RENDER, count, words);
}
