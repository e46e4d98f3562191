/* The helper that `effigy preview` becomes. It takes the words that follow `preview`. */
#include "common/choices.h"

#include <ctype.h>
#include <effigy/assets.h>
#include <effigy/preview.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct Request {
    const char *path, *output; /* with --texel and no -o, there is no output */
    efg_preview_options preview;
    bool finds_range, has_texel;
    efg_rect rect; /* zeros for the texture's own size */
    int texel[2];
    float background[4];
} Request;

/* ---- Options ---- */

static unsigned read_channels(const Arguments *arguments)
{
    static const char LETTERS[] = "rgba";
    const char *value = option_value(arguments, OPTION_CHANNELS);
    if (value && (!*value || value[strspn(value, "rgbaRGBA")]))
        refuse_value(arguments, OPTION_CHANNELS, value, "one or more of the letters r, g, b and a");
    unsigned channels = 0;
    for (const char *at = value ? value : LETTERS; *at; at++)
        channels |= 1U << (strchr(LETTERS, tolower(*at)) - LETTERS);
    return channels;
}

/* One or two numbers. False, and they are left alone, if the option is not given. */
static bool read_indices(const Arguments *arguments, OptionId id, int *indices, int count)
{
    const char *value = option_value(arguments, id);
    float numbers[2];
    bool valid = value && read_numbers(value, numbers, COUNT_OF(numbers)) == count;
    for (int i = 0; valid && i < count; i++) {
        valid = numbers[i] >= 0 && numbers[i] <= 4 * EFG_MAX_IMAGE_SIDE && numbers[i] == floorf(numbers[i]);
        indices[i] = valid ? (int)numbers[i] : 0;
    }
    if (value && !valid)
        refuse_value(arguments, id, value, count == 1 ? "a whole number from 0" : "X,Y, whole numbers from 0");
    return valid;
}

static void read_range(const Arguments *arguments, Request *request)
{
    const char *value = option_value(arguments, OPTION_RANGE);
    float ends[2] = {0, 1};
    request->finds_range = value && strcasecmp(value, "auto") == 0;
    if (value && !request->finds_range && (read_numbers(value, ends, 2) != 2 || ends[0] == ends[1]))
        refuse_value(arguments, OPTION_RANGE, value, "two numbers that differ, as in 0,16, or auto");
    request->preview.low = ends[0];
    request->preview.high = ends[1];
}

static Request read_request(const Arguments *arguments)
{
    Request request = {.path = only_file(arguments), .output = png_option(arguments)};
    request.preview.channels = read_channels(arguments);
    request.preview.unmarked = option_value(arguments, OPTION_UNMARKED);
    request.preview.keep_alpha = !background_option(arguments, request.background);
    read_indices(arguments, OPTION_LEVEL, &request.preview.level, 1);
    read_indices(arguments, OPTION_SLICE, &request.preview.slice, 1);
    request.has_texel = read_indices(arguments, OPTION_TEXEL, request.texel, 2);
    read_range(arguments, &request);
    size_option(arguments, &request.rect.width, &request.rect.height);
    check_assignments(arguments, OPTION_SET);
    if (!request.output && !request.has_texel)
        refuse_usage(arguments, "give -o OUT.png, or --texel X,Y");
    return request;
}

/* ---- The texture ---- */

static void load_from_effect(const Arguments *arguments, const char *name, efg_bitmap *bitmap, efg_log *log)
{
    efg_effect *effect = load_only_file(arguments);
    efg_instance *instance = efg_instance_create(effect);
    if (!instance)
        fail(EXIT_BAD_INPUT, "out of memory");
    const Words *assignments = &arguments->values[OPTION_SET];
    for (int i = 0; i < assignments->count; i++)
        check(set_parameter(instance, assignments->items[i], log), log);
    efg_param param = find_parameter(effect, name);
    efg_texture_source source = efg_describe_texture_source(effect, param);
    if (!source.file && !source.function)
        check(log_error(log, only_file(arguments), "there is no texture '%s' that names a file or a function", name),
              log);
    check(efg_bitmap_for_param(instance, param, NULL, bitmap, log), log);
    efg_instance_free(instance);
    efg_effect_free(effect);
}

static void check_surface(const Request *request, const efg_image *image, efg_log *log)
{
    int level = request->preview.level;
    if (level >= image->levels)
        check(log_error(log, request->path, "there is no level %d; the last is %d", level, image->levels - 1), log);
    int slices = efg_image_level(image, 0, level).depth;
    if (request->preview.slice >= slices)
        check(log_error(log, request->path, "there is no slice %d in level %d; the last is %d", request->preview.slice,
                        level, slices - 1),
              log);
}

static void load(const Arguments *arguments, const Request *request, efg_bitmap *bitmap, efg_log *log)
{
    const char *param = option_value(arguments, OPTION_PARAM);
    efg_image_options options = {.keep_levels = request->preview.level == 0};
    if (param)
        load_from_effect(arguments, param, bitmap, log);
    else
        check(efg_bitmap_load(request->path, &options, bitmap, log), log);
    check_surface(request, &bitmap->image, log);
}

/* ---- Results ---- */

static void write_picture(efg_device *device, efg_texture *texture, const Request *request, efg_log *log)
{
    efg_image picture = {.width = request->rect.width, .height = request->rect.height};
    efg_surface target = {.texture = efg_texture_create(device, &picture, &(efg_texture_options){.target = true})};
    check(target.texture && efg_set_targets(device, &(efg_targets){.colors = {target}}) &&
              efg_clear(device, EFG_CLEAR_COLOR, request->background, 0, 0) &&
              efg_preview(texture, request->rect, &request->preview),
          log);
    void *pixels = allocate(efg_image_size(&picture), 1);
    picture.data = pixels;
    efg_blob png = {0};
    check(efg_read_pixels(target, (efg_rect){0}, picture.format, pixels) && efg_encode_png(&picture, &png, log) &&
              write_output(request->output, &png, log),
          log);
    efg_blob_free(&png);
    free(pixels);
}

static void print_texture(FILE *out, const Request *request, efg_image image)
{
    efg_format_info format;
    efg_describe_format(image.format, &format);
    fprintf(out, "%s: %dx%d, from a %dx%d", request->output, request->rect.width, request->rect.height, image.width,
            image.height);
    if (image.kind == EFG_TEXTURE_VOLUME)
        fprintf(out, "x%d", image.depth);
    fprintf(out, " %s %s, values %g to %g\n", format.name, image.kind == EFG_TEXTURE_CUBE ? "cube" : "texture",
            request->preview.low, request->preview.high);
}

static void print_texel(FILE *out, efg_texture *texture, const Request *request, efg_log *log)
{
    static const char *const FACES[] = {" of +X", " of -X", " of +Y", " of -Y", " of +Z", " of -Z"};
    efg_texel texel;
    if (!efg_read_texel(texture, request->rect, &request->preview, request->texel[0], request->texel[1], &texel))
        check(log_error(log, request->path, "no texel shows at %d,%d of the %dx%d picture", request->texel[0],
                        request->texel[1], request->rect.width, request->rect.height),
              log);
    fprintf(out, "texel %d,%d%s: %g %g %g %g\n", texel.x, texel.y,
            efg_describe_texture(texture).kind == EFG_TEXTURE_CUBE ? FACES[texel.surface.layer] : "", texel.value[0],
            texel.value[1], texel.value[2], texel.value[3]);
}

static int run_preview(const Arguments *arguments)
{
    Request request = read_request(arguments);
    efg_log log = {0};
    efg_bitmap bitmap;
    load(arguments, &request, &bitmap, &log);
    efg_device_options options = device_options(arguments, &log);
    efg_device *device = efg_device_create(&options);
    check(device, &log);
    efg_texture *texture = efg_texture_create(device, &bitmap.image, NULL);
    efg_bitmap_free(&bitmap);
    check(texture, &log);
    if (!request.rect.width)
        request.rect = efg_preview_rect(texture, request.preview.level);
    if (request.finds_range)
        check(efg_find_range(texture, &request.preview, &request.preview.low, &request.preview.high), &log);

    FILE *out = request.output && strcmp(request.output, "-") == 0 ? stderr : stdout;
    if (request.has_texel)
        print_texel(out, texture, &request, &log);
    if (request.output) {
        write_picture(device, texture, &request, &log);
        print_texture(out, &request, efg_describe_texture(texture));
    }
    efg_device_destroy(device);
    return EXIT_SUCCESS;
}

int main(int count, char **words)
{
    static const Command PREVIEW = {
        "preview", "TEXTURE -o OUT.png",
        "Draws a DDS, PNG, JPEG, BMP, TGA or HDR file, by default with one pixel for each texel. A cube is unfolded\n"
        "into a cross. Alpha goes into the picture, unless there is a --background to blend with.",
        TAKES(OUTPUT) | TAKES(CHANNELS) | TAKES(LEVEL) | TAKES(SLICE) | TAKES(RANGE) | TAKES(UNMARKED) | TAKES(TEXEL) |
            TAKES(SIZE) | TAKES(BACKGROUND) | TAKES(PARAM) | TAKES(SET) | TAKES(DEFINE) | TAKES(INCLUDE) | TAKES(GLES) |
            TAKES(SOFTWARE),
        run_preview};
    return run_command(&PREVIEW, count, words);
}
