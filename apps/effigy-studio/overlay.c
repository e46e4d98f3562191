/* What is drawn over the picture and stays out of screenshots: lights, the selection and the probed pixel. */
#include "studio.h"

#include <math.h>

/* Light on dark, to show on any picture. */
static void stroke(cairo_t *cairo)
{
    cairo_set_source_rgba(cairo, 0, 0, 0, 0.6);
    cairo_set_line_width(cairo, 3);
    cairo_stroke_preserve(cairo);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_set_line_width(cairo, 1);
    cairo_stroke(cairo);
}

/* A small sun, which is hollow on the far side. */
static void paint_handle(cairo_t *cairo, const Handle *handle, int height)
{
    enum { RAYS = 8, DISC = 5, RAY_START = 8, RAY_END = 11 };
    double x = handle->x * height, y = handle->y * height;
    const float *color = handle->color;
    double brightest = fmax(fmaxf(color[0], color[1]), fmax(color[2], 1e-6));
    cairo_arc(cairo, x, y, DISC, 0, 2 * G_PI);
    cairo_set_source_rgba(cairo, color[0] / brightest, color[1] / brightest, color[2] / brightest, !handle->is_behind);
    cairo_fill_preserve(cairo);
    for (int i = 0; i < RAYS; i++) {
        double across = cos(2 * G_PI * i / RAYS), down = sin(2 * G_PI * i / RAYS);
        cairo_move_to(cairo, x + across * RAY_START, y + down * RAY_START);
        cairo_line_to(cairo, x + across * RAY_END, y + down * RAY_END);
    }
    stroke(cairo);
}

static void paint_bounds(const Studio *studio, cairo_t *cairo, efg_bounds bounds, int height)
{
    enum { CORNERS = 8 };
    double x[CORNERS], y[CORNERS];
    bool in_front[CORNERS];
    for (int corner = 0; corner < CORNERS; corner++) {
        float point[3];
        for (int axis = 0; axis < 3; axis++)
            point[axis] = corner >> axis & 1 ? bounds.max[axis] : bounds.min[axis];
        in_front[corner] = project_point(studio, point, &x[corner], &y[corner]);
        for (int axis = 0; axis < 3 && in_front[corner]; axis++) {
            int other = corner & ~(1 << axis);
            if (other != corner && in_front[other]) {
                cairo_move_to(cairo, x[other] * height, y[other] * height);
                cairo_line_to(cairo, x[corner] * height, y[corner] * height);
            }
        }
    }
    stroke(cairo);
}

void paint_overlay(Studio *studio, cairo_t *cairo, efg_rect place, bool with_handles)
{
    cairo_rectangle(cairo, place.x, place.y, place.width, place.height);
    cairo_clip(cairo);
    int x, y;
    if (probed_pixel(studio, &x, &y)) {
        double scale = (double)place.height / studio->stage.size.height;
        cairo_arc(cairo, place.x + (x + 0.5) * scale, place.y + (y + 0.5) * scale, 6, 0, 2 * G_PI);
        stroke(cairo);
    }
    cairo_translate(cairo, place.x + place.width / 2.0, place.y + place.height / 2.0);
    efg_entity entity = selected_entity(studio);
    efg_entity_info info = entity ? efg_describe_entity(describe_stage(studio).scene, entity) : (efg_entity_info){0};
    if (info.drawable)
        paint_bounds(studio, cairo, info.bounds, place.height);
    Handle handles[MAX_HANDLES];
    for (int i = with_handles ? find_handles(studio, handles) : 0; i-- > 0;)
        paint_handle(cairo, &handles[i], place.height);
}
