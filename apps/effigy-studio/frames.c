/* Pictures. The device has no window: each is drawn to a target and read back for Cairo. */
#include "studio.h"

efg_rect fit_rect(efg_rect shape, int width, int height)
{
    double scale = MIN((double)width / MAX(shape.width, 1), (double)height / MAX(shape.height, 1));
    efg_rect rect = {.width = MAX((int)(shape.width * scale + 0.5), 1),
                     .height = MAX((int)(shape.height * scale + 0.5), 1)};
    rect.x = (width - rect.width) / 2;
    rect.y = (height - rect.height) / 2;
    return rect;
}

static efg_texture *create_target(Studio *studio, int width, int height)
{
    return efg_texture_create(studio->stage.device,
                              &(efg_image){.format = EFG_FORMAT_A8R8G8B8, .width = width, .height = height},
                              &(efg_texture_options){.target = true});
}

static bool aim_at(Studio *studio, efg_texture *target)
{
    return target && efg_set_targets(studio->stage.device, &(efg_targets){.colors = {{.texture = target}}});
}

/* Cairo's pixels are A8R8G8B8's, with no padding. */
static cairo_surface_t *read_back(efg_texture *target)
{
    efg_image image = efg_describe_texture(target);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, image.width, image.height);
    unsigned char *pixels = cairo_image_surface_get_data(surface);
    if (pixels && efg_read_pixels((efg_surface){.texture = target}, (efg_rect){0}, EFG_FORMAT_A8R8G8B8, pixels))
        cairo_surface_mark_dirty(surface);
    else
        g_clear_pointer(&surface, cairo_surface_destroy);
    return surface;
}

/* By name, or else by number. */
static int chosen_technique(Studio *studio, int fallback)
{
    const char *name = studio->subject.technique;
    efg_instance *instance = describe_stage(studio).instance;
    if (!instance)
        return fallback;
    const efg_effect *effect = efg_instance_effect(instance);
    if (!name && fallback == EFG_AUTOMATIC && studio->subject.shown_technique)
        return efg_find_technique(effect, studio->subject.shown_technique);
    if (!name)
        return fallback;
    guint64 number;
    if (efg_find_technique(effect, name) >= 0)
        return efg_find_technique(effect, name);
    if (g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, &number, NULL) && (int)number < efg_technique_count(effect))
        return (int)number;
    efg_log_add(&studio->log, &(efg_message){.severity = EFG_WARNING,
                                             .code = CODE_COMMAND,
                                             .text = "the chosen technique is not in the effect, so another is shown"});
    return fallback;
}

/* So that an edit neither repeats the search for one that shows, nor jumps to another. */
static void note_technique(Studio *studio)
{
    efg_viewer_info info = describe_stage(studio);
    const char *name =
        info.instance ? efg_describe_technique(efg_instance_effect(info.instance), info.technique).name : NULL;
    g_free(studio->subject.shown_technique);
    studio->subject.shown_technique = name && *name ? g_strdup(name) : NULL;
}

bool draw_viewer(Studio *studio)
{
    Stage *stage = &studio->stage;
    efg_viewer_settings *settings = efg_viewer_settings_of(stage->viewer);
    int technique = chosen_technique(studio, settings->technique);
    *settings = stage->settings;
    settings->technique = technique;
    settings->samples = stage->is_draft ? 1 : studio->display.samples;
    if (!aim_at(studio, stage->frame))
        return false;
    efg_scene *scene = describe_stage(studio).scene;
    return scene && stage->is_draft ? draw_scene_draft(stage->viewer, scene) : efg_viewer_draw(stage->viewer);
}

GBytes *bytes_of_picture(cairo_surface_t *picture)
{
    size_t size = (size_t)cairo_image_surface_get_stride(picture) * (size_t)cairo_image_surface_get_height(picture);
    return g_bytes_new_static(cairo_image_surface_get_data(picture), size);
}

static bool are_alike(cairo_surface_t *one, cairo_surface_t *other)
{
    g_autoptr(GBytes) first = bytes_of_picture(one);
    g_autoptr(GBytes) second = bytes_of_picture(other);
    return g_bytes_equal(first, second);
}

static void keep_pixels(Stage *stage, cairo_surface_t *pixels, efg_rect size)
{
    /* A picture that stands still while the clock runs has no need of drafts. */
    if (stage->is_draft && !stage->is_fresh && stage->pixels && are_alike(pixels, stage->pixels))
        stage->drafts.edits_until = 0;
    cairo_surface_destroy(stage->pixels);
    stage->pixels = pixels;
    stage->size = size;
    stage->frame_count++;
    if (!stage->is_draft)
        time_full_frame(stage);
}

bool draw_frame(Studio *studio, efg_rect size, int shrink)
{
    Stage *stage = &studio->stage;
    int width = (size.width + shrink - 1) / shrink, height = (size.height + shrink - 1) / shrink;
    efg_image image = stage->frame ? efg_describe_texture(stage->frame) : (efg_image){0};
    if (image.width != width || image.height != height) {
        efg_texture_destroy(stage->frame);
        stage->frame = create_target(studio, width, height);
    }
    stage->is_draft = shrink > 1;
    gint64 start = g_get_monotonic_time();
    cairo_surface_t *pixels = draw_viewer(studio) ? read_back(stage->frame) : NULL;
    stage->frame_ms = (double)(g_get_monotonic_time() - start) / 1000;
    if (pixels)
        keep_pixels(stage, pixels, size);
    if (stage->is_fresh) {
        note_technique(studio);
        efg_viewer_warn(stage->viewer, &studio->log);
        files_watch(studio->files);
    }
    return pixels;
}

void save_screenshot(void *user, const char *path)
{
    Studio *studio = user;
    if (studio->stage.pixels && studio->stage.is_draft)
        draw_frame(studio, studio->stage.size, 1);
    cairo_surface_t *pixels = studio->stage.pixels;
    if (!pixels)
        return;
    efg_image image = {.format = EFG_FORMAT_X8R8G8B8,
                       .width = cairo_image_surface_get_width(pixels),
                       .height = cairo_image_surface_get_height(pixels),
                       .data = cairo_image_surface_get_data(pixels)};
    efg_blob png;
    if (efg_encode_png(&image, &png, &studio->log))
        efg_write_file(path, png.data, png.size, &studio->log);
    efg_blob_free(&png);
    show_messages(studio);
}

cairo_surface_t *picture_of_texture(Studio *studio, efg_texture *texture, int width, int height, efg_rect rect,
                                    const efg_preview_options *options)
{
    static const float BACKDROP[4] = {0.11F, 0.11F, 0.11F, 1};
    efg_texture *target = create_target(studio, width, height);
    bool drawn = aim_at(studio, target) && efg_clear(studio->stage.device, EFG_CLEAR_COLOR, BACKDROP, 0, 0) &&
                 efg_preview(texture, rect, options);
    cairo_surface_t *picture = drawn ? read_back(target) : NULL;
    efg_texture_destroy(target);
    return picture;
}
