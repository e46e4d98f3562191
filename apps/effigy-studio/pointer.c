/* What the pointer does in the viewport: it moves the camera and the lights, picks and probes. */
#include "studio.h"

#include <math.h>

enum { CLICK_PIXELS = 4, HANDLE_PIXELS = 13 };

typedef enum Drag { DRAG_NONE, DRAG_CLICK, DRAG_ORBIT, DRAG_PAN, DRAG_LIGHT } Drag;

typedef struct Pointer {
    GtkWidget *area;
    bool is_inside;
    Drag drag;
    Handle handle;
    double start[2], moved[2];
} Pointer;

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
    efg_rect place = picture_place(studio);
    graphene_point_t point = in_picture(place, x, y);
    Handle handles[MAX_HANDLES];
    for (int i = 0, count = find_handles(studio, handles); i < count; i++) {
        studio->pointer->handle = handles[i];
        if (hypot(handles[i].x - point.x, handles[i].y - point.y) * place.height < HANDLE_PIXELS)
            return true;
    }
    return false;
}

static void on_press(Studio *studio, double x, double y, GtkGestureSingle *gesture)
{
    Pointer *pointer = studio->pointer;
    gtk_widget_grab_focus(pointer->area);
    if (!has_picture(studio))
        return;
    bool pans = gtk_gesture_single_get_current_button(gesture) != GDK_BUTTON_PRIMARY ||
                gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) & GDK_SHIFT_MASK;
    pointer->drag = pans ? DRAG_PAN : take_handle(studio, x, y) ? DRAG_LIGHT : DRAG_CLICK;
    pointer->start[0] = x;
    pointer->start[1] = y;
    pointer->moved[0] = pointer->moved[1] = 0;
    studio->stage.settings.mouse_down = !pans;
}

static void on_drag(Studio *studio, double x, double y)
{
    Pointer *pointer = studio->pointer;
    if (!has_picture(studio) || (pointer->drag == DRAG_CLICK && hypot(x, y) < CLICK_PIXELS))
        return;
    efg_rect place = picture_place(studio);
    double across = (x - pointer->moved[0]) / place.height, down = (y - pointer->moved[1]) / place.height;
    pointer->moved[0] = x;
    pointer->moved[1] = y;
    if (pointer->drag == DRAG_LIGHT) {
        graphene_point_t point = in_picture(place, pointer->start[0] + x, pointer->start[1] + y);
        drag_handle(studio, &pointer->handle, point.x, point.y);
    } else if (pointer->drag == DRAG_PAN) {
        pan_camera(studio, across, down);
    } else if (pointer->drag) {
        pointer->drag = DRAG_ORBIT;
        orbit_camera(studio, across, down);
    }
}

static void click(Studio *studio, double x, double y)
{
    efg_rect place = picture_place(studio);
    double across = (x - place.x) / place.width, down = (y - place.y) / place.height;
    if (across < 0 || across >= 1 || down < 0 || down >= 1)
        return;
    int width = studio->stage.size.width, height = studio->stage.size.height;
    efg_scene *scene = describe_stage(studio).scene;
    if (scene) {
        efg_ray ray = efg_scene_ray(scene, (float)width / (float)height, (float)across, (float)down);
        select_entity(studio, efg_scene_pick(scene, ray, NULL));
    }
    probe_pixel(studio, (int)((x - place.x) * width / place.width), (int)((y - place.y) * height / place.height));
}

static void on_release(Studio *studio)
{
    Pointer *pointer = studio->pointer;
    if (pointer->drag == DRAG_CLICK && has_picture(studio))
        click(studio, pointer->start[0], pointer->start[1]);
    pointer->drag = DRAG_NONE;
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
    efg_rect place = picture_place(studio);
    studio->stage.settings.mouse[0] = (float)((x - place.x) / place.width);
    studio->stage.settings.mouse[1] = (float)((y - place.y) / place.height);
}

static void on_crossing(Pointer *pointer, GParamSpec *property G_GNUC_UNUSED, GtkEventControllerMotion *motion)
{
    pointer->is_inside = gtk_event_controller_motion_contains_pointer(motion);
    gtk_widget_queue_draw(pointer->area);
}

bool shows_handles(const Studio *studio)
{
    return studio->pointer->is_inside || studio->pointer->drag;
}

void add_pointer(Studio *studio, GtkWidget *area)
{
    studio->pointer = allocate_part(studio, sizeof(Pointer), NULL);
    studio->pointer->area = area;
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
    ON(motion, "notify::contains-pointer", on_crossing, studio->pointer);
    gtk_widget_add_controller(area, motion);
}
