/* The commands that make, set and check textures and targets. */
#include "runner.h"

#include "base/names.h"

#include <math.h>
#include <stdlib.h>

static const double FLOAT_TOLERANCE = 0.001, BYTE_TOLERANCE = 1.5 / 255;

efg_rect take_rect(Command *command)
{
    efg_rect rect = {.width = 1, .height = 1};
    rect.x = take_int(command);
    rect.y = take_int(command);
    if (at_number(command)) {
        rect.width = take_int(command);
        rect.height = take_int(command);
    }
    return rect;
}

static efg_texture *texture_named(const Run *run, const Command *command, const char *name, size_t length)
{
    for (int i = run->textures.count - 1; i >= 0; i--)
        if (strlen(run->textures.items[i].name) == length && !strncmp(run->textures.items[i].name, name, length))
            return run->textures.items[i].texture;
    command_fail(command, "there is no texture '%s'", name);
}

efg_texture *take_texture(Run *run, Command *command)
{
    if (take_if(command, "none"))
        return NULL;
    const char *name = take_word(command);
    return texture_named(run, command, name, strlen(name));
}

static efg_surface take_surface(Run *run, Command *command)
{
    const char *word = take_word(command);
    char *end = (char *)word + strcspn(word, ":");
    efg_surface surface = {.texture = texture_named(run, command, word, (size_t)(end - word))};
    if (*end)
        surface.layer = (int)strtol(end + 1, &end, 10);
    if (*end)
        surface.level = (int)strtol(end + 1, &end, 10);
    return surface;
}

/* A size and, if one follows, a format. */
static efg_image take_image(Command *command)
{
    efg_image image = {.format = EFG_FORMAT_A32B32G32R32F};
    char *end;
    image.width = (int)strtol(take_word(command), &end, 10);
    if (*end != 'x')
        command_fail(command, "a size is like 4x4");
    image.height = (int)strtol(end + 1, &end, 10);
    if (*end == 'x') {
        image.depth = (int)strtol(end + 1, &end, 10);
        image.kind = EFG_TEXTURE_VOLUME;
    }
    efg_format_info info;
    for (int i = 0; efg_format_at(i) && efg_describe_format(efg_format_at(i), &info); i++)
        if (take_if(command, info.name))
            image.format = info.format;
    return image;
}

static efg_texture *add_texture(Run *run, const char *name, const efg_image *image, efg_texture_options options)
{
    efg_texture *texture = efg_texture_create(run->device, image, &options);
    if (texture)
        LIST_PUSH(&run->arena, run->textures, (NamedTexture){name, texture});
    return texture;
}

static const void *take_texels(Run *run, Command *command, const efg_image *image, bool as_bytes)
{
    Numbers numbers = take_numbers(&run->arena, command);
    size_t size = efg_image_size(image);
    size_t given = as_bytes ? (size_t)numbers.count : efg_pixels_size(image->format, numbers.count / 4, 1, 1);
    if (given != size || (!as_bytes && numbers.count % 4))
        command_fail(command, "the numbers make %zu bytes, and the texture has %zu", given, size);
    unsigned char *bytes = arena_take(&run->arena, size);
    for (size_t i = 0; as_bytes && i < size; i++)
        bytes[i] = (unsigned char)numbers.items[i];
    efg_image row = {.format = EFG_FORMAT_A32B32G32R32F,
                     .width = numbers.count / 4,
                     .height = 1,
                     .data = as_floats(&run->arena, numbers)};
    if (!as_bytes && !efg_convert_pixels(&row, image->format, bytes))
        command_fail(command, "this format has to be given as bytes");
    return bytes;
}

bool command_texture(Run *run, Command *command)
{
    const char *name = take_word(command);
    efg_image image = take_image(command);
    efg_texture_options options = {0};
    while (*peek_word(command) && !image.data) {
        if (take_if(command, "cube"))
            image.kind = EFG_TEXTURE_CUBE;
        else if (take_if(command, "levels"))
            image.levels = take_int(command);
        else if (take_if(command, "make-levels"))
            options.make_levels = true;
        else if (take_if(command, "target"))
            options.target = true;
        else if (take_if(command, "samples"))
            options =
                (efg_texture_options){.target = true, .samples = take_int(command), .make_levels = options.make_levels};
        else
            image.data = take_texels(run, command, &image,
                                     choose_word(command, take_word(command), (const char *[]){"=", "bytes"}, 2));
    }
    return add_texture(run, name, &image, options);
}

bool make_targets(Run *run, efg_image image, int samples, int count)
{
    static const char *const NAMES[EFG_MAX_TARGETS] = {"color", "color1", "color2", "color3"};
    efg_texture_options options = {.target = true, .samples = samples};
    efg_targets targets = {0};
    for (int i = 0; i < MIN(count, EFG_MAX_TARGETS); i++) {
        targets.colors[i].texture = add_texture(run, NAMES[i], &image, options);
        if (!targets.colors[i].texture)
            return false;
    }
    image.format = EFG_FORMAT_D24S8;
    targets.depth.texture = add_texture(run, "depth", &image, options);
    return targets.depth.texture && efg_set_targets(run->device, &targets) &&
           efg_clear(run->device, EFG_CLEAR_ALL, NULL, 1, 0);
}

bool command_target(Run *run, Command *command)
{
    efg_image image = take_image(command);
    int samples = take_if(command, "samples") ? take_int(command) : 1;
    return make_targets(run, image, samples, take_if(command, "count") ? take_int(command) : 1);
}

bool command_targets(Run *run, Command *command)
{
    efg_targets targets = {0};
    for (int i = 0; i < EFG_MAX_TARGETS && *peek_word(command) && !same_word(peek_word(command), "depth"); i++)
        if (!take_if(command, "none"))
            targets.colors[i] = take_surface(run, command);
    if (take_if(command, "depth"))
        targets.depth = take_surface(run, command);
    return efg_set_targets(run->device, &targets);
}

bool command_bind(Run *run, Command *command)
{
    const char *name = take_word(command);
    bool vertex = name[0] == 'v';
    int index = (int)strtol(name + strcspn(name, "0123456789"), NULL, 10);
    return efg_bind_texture(run->device, vertex ? EFG_VERTEX_SAMPLER_0 + index : index, take_texture(run, command));
}

bool command_clear(Run *run, Command *command)
{
    float color[4] = {0};
    unsigned what = take_if(command, "color") ? EFG_CLEAR_COLOR : 0;
    for (int i = 0; what && i < 4; i++)
        color[i] = (float)take_number(command);
    what |= take_if(command, "depth") ? EFG_CLEAR_DEPTH : 0;
    double depth = what & EFG_CLEAR_DEPTH ? take_number(command) : 1;
    what |= take_if(command, "stencil") ? EFG_CLEAR_STENCIL : 0;
    int stencil = what & EFG_CLEAR_STENCIL ? take_int(command) : 0;
    return efg_clear(run->device, what ? what : EFG_CLEAR_ALL, color, (float)depth, stencil);
}

bool command_copy(Run *run, Command *command)
{
    efg_surface from = take_surface(run, command);
    efg_surface to = take_surface(run, command);
    return efg_copy_pixels(from, (efg_rect){0}, to, (efg_rect){0}, take_if(command, "smooth"));
}

static bool is_near(double got, double wanted, double tolerance)
{
    if (!isfinite(wanted))
        return isnan(wanted) || got == wanted;
    return fabs(got - wanted) <= tolerance * fmax(1, fabs(wanted));
}

bool command_expect(Run *run, Command *command)
{
    bool named = !at_number(command) && !same_word(peek_word(command), "=");
    efg_surface surface = named ? take_surface(run, command) : efg_get_targets(run->device).colors[0];
    if (!surface.texture)
        command_fail(command, "there is no target 0");
    efg_image image = efg_describe_texture(surface.texture);
    efg_rect rect = {0, 0, MAX(image.width >> surface.level, 1), MAX(image.height >> surface.level, 1)};
    if (at_number(command))
        rect = take_rect(command);
    choose_word(command, take_word(command), (const char *[]){"="}, 1);
    Numbers wanted = take_numbers(&run->arena, command);
    int count = 4 * rect.width * rect.height;
    if (wanted.count != 4 && wanted.count != count)
        command_fail(command, "there are %d numbers, not 4 or %d", wanted.count, count);
    efg_format_info info;
    double tolerance = efg_describe_format(image.format, &info) && info.is_float ? FLOAT_TOLERANCE : BYTE_TOLERANCE;
    if (take_if(command, "within"))
        tolerance = take_number(command);

    float *pixels = NEW_ARRAY(&run->arena, float, count);
    if (!efg_read_pixels(surface, rect, EFG_FORMAT_A32B32G32R32F, pixels))
        return false;
    for (int i = 0; i < count; i++) {
        const float *got = pixels + (i - i % 4);
        const double *want = wanted.items + (i - i % 4) % wanted.count;
        if (!is_near(got[i % 4], want[i % 4], tolerance))
            command_fail(command, "pixel (%d, %d) is %g %g %g %g, not %g %g %g %g", rect.x + i / 4 % rect.width,
                         rect.y + i / 4 / rect.width, got[0], got[1], got[2], got[3], want[0], want[1], want[2],
                         want[3]);
    }
    run->checks++;
    return true;
}
