/* The picture and its clock. A frame is drawn when something has changed, or while time runs; so a paused studio
 * sleeps. Input, layout and painting come before frames, and a new picture is painted before the panels follow it. */
#include "studio.h"

enum { FRAME_MICROSECONDS = 16667 };
#define STEP_SECONDS (1.0F / 60)
#define LONGEST_SECONDS 0.25F /* that one frame moves the clock on */

typedef struct Viewport {
    GtkWidget *area, *notice;
    guint frame_timer, panel_timer;
    gint64 last_frame;   /* 0 unless time ran then */
    gint64 next_due;     /* of a frame that is to follow once this one has been painted; else 0 */
    bool has_waited;     /* for a file, since the last frame */
    bool has_new_effect; /* since the panels were last refreshed */
    float step;          /* asked for, and not yet drawn */
    int drawn_version, shown_version, whole_version; /* the last has been shown in full */
} Viewport;

/* ---- The clock ---- */

bool can_move(const Studio *studio)
{
    efg_viewer_info info = describe_stage(studio);
    return info.scene ||
           (info.feed && (efg_feed_follows(info.feed, 0) & EFG_FED_FRAME || !efg_describe_host(info.host).is_plain));
}

bool is_moving(const Studio *studio)
{
    return studio->is_playing && can_move(studio);
}

static void advance_clock(Studio *studio, gint64 now)
{
    Viewport *viewport = studio->viewport;
    efg_viewer_settings *settings = &studio->stage.settings;
    bool runs = studio->is_playing && viewport->last_frame;
    settings->elapsed = viewport->step + (runs ? MIN((float)(now - viewport->last_frame) / 1e6F, LONGEST_SECONDS) : 0);
    settings->time += settings->elapsed;
    viewport->step = 0;
    viewport->last_frame = is_moving(studio) ? now : 0;
}

void step_time(Studio *studio)
{
    studio->is_playing = false;
    studio->viewport->step += STEP_SECONDS;
    redraw(studio);
}

/* ---- Panels ---- */

static gboolean show_panels(void *user)
{
    Studio *studio = user;
    Viewport *viewport = studio->viewport;
    viewport->panel_timer = 0;
    const Stage *stage = &studio->stage;
    set_label(viewport->notice, "%s",
              stage->pixels ? "There are errors. This is the last good picture." : "There are errors: see Messages.");
    gtk_widget_set_visible(viewport->notice, stage->is_broken);
    if (stage->is_fresh && viewport->frame_timer) /* that frame will call again */
        return G_SOURCE_REMOVE;
    if (viewport->has_new_effect)
        panel_rebuild(studio);
    viewport->has_new_effect = false;
    toolbar_refresh(studio);
    panel_refresh(studio);
    listings_refresh(studio);
    inspector_refresh(studio);
    probe_refresh(studio);
    show_messages(studio);
    return G_SOURCE_REMOVE;
}

void refresh_panels(Studio *studio)
{
    Viewport *viewport = studio->viewport;
    gtk_widget_queue_draw(viewport->area);
    if (!viewport->panel_timer)
        viewport->panel_timer = g_idle_add_full(G_PRIORITY_DEFAULT_IDLE - 1, show_panels, studio, NULL);
}

/* ---- Frames ---- */

static gboolean next_frame(void *user);

static void schedule_frame(Studio *studio, gint64 microseconds)
{
    guint milliseconds = (guint)((MAX(microseconds, 0) + 500) / 1000);
    g_clear_handle_id(&studio->viewport->frame_timer, g_source_remove);
    studio->viewport->frame_timer = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, milliseconds, next_frame, studio, NULL);
}

void redraw(Studio *studio)
{
    schedule_frame(studio, 0);
}

void redraw_for_input(Studio *studio)
{
    expect_input(studio);
    redraw(studio);
}

static efg_rect wanted_size(const Studio *studio)
{
    GtkWidget *area = studio->viewport->area;
    int scale = gtk_widget_get_scale_factor(area);
    if (studio->display.width)
        return (efg_rect){.width = studio->display.width, .height = studio->display.height};
    return (efg_rect){.width = gtk_widget_get_width(area) * scale, .height = gtk_widget_get_height(area) * scale};
}

static void draw_next(Studio *studio, efg_rect size)
{
    Viewport *viewport = studio->viewport;
    Stage *stage = &studio->stage;
    gint64 now = g_get_monotonic_time();
    advance_clock(studio, now);
    bool drawn = draw_frame(studio, size, draft_shrink(studio, size));
    viewport->next_due = drawn && is_moving(studio) ? now + FRAME_MICROSECONDS : 0;
    if (drawn && stage->is_draft)
        viewport->next_due = MAX(viewport->next_due, time_after_draft(studio));
    viewport->drawn_version = stage->version;
    viewport->has_new_effect |= stage->is_fresh;
    stage->is_fresh = false;
}

static gboolean next_frame(void *user)
{
    Studio *studio = user;
    Viewport *viewport = studio->viewport;
    const Stage *stage = &studio->stage;
    viewport->frame_timer = 0;
    /* A slow frame of the old source would only hold up the new. */
    viewport->has_waited =
        !viewport->has_waited && !stage->is_fresh && studio->files && files_are_settling(studio->files);
    if (viewport->has_waited) {
        schedule_frame(studio, SETTLE_MS * 1000);
        return G_SOURCE_REMOVE;
    }
    efg_rect size = wanted_size(studio);
    if (stage->viewer && size.width && size.height)
        draw_next(studio, size);
    refresh_panels(studio);
    return G_SOURCE_REMOVE;
}

/* ---- The widget ---- */

void focus_viewport(Studio *studio)
{
    gtk_window_set_focus(studio->window, studio->viewport->area);
}

efg_rect picture_place(const Studio *studio)
{
    GtkWidget *area = studio->viewport->area;
    return fit_rect(studio->stage.size, gtk_widget_get_width(area), gtk_widget_get_height(area));
}

static void paint(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cairo, int width G_GNUC_UNUSED, int height G_GNUC_UNUSED,
                  void *user)
{
    Studio *studio = user;
    Viewport *viewport = studio->viewport;
    cairo_surface_t *pixels = studio->stage.pixels;
    if (!pixels)
        return;
    efg_rect place = picture_place(studio);
    bool is_smoothed = studio->stage.is_draft || place.height < studio->stage.size.height;
    cairo_save(cairo);
    cairo_rectangle(cairo, place.x, place.y, place.width, place.height);
    cairo_translate(cairo, place.x, place.y);
    cairo_scale(cairo, (double)place.width / cairo_image_surface_get_width(pixels),
                (double)place.height / cairo_image_surface_get_height(pixels));
    cairo_set_source_surface(cairo, pixels, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cairo), is_smoothed ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    cairo_fill(cairo);
    cairo_restore(cairo);
    paint_overlay(studio, cairo, place, shows_handles(studio));
    if (viewport->next_due && !viewport->frame_timer)
        schedule_frame(studio, viewport->next_due - g_get_monotonic_time());
    viewport->next_due = 0;
}

/* For the benchmark, once the window has the first picture of a version, and the first full one. */
static void log_picture(Studio *studio)
{
    Viewport *viewport = studio->viewport;
    const Stage *stage = &studio->stage;
    if (!stage->pixels || g_log_writer_default_would_drop(G_LOG_LEVEL_DEBUG, G_LOG_DOMAIN))
        return;
    if (viewport->shown_version != viewport->drawn_version)
        g_debug("showing version %d", viewport->shown_version = viewport->drawn_version);
    if (viewport->whole_version != viewport->drawn_version && !stage->is_draft) {
        viewport->whole_version = viewport->drawn_version;
        g_autoptr(GBytes) bytes = bytes_of_picture(stage->pixels);
        g_debug("showing it in full, with the hash %u", g_bytes_hash(bytes));
    }
}

static void on_resize(Studio *studio)
{
    if (studio->stage.pixels && !studio->display.width)
        expect_input(studio);
    redraw(studio);
}

static void on_realize(Studio *studio, GtkWidget *area)
{
    ON(gtk_widget_get_frame_clock(area), "after-paint", log_picture, studio);
}

static void on_unrealize(Studio *studio, GtkWidget *area)
{
    g_signal_handlers_disconnect_by_data(gtk_widget_get_frame_clock(area), studio);
}

static void free_viewport(void *state)
{
    Viewport *viewport = state;
    g_clear_handle_id(&viewport->frame_timer, g_source_remove);
    g_clear_handle_id(&viewport->panel_timer, g_source_remove);
}

GtkWidget *viewport_create(Studio *studio)
{
    Viewport *viewport = studio->viewport = allocate_part(studio, sizeof *viewport, free_viewport);
    viewport->area = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "viewport", "focusable", TRUE, "content-width", 64,
                                  "content-height", 64, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(viewport->area), paint, studio, NULL);
    ON(viewport->area, "resize", on_resize, studio);
    ON(viewport->area, "realize", on_realize, studio);
    ON(viewport->area, "unrealize", on_unrealize, studio);
    add_pointer(studio, viewport->area);
    add_viewport_keys(viewport->area);
    viewport->notice = styled(short_label(""), "notice");
    g_object_set(viewport->notice, "valign", GTK_ALIGN_START, "visible", FALSE, "can-target", FALSE, NULL);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", viewport->area, "vexpand", TRUE, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), viewport->notice);
    return overlay;
}
