/* The picture, the clock and the pointer. A frame is drawn when something has changed, or while time runs; so a paused
 * studio sleeps. */
#include "studio.h"

#include <math.h>

enum { FRAME_MICROSECONDS = 16667, CLICK_PIXELS = 4, HANDLE_PIXELS = 13 };
#define STEP_SECONDS (1.0F / 60)
#define LONGEST_SECONDS 0.25F /* that one frame moves the clock on */

typedef enum Drag { DRAG_NONE, DRAG_CLICK, DRAG_ORBIT, DRAG_PAN, DRAG_LIGHT } Drag;

typedef struct Viewport {
    GtkWidget *area, *notice;
    guint timer;
    gint64 last_frame; /* 0 unless time ran then */
    gint64 next_due;   /* of a frame that is to follow once this one has been painted; else 0 */
    bool has_waited;   /* for a file, since the last frame */
    float step;        /* asked for, and not yet drawn */
    int drawn_version, shown_version;
    bool has_pointer;
    Drag drag;
    Handle handle;
    double start[2], moved[2];
} Viewport;

/* ---- Frames ---- */

bool can_move(const Studio *studio)
{
    efg_viewer_info info = describe_stage(studio);
    return info.scene ||
           (info.feed && (efg_feed_follows(info.feed, 0) & EFG_FED_FRAME || !efg_describe_host(info.host).is_plain));
}

static void advance_clock(Studio *studio, gint64 now)
{
    Viewport *viewport = studio->viewport;
    efg_viewer_settings *settings = &studio->stage.settings;
    bool runs = studio->is_playing && viewport->last_frame;
    settings->elapsed = viewport->step + (runs ? MIN((float)(now - viewport->last_frame) / 1e6F, LONGEST_SECONDS) : 0);
    settings->time += settings->elapsed;
    viewport->step = 0;
    viewport->last_frame = studio->is_playing && can_move(studio) ? now : 0;
}

static gboolean next_frame(void *user);

/* Input, layout and painting all come first. */
static void schedule_frame(Studio *studio, gint64 microseconds)
{
    if (!studio->viewport->timer)
        studio->viewport->timer =
            g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, (guint)(MAX(microseconds, 0) / 1000), next_frame, studio, NULL);
}

static gboolean next_frame(void *user)
{
    Studio *studio = user;
    Viewport *viewport = studio->viewport;
    Stage *stage = &studio->stage;
    viewport->timer = 0;
    /* A slow frame of the old source would only hold up the new. */
    viewport->has_waited = !viewport->has_waited && studio->files && files_are_settling(studio->files);
    if (viewport->has_waited) {
        schedule_frame(studio, SETTLE_MS * 1000);
        return G_SOURCE_REMOVE;
    }
    gint64 now = g_get_monotonic_time();
    int scale = gtk_widget_get_scale_factor(viewport->area);
    int width = studio->display.width ? studio->display.width : gtk_widget_get_width(viewport->area) * scale;
    int height = studio->display.width ? studio->display.height : gtk_widget_get_height(viewport->area) * scale;
    if (stage->viewer && width && height) {
        advance_clock(studio, now);
        bool goes_on = draw_frame(studio, width, height) && studio->is_playing && can_move(studio);
        viewport->next_due = goes_on ? now + FRAME_MICROSECONDS : 0;
        viewport->drawn_version = stage->version;
        if (stage->is_fresh)
            panel_rebuild(studio);
        stage->is_fresh = false;
    }
    set_label(viewport->notice, "%s",
              stage->pixels ? "There are errors. This is the last good picture." : "There are errors: see Messages.");
    gtk_widget_set_visible(viewport->notice, stage->is_broken);
    gtk_widget_queue_draw(viewport->area);
    toolbar_refresh(studio);
    panel_refresh(studio);
    listings_refresh(studio);
    inspector_refresh(studio);
    probe_refresh(studio);
    show_messages(studio);
    return G_SOURCE_REMOVE;
}

void redraw(Studio *studio)
{
    schedule_frame(studio, 0);
}

void step_time(Studio *studio)
{
    studio->is_playing = false;
    studio->viewport->step += STEP_SECONDS;
    redraw(studio);
}

void focus_viewport(Studio *studio)
{
    gtk_window_set_focus(studio->window, studio->viewport->area);
}

/* Where the picture lies in the area. */
static efg_rect place_of(const Studio *studio)
{
    cairo_surface_t *pixels = studio->stage.pixels;
    efg_rect shape = {.width = cairo_image_surface_get_width(pixels), .height = cairo_image_surface_get_height(pixels)};
    GtkWidget *area = studio->viewport->area;
    return fit_rect(shape, gtk_widget_get_width(area), gtk_widget_get_height(area));
}

static void paint(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cairo, int width G_GNUC_UNUSED, int height G_GNUC_UNUSED,
                  void *user)
{
    Studio *studio = user;
    Viewport *viewport = studio->viewport;
    cairo_surface_t *pixels = studio->stage.pixels;
    if (!pixels)
        return;
    efg_rect place = place_of(studio);
    double scale = (double)place.height / cairo_image_surface_get_height(pixels);
    cairo_save(cairo);
    cairo_translate(cairo, place.x, place.y);
    cairo_scale(cairo, scale, scale);
    cairo_set_source_surface(cairo, pixels, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), scale < 1 ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_restore(cairo);
    paint_overlay(studio, cairo, place, viewport->has_pointer || viewport->drag);
    if (viewport->next_due)
        schedule_frame(studio, viewport->next_due - g_get_monotonic_time());
    viewport->next_due = 0;
    if (viewport->shown_version != viewport->drawn_version)
        g_debug("showing version %d", viewport->shown_version = viewport->drawn_version);
}

/* ---- The pointer ---- */

static bool has_picture(const Studio *studio)
{
    return studio->stage.viewer && studio->stage.pixels;
}

/* From the picture's centre, in heights of it. */
static graphene_point_t in_picture(efg_rect place, double x, double y)
{
    return GRAPHENE_POINT_INIT((x - place.x - place.width / 2.0) / place.height,
                               (y - place.y - place.height / 2.0) / place.height);
}

static bool take_handle(Studio *studio, double x, double y)
{
    efg_rect place = place_of(studio);
    graphene_point_t point = in_picture(place, x, y);
    Handle handles[MAX_HANDLES];
    for (int i = 0, count = find_handles(studio, handles); i < count; i++) {
        studio->viewport->handle = handles[i];
        if (hypot(handles[i].x - point.x, handles[i].y - point.y) * place.height < HANDLE_PIXELS)
            return true;
    }
    return false;
}

static void on_press(Studio *studio, double x, double y, GtkGestureSingle *gesture)
{
    Viewport *viewport = studio->viewport;
    gtk_widget_grab_focus(viewport->area);
    if (!has_picture(studio))
        return;
    bool pans = gtk_gesture_single_get_current_button(gesture) != GDK_BUTTON_PRIMARY ||
                gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) & GDK_SHIFT_MASK;
    viewport->drag = pans ? DRAG_PAN : take_handle(studio, x, y) ? DRAG_LIGHT : DRAG_CLICK;
    viewport->start[0] = x;
    viewport->start[1] = y;
    viewport->moved[0] = viewport->moved[1] = 0;
    studio->stage.settings.mouse_down = !pans;
}

static void on_drag(Studio *studio, double x, double y)
{
    Viewport *viewport = studio->viewport;
    if (!has_picture(studio) || (viewport->drag == DRAG_CLICK && hypot(x, y) < CLICK_PIXELS))
        return;
    efg_rect place = place_of(studio);
    double across = (x - viewport->moved[0]) / place.height, down = (y - viewport->moved[1]) / place.height;
    viewport->moved[0] = x;
    viewport->moved[1] = y;
    if (viewport->drag == DRAG_LIGHT) {
        graphene_point_t point = in_picture(place, viewport->start[0] + x, viewport->start[1] + y);
        drag_handle(studio, &viewport->handle, point.x, point.y);
    } else if (viewport->drag == DRAG_PAN) {
        pan_camera(studio, across, down);
    } else if (viewport->drag) {
        viewport->drag = DRAG_ORBIT;
        orbit_camera(studio, across, down);
    }
}

static void click(Studio *studio, double x, double y)
{
    efg_rect place = place_of(studio);
    double across = (x - place.x) / place.width, down = (y - place.y) / place.height;
    if (across < 0 || across >= 1 || down < 0 || down >= 1)
        return;
    int width = cairo_image_surface_get_width(studio->stage.pixels);
    int height = cairo_image_surface_get_height(studio->stage.pixels);
    efg_scene *scene = describe_stage(studio).scene;
    if (scene) {
        efg_ray ray = efg_scene_ray(scene, (float)width / (float)height, (float)across, (float)down);
        select_entity(studio, efg_scene_pick(scene, ray, NULL));
    }
    probe_pixel(studio, (int)((x - place.x) * width / place.width), (int)((y - place.y) * height / place.height));
}

static void on_release(Studio *studio)
{
    Viewport *viewport = studio->viewport;
    if (viewport->drag == DRAG_CLICK && has_picture(studio))
        click(studio, viewport->start[0], viewport->start[1]);
    viewport->drag = DRAG_NONE;
    studio->stage.settings.mouse_down = false;
    redraw(studio);
}

static gboolean on_scroll(Studio *studio, double across G_GNUC_UNUSED, double down)
{
    if (has_picture(studio))
        zoom_camera(studio, down);
    return true;
}

static void on_motion(Studio *studio, double x, double y)
{
    if (!has_picture(studio))
        return;
    efg_rect place = place_of(studio);
    studio->stage.settings.mouse[0] = (float)((x - place.x) / place.width);
    studio->stage.settings.mouse[1] = (float)((y - place.y) / place.height);
}

static void on_crossing(Viewport *viewport, GParamSpec *property G_GNUC_UNUSED, GtkEventControllerMotion *motion)
{
    viewport->has_pointer = gtk_event_controller_motion_contains_pointer(motion);
    gtk_widget_queue_draw(viewport->area);
}

static void add_pointer(Studio *studio, GtkWidget *area)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    ON(drag, "drag-begin", on_press, studio);
    ON(drag, "drag-update", on_drag, studio);
    ON(drag, "drag-end", on_release, studio);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *scroll = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    ON(scroll, "scroll", on_scroll, studio);
    gtk_widget_add_controller(area, scroll);
    GtkEventController *motion = gtk_event_controller_motion_new();
    ON(motion, "motion", on_motion, studio);
    ON(motion, "notify::contains-pointer", on_crossing, studio->viewport);
    gtk_widget_add_controller(area, motion);
}

static void free_viewport(void *state)
{
    g_clear_handle_id(&((Viewport *)state)->timer, g_source_remove);
}

GtkWidget *viewport_create(Studio *studio)
{
    Viewport *viewport = studio->viewport = allocate_part(studio, sizeof *viewport, free_viewport);
    viewport->area = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "viewport", "focusable", TRUE, "content-width", 64,
                                  "content-height", 64, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(viewport->area), paint, studio, NULL);
    ON(viewport->area, "resize", redraw, studio);
    add_pointer(studio, viewport->area);
    add_viewport_keys(viewport->area);
    viewport->notice = styled(short_label(""), "notice");
    g_object_set(viewport->notice, "valign", GTK_ALIGN_START, "visible", FALSE, "can-target", FALSE, NULL);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", viewport->area, "vexpand", TRUE, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), viewport->notice);
    return overlay;
}
