/* The texture preview: one draw of preview.fx between a save and a restore, and the same layout worked out on the CPU
 * for reading texels back. */
#include "preview.fx.h"
#include "render/device.h"

#include <effigy/preview.h>
#include <float.h>
#include <math.h>

enum { CROSS_COLUMNS = 4, CROSS_ROWS = 3, NO_FACE = -1 };
enum { ALPHA_UNUSED, ALPHA_BLENDS, ALPHA_KEPT };

/* How many pixels efg_find_range reads at a time. */
enum { BAND_PIXELS = 1 << 18 };

/* clang-format off */
static const int CROSS[CROSS_ROWS][CROSS_COLUMNS] = {
    {NO_FACE, 2, NO_FACE, NO_FACE},
    {1,       4, 0,       5},
    {NO_FACE, 3, NO_FACE, NO_FACE},
};
/* clang-format on */

/* The options with their defaults filled in. */
typedef struct View {
    efg_surface surface; /* of a cube, its first face */
    unsigned shown;      /* the channels that give colour */
    int alpha;
    float low, high;
    bool marks;
} View;

static bool choose_view(efg_texture *texture, const efg_preview_options *options, View *view)
{
    if (!texture)
        return false;
    efg_preview_options given = options ? *options : (efg_preview_options){0};
    const TextureShape *shape = &texture->shape;
    unsigned channels = format_is_depth(shape->format) ? EFG_CHANNEL_RED
                        : given.channels               ? given.channels
                                                       : EFG_CHANNELS_ALL;
    *view = (View){.surface = {texture, shape->kind == EFG_TEXTURE_VOLUME ? given.slice : 0, given.level},
                   .shown = channels == EFG_CHANNEL_ALPHA ? channels : channels & EFG_CHANNELS_COLOR,
                   .low = given.low,
                   .high = given.low == 0 && given.high == 0 ? 1 : given.high,
                   .marks = !given.unmarked && shape->format->encoding == ENCODING_FLOAT};
    if (view->shown != channels)
        view->alpha = given.keep_alpha ? ALPHA_KEPT : ALPHA_BLENDS;
    if (given.channels > EFG_CHANNELS_ALL)
        return device_fail(texture->device, CODE_BAD_CALL, "%u is no set of channels", given.channels);
    if (!isfinite(view->low) || !isfinite(view->high) || view->low == view->high)
        return device_fail(texture->device, CODE_BAD_CALL, "a preview's range is two finite values that differ");
    return check_surface(texture->device, view->surface);
}

efg_rect efg_preview_rect(const efg_texture *texture, int level)
{
    if (!texture || level < 0 || level >= texture->shape.levels)
        return (efg_rect){0};
    efg_rect rect = surface_rect((efg_surface){(efg_texture *)texture, 0, level});
    if (texture->shape.kind == EFG_TEXTURE_CUBE)
        rect = (efg_rect){0, 0, rect.width * CROSS_COLUMNS, rect.height * CROSS_ROWS};
    return rect;
}

/* The effect's Placement, for pixels counted from (left, top). A pixel whose middle is on the line between two texels
 * takes the second; the nudge keeps that from depending on how the scale was rounded. */
static Vector placement(const View *view, efg_rect rect, int left, int top)
{
    const double middle = 0.5, nudge = 1.0 / 128;
    efg_rect texels = efg_preview_rect(view->surface.texture, view->surface.level);
    return (Vector){{(float)((double)left - rect.x + middle + nudge), (float)((double)top - rect.y + middle + nudge),
                     (float)texels.width / (float)rect.width, (float)texels.height / (float)rect.height}};
}

/* ---- Drawing ---- */

static bool open_source(void *user, const char *path, const void **data, size_t *size)
{
    (void)user, (void)path;
    *data = PREVIEW_SOURCE;
    *size = sizeof PREVIEW_SOURCE - 1;
    return true;
}

static const efg_effect *effect_for(efg_device *device, const View *view)
{
    static const char *const MACROS[] = {"KIND", "GREY", "ALPHA", "MARKS"};
    efg_texture_kind kind = view->surface.texture->shape.kind;
    int values[] = {(kind == EFG_TEXTURE_CUBE) + 2 * (kind == EFG_TEXTURE_VOLUME), !(view->shown & (view->shown - 1)),
                    view->alpha, view->marks};
    efg_load_options options = {.reader.open = open_source, .allocator = device->allocator};
    if (!device->previews)
        device->previews = efg_permutations_create("preview.fx", MACROS, COUNT_OF(MACROS), &options, device->log);
    return device->previews ? efg_permutation(device->previews, values, device->log) : NULL;
}

static void set_vector(efg_instance *instance, const char *name, Vector value)
{
    efg_set_vector(instance, efg_find_param(instance->effect, name), value.lanes);
}

static void set_parameters(efg_instance *instance, const View *view, efg_rect rect)
{
    efg_surface surface = view->surface;
    efg_rect size = surface_rect(surface);
    float slice = ((float)surface.layer + 0.5F) / (float)MAX(surface.texture->shape.depth >> surface.level, 1);
    Vector shown;
    for (int i = 0; i < 4; i++)
        shown.lanes[i] = (float)(view->shown >> i & 1);
    set_vector(instance, "Placement", placement(view, rect, 0, 0));
    set_vector(instance, "Level", (Vector){{(float)size.width, (float)size.height, slice, (float)surface.level}});
    set_vector(instance, "Shown", shown);
    set_vector(instance, "Range", (Vector){{view->low, (float)(1 / ((double)view->high - view->low))}});
}

/* The same pixels as a plain texture: no target, no framebuffer, and of depths that are read and not compared. It may
 * be bound only until the states are restored. Its `gpu` is null on failure. */
static efg_texture plain_alias(efg_texture *texture)
{
    texture_catch_up(texture);
    efg_texture alias = *texture;
    if (texture->is_framebuffer || is_target(texture->device, texture))
        alias.gpu = texture_snapshot(texture);
    if (format_is_depth(alias.shape.format))
        alias.shape.format = format_find(EFG_FORMAT_INTZ);
    alias.is_framebuffer = false;
    return alias;
}

static bool cover_viewport(efg_device *device)
{
    static const float CORNERS[3][2] = {{-3, -3}, {-3, 7}, {7, -3}};
    efg_geometry triangle = {.streams = {{.data = CORNERS, .size = sizeof CORNERS}}};
    efg_declare(&triangle.declaration, 0, EFG_ELEMENT_FLOAT2, EFG_USAGE_POSITION, 0);
    return efg_draw_geometry(device, &triangle);
}

static bool draw(efg_device *device, efg_instance *instance, efg_texture *texture, efg_rect visible)
{
    efg_texture alias = plain_alias(texture);
    if (!alias.gpu || !efg_save_states(device))
        return false;
    efg_rect viewport = device->viewport;
    Viewport depths = device->settings.state.viewport;
    efg_reset_states(device);
    bool drawn = efg_set_viewport(device, visible, 0, 1) && efg_apply(device, instance, 0) &&
                 efg_bind_texture(device, 0, &alias) && cover_viewport(device);
    efg_restore_states(device);
    device->viewport = viewport;
    device->settings.state.viewport = depths;
    return drawn;
}

/* The part of a rectangle that lies in one at (0, 0). A side is 0 or less if none does. */
static efg_rect part_within(efg_rect rect, efg_rect whole)
{
    int left = MAX(rect.x, 0), top = MAX(rect.y, 0);
    int64_t right = MIN((int64_t)rect.x + rect.width, whole.width);
    int64_t bottom = MIN((int64_t)rect.y + rect.height, whole.height);
    return (efg_rect){left, top, (int)MAX(right - left, 0), (int)MAX(bottom - top, 0)};
}

bool efg_preview(efg_texture *texture, efg_rect rect, const efg_preview_options *options)
{
    View view;
    if (!choose_view(texture, options, &view))
        return false;
    efg_device *device = texture->device;
    efg_surface target = device->targets.colors[0];
    if (!target.texture)
        return device_fail(device, CODE_BAD_CALL, "there is no target to draw a preview in");
    if (rect_is_zeros(rect))
        rect = surface_rect(target);
    efg_rect visible = part_within(rect, surface_rect(target));
    if (!visible.width || !visible.height)
        return true;

    const efg_effect *effect = effect_for(device, &view);
    efg_instance *instance = efg_instance_create(effect);
    if (effect && !instance)
        return device_fail(device, CODE_OUT_OF_MEMORY, "out of memory");
    bool drawn = instance && device_enter(device);
    if (drawn) {
        set_parameters(instance, &view, rect);
        drawn = draw(device, instance, texture, visible);
        device_leave(device);
    }
    efg_instance_free(instance);
    return drawn;
}

/* ---- Reading ---- */

bool efg_read_texel(efg_texture *texture, efg_rect rect, const efg_preview_options *options, int x, int y,
                    efg_texel *texel)
{
    View view;
    *texel = (efg_texel){0};
    if (!choose_view(texture, options, &view))
        return false;
    efg_rect texels = efg_preview_rect(texture, view.surface.level), size = surface_rect(view.surface);
    if (rect_is_zeros(rect))
        rect = texels;
    if (x < rect.x || y < rect.y || (int64_t)x - rect.x >= rect.width || (int64_t)y - rect.y >= rect.height)
        return false;
    Vector place = placement(&view, rect, x, y);
    int across = MIN((int)(place.lanes[0] * place.lanes[2]), texels.width - 1);
    int down = MIN((int)(place.lanes[1] * place.lanes[3]), texels.height - 1);
    if (texture->shape.kind == EFG_TEXTURE_CUBE)
        view.surface.layer = CROSS[down / size.height][across / size.width];
    if (view.surface.layer == NO_FACE)
        return false;
    *texel = (efg_texel){view.surface, across % size.width, .y = down % size.height};
    return efg_read_pixels(view.surface, (efg_rect){texel->x, texel->y, 1, 1}, EFG_FORMAT_A32B32G32R32F, texel->value);
}

typedef struct Range {
    float low, high;
} Range;

static void widen(Range *range, const Vector *pixels, int count, unsigned channels)
{
    for (int i = 0; i < count; i++) {
        for (int channel = 0; channel < 4; channel++) {
            float value = pixels[i].lanes[channel];
            if ((channels >> channel & 1) && isfinite(value))
                *range = (Range){MIN(range->low, value), MAX(range->high, value)};
        }
    }
}

static bool widen_over_surface(Range *range, const View *view, Vector *pixels)
{
    efg_rect whole = surface_rect(view->surface);
    for (efg_rect band = whole; band.y < whole.height; band.y += band.height) {
        band.height = MIN(BAND_PIXELS / whole.width, whole.height - band.y);
        if (!efg_read_pixels(view->surface, band, EFG_FORMAT_A32B32G32R32F, pixels))
            return false;
        widen(range, pixels, band.width * band.height, view->shown);
    }
    return true;
}

/* One value becomes an end of the range from 0 to it. */
static Range moved_apart(Range range)
{
    if (range.low < range.high)
        return range;
    bool is_one_value = range.low == range.high && range.low != 0;
    return is_one_value ? (Range){MIN(range.low, 0), MAX(range.high, 0)} : (Range){0, 1};
}

bool efg_find_range(efg_texture *texture, const efg_preview_options *options, float *low, float *high)
{
    efg_preview_options given = options ? *options : (efg_preview_options){0};
    given.low = given.high = 0;
    View view;
    if (!choose_view(texture, &given, &view))
        return false;
    Vector *pixels = device_resize(texture->device, NULL, BAND_PIXELS * sizeof *pixels);
    Range range = {FLT_MAX, -FLT_MAX};
    bool read = pixels;
    int faces = texture->shape.kind == EFG_TEXTURE_CUBE ? 6 : 1;
    for (int face = 0; read && face < faces; face++, view.surface.layer++)
        read = widen_over_surface(&range, &view, pixels);
    memory_free(&texture->device->allocator, pixels);
    if (read) {
        range = moved_apart(range);
        *low = range.low;
        *high = range.high;
    }
    return read;
}
